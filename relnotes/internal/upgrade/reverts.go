package upgrade

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
)

// UndoneFunc reports whether the release at has reverted a change that the release noted brought.
type UndoneFunc func(id string, noted, at *history.Point) bool

func (r *Route) undone(n Note, noted, at *history.Point) bool {
	return r.Undone != nil && r.Undone(n.ID, noted, at)
}

// keptBySource drops the holders whose change FROM has reverted, so that a change that lands again is new.
func (r *Route) keptBySource(n Note, holders points) points {
	return slices.DeleteFunc(holders, func(p *history.Point) bool { return r.undone(n, p, r.From) })
}

// keptByTargetLine drops the later patches of TO's line whose change that line
// goes on to revert. Nobody should be sent there to get it back.
func (r *Route) keptByTargetLine(n Note, holders points) points {
	return slices.DeleteFunc(holders, func(p *history.Point) bool {
		if !r.To.Precedes(p) || p.Node.LineEnd != r.To.Node.LineEnd {
			return false
		}
		newest := slices.IndexFunc(r.points, func(end *history.Point) bool { return end.Node == p.Node.LineEnd })
		return r.undone(n, p, r.points[newest])
	})
}

// cancelsOut reports whether a note that is left behind is a backport that FROM
// has reverted, or the revert of a backport that TO never had. Neither is missed.
func (r *Route) cancelsOut(ev *evidence, n Note, in *history.Point) bool {
	if r.undone(n, in, r.From) {
		return true
	}
	holders := ev.noted[n.Reverts]
	return n.Reverts != "" && len(holders) > 0 && !slices.ContainsFunc(holders, r.To.Includes)
}
