package relnotes

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
)

// change is a group of notes that is being named.
type change struct {
	members []int32
	// ref is the lowest first ref of the notes, which is the original's and not a backport's, or 0.
	ref refKey
	id  string
	// kept is set if the id came with a note.
	kept bool
}

// assignIDs names each group, and spreads what must not hide behind a filter.
func (l *linker) assignIDs() error {
	changes := l.changes()
	claims := make(map[refKey]int32, len(changes))
	for i := range changes {
		claims[changes[i].ref]++
	}
	err := inParallel(l.ctx, len(changes), func(_, start, end int) {
		for i := start; i < end; i++ {
			l.settle(&changes[i], claims[changes[i].ref] > 1)
		}
	})
	if err != nil {
		return err
	}
	taken := make(map[string]int32, len(changes))
	for _, c := range changes {
		if c.kept {
			taken[c.id] = 1
		}
	}
	for _, c := range changes {
		if c.kept {
			continue
		}
		id := c.id
		for taken[id] > 0 {
			taken[c.id]++
			id = shortHash(strconv.AppendInt([]byte(c.id), int64(taken[c.id]), 10))
		}
		if taken[id] = 1; id != c.id {
			for _, i := range c.members {
				l.notes[i].Entry.ID = id
			}
		}
	}
	return nil
}

// changes lists the groups in the order of their oldest notes.
func (l *linker) changes() []change {
	changes := make([]change, 0, len(l.notes)/2)
	all := make([]int32, 0, len(l.notes))
	done := make([]bool, len(l.notes))
	for i := range l.notes {
		root := l.groups.root(int32(i))
		if done[root] {
			continue
		}
		start := len(all)
		done[root], all = true, l.groups.members(all, root, len(l.notes))
		c := change{members: all[start:]}
		slices.Sort(c.members)
		for _, m := range c.members {
			if refs := l.notes[m].refs; len(refs) > 0 && (c.ref == 0 || refs[0]|1 < c.ref) {
				c.ref = refs[0] | 1
			}
		}
		changes = append(changes, c)
	}
	return changes
}

func (l *linker) settle(c *change, refShared bool) {
	var urgent bool
	var cves []string
	for _, i := range c.members {
		e := l.notes[i].Entry
		if urgent, cves = urgent || e.ActionRequired, union(cves, e.CVEs); e.ID != "" && (!c.kept || e.ID < c.id) {
			c.id, c.kept = e.ID, true
		}
	}
	if !c.kept {
		c.id = newID(&l.notes[c.members[0]], c.ref, refShared)
	}
	for _, i := range c.members {
		e := l.notes[i].Entry
		e.ID, e.ActionRequired, e.CVEs = c.id, urgent, cves
	}
}

// newID is made from as little as tells a change apart, so that it moves as
// seldom as it can without a state.
func newID(first *note, ref refKey, refShared bool) string {
	basis := append(make([]byte, 0, 128), first.release.Project...)
	add := func(number uint64) { basis = strconv.AppendUint(append(basis, 0), number, 10) }
	switch {
	case first.advisory != 0:
		add(first.advisory)
	case ref == 0:
		add(first.key.Sequence)
		basis = append(basis, first.release.key().version...)
	case refShared:
		add(first.key.Sequence)
		fallthrough
	default:
		add(uint64(ref >> 1))
	}
	return shortHash(basis)
}

// shortHash starts with a letter, so that no spreadsheet takes an id for a number.
func shortHash(data []byte) string {
	sum := sha256.Sum256(data)
	var id [16]byte
	hex.Encode(id[:], sum[:len(id)/2])
	id[0] = 'c'
	return string(id[:])
}
