package exposure

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// Release is a release at its place in the history.
type Release struct {
	*history.Point
	// LastPull is the highest pull request number that it cites, or 0. It stands in for a missing date.
	LastPull int
}

// Mention is a note that names vulnerabilities.
type Mention struct {
	// Release is the index of the note's release.
	Release int
	// CVEs and Others are the ids that the note is about.
	CVEs, Others []string
	// Affected are the lines of an advisory's list, and Fixed the versions that it names as fixed.
	Affected, Fixed []string
	// KnownIssue marks a note that tells of a vulnerability without fixing it.
	KnownIssue bool
	// Lost marks a note that the upgrade loses.
	Lost bool
}

// State says which end of an upgrade has a fix. The values are those of relnotes.VulnerabilityState.
type State string

// The states.
const (
	Closed      State = "closed"
	Open        State = "open"
	Reopened    State = "reopened"
	Unconfirmed State = "unconfirmed"
)

// Finding is a vulnerability whose fix one end of the upgrade lacks.
type Finding struct {
	// IDs has its CVE id first, if there is one.
	IDs   []string
	State State
	// FixedIn is the next version after TO that has the fix, if TO may lack it.
	FixedIn string
	// Mentions are the indexes of its notes.
	Mentions []int
}

// Project is a project's releases with the vulnerabilities that their notes name.
type Project struct {
	// releases run newest first.
	releases        []Release
	vulnerabilities []*vulnerability
	// starts has the first final release of each line whose start is known.
	starts map[version.Line]*Release
}

// New gathers what the notes say. The releases must run newest first.
func New(releases []Release, mentions []Mention) *Project {
	p := &Project{releases: releases, starts: map[version.Line]*Release{}}
	for i := range releases {
		if r := &releases[i]; r.Final() && (!r.Parsed.Patch() || r.standsInForFirst()) {
			p.starts[r.Parsed.Line()] = r
		}
	}
	p.vulnerabilities = gather(releases, mentions)
	return p
}

// standsInForFirst reports whether git shows that a patch opened its line, as 1.2.1 does where 1.2.0
// never shipped. The notes alone cannot show that, since they may only leave 1.2.0 out.
func (r *Release) standsInForFirst() bool {
	isOnLine := func(base string) bool {
		v, _ := version.Read(base, r.Setting)
		return v.Line() == r.Parsed.Line() && !v.Prerelease()
	}
	return len(r.BuiltOn) > 0 && !slices.ContainsFunc(r.BuiltOn, isOnLine)
}

// Assess compares the releases at two indexes. The findings are in the order of their first mention.
func (p *Project) Assess(from, to int) []Finding {
	var findings []Finding
	for _, v := range p.vulnerabilities {
		state := p.state(v, &p.releases[from], &p.releases[to])
		if state == "" {
			continue
		}
		f := Finding{IDs: v.ids, State: state, Mentions: v.mentions}
		if state != Closed {
			f.FixedIn = p.lowest(to, func(r *Release) bool { return p.hasFix(r, v) })
		}
		findings = append(findings, f)
	}
	return findings
}

func (p *Project) state(v *vulnerability, from, to *Release) State {
	hadFix := p.hasFix(from, v)
	hasFix := v.isNotedIn(to) || (!v.lost && p.hasFix(to, v))
	switch {
	case hadFix && hasFix:
		return ""
	case hasFix:
		return Closed
	case !v.lost && !v.isLackedBy(to):
		return Unconfirmed
	case hadFix:
		return Reopened
	}
	return Open
}

func (p *Project) hasFix(r *Release, v *vulnerability) bool {
	if v.isNotedIn(r) {
		return true
	}
	start := p.startOf(r)
	if start == nil || v.isLackedBy(r) {
		return false
	}
	if start.Parsed.Line() != r.Parsed.Line() && v.isLackedBy(start) {
		return false
	}
	return slices.ContainsFunc(v.fixes, func(fix *Release) bool { return fix.Final() && fix.cameBefore(start) })
}

// startOf returns the first final release of r's line. For a pre-release, and where that
// one is not known, it returns that of the newest line that r was built on, or nil.
func (p *Project) startOf(r *Release) *Release {
	if start := p.starts[r.Parsed.Line()]; start != nil && r.Includes(start.Point) {
		return start
	}
	var newest *Release
	for _, start := range p.starts {
		if r.Includes(start.Point) && (newest == nil || newest.Precedes(start.Point)) {
			newest = start
		}
	}
	return newest
}

func (r *Release) cameBefore(other *Release) bool {
	if r.Date != "" && other.Date != "" {
		return r.Date < other.Date
	}
	return r.LastPull > 0 && r.LastPull < other.LastPull
}

// Recommend returns the lowest usable version, from the release at the index
// floor on, that has every fix that the line of the release at the index to ever got. It may be "".
func (p *Project) Recommend(to, floor int) string {
	line := p.releases[to].Parsed.Line()
	onLine := func(fix *Release) bool { return fix.Final() && fix.Parsed.Line() == line }
	needed := slices.DeleteFunc(slices.Clone(p.vulnerabilities), func(v *vulnerability) bool {
		return !slices.ContainsFunc(v.fixes, onLine)
	})
	hasAll := func(r *Release) bool {
		return !slices.ContainsFunc(needed, func(v *vulnerability) bool { return !p.hasFix(r, v) })
	}
	// Someone who asks for a pre-release may have it.
	if first := &p.releases[floor]; !first.Yanked && hasAll(first) {
		return first.Version
	}
	return p.lowest(floor, hasAll)
}

// lowest returns the lowest final version above the release at an index that passes and was not yanked, or "".
func (p *Project) lowest(above int, pass func(*Release) bool) string {
	for i := above - 1; i >= 0; i-- {
		if r := &p.releases[i]; r.Final() && !r.Yanked && pass(r) {
			return r.Version
		}
	}
	return ""
}
