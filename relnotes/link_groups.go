package relnotes

import (
	"slices"
)

// groups is a union-find over notes that can also list a group's members.
type groups struct {
	parent, size []int32
	// next links the members of a group in a ring.
	next []int32
	// named marks the roots of groups in which a note came with an id.
	named []bool
}

func newGroups(n int) groups {
	g := groups{parent: make([]int32, n), size: slices.Repeat([]int32{1}, n), named: make([]bool, n)}
	for i := range g.parent {
		g.parent[i] = int32(i)
	}
	g.next = slices.Clone(g.parent)
	return g
}

func (g groups) root(i int32) int32 {
	for g.parent[i] != i {
		g.parent[i] = g.parent[g.parent[i]]
		i = g.parent[i]
	}
	return i
}

func (g groups) join(a, b int32) {
	if a, b = g.root(a), g.root(b); g.size[a] < g.size[b] {
		a, b = b, a
	}
	g.parent[b], g.size[a], g.named[a] = a, g.size[a]+g.size[b], g.named[a] || g.named[b]
	g.next[a], g.next[b] = g.next[b], g.next[a]
}

// members appends up to limit members of a group, starting with the one given.
func (g groups) members(into []int32, first int32, limit int) []int32 {
	for i, n := first, 0; n < limit; n++ {
		into = append(into, i)
		if i = g.next[i]; i == first {
			break
		}
	}
	return into
}

// mayJoin refuses a join that would put two different changes in one group.
// Without it, a note that cites several pull requests chains all their notes.
func (l *linker) mayJoin(a, b int32, e edge) bool {
	const largestChecked = 32
	switch {
	case l.pinned && l.groups.named[a] && l.groups.named[b], l.judgedBefore(&l.notes[e.a], &l.notes[e.b]):
		return false
	case e.tier == tierForced, l.groups.size[b] == 1 && twins(&l.notes[e.a], &l.notes[e.b]):
		return true
	case (e.reason == ReasonBackport || e.reason == ReasonRewordedBackport) && l.groups.size[a]+l.groups.size[b] > largestChecked:
		return false
	}
	var left, right [largestChecked]int32
	others := l.groups.members(right[:0], e.b, largestChecked)
	for _, x := range l.groups.members(left[:0], e.a, largestChecked) {
		for _, y := range others {
			if (x != e.a || y != e.b) && l.clash(&l.notes[min(x, y)], &l.notes[max(x, y)]) {
				return false
			}
		}
	}
	return true
}

// twins are the same words with the same refs in one release. Whatever may be
// joined with one may be joined with the other.
func twins(a, b *note) bool {
	return a.release == b.release && a.key.Sequence == b.key.Sequence && slices.Equal(a.refs, b.refs)
}

// clash reports whether two notes must be different changes, whatever others say.
func (l *linker) clash(a, b *note) bool {
	if l.opts.Same != nil {
		v := builtinVerdict(a, b)
		if reason := l.opts.Same(a.public(), b.public(), v.reason); reason != "" || v.reason != "" {
			return reason == ""
		}
	}
	older, newer := a.release, b.release
	switch {
	case older == newer:
	case older.node == nil || newer.node == nil, sharedRef(a, b) != 0:
		return false
	case older.node == newer.node:
		if len(a.refs) == 0 || len(b.refs) == 0 {
			return false
		}
	case older.node.LineEnd != newer.node.LineEnd && (!newer.node.Includes(older.node) || mayBeBackport(a, b)):
		return false
	}
	return builtinVerdict(a, b).reason == ""
}
