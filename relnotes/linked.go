package relnotes

import (
	"context"
	"slices"
)

// Linked reports whether c is as Link leaves it: every entry has an id, and none is collapsed.
func (c *Changelog) Linked() bool {
	for _, e := range c.Entries() {
		if e.ID == "" || len(e.Occurrences) > 0 {
			return false
		}
	}
	return true
}

// EnsureLinked is Link for a changelog that may have been linked already, by a
// State or with DedupOptions, and whose ids must then stand. It applies the
// default rules only if some entry has no id. Otherwise it just returns
// collapsed entries to the releases that they list.
func EnsureLinked(ctx context.Context, c *Changelog) (*Changelog, error) {
	for _, e := range c.Entries() {
		if e.ID == "" {
			return Link(ctx, c, nil)
		}
	}
	out := c.sorted()
	if out.Upgrade != nil || out.Linked() {
		return out, ctx.Err()
	}
	for i := range out.Releases {
		out.Releases[i].Entries = slices.Clone(out.Releases[i].Entries)
	}
	for releases := range projectRuns(out.Releases) {
		expand(releases)
	}
	return out, ctx.Err()
}

// sorted returns c with its releases in order, in a list of their own.
func (c *Changelog) sorted() *Changelog {
	out := c.with(slices.Clone(c.releases()))
	sortReleases(out.Releases)
	return out
}
