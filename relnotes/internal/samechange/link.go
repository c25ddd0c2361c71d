package samechange

import (
	"cmp"
	"context"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/parallel"
)

// Options adjusts Link. Its functions get the indexes of notes.
type Options struct {
	// Same overrules the verdict on two candidates: it returns why they are one change, or "".
	Same func(older, newer int, builtin Reason) Reason
	// Keys returns further keys to file a note under.
	Keys func(note int) []string
	// OnJoin is told of each join.
	OnJoin func(a, b int, reason Reason)
	// KeepIDsApart never joins two changes that both came with an id, as a state needs.
	KeepIDsApart bool
}

// Change is a group of notes that tell of one change.
type Change struct {
	ID string
	// Notes are indexes, in their order.
	Notes []int32
	// Reverts are the ids of the changes that this one undoes.
	Reverts []string
}

// Link groups the notes of one project, which must run from the oldest release
// to the newest. It asks noteAt for each of them once, on all cores. Every note
// is in exactly one of the changes.
func Link(ctx context.Context, project string, count int, noteAt func(i int) Note, opts Options) ([]Change, error) {
	l := &linker{opts: opts, notes: make([]note, count), groups: newGroups(count)}
	err := parallel.InParts(ctx, count, func(_, start, end int) {
		notes := make([]Note, end-start)
		for i := range notes {
			notes[i] = noteAt(start + i)
			l.notes[start+i] = newNote(&notes[i], start+i)
		}
	})
	if err != nil {
		return nil, err
	}
	edges, err := l.findEdges(ctx)
	if err != nil {
		return nil, err
	}
	l.joinByID()
	for part := range slices.Chunk(edges, parallel.PartSize) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, e := range part {
			if l.mayJoin(e) {
				l.join(e.older, e.newer, e.reason)
			}
		}
	}
	changes, err := l.nameChanges(ctx, project)
	if err != nil {
		return nil, err
	}
	l.findUndone(changes)
	return changes, nil
}

// linker is the state of one call of Link.
type linker struct {
	opts   Options
	notes  []note
	groups groups
	// earlier is what an earlier Link, which gave the notes their ids, has seen.
	earlier linkedFiles
}

// edge is a pair of notes that a rule would join.
type edge struct {
	older, newer int32
	verdict
	// gap is the distance between the notes' pull request numbers.
	gap int32
}

// surestFirst is the order of the joins, since each may rule out a later one.
func surestFirst(x, y edge) int {
	switch {
	case x.tier != y.tier:
		return cmp.Compare(x.tier, y.tier)
	case x.similarity != y.similarity:
		return cmp.Compare(y.similarity, x.similarity)
	}
	return int(cmp.Or(x.gap-y.gap, x.older-y.older, x.newer-y.newer))
}

func (l *linker) join(a, b int32, reason Reason) {
	if l.opts.OnJoin != nil {
		l.opts.OnJoin(int(a), int(b), reason)
	}
	l.groups.join(a, b)
}

// joinByID joins the notes that came with one id, and learns from them which files were linked together.
func (l *linker) joinByID() {
	l.earlier = newLinkedFiles(l.notes)
	firstWith := map[string]*note{}
	for i := range l.notes {
		n := &l.notes[i]
		if n.ID == "" {
			continue
		}
		first, seen := firstWith[n.ID]
		if !seen {
			firstWith[n.ID] = n
			l.groups.hasID[i] = true
			continue
		}
		l.join(first.index, n.index, ReasonID)
		l.earlier.add(first, n)
	}
}

// linkedFiles groups the files whose notes share ids, and so were once linked together.
type linkedFiles struct {
	numbers map[string]int32
	groups  groups
}

func newLinkedFiles(notes []note) linkedFiles {
	numbers := map[string]int32{}
	for i := range notes {
		if notes[i].ID == "" {
			continue
		}
		if _, known := numbers[notes[i].File]; !known {
			numbers[notes[i].File] = int32(len(numbers))
		}
	}
	return linkedFiles{numbers, newGroups(len(numbers))}
}

// add records that two notes share an id.
func (f linkedFiles) add(a, b *note) {
	if !f.sawBoth(a, b) {
		f.groups.join(f.numbers[a.File], f.numbers[b.File])
	}
}

// sawBoth reports whether one earlier Link gave both notes their ids.
func (f linkedFiles) sawBoth(a, b *note) bool {
	return a.ID != "" && b.ID != "" && f.groups.together(f.numbers[a.File], f.numbers[b.File])
}
