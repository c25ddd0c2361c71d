package relnotes

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// evidence knows in which releases each change is.
type evidence struct {
	// byID, byPull and byCVE list releases from the oldest to the newest.
	byID   map[string][]*placed
	byPull map[refKey][]*placed
	byCVE  map[string][]*placed
	// fixedIn lists the releases that an advisory names as fixed, by its id.
	fixedIn map[string][]*placed
}

// gatherEvidence follows only the changes that the route brings or takes away.
func (r *route) gatherEvidence() *evidence {
	releases := r.releases
	ev := &evidence{map[string][]*placed{}, map[refKey][]*placed{}, map[string][]*placed{}, map[string][]*placed{}}
	byKey := map[string]*placed{}
	for i := range releases {
		p := &releases[i]
		if byKey[p.key().version] = p; r.onPath(p) || r.backport(p) {
			for j := range p.Entries {
				ev.byID[p.Entries[j].ID] = nil
			}
		}
	}
	for i := range slices.Backward(releases) {
		p := &releases[i]
		for j := range p.Entries {
			e := &p.Entries[j]
			if list, followed := ev.byID[e.ID]; followed {
				ev.byID[e.ID] = appendOnce(list, p)
			}
			if e.Kind == KindKnownIssue {
				continue
			}
			// A note that sums up several pull requests links with only one of their notes.
			for _, ref := range e.Refs {
				if len(e.Refs) > 1 && ref.Type == RefPull && !saysUnchanged(e) {
					key := ref.key(p.Repository)
					ev.byPull[key] = appendOnce(ev.byPull[key], p)
				}
			}
			var fixed []*placed
			for _, v := range e.Advisory.fixedVersions() {
				if release := byKey[version.Key(string(v))]; release != nil {
					fixed = append(fixed, release)
				}
			}
			// A fix is not made again in a release built on it, so the lower number is another component's.
			fixed = slices.DeleteFunc(slices.Clone(fixed), func(p *placed) bool {
				return p.node == nil || slices.ContainsFunc(fixed, func(later *placed) bool { return later != p && later.node != nil && later.includes(p) })
			})
			if len(fixed) > 0 {
				ev.fixedIn[e.ID] = union(ev.fixedIn[e.ID], fixed)
			}
			for _, cve := range e.CVEs {
				ev.byCVE[cve] = union(appendOnce(ev.byCVE[cve], p), fixed)
			}
		}
	}
	return ev
}

func appendOnce(list []*placed, p *placed) []*placed {
	if len(list) > 0 && list[len(list)-1] == p {
		return list
	}
	return append(list, p)
}

// fixedVersions returns the versions in an advisory's list of fixed ones.
func (a *Advisory) fixedVersions() []Version {
	if a == nil {
		return nil
	}
	var versions []Version
	for _, line := range a.Fixed {
		for _, word := range strings.Fields(line) {
			word = version.TrimV(strings.Trim(word, ",;.()+<>=≥"))
			if v, ok := version.Parse(word); ok && len(v.Numbers) > 1 {
				versions = append(versions, Version(word))
			}
		}
	}
	return versions
}

// sure returns the releases that certainly have the change.
func (ev *evidence) sure(e *Entry) []*placed {
	if fixed := ev.fixedIn[e.ID]; len(fixed) > 0 {
		return slices.Concat(ev.byID[e.ID], fixed)
	}
	return ev.byID[e.ID]
}

// cited returns the releases whose summing-up notes cite the change's pull request.
func (ev *evidence) cited(e *Entry, in *placed) []*placed {
	if len(e.Refs) != 1 {
		return nil
	}
	return ev.byPull[e.Refs[0].key(in.Repository)]
}

// likely adds the releases that fix the same vulnerabilities. It may clear a
// backport of being lost, but never hides a change as one the user has.
func (ev *evidence) likely(e *Entry, in *placed) []*placed {
	releases := slices.Concat(ev.sure(e), ev.cited(e, in))
	if len(e.CVEs) > 0 {
		for _, p := range ev.byCVE[e.CVEs[0]] {
			if !slices.ContainsFunc(e.CVEs[1:], func(cve string) bool { return !slices.Contains(ev.byCVE[cve], p) }) {
				releases = append(releases, p)
			}
		}
	}
	return releases
}

