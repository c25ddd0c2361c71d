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
	// numbered has the version, with the scheme and the epoch that order it.
	numbered *relnotes.Release
	date     time.Time
	// sortDate is the date, or one borrowed from a neighbour for ordering only.
	sortDate time.Time
	// backdated says that sortDate was moved back to that of a later version; see backdate.
	backdated bool
	// lastPull is the highest pull request number that the release cites.
	lastPull int
	// age counts the project's newer releases.
	age int
}

type momentKey struct {
	project string
	version relnotes.Version
	// unreleased tells an "Unreleased" section from other notes that have no version.
	unreleased bool
}

// timeline orders the releases of all projects.
type timeline struct {
	moments map[momentKey]*moment
	// owners gives the project of each repository.
	owners map[string]string
}

func keyOf(r *relnotes.Release) momentKey {
	return momentKey{project: r.Project, version: r.Version, unreleased: r.Version == "" && r.Unreleased}
}

func newTimeline(c *relnotes.Changelog) timeline {
	t := timeline{moments: map[momentKey]*moment{}, owners: map[string]string{}}
	for i := range c.Releases {
		r := &c.Releases[i]
		t.owners[r.Repository] = r.Project
		t.moments[keyOf(r)] = &moment{
			release: r, project: r.Project, version: r.Version, numbered: r, date: r.Time(), lastPull: r.LastPull,
		}
	}
	for r, e := range c.Entries() {
		for _, o := range e.Occurrences {
			t.addOccurrence(r, o)
		}
	}
	t.order()
	return t
}

// addOccurrence learns of a release that a filter left out, so that a change
// keeps its place in the feed whichever releases are selected.
func (t timeline) addOccurrence(holder *relnotes.Release, o relnotes.Occurrence) {
	key := momentKey{project: holder.Project, version: o.Version}
	m := t.moments[key]
	if m == nil {
		numbered := &relnotes.Release{Version: o.Version, Scheme: holder.Scheme, Epoch: o.Epoch}
		m = &moment{project: holder.Project, version: o.Version, numbered: numbered, date: o.Date.Time()}
		t.moments[key] = m
	}
	if m.release == nil && len(o.Refs) > 0 {
		number, _ := strconv.Atoi(o.Refs[0].ID) // 0 for a commit
		m.lastPull = max(m.lastPull, number)
	}
}

// order sets the sortDate and the age of every moment.
func (t timeline) order() {
	byProject := map[string][]*moment{}
	var allDates []time.Time
	for _, m := range t.moments {
		byProject[m.project] = append(byProject[m.project], m)
		if m.dated() {
			allDates = append(allDates, m.date)
		}
	}
	slices.SortFunc(allDates, func(a, b time.Time) int { return b.Compare(a) })
	for _, moments := range byProject {
		orderProject(moments, allDates)
	}
}

// orderProject orders a project's releases from old to new, and sets their age.
// It sorts by version, then by pull request, then by date. Each is better
// evidence than the one before, which is left to break its ties.
func orderProject(moments []*moment, allDates []time.Time) {
	slices.SortFunc(moments, func(a, b *moment) int {
		return cmp.Or(pendingLast(a, b), a.numbered.Compare(b.numbered), cmp.Compare(a.name(), b.name()))
	})
	byVersion := slices.Clone(moments)

	borrowPulls(moments)
	slices.SortStableFunc(moments, func(a, b *moment) int { return cmp.Or(pendingLast(a, b), a.lastPull-b.lastPull) })

	latest := borrowDates(moments)
	backdate(byVersion)
	slices.SortStableFunc(moments, func(a, b *moment) int { return a.sortDate.Compare(b.sortDate) })

	for i, m := range moments {
		m.age = len(moments) - 1 - i
	}
	if latest.IsZero() {
		spread(moments, allDates)
	}
}

// pendingLast orders what has not come out yet after all that has.
func pendingLast(a, b *moment) int {
	switch {
	case a.pending() == b.pending():
		return 0
	case a.pending():
		return 1
	default:
		return -1
	}
}

// borrowPulls lets a release that cites nothing follow the version below it.
func borrowPulls(byVersion []*moment) {
	for i := 1; i < len(byVersion); i++ {
		if byVersion[i].lastPull == 0 {
			byVersion[i].lastPull = byVersion[i-1].lastPull
		}
	}
}

// borrowDates sets each sortDate, and returns the latest. An undated release
// takes the latest date before it, and so keeps its place.
func borrowDates(oldestFirst []*moment) (latest time.Time) {
	for _, m := range oldestFirst {
		if m.date.After(latest) {
			latest = m.date
		}
		m.sortDate = latest
		if m.dated() {
			m.sortDate = m.date
		}
	}
	return latest
}

// backdate orders a release that has only a first-seen time no later than the
// next, dated release of its line. A state's first run sees 1.0.0 today, but it
// cannot have come out after a 1.0.1 that is dated 2020.
func backdate(byVersion []*moment) {
	for i := len(byVersion) - 2; i >= 0; i-- {
		m, next := byVersion[i], byVersion[i+1]
		if m.release == nil || m.statesDate() {
			continue
		}
		nextIsReliable := next.statesDate() || next.backdated
		if nextIsReliable && m.sortDate.After(next.sortDate) && m.version.Line() == next.version.Line() {
			m.sortDate = next.sortDate
			m.backdated = true
		}
	}
}

// spread places a project that has no dates among the releases of the others,
// since it may neither crowd them out nor vanish. Its newest release goes beside
// their newest, its second beside their second, and so on.
func spread(moments []*moment, newestFirst []time.Time) {
	if len(newestFirst) == 0 {
		return
	}
	for _, m := range moments {
		m.sortDate = newestFirst[min(m.age, len(newestFirst)-1)]
	}
}

// dated reports whether the release has a date, if only that of when it was first seen.
func (m *moment) dated() bool { return !m.date.IsZero() }

// statesDate reports whether the date is the release's own.
func (m *moment) statesDate() bool { return m.release != nil && m.release.Date != "" }

// pending reports whether the notes are still waiting for their release.
func (m *moment) pending() bool {
	return m.version == "" || (m.release != nil && m.release.Unreleased)
}

// name breaks the tie between releases that have no version.
func (m *moment) name() string {
	if m.release != nil {
		return m.release.Name()
	}
	return string(m.version)
}

// final reports whether a feed without pre-releases has the release. Notes that
// name no version count, unless they say that they are unreleased.
func (m *moment) final() bool {
	if m.release == nil {
		return m.numbered.Final()
	}
	return m.release.Final() || (m.version == "" && !m.release.Unreleased)
}

// cameOutBefore reports whether m is the better one to date a change by: a
// dated release rather than an undated one, and otherwise the older.
func (m *moment) cameOutBefore(other *moment) bool {
	if m.dated() != other.dated() {
		return m.dated()
	}
	return m.age > other.age
}

// isNewsAfter reports whether m is news although its date puts it below another
// release: it was first seen later, and soon after it came out. A backlog that
// was stamped with the time of a state's first run would otherwise hide it.
func (m *moment) isNewsAfter(other *moment) bool {
	const soon = 30 * 24 * time.Hour
	if m.release == nil || other.release == nil {
		return false
	}
	seen := m.release.FirstSeen
	return seen.After(other.release.FirstSeen) && seen.Sub(m.sortDate) < soon
}

// linkFor returns the feed's link for an item that has none, unless that is another project's repository.
func (t timeline) linkFor(project, link string) string {
	if owner, owned := t.owners[link]; owned && owner != project {
		return ""
	}
	return link
}
