package relnotes

import (
	"cmp"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/upgrade"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// Presence says whether one version has a change. At most one of Since, Likely and RevertedIn is set.
// With none, no note says that it has, which is no proof that it lacks the change or needs it.
type Presence struct {
	// Version is the release that was asked about.
	Version Version `json:"version"`
	// Since is the release that gave it the change.
	Since Version `json:"since,omitempty"`
	// Likely is a release of an earlier line that had the change before Version's line began.
	Likely Version `json:"likely,omitempty"`
	// RevertedIn is the release that took the change away from it again.
	RevertedIn Version `json:"reverted_in,omitempty"`
	// Next is the lowest later release that has the change, if Version may lack it.
	Next Version `json:"next,omitempty"`
}

// addPresence tells the matches of one project whether a version has them.
func addPresence(matches []Match, releases []Release, asked string) error {
	route, err := upgrade.NewRoute(upgradeReleases(releases), asked, asked)
	if err != nil {
		return err
	}
	holders := map[string][]*history.Point{}
	reverted := map[string]Version{}
	for i := range releases {
		for j := range releases[i].Entries {
			e := &releases[i].Entries[j]
			if e.Kind == KindKnownIssue {
				continue
			}
			holders[e.ID] = append(holders[e.ID], route.Point(i))
			if e.RevertedIn != "" && route.From.Includes(route.Point(i)) {
				reverted[e.ID] = e.RevertedIn
			}
		}
	}
	byVersion := map[string]*history.Point{}
	for i := range releases {
		byVersion[version.Key(string(releases[i].Version))] = route.Point(i)
	}
	for i := range matches {
		m := &matches[i]
		all := holders[m.ID]
		// An advisory names fixed releases whose own notes may be silent.
		for _, v := range m.FirstFixed {
			if p := byVersion[version.Key(string(v))]; p != nil {
				all = append(all, p)
			}
		}
		if len(all) > 0 {
			m.In = presenceIn(route, all, byVersion[version.Key(string(reverted[m.ID]))])
		}
	}
	return nil
}

func presenceIn(route *upgrade.Route, holders []*history.Point, revert *history.Point) *Presence {
	asked := route.From
	in := &Presence{Version: Version(asked.Version)}
	first := func(pass func(*history.Point) bool) Version {
		return Version(cmp.Or(history.First(holders, pass), &history.Point{}).Version)
	}
	isUndone := revert != nil && asked.Includes(revert)
	stands := func(p *history.Point) bool { return route.InSource(p) && (!isUndone || revert.Precedes(p)) }
	if in.Since = first(stands); in.Since != "" {
		return in
	}
	isLater := func(p *history.Point) bool { return asked.Precedes(p) && !p.Unreleased }
	// A later patch of its own line shows that it lacks the change.
	lacks := slices.ContainsFunc(holders, func(p *history.Point) bool {
		return isLater(p) && p.Node.LineEnd == asked.Node.LineEnd
	})
	switch {
	case isUndone:
		in.RevertedIn = Version(revert.Version)
	case !lacks:
		in.Likely = first(route.PredatesSourceLine)
	}
	in.Next = first(isLater)
	return in
}
