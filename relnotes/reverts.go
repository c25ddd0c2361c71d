package relnotes

import (
	"cmp"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/upgrade"
)

// reverts lists, by the id of a change, where it is undone. A change can be
// undone on several lines, of which an entry's RevertedIn names only one.
type reverts map[string][]undoing

// undoing is one note that reverts a change.
type undoing struct {
	in *history.Point
	// by is the revert's own id. It is empty if only a RevertedIn tells of the revert.
	by string
}

// revertsIn reads the reverts of one linked project. pointOf locates the release at an index.
func revertsIn(releases []Release, pointOf func(int) *history.Point) reverts {
	all := reverts{}
	var marked []*Entry
	byVersion := make(map[Version]int, len(releases))
	for i := range releases {
		byVersion[releases[i].Version] = i
		for j := range releases[i].Entries {
			e := &releases[i].Entries[j]
			if e.Reverts != "" {
				all.add(e.Reverts, undoing{in: pointOf(i), by: e.ID})
			}
			if e.RevertedIn != "" {
				marked = append(marked, e)
			}
		}
	}
	// The revert's note may have been filtered out, or name only the first of several changes.
	for _, e := range marked {
		if i, known := byVersion[e.RevertedIn]; known {
			all.add(e.ID, undoing{in: pointOf(i)})
		}
	}
	return all
}

func (all reverts) add(id string, u undoing) {
	const most = 64 // far more than any project has lines; it keeps the work linear
	known := slices.ContainsFunc(all[id], func(other undoing) bool { return other.in == u.in })
	if !known && len(all[id]) < most {
		all[id] = append(all[id], u)
	}
}

// first returns the earliest release that undoes a note and passes, or "". A revert that is not out yet does not count.
func (all reverts) first(id string, noted *history.Point, pass func(*history.Point) bool) Version {
	var undoneIn []*history.Point
	for _, u := range all[id] {
		if u.in.Includes(noted) && !u.in.Unreleased {
			undoneIn = append(undoneIn, u.in)
		}
	}
	if p := history.First(undoneIn, pass); p != nil {
		return Version(p.Version)
	}
	return ""
}

// mark sets RevertedIn on the notes that a revert's release includes, and clears it on the change's others.
func (all reverts) mark(releases []Release, points []*history.Point) {
	if len(all) == 0 {
		return
	}
	anywhere := func(*history.Point) bool { return true }
	for i := range releases {
		for j := range releases[i].Entries {
			if e := &releases[i].Entries[j]; all[e.ID] != nil {
				e.RevertedIn = all.first(e.ID, points[i], anywhere)
			}
		}
	}
}

// mayBeRevertedIn reports whether a version is late enough to undo a note of r.
func (r *Release) mayBeRevertedIn(v Version) bool {
	return v != "" && r.Compare(&Release{Version: v, Scheme: r.Scheme, Epoch: r.Epoch}) <= 0
}

// remarkReverts mends the marks of expanded entries, which all got those of the collapsed one.
func remarkReverts(releases []Release) {
	points, _ := locate(releases)
	revertsIn(releases, func(i int) *history.Point { return points[i] }).mark(releases, points)
}

// undone reports whether the release at has taken back what the release noted
// says of a change. It has not if it has also reverted the revert.
func (all reverts) undone(id string, noted, at *history.Point) bool {
	return all.undoneAmong(id, noted, at.Includes)
}

// undoneAmong is undone for someone who has just the releases that pass.
func (all reverts) undoneAmong(id string, noted *history.Point, has func(*history.Point) bool) bool {
	takesBack := func(u undoing, noted *history.Point) bool { return u.in.Includes(noted) && has(u.in) }
	// Each step is a revert of the one before. The bound ends a circle in a document that was edited.
	const longestChain = 8
	undone := false
	for range longestChain {
		next := slices.IndexFunc(all[id], func(u undoing) bool { return takesBack(u, noted) })
		if next < 0 {
			break
		}
		undone = !undone
		id, noted = all[id][next].by, all[id][next].in
	}
	return undone
}

// leavesLaterLine reports whether some line after a note's own ends without its change.
func (all reverts) leavesLaterLine(id string, noted *history.Point, points []*history.Point) bool {
	if all[id] == nil {
		return false
	}
	return slices.ContainsFunc(points, func(p *history.Point) bool {
		endsLaterLine := p.Node != nil && p.Node == p.Node.LineEnd && p.Node != noted.Node.LineEnd
		return endsLaterLine && all.undone(id, noted, p)
	})
}

// markForUpgrade makes the marks of a report speak of the way to its target. A
// revert on another line does not concern it, nor one that is made good by then.
func (all reverts) markForUpgrade(report, whole []Release, route *upgrade.Route) {
	if len(all) == 0 {
		return
	}
	notedIn := map[string][]*history.Point{}
	for i := range whole {
		for j := range whole[i].Entries {
			if id := whole[i].Entries[j].ID; all[id] != nil {
				notedIn[id] = append(notedIn[id], route.Point(i))
			}
		}
	}
	marks := make(map[string]Version, len(notedIn))
	for id, noted := range notedIn {
		marks[id] = all.seenFromTarget(route, id, noted)
	}
	for _, e := range (&Changelog{Releases: report}).Entries() {
		mark, concerned := marks[e.ID]
		switch {
		case !concerned:
		case e.Status == StatusLost || e.Status == StatusUnconfirmed:
			e.RevertedIn = cmp.Or(mark, e.RevertedIn)
		default:
			e.RevertedIn = mark
		}
	}
}

// seenFromTarget returns the release that takes a change from someone who runs
// TO: one that TO has, or else one that is built on it. noted runs newest first.
func (all reverts) seenFromTarget(route *upgrade.Route, id string, noted []*history.Point) Version {
	to := route.To
	// The patches beside the path are listed as arriving, so their reverts count too.
	has := func(p *history.Point) bool { return to.Includes(p) || route.Brings(p) }
	isAhead := func(in *history.Point) bool { return in != to && in.Includes(to) }
	var behind, ahead Version
	for _, p := range noted {
		switch {
		case !has(p):
			ahead = cmp.Or(ahead, all.first(id, p, isAhead))
		case all.undoneAmong(id, p, has):
			behind = cmp.Or(behind, all.first(id, p, has))
		default:
			return all.first(id, p, isAhead)
		}
	}
	return cmp.Or(behind, ahead)
}
