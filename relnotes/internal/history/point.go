package history

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// Facts are what an input states about a release. Any of them may be missing.
type Facts struct {
	Version, Previous, Date, File  string
	Prerelease, Unreleased, Yanked bool
	Setting                        version.Setting
	// Merged are the versions or lines that the notes say were merged in.
	Merged []string
	// Tagged is set if git has a tag for it, and BuiltOn are the newest lower versions which that includes.
	Tagged  bool
	BuiltOn []string
}

// Point is a release at its place in the history.
type Point struct {
	Facts
	// Index is the release's position in the list that Locate was given.
	Index  int
	Parsed version.V
	// Node is nil for a release without a version, which has no place.
	Node *Node

	// bases are the nodes that git shows a pre-release to be built on. Its final release may have more.
	bases []*Node
}

// Locate builds the history of one project, and returns a point for each of its releases.
func Locate(releases []Facts) ([]*Point, *History) {
	points := make([]*Point, len(releases))
	var versioned []*Point
	var known []Release
	for i, facts := range releases {
		parsed, valid := version.Read(facts.Version, facts.Setting)
		points[i] = &Point{Facts: facts, Index: i, Parsed: parsed}
		if valid {
			versioned = append(versioned, points[i])
			release := Release{
				Version: parsed, Previous: facts.Previous, Date: facts.Date, File: facts.File, Merged: facts.Merged,
				Tagged: facts.Tagged, BuiltOn: facts.BuiltOn,
			}
			known = append(known, release)
		}
	}
	h := New(known)
	for i, p := range versioned {
		p.Node = h.NodeOf[i]
		if p.Parsed.Prerelease() {
			p.bases, _ = h.basesOf(i)
		}
	}
	return points, h
}

// Versions returns the versions of the points that have one.
func Versions(points []*Point) []version.V {
	var all []version.V
	for _, p := range points {
		if p.Node != nil {
			all = append(all, p.Parsed)
		}
	}
	return all
}

// Final reports whether p is a version that has shipped and is no pre-release.
func (p *Point) Final() bool {
	return p.Node != nil && !p.Prerelease && !p.Unreleased && !p.Parsed.Prerelease()
}

// Includes reports whether p was built on other, or is other.
func (p *Point) Includes(other *Point) bool {
	if p.Node == nil || other.Node == nil {
		return false
	}
	if other.Unreleased {
		return other == p // nothing is built on what is not out yet
	}
	if p.Node == other.Node {
		return version.Compare(other.Parsed, p.Parsed) <= 0
	}
	if len(p.bases) > 0 && other.Node.byTags {
		return slices.ContainsFunc(p.bases, func(base *Node) bool { return base.Includes(other.Node) })
	}
	return p.Node.Includes(other.Node) && !p.previewBefore(other)
}

// previewBefore reports whether p is a pre-release, and other came out between
// it and its final release: 2.0.0 may have 1.9.3 although 2.0.0-beta.1 is older.
func (p *Point) previewBefore(other *Point) bool {
	return p.Date != "" && p.Date < other.Date && other.Date <= p.Node.date
}

// HasChangesOf reports whether p surely has the changes that other's notes
// list. A pre-release's changes may be reverted before the final release, so
// they are sure only in a later pre-release of the same version.
func (p *Point) HasChangesOf(other *Point) bool {
	if !p.Includes(other) {
		return false
	}
	if other.Parsed.Debian {
		return true // each upload lists only what it adds to the one before
	}
	samePreview := p.Node == other.Node && p.Parsed.Prerelease()
	return samePreview || !other.Parsed.Prerelease()
}

// Precedes reports whether other has a higher version than p.
func (p *Point) Precedes(other *Point) bool {
	return other.Node != nil && version.Compare(p.Parsed, other.Parsed) < 0
}

// First answers "where did I get this?". Of the points that pass, it returns
// the oldest final release, else the oldest pre-release, else nil.
func First(points []*Point, pass func(*Point) bool) *Point {
	passed := slices.DeleteFunc(slices.Clone(points), func(p *Point) bool { return !pass(p) })
	if len(passed) == 0 {
		return nil
	}
	return slices.MinFunc(passed, finalFirst)
}

// finalFirst orders a final release before any other, then the older before the newer.
func finalFirst(a, b *Point) int {
	switch {
	case a.Final() == b.Final():
		return version.Compare(a.Parsed, b.Parsed)
	case a.Final():
		return -1
	}
	return 1
}
