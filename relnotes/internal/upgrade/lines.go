package upgrade

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
)

// line holds the shipped releases of one release line, oldest first. It is never empty.
type line points

func (r *Route) lines() []line {
	var lines []line
	var end *history.Node
	for _, p := range slices.Backward(r.points) {
		if p.Node == nil || p.Unreleased {
			continue
		}
		if p.Node.LineEnd != end {
			end = p.Node.LineEnd
			lines = append(lines, nil)
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], p)
	}
	return lines
}

// opener returns the line's first final release, or else its newest pre-release.
func (l line) opener() *history.Point {
	for _, p := range l {
		if p.Final() {
			return p
		}
	}
	return l[len(l)-1]
}

// Stops returns the newest usable release of each line that the path crosses between FROM's and TO's, oldest first.
func (r *Route) Stops() []*history.Point {
	var stops points
	for _, l := range r.lines() {
		end := l[0].Node.LineEnd
		between := r.From.Precedes(l[0]) && end != r.From.Node.LineEnd && end != r.To.Node.LineEnd
		if !between || !r.To.Includes(l[0]) {
			continue
		}
		for _, p := range slices.Backward(l) {
			if isUsable(p) {
				stops = append(stops, p)
				break
			}
		}
	}
	return stops
}

// Beside returns the patches whose changes arrive although they are off the path,
// oldest first: those that TO probably has, and those that were merged in from a line below FROM's.
func (r *Route) Beside() []*history.Point {
	var beside points
	for _, p := range slices.Backward(r.points) {
		mergedFromBelow := p.Final() && r.onPath(p) && p.Precedes(r.From)
		if r.isBeside(p) || mergedFromBelow {
			beside = append(beside, p)
		}
	}
	return beside
}

// isBeside leaves out the patches of lines below FROM's, which FROM has for the same reason as TO.
func (r *Route) isBeside(p *history.Point) bool { return r.carried[p] && r.From.Precedes(p) }

// ProbablyInTarget reports whether TO includes a release, or probably has its
// changes as a patch that shipped before the next line began.
func (r *Route) ProbablyInTarget(p *history.Point) bool { return r.To.Includes(p) || r.carried[p] }

// PredatesSourceLine reports whether a final release of an earlier line was out when FROM's line began.
func (r *Route) PredatesSourceLine(p *history.Point) bool {
	if !p.Final() || !p.Precedes(r.From) || p.Node.LineEnd == r.From.Node.LineEnd {
		return false
	}
	opener := r.From
	for _, other := range r.points {
		if other.Final() && other.Node.LineEnd == r.From.Node.LineEnd {
			opener = other
		}
	}
	return r.shippedBy(p, opener)
}

// findCarried returns the patches that TO was not built on, and whose fixes
// were probably made on the next line too, without a note there.
func (r *Route) findCarried() map[*history.Point]bool {
	lines := r.lines()
	passed := slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return !r.To.Includes(l[0]) })
	carried := map[*history.Point]bool{}
	for i := 1; i < len(passed); i++ {
		next := passed[i].opener()
		if r.To.Precedes(next) {
			next = r.To // a pre-release of the line
		}
		for _, p := range r.earlyPatches(passed[i-1], next) {
			if !r.To.Includes(p) {
				carried[p] = true
			}
		}
	}
	if len(carried) == 0 || r.repeatsPatches(lines) {
		return nil
	}
	return carried
}

// earlyPatches returns the releases of a line that shipped by the time of next, which was not built on them.
func (r *Route) earlyPatches(l line, next *history.Point) points {
	var early points
	for _, p := range l {
		if !p.Final() || next.Includes(p) {
			continue
		}
		if !r.shippedBy(p, next) {
			break // so did none after it, whatever their dates or numbers say
		}
		early = append(early, p)
	}
	return early
}

// shippedBy reports whether p was out when next came: by their dates, else by their pull requests.
func (r *Route) shippedBy(p, next *history.Point) bool {
	if p.Date != "" && next.Date != "" {
		return p.Date <= next.Date
	}
	lastPull := r.releases[p.Index].LastPull
	return lastPull > 0 && lastPull < r.releases[next.Index].LastPull
}

// repeatsPatches reports whether the notes of a new line list again what the
// early patches of the line before had fixed. The newest lines show the habit.
func (r *Route) repeatsPatches(lines []line) bool {
	const enough = 200
	var habit tally
	for i := len(lines) - 1; i > 0 && habit.changes < enough; i-- {
		habit.add(r.repeatsIn(r.earlyPatches(lines[i-1], lines[i].opener()), points(lines[i])))
	}
	return habit.changes > 0 && !habit.mostlyOmitted()
}

// mergedLater finds, for each release left behind that came out after TO, the
// first final release after TO that it was merged into. There its changes come back without a note.
func (r *Route) mergedLater() map[*history.Point]*history.Point {
	var merging points
	for _, p := range slices.Backward(r.points) {
		if p.Final() && len(p.Node.BuiltOn) > 1 && r.To.Precedes(p) {
			merging = append(merging, p)
		}
	}
	into := map[*history.Point]*history.Point{}
	// What lacks a patch lacks the later ones too, so each line goes through the list once.
	passed := map[*history.Node]int{}
	for _, p := range slices.Backward(r.points) {
		if r.To.Date == "" || p.Date <= r.To.Date || !r.leftBehind(p) {
			continue
		}
		at := passed[p.Node.LineEnd]
		for at < len(merging) && !merging[at].Includes(p) {
			at++
		}
		passed[p.Node.LineEnd] = at
		if at < len(merging) {
			into[p] = merging[at]
		}
	}
	return into
}
