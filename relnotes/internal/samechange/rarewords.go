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
	outlines := make([]outline, len(l.notes))
	for i := range l.notes {
		n := &l.notes[i]
		outlines[i] = outline{sketch: n.key.Sketch, words: len(n.key.Words)}
		if l.onSideLine(n) {
			chosen[i] = index.rarest(n.key.Words, rarest)
		}
	}
	index.fill(l.notes, chosen)
	alike := outlinesAllowRewording
	if l.opts.Same != nil {
		alike = outlinesAlike // a caller's rule may accept more than the built-in one
	}
	return func(n *note, candidates []int32) []int32 {
		for _, word := range chosen[n.index] {
			holders := index.notesWith(word)
			at, _ := slices.BinarySearch(holders, n.index)
			for _, later := range holders[at:min(len(holders), at+2*window)] {
				if alike(outlines[n.index], outlines[later]) && mayBeRewordedBackport(n, &l.notes[later]) {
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

// outline is what the index knows of a note's words.
type outline struct {
	sketch uint64
	words  int
}

// lacking returns how many of its words the other surely lacks.
func (o outline) lacking(other outline) int { return bits.OnesCount64(o.sketch &^ other.sketch) }

// outlinesAlike rules out the pairs in which each note has too many words that the other lacks.
func outlinesAlike(a, b outline) bool { return min(a.lacking(b), b.lacking(a)) <= mostUnshared }

// outlinesAllowRewording rules out the pairs that isRewording is sure to refuse.
func outlinesAllowRewording(short, long outline) bool {
	if short.words > long.words {
		short, long = long, short
	}
	onlyShort := short.lacking(long)
	shared := short.words - onlyShort
	return shared >= fewestUnaided && fewEnoughUnshared(shared, onlyShort, long.words-shared)
}

// mayBeRewordedBackport leaves equal texts and shared refs to indexKeys.
func mayBeRewordedBackport(older, newer *note) bool {
	return older.key.Sequence != newer.key.Sequence && mayBeBackport(older, newer) && sharedRef(older, newer) == 0
}
