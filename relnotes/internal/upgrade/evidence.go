package upgrade

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// points is a list of releases.
type points = []*history.Point

// evidence knows in which releases each change is.
type evidence struct {
	// noted lists, by a change's id, the releases that have a note of it.
	// Only the changes that the route brings or takes away are followed.
	noted map[string]points
	// fixed lists, by an advisory's id, the releases that it names as fixed.
	fixed map[string]points
	// summedUp lists, by pull request, the releases that cite it in a note for
	// several. Such a note has the id of only one of their changes.
	summedUp map[uint64]points
	// patched lists, by CVE, the releases that note it or are named as fixed.
	patched map[string]points
}

func (r *Route) gatherEvidence() *evidence {
	ev := &evidence{
		noted:    map[string]points{},
		fixed:    map[string]points{},
		summedUp: map[uint64]points{},
		patched:  map[string]points{},
	}
	byVersion := map[string]*history.Point{}
	for _, p := range r.points {
		byVersion[version.Identity(p.Version, version.Setting{})] = p
		if r.Involves(p.Index) {
			for _, n := range r.releases[p.Index].Notes {
				ev.noted[n.ID] = nil
			}
		}
	}
	for i, p := range slices.Backward(r.points) {
		for _, n := range r.releases[i].Notes {
			if releases, followed := ev.noted[n.ID]; followed {
				ev.noted[n.ID] = appendOnce(releases, p)
			}
			if !n.KnownIssue { // which cites its fix, but does not bring it
				ev.addFix(n, p, fixedReleases(n, byVersion))
			}
		}
	}
	return ev
}

func (ev *evidence) addFix(n Note, in *history.Point, fixed points) {
	for _, pull := range n.SumsUp {
		ev.summedUp[pull] = appendOnce(ev.summedUp[pull], in)
	}
	for _, p := range fixed {
		ev.fixed[n.ID] = appendOnce(ev.fixed[n.ID], p)
	}
	for _, cve := range n.CVEs {
		ev.patched[cve] = append(appendOnce(ev.patched[cve], in), fixed...)
	}
}

// appendOnce keeps a thousand notes of one release from listing it a thousand times.
func appendOnce(list points, p *history.Point) points {
	if len(list) > 0 && list[len(list)-1] == p {
		return list
	}
	return append(list, p)
}

// fixedReleases returns the releases that an advisory names as fixed.
func fixedReleases(n Note, byVersion map[string]*history.Point) points {
	var named points
	for _, v := range n.FixedIn {
		if p := byVersion[version.Identity(v, version.Setting{})]; p != nil {
			named = append(named, p)
		}
	}
	// A fix is not made again in a release built on it, so the lower number is another component's.
	return slices.DeleteFunc(slices.Clone(named), func(p *history.Point) bool {
		return slices.ContainsFunc(named, func(later *history.Point) bool { return later != p && later.Includes(p) })
	})
}

// sure returns the releases that certainly have the change.
func (ev *evidence) sure(n Note) points { return slices.Concat(ev.noted[n.ID], ev.fixed[n.ID]) }

// likely adds the releases that sum up the change's pull request, and those that fix all its CVEs.
func (ev *evidence) likely(n Note) points {
	releases := append(ev.sure(n), ev.summedUp[n.Pull]...)
	if len(n.CVEs) == 0 {
		return releases
	}
	for _, p := range ev.patched[n.CVEs[0]] {
		lacks := func(cve string) bool { return !slices.Contains(ev.patched[cve], p) }
		if !slices.ContainsFunc(n.CVEs[1:], lacks) {
			releases = append(releases, p)
		}
	}
	return releases
}
