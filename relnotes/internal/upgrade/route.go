package upgrade

import (
	"fmt"
	"iter"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// Release is what an upgrade needs to know of a release.
type Release struct {
	history.Facts
	// LastPull is the highest pull request number that the release cites, or 0.
	LastPull     int
	Notes        []Note
	Dependencies iter.Seq[Dependency]
}

// Note is what an upgrade needs to know of an entry.
type Note struct {
	// ID names the change.
	ID         string
	KnownIssue bool
	// Merge marks a note that only says that an older line was merged in.
	Merge bool
	CVEs  []string
	// Reverts is the id of the change that the note undoes, if any.
	Reverts string
	// FixedIn are the versions that an advisory names as fixed.
	FixedIn []string
	// Pull identifies the pull request of a note that cites nothing else, or is 0.
	Pull uint64
	// SumsUp identifies the pull requests of a note that cites several refs.
	SumsUp []uint64
}

// Route is the way from one release of a project to another. It is not safe for concurrent use.
type Route struct {
	From, To *history.Point
	// Undone, if set, tells Classify of reverts.
	Undone UndoneFunc

	// releases and points run newest first, side by side.
	releases []Release
	points   []*history.Point
	history  *history.History
	previews previews
	// carried holds the patches that TO probably has, although it was not built on them.
	carried map[*history.Point]bool
}

// BackwardsError reports a FROM that comes after TO.
type BackwardsError struct{ From, To string }

func (e *BackwardsError) Error() string {
	return fmt.Sprintf("%s comes after %s; give the version that you run first", e.From, e.To)
}

// NewRoute finds the two versions, as people type them, among a project's
// releases, which must run newest first. The error is an *UnknownError or a *BackwardsError.
func NewRoute(releases []Release, from, to string) (*Route, error) {
	facts := make([]history.Facts, len(releases))
	for i := range releases {
		facts[i] = releases[i].Facts
	}
	r := &Route{releases: releases}
	r.points, r.history = history.Locate(facts)
	var err error
	if r.From, err = r.resolve(from, firstOfLine); err != nil {
		return nil, err
	}
	if r.To, err = r.resolve(to, newestOfLine); err != nil {
		return nil, err
	}
	if version.Compare(r.From.Parsed, r.To.Parsed) > 0 {
		return nil, &BackwardsError{From: r.From.Version, To: r.To.Version}
	}
	r.previews = findPreviews(r.points)
	r.carried = r.findCarried()
	return r, nil
}

// onPath reports whether p is a release that TO includes and FROM does not.
func (r *Route) onPath(p *history.Point) bool { return r.To.Includes(p) && !r.From.Includes(p) }

// delivers reports whether p is on the path, and its changes are sure to be in TO.
func (r *Route) delivers(p *history.Point) bool { return !r.From.Includes(p) && r.has(r.To, p) }

// leftBehind reports whether FROM surely has the changes of p, and TO does not include it.
func (r *Route) leftBehind(p *history.Point) bool { return !r.To.Includes(p) && r.has(r.From, p) }

// InSource reports whether FROM has the changes of a release. It has those of
// a pre-release that it includes where the final's notes do not repeat them.
func (r *Route) InSource(p *history.Point) bool { return r.has(r.From, p) }

// Brings reports whether the upgrade brings the changes of a release: one of the
// path, a pre-release there whose final does not repeat it, or a patch beside the path.
func (r *Route) Brings(p *history.Point) bool { return r.delivers(p) || r.isBeside(p) }

// Point returns the place in the history of the release at an index.
func (r *Route) Point(release int) *history.Point { return r.points[release] }

// Involves reports whether the release at an index is on the path, is beside it, or is left behind.
func (r *Route) Involves(release int) bool {
	p := r.points[release]
	return r.onPath(p) || r.isBeside(p) || r.leftBehind(p)
}

// Path returns the releases that the upgrade brings, oldest first, without the
// pre-releases that lead to them. Those of a line below FROM's are [Route.Beside].
func (r *Route) Path() []*history.Point {
	var path []*history.Point
	for _, p := range slices.Backward(r.points) {
		if r.To.HasChangesOf(p) && r.From.Precedes(p) {
			path = append(path, p)
		}
	}
	return path
}

// Gaps are the reasons to doubt that a route is whole.
type Gaps struct {
	// Missing names the releases that the route needs and the input lacks.
	Missing []string
	// Skipped names version numbers that the input lacks, and that may never have been used.
	Skipped []string
	// Misdated are the versions that only their dates keep from including lower ones.
	Misdated []*history.Node
}

// Gaps looks at the path, and at the releases left behind.
func (r *Route) Gaps() Gaps {
	var gaps Gaps
	for _, n := range r.history.Nodes {
		if r.To.Node.Includes(n) == r.From.Node.Includes(n) {
			continue
		}
		gaps.Missing = append(gaps.Missing, n.Missing...)
		gaps.Skipped = append(gaps.Skipped, n.Skipped...)
		if len(n.Bypassed) > 0 {
			gaps.Misdated = append(gaps.Misdated, n)
		}
	}
	return gaps
}
