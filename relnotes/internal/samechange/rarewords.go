package samechange

import (
	"math/bits"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"
)

// indexRareWords finds reworded backports. It offers each note of a patch
// release the later notes that have one of its rarest words.
func (l *linker) indexRareWords() candidateFunc {
	const rarest = 3
	if !slices.ContainsFunc(l.notes, func(n note) bool { return l.onSideLine(&n) }) {
		return func(_ *note, none []int32) []int32 { return none } // a linear history needs no index
	}
	index := newWordIndex(l.notes)
	chosen := make([][]textkey.Word, len(l.notes))
	sketches := make([]uint64, len(l.notes))
	for i := range l.notes {
		n := &l.notes[i]
		sketches[i] = n.key.Sketch
		if l.onSideLine(n) {
			chosen[i] = index.rarest(n.key.Words, rarest)
		}
	}
	index.fill(l.notes, chosen)
	return func(n *note, candidates []int32) []int32 {
		for _, word := range chosen[n.index] {
			holders := index.notesWith(word)
			at, _ := slices.BinarySearch(holders, n.index)
			for _, later := range holders[at:min(len(holders), at+2*window)] {
				if sketchesAlike(n.key.Sketch, sketches[later]) && mayBeRewordedBackport(n, &l.notes[later]) {
					candidates = append(candidates, later)
				}
			}
		}
		return candidates
	}
}

// onSideLine reports whether n stands in a patch of a line that the newest release does not wholly include.
func (l *linker) onSideLine(n *note) bool {
	newest := l.notes[len(l.notes)-1].Release
	return n.Release.Node != nil && n.Release.Parsed.Patch() && !includesLine(newest, n.Release)
}

// sketchesAlike rules out most pairs at a glance: each has too many words that the other lacks.
func sketchesAlike(a, b uint64) bool {
	return min(bits.OnesCount64(a&^b), bits.OnesCount64(b&^a)) <= mostUnshared
}

// mayBeRewordedBackport leaves equal texts and shared refs to indexKeys.
func mayBeRewordedBackport(older, newer *note) bool {
	return older.key.Sequence != newer.key.Sequence && mayBeBackport(older, newer) && sharedRef(older, newer) == 0
}
