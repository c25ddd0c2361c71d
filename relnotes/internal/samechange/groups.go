package samechange

import "slices"

// groups is a union-find that can also list a group's members.
type groups struct {
	parent, size []int32
	// next links the members of a group in a ring.
	next []int32
	// hasID marks the roots of the groups in which a note came with an id.
	hasID []bool
}

func newGroups(n int) groups {
	g := groups{parent: make([]int32, n), size: slices.Repeat([]int32{1}, n), hasID: make([]bool, n)}
	for i := range g.parent {
		g.parent[i] = int32(i)
	}
	g.next = slices.Clone(g.parent)
	return g
}

func (g groups) root(i int32) int32 {
	for g.parent[i] != i {
		g.parent[i] = g.parent[g.parent[i]] // halving the path keeps later calls short
		i = g.parent[i]
	}
	return i
}

func (g groups) together(a, b int32) bool { return g.root(a) == g.root(b) }

// join makes one group of two.
func (g groups) join(a, b int32) {
	large, small := g.root(a), g.root(b)
	if g.size[large] < g.size[small] {
		large, small = small, large
	}
	g.parent[small] = large
	g.size[large] += g.size[small]
	g.hasID[large] = g.hasID[large] || g.hasID[small]
	g.next[large], g.next[small] = g.next[small], g.next[large] // this makes one ring of two
}

// members appends up to limit members of a group, starting with the one given.
func (g groups) members(into []int32, first int32, limit int) []int32 {
	member := first
	for range limit {
		into = append(into, member)
		member = g.next[member]
		if member == first {
			break
		}
	}
	return into
}
