package relnotes

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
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

// assignIDs names each group, and spreads what must not hide behind a filter.
func (l *linker) assignIDs() {
	var changes [][]int32
	all := make([]int32, 0, len(l.notes))
	done := make([]bool, len(l.notes))
	for i := range l.notes {
		if root := l.groups.root(int32(i)); !done[root] {
			done[root] = true
			start := len(all)
			all = l.groups.members(all, root, len(l.notes))
			slices.Sort(all[start:])
			changes = append(changes, all[start:])
		}
	}
	names := namer{claims: make(map[refKey]int, len(changes)), taken: make(map[string]int, len(changes))}
	for _, members := range changes {
		names.claims[l.lowestRef(members)]++
		for _, i := range members {
			if id := l.notes[i].Entry.ID; id != "" {
				names.taken[id] = 1
			}
		}
	}
	for _, members := range changes {
		spread := Entry{}
		for _, i := range members {
			e := l.notes[i].Entry
			spread.ActionRequired, spread.CVEs = spread.ActionRequired || e.ActionRequired, union(spread.CVEs, e.CVEs)
			if spread.ID == "" || e.ID != "" && e.ID < spread.ID {
				spread.ID = e.ID
			}
		}
		if spread.ID == "" {
			spread.ID = names.name(&l.notes[members[0]], l.lowestRef(members))
		}
		for _, i := range members {
			e := l.notes[i].Entry
			e.ID, e.ActionRequired, e.CVEs = spread.ID, spread.ActionRequired, spread.CVEs
		}
	}
}

// lowestRef returns the lowest first ref of a group, which is the original's
// and not a backport's, or 0.
func (l *linker) lowestRef(members []int32) refKey {
	var lowest refKey
	for _, i := range members {
		if refs := l.notes[i].refs; len(refs) > 0 && (lowest == 0 || refs[0]|1 < lowest) {
			lowest = refs[0] | 1
		}
	}
	return lowest
}

// namer makes ids from as little as tells a change apart, so that they move
// as seldom as they can without a state.
type namer struct {
	claims map[refKey]int
	taken  map[string]int
}

func (n namer) name(first *note, ref refKey) string {
	basis := append(make([]byte, 0, 128), first.release.Project...)
	add := func(number uint64) { basis = strconv.AppendUint(append(basis, 0), number, 10) }
	switch {
	case first.advisory != 0:
		add(first.advisory)
	case ref != 0 && n.claims[ref] == 1:
		add(uint64(ref >> 1))
	case ref != 0:
		add(uint64(ref >> 1))
		add(first.key.Sequence)
	default:
		add(first.key.Sequence)
		basis = append(basis, first.release.key().version...)
	}
	base := shortHash(basis)
	id := base
	for n.taken[id] > 0 {
		n.taken[base]++
		id = shortHash(strconv.AppendInt([]byte(base), int64(n.taken[base]), 10))
	}
	n.taken[id] = 1
	return id
}

// shortHash starts with a letter, so that no spreadsheet takes an id for a number.
func shortHash(data []byte) string {
	sum := sha256.Sum256(data)
	return "c" + hex.EncodeToString(sum[:8])[:15]
}
