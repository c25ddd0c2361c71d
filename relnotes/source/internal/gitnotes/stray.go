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
	isDescribed := func(v version.V) bool { return p.described[v.Key()].quality > stub }
	describedAt := map[string]version.V{}
	for _, t := range p.tags {
		if isDescribed(t.parsed) || isDescribed(t.parsed.Final()) {
			describedAt[t.Commit] = t.parsed
		}
	}
	// A package's numbers, as in a Debian changelog, are not those of the tags.
	hasOtherNumbers := len(p.described) == 0 && slices.ContainsFunc(p.others, func(r relnotes.Release) bool {
		return r.Version != ""
	})
	p.tags = slices.DeleteFunc(slices.Clone(p.tags), func(t tagged) bool {
		if t.pinned || p.quality(&t) > absent {
			return false
		}
		twin, hasTwin := describedAt[t.Commit]
		isAlias := hasTwin && twin.Number(0) != t.parsed.Number(0)
		plain, _, hasBuild := strings.Cut(t.text, "+")
		isEdition := hasBuild && p.hasTag[keyOf(plain)]
		isSummedUp := t.parsed.Prerelease() && isDescribed(t.parsed.Final())
		startsWork := slices.Contains(t.parsed.Suffix, "dev")
		return hasOtherNumbers || isAlias || isEdition || isSummedUp || startsWork
	})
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
		c.Releases = slices.DeleteFunc(c.Releases, func(r relnotes.Release) bool { return slices.Contains(dropped, r.Tag) })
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
