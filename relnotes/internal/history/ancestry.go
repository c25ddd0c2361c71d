package history

import (
	"cmp"
	"slices"
	"sort"
)

// span is a run of node numbers, from enter up to but not including exit.
type span struct{ enter, exit int }

func (s span) holds(number int) bool { return s.enter <= number && number < s.exit }

// Includes reports whether n is other, or was built on it.
func (n *Node) Includes(other *Node) bool {
	number := n.subtree.enter
	if other.subtree.holds(number) {
		return true
	}
	spans := other.reachedByMerges
	at := sort.Search(len(spans), func(i int) bool { return spans[i].exit > number })
	return at < len(spans) && spans[at].holds(number)
}

// number numbers the nodes depth first in the tree of their Parents, so that a
// node and all below it in that tree are one span. A parent is always a lower
// version, so two passes do it, without recursion.
func (h *History) number() {
	size := make(map[*Node]int, len(h.Nodes)) // a node and all that are built on it
	for _, n := range slices.Backward(h.Nodes) {
		size[n]++
		size[n.Parent] += size[n]
	}
	for _, n := range h.Nodes {
		n.subtree.exit = n.subtree.enter + size[n]
		next := n.subtree.enter + 1
		for _, child := range n.children {
			child.subtree.enter = next
			next += size[child]
		}
	}
}

// spreadMerges tells each node of those outside its subtree that include it,
// whatever put it in their BuiltOn. The lists stay about as short as the number
// of lines that were kept at once, since one span covers all the later lines.
func (h *History) spreadMerges() {
	for _, n := range slices.Backward(h.Nodes) {
		n.reachedByMerges = outermost(n.reachedByMerges)
		for _, base := range n.BuiltOn {
			base.reaches(n.subtree)
			for _, s := range n.reachedByMerges {
				base.reaches(s)
			}
		}
	}
}

// reaches records that the nodes of a span include n.
func (n *Node) reaches(s span) {
	if !n.subtree.holds(s.enter) {
		n.reachedByMerges = append(n.reachedByMerges, s)
	}
}

// outermost sorts subtrees, and drops those that lie within another.
func outermost(spans []span) []span {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.enter, b.enter) })
	kept := spans[:0]
	for _, s := range spans {
		if len(kept) == 0 || !kept[len(kept)-1].holds(s.enter) {
			kept = append(kept, s)
		}
	}
	return kept
}
