// Package history works out which release of a project was built on which,
// for parallel release lines and for linear histories alike.
//
// Each final version is a [Node], together with its pre-releases. Within a line,
// such as 1.27, a node is built on the one before it. What is left to decide is
// where each line starts, and the first of these that applies decides it:
//
//  1. In a project that keeps lines side by side: the version that the line's
//     first release names as its previous one.
//  2. In a project whose lines start from the first release of the line before,
//     as 1.28.0 does from 1.27.0: that release.
//  3. The newest release of the line before that was out by then, or its last
//     one if there are no dates.
//
// The habits in 1 and 2 are read from the whole input: whether each line has a
// file of its own, and whether the stated previous versions skip patches.
//
// A node is also built on what its notes say was merged in (see [MergedBy]): a
// version, or a line as far as it had come by that date. So the history is no tree.
//
// Where git's tags show what a release was built on, that outranks all of these.
// A release without a tag keeps its guessed place, as far as the tags allow it.
//
// Last, the numbers between each node and its parent show which releases the
// input lacks.
//
// Before all that, [RestartsInFile] and [RestartsByDate] find where a project
// started its numbers anew: where its new lines turn lower and stay lower, and
// either leave a calendar or begin again at a first version.
package history

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// Release is what the history needs to know of a release.
type Release struct {
	Version version.V
	// Previous is the version that the notes say this one follows, Date is
	// YYYY-MM-DD, and File holds the notes. Each may be empty.
	Previous, Date, File string
	// Merged are the versions or lines that the notes say were merged in.
	Merged []string
	// Tagged is set if git has a tag for it, and BuiltOn are the newest lower versions which that includes.
	Tagged  bool
	BuiltOn []string
}

// Node is a final version, with the pre-releases that lead to it.
type Node struct {
	Version version.V
	// Final is the index of the final release, or -1 if only pre-releases are known.
	Final int
	// Prereleases are indexes in version order.
	Prereleases []int
	// Parent is the node that this one continues or branches from, or nil.
	Parent *Node
	// BuiltOn lists Parent, and then the nodes that were merged in. All are lower versions.
	BuiltOn []*Node
	// Missing names what the input lacks between Parent and this node.
	Missing []string
	// Skipped names version numbers before this one that may never have been used.
	Skipped []string
	// Bypassed names the lower lines that only their dates keep from being ancestors.
	Bypassed []string
	// LineEnd is the newest node of the same line.
	LineEnd *Node

	children []*Node
	// subtree holds this node's number, and then those of the nodes that descend from it by Parent alone.
	subtree span
	// reachedByMerges holds the numbers of the other nodes that include this one, in order.
	reachedByMerges []span
	// date is that of the node's newest dated release.
	date string
	// byTags is set if git gave BuiltOn.
	byTags bool
}

// History holds one project's releases, and what each was built on.
type History struct {
	// Nodes are in version order.
	Nodes []*Node
	// NodeOf gives the node of each release.
	NodeOf []*Node

	releases []Release
	byKey    map[string]*Node
	lines    []line
	// sideBySide is set where the input shows lines that are kept in parallel.
	sideBySide bool
	// fromFirst is set where a new line starts from the first release of the one before.
	fromFirst bool
	// hasTags is set if any release has a tag.
	hasTags bool
}

// line holds the nodes of one release line in version order. It is never empty.
type line []*Node

func (l line) first() *Node { return l[0] }
func (l line) last() *Node  { return l[len(l)-1] }

// covers reports whether n's version belongs to the line.
func (l line) covers(n *Node) bool { return n.Version.Line() == l.first().Version.Line() }

// New builds the history of releases, which may be in any order.
func New(releases []Release) *History {
	h := &History{releases: releases, NodeOf: make([]*Node, len(releases)), byKey: map[string]*Node{}}
	h.makeNodes()
	h.detectHabits()
	for l, nodes := range h.lines {
		for i, n := range nodes {
			n.LineEnd = nodes.last()
			switch {
			case i > 0:
				n.Parent = nodes[i-1]
			case l > 0 && followsOn(h.lines[l-1].last(), n):
				n.Parent = h.lines[l-1].last()
			case l > 0:
				n.Parent, n.Bypassed = h.branchPoint(n, h.lines[:l])
			}
			n.byTags = h.placeByTags(n, i == 0)
			if n.Parent != nil {
				h.attach(n)
			}
		}
	}
	h.addMerges()
	h.number()
	h.spreadMerges()
	return h
}

// attach puts a node under its parent, and looks for what lies between them.
func (h *History) attach(n *Node) {
	n.Parent.children = append(n.Parent.children, n)
	if n.byTags {
		return // a number that has neither a tag nor notes was never used
	}
	n.BuiltOn = []*Node{n.Parent}
	if !followsOn(n.Parent, n) {
		h.findGaps(n)
	}
}

// followsOn reports whether n is built on the node before it, whatever their
// numbers and dates suggest. A Debian changelog is one chain of uploads, which
// skips upstream's numbers at will, and a new series starts where the old one ended.
func followsOn(before, n *Node) bool {
	return n.Version.Debian || !version.SameSeries(before.Version, n.Version)
}

func (h *History) makeNodes() {
	order := make([]int, len(h.releases))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return version.Compare(h.releases[a].Version, h.releases[b].Version)
	})
	for _, i := range order {
		r := h.releases[i]
		n := h.nodeFor(r.Version.Final())
		if r.Version.Prerelease() && !r.Version.Debian {
			n.Prereleases = append(n.Prereleases, i)
		} else {
			n.Final = i
		}
		if r.Date != "" {
			n.date = r.Date
		}
		h.NodeOf[i] = n
		h.hasTags = h.hasTags || r.Tagged
	}
}

// nodeFor returns the node of a final version, and adds it at the end if it is new.
func (h *History) nodeFor(final version.V) *Node {
	key := final.Key()
	if known := h.byKey[key]; known != nil {
		return known
	}
	n := &Node{Version: final, Final: -1}
	h.byKey[key] = n
	h.Nodes = append(h.Nodes, n)
	newest := len(h.lines) - 1
	if newest >= 0 && h.lines[newest].covers(n) {
		h.lines[newest] = append(h.lines[newest], n)
	} else {
		h.lines = append(h.lines, line{n})
	}
	return n
}

// shipped reports whether the input has the node's final release.
func (n *Node) shipped() bool { return n.Final >= 0 }

// members returns the indexes of the node's releases: the final one, then the pre-releases.
func (n *Node) members() []int {
	if !n.shipped() {
		return n.Prereleases
	}
	return append([]int{n.Final}, n.Prereleases...)
}

// statedPrevious returns the earlier final version that n, or else its first
// pre-release, names as the one before it.
func (h *History) statedPrevious(n *Node) (version.V, bool) {
	members := n.members()
	laterPrereleases := max(0, len(n.Prereleases)-1)
	for _, i := range members[:len(members)-laterPrereleases] {
		v, ok := version.Read(h.releases[i].Previous, n.Version.Setting)
		v = v.Final()
		if ok && version.Compare(v, n.Version) < 0 {
			return v, true
		}
	}
	return version.V{}, false
}
