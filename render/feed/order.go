package feed

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// moment is a release's place in time.
type moment struct {
	// release is nil for one that a filter left out, known only from an occurrence.
	release *relnotes.Release
	project string
	version relnotes.Version
	date    time.Time
	// sortDate is the date, or one borrowed from a neighbour for ordering only.
	sortDate  time.Time
	backdated bool
	lastPull  int
	// age counts the project's newer releases.
	age int
}

type momentKey struct {
	project string
	version relnotes.Version
	pending bool
}

// timeline orders the releases of all projects.
type timeline struct {
	moments map[momentKey]*moment
	// owners gives the project of each repository.
	owners map[string]string
}

func keyOf(r *relnotes.Release) momentKey {
	return momentKey{r.Project, r.Version, r.Version == "" && r.Unreleased}
}

func newTimeline(c *relnotes.Changelog) timeline {
	t := timeline{map[momentKey]*moment{}, map[string]string{}}
	for i := range c.Releases {
		r := &c.Releases[i]
		t.owners[r.Repository] = r.Project
		t.moments[keyOf(r)] = &moment{release: r, project: r.Project, version: r.Version, date: r.Time(), lastPull: r.LastPull}
	}
	for r, e := range c.Entries() {
		for _, o := range e.Occurrences {
			key := momentKey{project: r.Project, version: o.Version}
			if t.moments[key] == nil {
				t.moments[key] = &moment{project: r.Project, version: o.Version, date: o.Date.Time()}
			}
			if m := t.moments[key]; m.release == nil && len(o.Refs) > 0 {
				number, _ := strconv.Atoi(o.Refs[0].ID) // 0 for a commit
				m.lastPull = max(m.lastPull, number)
			}
		}
	}
	byProject := map[string][]*moment{}
	var known []time.Time
	for _, m := range t.moments {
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
	byVersion := slices.Clone(moments)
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
	backdate(byVersion)
	slices.SortStableFunc(moments, func(a, b *moment) int { return a.sortDate.Compare(b.sortDate) })
	for i, m := range moments {
		if m.age = len(moments) - 1 - i; last.IsZero() && len(known) > 0 {
			m.sortDate = known[min(m.age, len(known)-1)]
		}
	}
}

// backdate orders a release that has only a first-seen time no later than the next, dated release of its line.
func backdate(byVersion []*moment) {
	for i := len(byVersion) - 2; i >= 0; i-- {
		m, next := byVersion[i], byVersion[i+1]
		stated := next.backdated || next.release != nil && next.release.Date != ""
		if stated && m.release != nil && m.release.Date == "" && m.sortDate.After(next.sortDate) && m.version.Line() == next.version.Line() {
			m.sortDate, m.backdated = next.sortDate, true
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
		return m.release.Final() || m.version == "" && !m.release.Unreleased
	}
	return m.version != "" && !m.version.Prerelease()
}

// cameAfter reports whether m is news although its date puts it below another
// release: it was first seen later, and soon after it came out. A backlog that
// was stamped with the time of a state's first run would otherwise hide it.
func (m *moment) cameAfter(other *moment) bool {
	const soon = 30 * 24 * time.Hour
	return m.release != nil && other.release != nil && m.release.FirstSeen.After(other.release.FirstSeen) && m.release.FirstSeen.Sub(m.sortDate) < soon
}

// linkFor returns the feed's link for an item that has none, unless that is another project's repository.
func (t timeline) linkFor(project, link string) string {
	if owner, owned := t.owners[link]; owned && owner != project {
		return ""
	}
	return link
}