// lowest returns the oldest of the releases that pass, a final one if any does.
func lowest(releases []*placed, pass func(*placed) bool) *placed {
	var best *placed
	for _, p := range releases {
		if p.node != nil && pass(p) && (best == nil || p.Final() && !best.Final() || p.Final() == best.Final() && version.Compare(p.parsed, best.parsed) < 0) {
			best = p
		}
	}
	return best
}

// outcome is the status of one change.
type outcome struct {
	status Status
	// at is the release of Entry.StatusVersion.
	at *placed
	// movesTo is the final release that cites a change whose note is only in a pre-release.
	movesTo *placed
}

// classify returns the releases of the report, and the lowest later target that loses nothing.
func (r *route) classify() ([]Release, Version) {
	ev := r.gatherEvidence()
	outcomes := map[string]outcome{}
	var backports [][]*placed
	anyLost := false
	entries := map[*placed][]Entry{}
	for i := range r.releases {
		p := &r.releases[i]
		onPath := r.onPath(p)
		if !onPath && (!r.backport(p) || !r.from.vouches(p)) {
			continue
		}
		for _, e := range p.Entries {
			o, known := outcomes[e.ID]
			switch {
			case known:
			case onPath:
				o = r.statusOnPath(ev, &e, p)
			case e.Kind != KindKnownIssue:
				likely := ev.likely(&e, p)
				o, backports = r.statusOfBackport(likely), append(backports, likely)
				anyLost = anyLost || o.status == StatusLost
			}
			outcomes[e.ID] = o
			if o.status == "" || onPath == (o.status == StatusLost || o.status == StatusUnconfirmed) {
				continue
			}
			if e.Status, e.StatusVersion = o.status, ""; o.at != nil {
				e.StatusVersion = o.at.Version
			}
			if o.movesTo != nil {
				entries[o.movesTo] = append(entries[o.movesTo], e)
			} else {
				entries[p] = append(entries[p], e)
			}
		}
	}
	var lossless Version
	if anyLost {
		lossless = r.losslessTarget(backports)
	}
	return r.reportReleases(entries), lossless
}

func (r *route) reportReleases(entries map[*placed][]Entry) []Release {
	var releases []Release
	for i := range r.releases {
		p := &r.releases[i]
		release := *p.Release
		release.Entries = entries[p]
		if !r.onPath(p) || !r.delivers(p) {
			if len(release.Entries) == 0 {
				continue
			}
			release.Notes, release.Dependencies, release.Downloads, release.Images = "", nil, nil, nil
		}
		releases = append(releases, release)
	}
	return releases
}

func (r *route) statusOnPath(ev *evidence, e *Entry, in *placed) outcome {
	delivered := func(p *placed) bool { return r.onPath(p) && r.delivers(p) }
	if have := lowest(ev.sure(e), r.from.vouches); have != nil {
		return outcome{status: StatusAlreadyHave, at: have}
	}
	if slices.ContainsFunc(ev.byID[e.ID], delivered) {
		return outcome{status: StatusNew}
	}
	if final := lowest(ev.cited(e, in), delivered); final != nil {
		return outcome{status: StatusNew, movesTo: final}
	}
	return outcome{status: StatusPrereleaseOnly}
}

func (r *route) statusOfBackport(likely []*placed) outcome {
	if slices.ContainsFunc(likely, r.to.includes) {
		return outcome{}
	}
	if back := lowest(likely, r.to.precedes); back != nil {
		return outcome{status: StatusLost, at: back}
	}
	return outcome{status: StatusUnconfirmed}
}

func (target *placed) precedes(p *placed) bool {
	return p.node != nil && version.Compare(target.parsed, p.parsed) < 0
}

// losslessTarget returns the lowest final release after TO that has every
// backport that TO has or that comes back at all.
func (r *route) losslessTarget(backports [][]*placed) Version {
	backports = slices.DeleteFunc(backports, func(likely []*placed) bool { return !slices.ContainsFunc(likely, r.to.precedes) })
	for i := range slices.Backward(r.releases) {
		target := &r.releases[i]
		if !r.to.precedes(target) || !target.Final() || target.Yanked {
			continue
		}
		loses := func(likely []*placed) bool {
			return !slices.ContainsFunc(likely, target.includes) && slices.ContainsFunc(likely, target.precedes)
		}
		if !slices.ContainsFunc(backports, loses) {
			return target.Version
		}
	}
	return ""
}
