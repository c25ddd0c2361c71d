package relnotes

import "context"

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
	out := c.Judged().sorted()
	if out.reportsUpgrades() || out.Linked() {
		return out, ctx.Err()
	}
	out.ownEntries()
	for releases := range projectRuns(out.Releases) {
		expand(releases)
	}
	return out, ctx.Err()
}

// linkIfNeeded links c with the default rules unless it is as Link leaves it.
// So documents that were exported apart and then merged are linked with each other.
func linkIfNeeded(ctx context.Context, c *Changelog) (*Changelog, error) {
	if !c.Linked() {
		return Link(ctx, c, nil)
	}
	return c.Judged().sorted(), ctx.Err()
}
