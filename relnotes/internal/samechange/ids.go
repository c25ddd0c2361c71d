package samechange

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/parallel"
)

// nameChanges lists the groups, each with an id that no other has.
func (l *linker) nameChanges(ctx context.Context, project string) ([]Change, error) {
	changes := l.listGroups()
	refs := make([]RefKey, len(changes))
	err := parallel.InParts(ctx, len(changes), func(_, start, end int) {
		for i := start; i < end; i++ {
			refs[i] = l.originalRef(&changes[i])
			changes[i].ID = l.givenID(&changes[i])
		}
	})
	if err != nil {
		return nil, err
	}
	claims := make(map[RefKey]int32, len(changes))
	uses := make(map[string]int64, len(changes))
	for i := range changes {
		claims[refs[i]]++
		uses[changes[i].ID] = 1
	}
	proposed := make([]string, len(changes))
	err = parallel.InParts(ctx, len(changes), func(_, start, end int) {
		for i := start; i < end; i++ {
			proposed[i] = newID(project, &l.notes[changes[i].Notes[0]], refs[i], claims[refs[i]] > 1)
		}
	})
	if err != nil {
		return nil, err
	}
	for i := range changes {
		if changes[i].ID == "" {
			changes[i].ID = unused(proposed[i], uses)
		}
	}
	return changes, nil
}

// listGroups lists the groups in the order of their oldest notes.
func (l *linker) listGroups() []Change {
	count := 0
	for i := range int32(len(l.notes)) {
		if l.groups.root(i) == i {
			count++
		}
	}
	changes := make([]Change, 0, count)
	members := make([]int32, 0, len(l.notes))
	listed := make([]bool, len(l.notes))
	for i := range l.notes {
		root := l.groups.root(int32(i))
		if listed[root] {
			continue
		}
		listed[root] = true
		start := len(members)
		members = l.groups.members(members, root, len(l.notes))
		slices.Sort(members[start:])
		changes = append(changes, Change{Notes: slices.Clip(members[start:])})
	}
	return changes
}

// originalRef returns the lowest first ref of a change's notes, or 0. That is
// the original's and not a backport's, so it stays when a backport arrives.
func (l *linker) originalRef(c *Change) RefKey {
	var lowest RefKey
	for _, i := range c.Notes {
		refs := l.notes[i].refs
		if len(refs) == 0 {
			continue
		}
		first := refs[0].untyped()
		// An id depends on the number alone, so that it does not move with the way that a ref is written.
		if cited := l.notes[i].Refs; len(cited) > 0 && cited[0].MergeRequest {
			first ^= mergeRequestBit
		}
		if lowest == 0 || first < lowest {
			lowest = first
		}
	}
	return lowest
}

// givenID returns the lowest id that a change's notes came with, or "".
func (l *linker) givenID(c *Change) string {
	lowest := ""
	for _, i := range c.Notes {
		id := l.notes[i].ID
		if id != "" && (lowest == "" || id < lowest) {
			lowest = id
		}
	}
	return lowest
}

// newID is made from as little as tells a change apart, so that it moves as
// seldom as it can without a state.
func newID(project string, oldest *note, ref RefKey, refShared bool) string {
	basis := append(make([]byte, 0, 128), project...)
	add := func(number uint64) { basis = strconv.AppendUint(append(basis, 0), number, 10) }
	switch {
	case oldest.advisory != 0:
		add(oldest.advisory)
	case ref == 0:
		add(oldest.key.Sequence)
		basis = append(basis, oldest.Release.Key...)
	case refShared:
		add(oldest.key.Sequence)
		add(uint64(ref >> 1))
	default:
		add(uint64(ref >> 1))
	}
	return shortHash(basis)
}

// unused returns the proposed id, or the next free one that is derived from it, and counts it as used.
func unused(proposed string, uses map[string]int64) string {
	id := proposed
	for uses[id] > 0 {
		uses[proposed]++
		id = shortHash(strconv.AppendInt([]byte(proposed), uses[proposed], 10))
	}
	uses[id] = 1
	return id
}

// shortHash starts with a letter, so that no spreadsheet takes an id for a number.
func shortHash(data []byte) string {
	sum := sha256.Sum256(data)
	var id [16]byte
	hex.Encode(id[:], sum[:len(id)/2])
	id[0] = 'c'
	return string(id[:])
}
