package feed

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// moment is a release's place in time.
type moment struct {
	// release is nil for one that a filter left out, known only from an occurrence.
	release *relnotes.Release
	project string
	version relnotes.Version
	date    time.Time
	// sortDate is the date, or one borrowed from a neighbour for ordering only.
	sortDate time.Time
	lastPull int
	// age counts the project's newer releases.
	age int
}

type momentKey struct {
	project string
	version relnotes.Version
	pending bool
}

// timeline orders the releases of all projects.
type timeline map[momentKey]*moment

func keyOf(r *relnotes.Release) momentKey {
	return momentKey{r.Project, r.Version, r.Version == "" && r.Unreleased}
}

func newTimeline(c *relnotes.Changelog) timeline {
	t := timeline{}
	for i := range c.Releases {
		r := &c.Releases[i]
		t[keyOf(r)] = &moment{release: r, project: r.Project, version: r.Version, date: r.Time(), lastPull: r.LastPull}
	}
	for r, e := range c.Entries() {
		for _, o := range e.Occurrences {
			key := momentKey{project: r.Project, version: o.Version}
			if t[key] == nil {
				t[key] = &moment{project: r.Project, version: o.Version, date: o.Date.Time()}
			}
			if m := t[key]; m.release == nil && len(o.Refs) > 0 {
				number, _ := strconv.Atoi(o.Refs[0].ID) // 0 for a commit
				m.lastPull = max(m.lastPull, number)
			}
		}
	}
	byProject := map[string][]*moment{}
	var known []time.Time
	for _, m := range t {
		if byProject[m.project] = append(byProject[m.project], m); !m.date.IsZero() {
			known = append(known, m.date)
		}
	}
	slices.SortFunc(known, func(a, b time.Time) int { return b.Compare(a) })
	for _, moments := range byProject {
		orderProject(moments, known)
	}
	return t
}

// orderProject sets the age of a project's releases. An undated release borrows
// the date of the one before it. A project with no dates at all is spread among
// the dated releases of the others, since it may neither crowd them out nor vanish.
func orderProject(moments []*moment, known []time.Time) {
	pending := func(m *moment) int {
		if m.version == "" || m.release != nil && m.release.Unreleased {
			return 1
		}
		return 0
	}
	slices.SortFunc(moments, func(a, b *moment) int {
		return cmp.Or(pending(a)-pending(b), a.version.Compare(b.version), cmp.Compare(a.name(), b.name()))
	})
	for i := 1; i < len(moments); i++ {
		if moments[i].lastPull == 0 { // a release that cites nothing follows the one below it
			moments[i].lastPull = moments[i-1].lastPull
		}
	}
	slices.SortStableFunc(moments, func(a, b *moment) int { return cmp.Or(pending(a)-pending(b), a.lastPull-b.lastPull) })
	var last time.Time
	for _, m := range moments {
		if m.date.After(last) {
			last = m.date
		}
		if m.sortDate = m.date; m.date.IsZero() {
			m.sortDate = last
		}
	}
	slices.SortStableFunc(moments, func(a, b *moment) int { return a.sortDate.Compare(b.sortDate) })
	for i, m := range moments {
		if m.age = len(moments) - 1 - i; last.IsZero() && len(known) > 0 {
			m.sortDate = known[min(m.age, len(known)-1)]
		}
	}
}

func (m *moment) name() string {
	if m.release != nil {
		return m.release.Name()
	}
	return string(m.version)
}

func (m *moment) final() bool {
	if m.release != nil {
		return !m.release.Prerelease && !m.release.Unreleased
	}
	return m.version != "" && !m.version.Prerelease()
}

// slot is an item before its text is written.
type slot struct {
	// at orders the item, and shown is the release that it is announced under.
	at, shown *moment
	date      time.Time
	changes   []report.Item
}

func (s slot) sortDate() time.Time {
	if s.date.IsZero() {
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
		switch m := t[keyOf(release)]; {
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
	for i, s := range slots {
		if limit > 0 && i >= limit && s.at != slots[i-1].at || ctx.Err() != nil {
			break
		}
		items = append(items, r.itemOf(s))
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
	home := t[keyOf(change.Release)]
	s := slot{at: home, shown: home, changes: []report.Item{change}}
	earlier := func(a, b *moment) bool {
		if a.date.IsZero() != b.date.IsZero() {
			return b.date.IsZero()
		}
		return a.age > b.age
	}
	for _, o := range change.Occurrences {
		m := t[momentKey{project: home.project, version: o.Version}]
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
