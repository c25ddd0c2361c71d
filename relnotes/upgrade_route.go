package relnotes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// route is the way from one release of a project to another.
type route struct {
	// releases run newest first.
	releases []placed
	history  *history.History
	from, to *placed
}

func newRoute(releases []Release, from, to string) (*route, error) {
	r := &route{}
	r.releases, r.history = place(releases)
	var err error
	if r.from, err = r.resolve(from, false); err != nil {
		return nil, err
	}
	if r.to, err = r.resolve(to, true); err != nil {
		return nil, err
	}
	if version.Compare(r.from.parsed, r.to.parsed) > 0 {
		return nil, invalid(fmt.Sprintf("%s comes after %s; give the version that you run first", r.from.Version, r.to.Version))
	}
	return r, nil
}

// includes reports whether target was built on p, or is p.
func (target *placed) includes(p *placed) bool {
	if p.node == nil || p.Unreleased && p != target {
		return false
	}
	return target.node.Includes(p.node) && (p.node != target.node || version.Compare(p.parsed, target.parsed) <= 0)
}

func (r *route) onPath(p *placed) bool { return r.to.includes(p) && !r.from.includes(p) }

// backport reports whether p is a release that FROM includes and TO does not.
func (r *route) backport(p *placed) bool { return r.from.includes(p) && !r.to.includes(p) }

// vouches reports whether a note in p shows that target has the change. A
// pre-release's note does so only on the way to a target that is one too.
func (target *placed) vouches(p *placed) bool {
	return target.includes(p) && (!p.parsed.Prerelease() || p.node == target.node && target.parsed.Prerelease())
}

// delivers reports whether the notes of p, which is on the path, are sure to be in TO.
func (r *route) delivers(p *placed) bool { return r.to.vouches(p) }

// resolve finds the release that a user means.
func (r *route) resolve(asked string, newest bool) (*placed, error) {
	first := func(match func(*placed) bool) *placed {
		for i := range r.releases {
			if p := &r.releases[i]; p.node != nil && match(p) {
				return p
			}
		}
		return nil
	}
	typed := strings.TrimSpace(asked)
	v, valid := version.Parse(strings.TrimSuffix(typed, ".x"))
	exact := func(v version.V) *placed {
		return first(func(p *placed) bool { return version.Compare(p.parsed, v) == 0 })
	}
	var found *placed
	switch {
	case strings.EqualFold(typed, "latest"):
		found = first(func(p *placed) bool { return p.Final() && !p.Yanked })
	case !valid:
	case newest && len(v.Numbers) < 3 && len(v.Suffix) == 0:
		found = first(func(p *placed) bool {
			return p.Final() && !p.Yanked && p.parsed.Number(0) == v.Number(0) && (len(v.Numbers) == 1 || p.parsed.Line() == v.Line())
		})
		if named := exact(v); found == nil || named != nil && len(named.parsed.Numbers) == 1 {
			found = named
		}
	default:
		if found = exact(v); found == nil {
			found = exact(v.WithoutVendor())
		}
	}
	if found == nil {
		return nil, &VersionError{asked, r.nearest(v, valid)}
	}
	return found, nil
}

// nearest returns the released versions on either side of v, or the newest ones.
func (r *route) nearest(v version.V, valid bool) []Version {
	const eachSide = 3
	var known []Version
	at := 0
	for _, p := range slices.Backward(r.releases) {
		if p.node != nil && (p.Final() || p.parsed.Final().Key() == v.Final().Key()) {
			if known = append(known, p.Version); !valid || version.Compare(p.parsed, v) < 0 {
				at = len(known)
			}
		}
	}
	return known[max(0, at-eachSide):min(len(known), at+eachSide)]
}

func looselyAsked(asked string, found *placed) string {
	if version.TrimV(strings.TrimSpace(asked)) == string(found.Version) {
		return ""
	}
	return asked
}

// netDependencies folds the changes along the path, starting from the versions
// that FROM's own patches left.
func (r *route) netDependencies() []Dependency {
	type span struct {
		from, to string
		had, has bool
	}
	spans := map[string]*span{}
	var names []string
	for i := range slices.Backward(r.releases) {
		p := &r.releases[i]
		onPath := r.onPath(p) && r.delivers(p)
		if !onPath && (!r.backport(p) || !r.from.vouches(p)) {
			continue
		}
		for _, d := range p.Dependencies {
			s := spans[d.Name]
			if s == nil {
				existed := d.Change != DependencyAdded
				s = &span{from: d.From, to: d.From, had: existed, has: existed}
				spans[d.Name], names = s, append(names, d.Name)
			}
			if onPath {
				s.to, s.has = d.To, d.Change != DependencyRemoved
			} else {
				s.from, s.had = d.To, d.Change != DependencyRemoved
			}
		}
	}
	slices.Sort(names)
	var net []Dependency
	for _, name := range names {
		switch s := spans[name]; {
		case s.had && s.has && s.from != s.to:
			net = append(net, Dependency{name, DependencyChanged, s.from, s.to})
		case s.has && !s.had:
			net = append(net, Dependency{Name: name, Change: DependencyAdded, To: s.to})
		case s.had && !s.has:
			net = append(net, Dependency{Name: name, Change: DependencyRemoved, From: s.from})
		}
	}
	return net
}
