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

// Classify gives a status to each change on the path or left behind. The newest note of a change decides for all.
func (r *Route) Classify() Classification {
	var result Classification
	ev := r.gatherEvidence()
	outcomes := map[string]outcome{}
	var backports []points
	for i, p := range r.points {
		onPath := r.onPath(p)
		if !onPath && !r.leftBehind(p) {
			continue
		}
		for j, n := range r.releases[i].Notes {
			o, decided := outcomes[n.ID]
			switch {
			case decided:
			case onPath:
				o = r.outcomeOnPath(ev, n)
			case r.cancelsOut(ev, n, p):
			case !n.KnownIssue: // nobody misses a known issue
				holders := r.keptByTargetLine(n, ev.likely(n))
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
	if had := history.First(r.keptBySource(n, ev.sure(n)), r.From.HasChangesOf); had != nil {
		return outcome{status: AlreadyHave, at: had.Version}
	}
	if slices.ContainsFunc(ev.noted[n.ID], r.delivers) {
		return outcome{status: New}
	}
	if final := history.First(ev.summedUp[n.Pull], r.delivers); final != nil {
		return outcome{status: New, movesTo: final}
	}
	return outcome{status: PrereleaseOnly}
}

// outcomeOfBackport judges a change that FROM has, by the releases that hold it.
func (r *Route) outcomeOfBackport(holders points) outcome {
	if slices.ContainsFunc(holders, r.To.Includes) {
		return outcome{}
	}
	if back := history.First(holders, r.To.Precedes); back != nil {
		return outcome{status: Lost, at: back.Version}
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
