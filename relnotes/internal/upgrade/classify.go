package upgrade

import (
	"cmp"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
)

// Status says what a change means for someone who upgrades. The values are those of relnotes.Status.
type Status string

// The statuses.
const (
	New            Status = "new"
	AlreadyHave    Status = "already-have"
	PrereleaseOnly Status = "prerelease-only"
	Lost           Status = "lost"
	Unconfirmed    Status = "unconfirmed"
)

// Finding is a note that belongs in the report.
type Finding struct {
	// Release and Note are the note's indexes.
	Release, Note int
	// Under is the index of the release to list it under.
	Under  int
	Status Status
	// At is the version where the user got the change, or gets it back.
	At string
}

// Classification is what a route brings and takes away.
type Classification struct {
	// Findings are in the order of the releases and their notes.
	Findings []Finding
	// LosslessTarget is the lowest later release that loses nothing. It is
	// empty if TO loses nothing, or if no known release will do.
	LosslessTarget string
}

// outcome is the status of one change. The zero value is a change that is not listed.
type outcome struct {
	status Status
	at     string
	// movesTo is the final release that cites a change whose own note is only in a pre-release.
	movesTo *history.Point
}

// arrives reports whether the change belongs under the releases of the path.
func (o outcome) arrives() bool { return o.status != Lost && o.status != Unconfirmed }

// Classify gives a status to each change on the path, beside it or left behind.
// The newest note of a change decides for all.
func (r *Route) Classify() Classification {
	var result Classification
	ev := r.gatherEvidence()
	mergedInto := r.mergedLater()
	outcomes := map[string]outcome{}
	var backports []points
	for i, p := range r.points {
		if !r.Involves(i) {
			continue
		}
		onPath := r.onPath(p)
		beside := r.isBeside(p)
		for j, n := range r.releases[i].Notes {
			o, decided := outcomes[n.ID]
			switch {
			case beside:
				if r.arrivesOnlyBeside(ev, n) {
					result.Findings = append(result.Findings, Finding{Release: i, Note: j, Under: i, Status: New})
				}
				continue
			case decided:
			case onPath:
				o = r.outcomeOnPath(ev, n)
			case r.cancelsOut(ev, n, p):
			case !n.KnownIssue && !n.Merge: // nobody misses a known issue, and a merge is no change of its own
				holders := r.keptByTargetLine(n, ev.likely(n))
				if later := mergedInto[p]; later != nil {
					holders = append(holders, later)
				}
				backports = append(backports, holders)
				o = r.outcomeOfBackport(holders)
			}
			outcomes[n.ID] = o
			if o.status != "" && o.arrives() == onPath {
				found := Finding{Release: i, Note: j, Under: cmp.Or(o.movesTo, p).Index, Status: o.status, At: o.at}
				result.Findings = append(result.Findings, found)
			}
		}
	}
	if slices.ContainsFunc(result.Findings, func(f Finding) bool { return f.Status == Lost }) {
		result.LosslessTarget = r.losslessTarget(backports)
	}
	return result
}

func (r *Route) outcomeOnPath(ev *evidence, n Note) outcome {
	if had := history.First(r.keptBySource(n, ev.sure(n)), r.InSource); had != nil {
		return outcome{status: AlreadyHave, at: had.Version}
	}
	if slices.ContainsFunc(ev.noted[n.ID], r.Brings) {
		return outcome{status: New}
	}
	if final := history.First(ev.summedUp[n.Pull], r.delivers); final != nil {
		return outcome{status: New, movesTo: final}
	}
	return outcome{status: PrereleaseOnly}
}

// arrivesOnlyBeside reports whether a note beside the path is the one to tell of a new change.
func (r *Route) arrivesOnlyBeside(ev *evidence, n Note) bool {
	holders := r.keptBySource(n, ev.sure(n))
	if n.KnownIssue || slices.ContainsFunc(holders, r.InSource) || slices.ContainsFunc(ev.noted[n.ID], r.onPath) {
		return false
	}
	// A fix that a later patch of TO's own line makes is not in TO.
	return !slices.ContainsFunc(holders, func(p *history.Point) bool {
		return r.To.Precedes(p) && p.Node.LineEnd == r.To.Node.LineEnd && p.Node != r.To.Node
	})
}

// outcomeOfBackport judges a change that FROM has, by the releases that hold it.
func (r *Route) outcomeOfBackport(holders points) outcome {
	if slices.ContainsFunc(holders, r.To.Includes) {
		return outcome{}
	}
	if back := history.First(holders, r.To.Precedes); back != nil {
		return outcome{status: Lost, at: back.Version}
	}
	if slices.ContainsFunc(holders, r.ProbablyInTarget) {
		return outcome{}
	}
	return outcome{status: Unconfirmed}
}

// losslessTarget returns the lowest usable release after TO in which no backport is lost.
func (r *Route) losslessTarget(backports []points) string {
	for _, target := range slices.Backward(r.points) {
		if !r.To.Precedes(target) || !isUsable(target) {
			continue
		}
		isLost := func(holders points) bool {
			return !slices.ContainsFunc(holders, target.Includes) && slices.ContainsFunc(holders, target.Precedes)
		}
		if !slices.ContainsFunc(backports, isLost) {
			return target.Version
		}
	}
	return ""
}
