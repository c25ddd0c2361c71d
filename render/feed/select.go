package feed

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// slot is an item before its text is written.
type slot struct {
	// at is the release by which the item first came out, which orders it.
	at *moment
	// shown is the release that the item is announced under. It is not at if a filter left that one out.
	shown *moment
	// date is the one to publish, or zero.
	date    time.Time
	changes []report.Item
}

// sortDate is the item's own date, unless it has none or that is known to be too late.
func (s slot) sortDate() time.Time {
	if s.date.IsZero() || s.at.backdated {
		return s.at.sortDate
	}
	return s.date
}

// items returns the feed's items, newest first.
func (r Renderer) items(ctx context.Context, c *relnotes.Changelog) ([]item, error) {
	c, err := r.prepare(ctx, c)
	if err != nil {
		return nil, err
	}
	t := newTimeline(c)
	items := leadItems(c)
	for _, s := range limited(r.slots(c, t), cmp.Or(r.Limit, DefaultLimit)) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		items = append(items, r.itemOf(s, t.linkFor(s.shown.project, r.Link)))
	}
	return items, ctx.Err()
}

// includes reports whether the feed announces a release.
func (r Renderer) includes(m *moment) bool { return r.Prereleases || m.final() }

// slots returns a slot for each release or change that the feed may announce, newest first.
func (r Renderer) slots(c *relnotes.Changelog, t timeline) []slot {
	var slots []slot
	for i := range c.Releases {
		release := &c.Releases[i]
		m := t.moments[keyOf(release)]
		if !r.includes(m) {
			continue
		}
		if r.PerRelease && !release.Backlog {
			slots = append(slots, slot{at: m, shown: m, date: m.date, changes: report.Of(release)})
		}
		for _, change := range report.ByUrgency(report.Of(release)) {
			if !r.PerRelease && !change.Backlog {
				slots = append(slots, r.slotOf(change, t))
			}
		}
	}
	slices.SortStableFunc(slots, newestFirst)
	return slots
}

func newestFirst(a, b slot) int {
	return cmp.Or(b.sortDate().Compare(a.sortDate()), a.at.age-b.at.age, cmp.Compare(a.at.project, b.at.project))
}

// limited cuts slots after the release that reaches the limit, but keeps any news that is sorted below the cut.
func limited(slots []slot, limit int) []slot {
	if limit < 0 || len(slots) <= limit {
		return slots
	}
	last := slots[limit-1].at
	end := limit
	for end < len(slots) && slots[end].at == last {
		end++
	}
	kept := slices.Clone(slots[:end])
	for _, s := range slots[end:] {
		if s.at.isNewsAfter(last) {
			kept = append(kept, s)
		}
	}
	return kept
}

// prepare gives each change once, or each release all of its changes.
func (r Renderer) prepare(ctx context.Context, c *relnotes.Changelog) (*relnotes.Changelog, error) {
	c = c.Judged()
	if r.needsLinking(c) {
		linked, err := relnotes.Link(ctx, c, nil)
		if err != nil {
			return nil, err
		}
		c = linked
	}
	if r.PerRelease {
		return c, nil
	}
	return relnotes.Collapse(c, nil), nil
}

// needsLinking reports whether an entry lacks its id, or was collapsed although each release needs its own.
func (r Renderer) needsLinking(c *relnotes.Changelog) bool {
	for _, e := range c.Entries() {
		collapsed := len(e.Occurrences) > 0
		if e.ID == "" || (r.PerRelease && collapsed) {
			return true
		}
	}
	return false
}

// slotOf places a change at the release by which it first came out.
func (r Renderer) slotOf(change report.Item, t timeline) slot {
	home := t.moments[keyOf(change.Release)]
	s := slot{at: home, shown: home, changes: []report.Item{change}}
	for _, o := range change.Occurrences {
		m := t.moments[momentKey{project: home.project, version: o.Version}]
		if o.Version == "" || !r.includes(m) {
			continue
		}
		if m.cameOutBefore(s.at) {
			s.at = m
		}
		if m.release != nil && m.cameOutBefore(s.shown) {
			s.shown = m
		}
	}
	// A date that a state holds wins, since readers have seen the item under it.
	s.date = change.Published
	if r.Prereleases {
		s.date = change.FirstSeen
	}
	if s.date.IsZero() {
		s.date = s.at.date
	}
	return s
}
