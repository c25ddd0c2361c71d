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
	return releaseKey{r.Project, version.Key(string(r.Version))}
}

// sortReleases groups by project and puts the newest first, with notes that have no version on top.
func sortReleases(releases []Release) {
	type sortable struct {
		release *Release
		version parsedVersion
	}
	order := make([]sortable, len(releases))
	for i := range releases {
		order[i] = sortable{&releases[i], releases[i].Version.parse()}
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
