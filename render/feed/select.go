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
	// at orders the item, and shown is the release that it is announced under.
	at, shown *moment
	date      time.Time
	changes   []report.Item
}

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
	var slots []slot
	for i := range c.Releases {
		release := &c.Releases[i]
		switch m := t.moments[keyOf(release)]; {
		case !r.Prereleases && !m.final():
		case r.PerRelease:
			slots = append(slots, slot{m, m, m.date, report.Of(release)})
		default:
			for _, change := range report.ByUrgency(report.Of(release)) {
				slots = append(slots, r.slotOf(change, t))
			}
		}
	}
	slices.SortStableFunc(slots, func(a, b slot) int {
		return cmp.Or(b.sortDate().Compare(a.sortDate()), a.at.age-b.at.age, cmp.Compare(a.at.project, b.at.project))
	})
	limit := cmp.Or(r.Limit, DefaultLimit)
	var items []item
	var last *moment // the release that reached the limit
	for i, s := range slots {
		if last == nil && limit > 0 && i >= limit && s.at != slots[i-1].at {
			last = slots[i-1].at
		}
		if ctx.Err() == nil && (last == nil || s.at.cameAfter(last)) {
			items = append(items, r.itemOf(s, t.linkFor(s.shown.project, r.Link)))
		}
	}
	return items, ctx.Err()
}

// prepare gives each change once, or each release all of its changes.
func (r Renderer) prepare(ctx context.Context, c *relnotes.Changelog) (*relnotes.Changelog, error) {
	for _, e := range c.Entries() {
		if e.ID == "" || r.PerRelease && len(e.Occurrences) > 0 {
			var err error
			if c, err = relnotes.Link(ctx, c, nil); err != nil {
				return nil, err
			}
			break
		}
	}
	if r.PerRelease {
		return c, nil
	}
	return relnotes.Collapse(c, nil), nil
}

// slotOf places a change at the release by which it first came out.
func (r Renderer) slotOf(change report.Item, t timeline) slot {
	home := t.moments[keyOf(change.Release)]
	s := slot{at: home, shown: home, changes: []report.Item{change}}
	earlier := func(a, b *moment) bool {
		if a.date.IsZero() != b.date.IsZero() {
			return b.date.IsZero()
		}
		return a.age > b.age
	}
	for _, o := range change.Occurrences {
		m := t.moments[momentKey{project: home.project, version: o.Version}]
		if o.Version == "" || !r.Prereleases && !m.final() {
			continue
		}
		if earlier(m, s.at) {
			s.at = m
		}
		if m.release != nil && earlier(m, s.shown) {
			s.shown = m
		}
	}
	held := change.Published
	if r.Prereleases {
		held = change.FirstSeen
	}
	if s.date = s.at.date; !held.IsZero() {
		s.date = held
	}
	return s
}
