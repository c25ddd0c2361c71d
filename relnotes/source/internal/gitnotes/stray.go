package gitnotes

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// dropStrayTags drops the tags without notes that are no releases of their own.
func (p *project) dropStrayTags() {
	twins := p.describedByCommit()
	isAlias := func(t tagged) bool {
		twin, hasTwin := twins[t.Commit]
		return hasTwin && p.quality(&t) == absent && twin.parsed.Number(0) != t.parsed.Number(0)
	}
	if at := slices.IndexFunc(p.tags, func(t tagged) bool { return isAlias(t) && p.isWanted(&t) }); at >= 0 {
		p.renumber(p.tags[at].parsed.Number(0), twins)
	}
	// A package's numbers, as in a Debian changelog, are not those of the tags.
	hasOtherNumbers := len(p.described) == 0 && slices.ContainsFunc(p.others, func(r relnotes.Release) bool {
		return r.Version != ""
	})
	p.tags = slices.DeleteFunc(slices.Clone(p.tags), func(t tagged) bool {
		if t.pinned || p.quality(&t) > absent || (p.isWanted(&t) && !hasOtherNumbers) {
			return false
		}
		plain, _, hasBuild := strings.Cut(t.text, "+")
		isEdition := hasBuild && p.hasTag[keyOf(plain)]
		isSummedUp := t.parsed.Prerelease() && p.isDescribed(t.parsed.Final())
		startsWork := slices.Contains(t.parsed.Suffix, "dev")
		return hasOtherNumbers || isAlias(t) || isEdition || isSummedUp || startsWork
	})
}

func (p *project) isDescribed(v version.V) bool { return p.described[v.Key()].quality > stub }

func (r *reader) isWanted(t *tagged) bool {
	return slices.ContainsFunc(r.Wanted, func(v string) bool { return keyOf(strings.TrimSpace(v)) == t.key() })
}

// describedByCommit returns the tags that have notes, or whose final release has.
func (p *project) describedByCommit() map[string]tagged {
	found := map[string]tagged{}
	for _, t := range p.tags {
		if p.isDescribed(t.parsed) || p.isDescribed(t.parsed.Final()) {
			found[t.Commit] = t
		}
	}
	return found
}

// renumber makes the project that of its second tags, such as the v0.301.0 that
// a Go module has beside v3.1.0. Each takes the notes of the tag at its commit.
func (p *project) renumber(major int64, twins map[string]tagged) {
	described := p.described
	p.described = map[string]description{}
	p.tags = slices.DeleteFunc(slices.Clone(p.tags), func(t tagged) bool { return t.parsed.Number(0) != major })
	for _, t := range p.tags {
		twin := twins[t.Commit]
		if d := described[twin.key()]; d.quality > absent && !t.pinned {
			p.offer(d.as(&t))
		}
	}
}

// dropOutgrown drops the old tags without notes that would pass for the latest release, such as
// v011 before 0.9.9, or a mistyped v9.1.0. They show by being ancestors of a lower release.
func (p *project) dropOutgrown(ctx context.Context, c *relnotes.Changelog) error {
	var latest *relnotes.Release
	for i := range c.Releases {
		if r := &c.Releases[i]; r.Tag != "" && r.Final() && (latest == nil || r.Date > latest.Date) {
			latest = r
		}
	}
	if latest == nil {
		return nil
	}
	newest := *latest
	isSuspect := func(r relnotes.Release) bool {
		isHigher := r.Compare(&newest) > 0 && ordered(&r).Number(0) != ordered(&newest).Number(0)
		return r.Tag != "" && isHigher && p.described[keyOf(r.Version)].quality == absent && linesAfter(c, &r) > 1
	}
	suspects := slices.DeleteFunc(slices.Clone(c.Releases), func(r relnotes.Release) bool { return !isSuspect(r) })
	if len(suspects) == 0 {
		return nil
	}
	commitOf := map[string]string{}
	for _, t := range p.tags {
		commitOf[t.Name] = t.Commit
	}
	ancestry, err := p.repo.Ancestry(ctx, []string{commitOf[newest.Tag]})
	isAncestor := map[string]bool{}
	for _, ids := range ancestry {
		isAncestor[ids[0]] = true
	}
	var dropped []string
	for _, r := range suspects {
		if isAncestor[commitOf[r.Tag]] {
			dropped = append(dropped, r.Tag)
		}
	}
	if len(dropped) > 0 {
		isDropped := func(r relnotes.Release) bool { return slices.Contains(dropped, r.Tag) }
		c.Releases = slices.DeleteFunc(c.Releases, isDropped)
		message := fmt.Sprintf("tags such as %s are left out (%d), since lower versions such as %s were built on them",
			dropped[0], len(dropped), newest.Version)
		c.Diagnostics = append(c.Diagnostics, p.diagnostic(relnotes.CodeSkipped, message))
	}
	return err
}

// linesAfter counts the lower lines that had a release after r. A single one may be a slip of its own.
func linesAfter(c *relnotes.Changelog, r *relnotes.Release) int {
	lines := map[string]bool{}
	for i := range c.Releases {
		if other := &c.Releases[i]; other.Date > r.Date && other.Tag != "" && other.Compare(r) < 0 {
			lines[other.Version.Line()] = true
		}
	}
	return len(lines)
}
