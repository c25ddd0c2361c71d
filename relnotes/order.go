package relnotes

import (
	"cmp"
	"iter"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// releaseKey identifies a release across inputs.
type releaseKey struct{ project, version string }

func (r *Release) key() releaseKey {
	if r.Version == "" {
		return releaseKey{r.Project, r.Name()}
	}
	return releaseKey{r.Project, version.Identity(string(r.Version), r.setting())}
}

// textKey is the key of r for those who know only its version's text.
func (r *Release) textKey() releaseKey {
	plain := Release{Project: r.Project, Version: r.Version, Unreleased: r.Unreleased}
	return plain.key()
}

// Compare returns -1, 0 or +1 as r's version ships before, with or after
// other's. Unlike [Version.Compare] it follows their Epoch and Scheme, and takes
// 1.2.Final for 1.2. A release without a version comes before all that have one.
func (r *Release) Compare(other *Release) int { return r.ordered().compare(other.ordered()) }

// ordered returns r's version with all that orders it.
func (r *Release) ordered() parsedVersion { return r.Version.read(r.setting()) }

func (r *Release) setting() version.Setting {
	return version.Setting{Debian: r.Scheme == SchemeDebian, Letters: r.Scheme == SchemeLetters, Restarts: r.Epoch}
}

// numberedAsPrerelease reports whether r's version, under its scheme, is that of a pre-release.
func (r *Release) numberedAsPrerelease() bool {
	return !r.Version.onlyNumbers() && r.ordered().Prerelease()
}

// sortReleases groups by project and puts the newest first, with notes that have no version on top.
func sortReleases(releases []Release) {
	type sortable struct {
		release *Release
		version parsedVersion
	}
	order := make([]sortable, len(releases))
	for i := range releases {
		order[i] = sortable{&releases[i], releases[i].ordered()}
	}
	compare := func(a, b sortable) int {
		return cmp.Or(
			cmp.Compare(a.release.Project, b.release.Project),
			cmp.Compare(a.release.rank(), b.release.rank()),
			b.version.compare(a.version),
		)
	}
	if slices.IsSortedFunc(order, compare) {
		return
	}
	slices.SortStableFunc(order, compare)
	sorted := make([]Release, len(order))
	for i, s := range order {
		sorted[i] = *s.release
	}
	copy(releases, sorted)
}

// rank puts unreleased notes first, then those under no heading, then the versions.
func (r *Release) rank() int {
	switch {
	case r.Version != "":
		return 2
	case r.Unreleased:
		return 0
	}
	return 1
}

// compareBool puts false before true.
func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// projectRuns yields the releases of each project; they must be sorted.
func projectRuns(releases []Release) iter.Seq[[]Release] {
	return func(yield func([]Release) bool) {
		for start, end := 0, 0; start < len(releases); start = end {
			for end < len(releases) && releases[end].Project == releases[start].Project {
				end++
			}
			if !yield(releases[start:end]) {
				return
			}
		}
	}
}
