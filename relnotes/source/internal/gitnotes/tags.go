package gitnotes

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/tag"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/git"
)

// tagged is a tag that names a version.
type tagged struct {
	git.Tag
	text   string
	parsed version.V
	// pinned is set for a commit that the caller named as a release. Its Name is its hash.
	pinned bool
}

// key is equal for all spellings of a version.
func (t *tagged) key() string { return keyOf(t.text) }

func keyOf[S ~string](text S) string { return version.Identity(string(text), version.Setting{}) }

// seriesOf sorts the tags by their packages, each oldest version first and with one tag for each version.
func seriesOf(tags []git.Tag, repository string) map[string][]tagged {
	names := make([]tag.Tag, len(tags))
	for i, t := range tags {
		names[i] = tag.Tag{Name: t.Name, Time: t.Committed}
	}
	series := map[string][]tagged{}
	for i, named := range tag.Read(names, repository) {
		if parsed, ok := version.Read(named.Version, version.Setting{}); ok {
			t := tagged{Tag: tags[i], text: named.Version, parsed: parsed}
			series[named.Package] = append(series[named.Package], t)
		}
	}
	for name, all := range series {
		series[name] = withoutTwins(all)
	}
	return series
}

// withoutTwins drops a second tag of one version, and one such as v2 that moves along with v2.3.1.
func withoutTwins(all []tagged) []tagged {
	atCommit := map[string][]tagged{}
	for _, t := range all {
		atCommit[t.Commit] = append(atCommit[t.Commit], t)
	}
	kept := slices.DeleteFunc(all, func(t tagged) bool {
		return slices.ContainsFunc(atCommit[t.Commit], func(other tagged) bool {
			short, long := t.parsed.Numbers, other.parsed.Numbers
			return len(short) < len(long) && !other.parsed.Prerelease() && slices.Equal(short, long[:len(short)])
		})
	})
	slices.SortStableFunc(kept, func(a, b tagged) int {
		return cmp.Or(version.Compare(a.parsed, b.parsed), len(b.parsed.Numbers)-len(a.parsed.Numbers))
	})
	return slices.CompactFunc(kept, func(a, b tagged) bool { return a.key() == b.key() })
}

// packageOf returns the package whose tags are a folder's: press, @orchard/press
// or orchard-press for packages/press, and @orchard/press for packages/orchard-press.
func (r *reader) packageOf(folder string) (string, bool) {
	if folder == "" {
		return "", false
	}
	if r.series[folder] != nil {
		return folder, true
	}
	fold := strings.NewReplacer("_", "-", ".", "-").Replace
	base := fold(strings.ToLower(path.Base(folder)))
	var found []string
	for name := range r.series {
		own := fold(strings.ToLower(path.Base(name)))
		isPath := strings.Contains(name, "/") && !strings.HasPrefix(name, "@")
		withScope := strings.Replace(fold(strings.ToLower(strings.TrimPrefix(name, "@"))), "/", "-", 1)
		if !isPath && (own == base || withScope == base || strings.HasSuffix(own, "-"+base)) {
			found = append(found, name)
		}
	}
	if len(found) == 0 {
		return "", false
	}
	// The shortest, since press is not plum-press.
	return slices.MinFunc(found, func(a, b string) int {
		return cmp.Or(len(path.Base(a))-len(path.Base(b)), cmp.Compare(a, b))
	}), true
}

// hasOwnReleases reports whether the repository's own tags are still in use beside those of its packages.
func (r *reader) hasOwnReleases() bool {
	const year = 365 * 24 * time.Hour
	own := newestTime(r.series[""])
	for _, all := range r.series {
		if newestTime(all).Sub(own) > year {
			return false
		}
	}
	return r.series[""] != nil
}

func newestTime(all []tagged) time.Time {
	var newest time.Time
	for _, t := range all {
		if t.Committed.After(newest) {
			newest = t.Committed
		}
	}
	return newest
}

// pin adds the releases that the caller named by their commits.
func (p *project) pin(ctx context.Context) error {
	const shortestHash = 7
	names := map[relnotes.Version]string{}
	for v, hash := range p.Commits {
		if len(hash) < shortestHash || strings.Trim(hash, "0123456789abcdef") != "" {
			return fmt.Errorf("%w: %q, given for %s, is not the hash of a commit", relnotes.ErrInvalid, hash, v)
		}
		names[v] = hash + "^{commit}"
	}
	commits, err := p.repo.Commits(ctx, slices.Sorted(maps.Values(names)))
	if err != nil {
		return err
	}
	p.tags = slices.Clone(p.tags)
	for v, name := range names {
		c, exists := commits[name]
		parsed, valid := version.Read(string(v), version.Setting{})
		if !exists || !valid {
			return fmt.Errorf("no branch or tag has the commit %s of %s", p.Commits[v], v)
		}
		at := git.Tag{Name: c.ID, Commit: c.ID, Committed: c.Time}
		p.tags = append(p.tags, tagged{Tag: at, text: version.TrimV(string(v)), parsed: parsed, pinned: true})
	}
	slices.SortStableFunc(p.tags, func(a, b tagged) int { return version.Compare(a.parsed, b.parsed) })
	p.tags = slices.CompactFunc(p.tags, func(a, b tagged) bool { return a.key() == b.key() })
	return nil
}

// date returns the day of the release. The day that the notes give stands if git allows it.
func (t *tagged) date(noted relnotes.Date) relnotes.Date {
	const (
		day = 24 * time.Hour
		// A lightweight tag has no date, and may be made some weeks after its commit.
		longestWait = 31 * day
		// A tag that is this much younger than its commit was added when the history was imported or mended.
		addedLater = 90 * day
	)
	released, latest := t.Tagged, t.Tagged
	if t.Tagged.IsZero() || t.Tagged.Sub(t.Committed) > addedLater {
		released, latest = t.Committed, t.Committed.Add(longestWait)
	}
	if released.IsZero() || (noted >= dayOf(t.Committed) && noted <= dayOf(latest)) {
		return noted
	}
	return dayOf(released)
}

func dayOf(t time.Time) relnotes.Date { return relnotes.Date(t.Format(time.DateOnly)) }
