// Package history works out which release of a project was built on which,
// for parallel release lines and for linear histories alike.
package history

import (
	"path"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// Release is what the history needs to know of a release.
type Release struct {
	Version              version.V
	Previous, Date, File string
}

// Node is a final version, with the pre-releases that lead to it.
type Node struct {
	Version version.V
	// Final is the index of the final release, or -1 if only pre-releases are known.
	Final int
	// Prereleases are indexes in version order.
	Prereleases []int
	// Parent is the node that this one was built on, or nil.
	Parent *Node
	// Missing names what the input lacks between Parent and this node.
	Missing []string
	// Skipped names version numbers before this one that may never have been used.
	Skipped []string
	// Bypassed names the lower lines that only their dates keep from being ancestors.
	Bypassed []string
	// LineEnd is the newest node of the same line.
	LineEnd *Node

	children    []*Node
	enter, exit int
	date        string
}

// Includes reports whether n is other, or was built on it.
func (n *Node) Includes(other *Node) bool {
	return other.enter <= n.enter && n.exit <= other.exit
}

// History is the tree of one project's releases.
type History struct {
	// Nodes are in version order.
	Nodes []*Node
	// NodeOf gives the node of each release.
	NodeOf []*Node

	releases []Release
	byKey    map[string]*Node
	lines    [][]*Node
	// branches is set where the input shows lines that are kept side by side,
	// and fromFirst where a new line starts from the first release of the last.
	branches, fromFirst bool
}

// New builds the history of releases, which may be in any order.
func New(releases []Release) *History {
	h := &History{releases: releases, NodeOf: make([]*Node, len(releases)), byKey: map[string]*Node{}}
	h.makeNodes()
	h.detectBranches()
	for l, line := range h.lines {
		for i, n := range line {
			n.LineEnd = line[len(line)-1]
			switch {
			case i > 0:
				n.Parent = line[i-1]
			case l > 0:
				n.Parent = h.branchPoint(l)
			}
			if n.Parent != nil {
				n.Parent.children = append(n.Parent.children, n)
				h.findGaps(n)
			}
		}
	}
	h.number()
	return h
}

func (h *History) makeNodes() {
	order := make([]int, len(h.releases))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return version.Compare(h.releases[a].Version, h.releases[b].Version) })
	for _, i := range order {
		r := h.releases[i]
		final := r.Version.Final()
		key := final.Key()
		n := h.byKey[key]
		if n == nil {
			n = &Node{Version: final, Final: -1}
			h.byKey[key] = n
			if len(h.Nodes) == 0 || h.Nodes[len(h.Nodes)-1].Version.Line() != final.Line() {
				h.lines = append(h.lines, nil)
			}
			h.Nodes = append(h.Nodes, n)
			h.lines[len(h.lines)-1] = append(h.lines[len(h.lines)-1], n)
		}
		if r.Version.Prerelease() {
			n.Prereleases = append(n.Prereleases, i)
		} else {
			n.Final = i
		}
		if r.Date != "" {
			n.date = r.Date
		}
		h.NodeOf[i] = n
	}
}

// stated returns the earlier final version that n, or else its first
// pre-release, names as the one before it.
func (h *History) stated(n *Node) (version.V, bool) {
	var asked []int
	if n.Final >= 0 {
		asked = append(asked, n.Final)
	}
	for _, i := range append(asked, n.Prereleases[:min(1, len(n.Prereleases))]...) {
		if v, ok := version.Parse(h.releases[i].Previous); ok && version.Compare(v.Final(), n.Version) < 0 {
			return v.Final(), true
		}
	}
	return version.V{}, false
}

func (h *History) detectBranches() {
	skips, staleSkips, follows, sequential := 0, 0, 0, true
	for l := 1; l < len(h.lines); l++ {
		first, earlier := h.lines[l][0], h.lines[l-1]
		ended := h.endedBefore(l-1, first)
		sequential = sequential && ended
		v, _ := h.stated(first)
		switch p := h.byKey[v.Key()]; {
		case p == nil || len(earlier) == 1 || p.Version.Line() != earlier[0].Version.Line():
		case p == earlier[len(earlier)-1]:
			follows++
		case ended:
			staleSkips++
		default:
			skips++
		}
	}
	perLine := h.filePerLine() && (!sequential || staleSkips > 0)
	h.branches, h.fromFirst = perLine || skips > 0, perLine && skips+staleSkips >= follows || skips > follows
}

// endedBefore reports whether the dates show that a line was over when n came.
// A link that skips its patches is then more likely stale than a branch.
func (h *History) endedBefore(line int, n *Node) bool {
	last := h.lines[line][len(h.lines[line])-1]
	return last.date != "" && n.date != "" && last.date <= n.date
}

// filePerLine reports whether each line has files of its own. A file for each
// release, or one archive, shows nothing, so the files must hold several releases
// or be named for their line: two of them, or one among others numbered like it.
func (h *History) filePerLine() bool {
	lineOf, telling, patterns := map[string]version.Line{}, map[version.Line]bool{}, map[string]bool{}
	for _, r := range h.releases {
		line, seen := lineOf[r.File]
		if seen && line != r.Version.Line() {
			return false
		}
		line = r.Version.Line()
		if lineOf[r.File] = line; seen || strings.HasSuffix(strings.TrimSuffix(r.File, path.Ext(r.File)), "-"+line.String()) {
			telling[line] = true
		}
	}
	for file := range lineOf {
		patterns[strings.Join(strings.FieldsFunc(file, unicode.IsDigit), "#")] = true
	}
	return len(telling) > 1 || len(telling) == 1 && len(patterns) == 1 && len(h.lines) > 1
}

// branchPoint returns the node that line l starts from.
func (h *History) branchPoint(l int) *Node {
	first, earlier := h.lines[l][0], h.lines[l-1]
	if v, ok := h.stated(first); ok && h.branches {
		if p := h.byKey[v.Key()]; p != nil && (p.Version.Line() == earlier[0].Version.Line() || p.Version.Number(0) < first.Version.Number(0)) {
			return p
		}
	}
	if h.fromFirst {
		return earlier[0]
	}
	if first.date == "" {
		return earlier[len(earlier)-1]
	}
	// A release that came out later cannot be in this one. A new major version
	// may even be older than whole lines of the last.
	if first.Version.Number(0) != earlier[0].Version.Number(0) {
		from := max(0, sort.Search(l, func(i int) bool { return h.lines[i][0].date > first.date })-1)
		for _, line := range h.lines[from+1 : l] {
			first.Bypassed = append(first.Bypassed, line[0].Version.Line().String()+".x")
		}
		earlier = h.lines[from]
	}
	for _, n := range slices.Backward(earlier) {
		if n.date <= first.date {
			return n
		}
	}
	return earlier[0]
}

// number gives each node the interval that makes Includes a comparison.
func (h *History) number() {
	for _, n := range slices.Backward(h.Nodes) {
		n.exit++ // first the size of the subtree; parents are always lower versions
		if n.Parent != nil {
			n.Parent.exit += n.exit
		}
	}
	for _, n := range h.Nodes {
		next := n.enter + 1
		for _, child := range n.children {
			child.enter = next
			next += child.exit
		}
		n.exit += n.enter
	}
}
