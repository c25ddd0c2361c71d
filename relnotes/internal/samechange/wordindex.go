package samechange

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"
)

// wordIndex knows how many notes have each word, and which notes have the chosen ones.
//
// It is a table that a word's hash indexes. Two maps would do, but the index is
// built on one core while the others wait, and the table takes about 6% off an
// upgrade's time. Words that share a slot only cost a few needless comparisons.
type wordIndex struct {
	counts []int32
	// holders lists the notes of each chosen slot, and starts says where each slot's begin.
	starts, holders []int32
}

func newWordIndex(notes []note) *wordIndex {
	size := 1024
	for size < 4*len(notes) {
		size *= 2
	}
	x := &wordIndex{counts: make([]int32, size)}
	for i := range notes {
		for _, w := range notes[i].key.Words {
			x.counts[x.slot(w)]++
		}
	}
	return x
}

// slot takes the middle of a word's hash, clear of its class.
func (x *wordIndex) slot(w textkey.Word) int { return int(w>>20) & (len(x.counts) - 1) }

// rarest returns the n words that the fewest other notes have, but some.
func (x *wordIndex) rarest(words []textkey.Word, n int) []textkey.Word {
	best := make([]textkey.Word, 0, n+1)
	for _, w := range words {
		count := x.counts[x.slot(w)]
		at := len(best)
		for at > 0 && x.counts[x.slot(best[at-1])] > count {
			at--
		}
		if count > 1 && at < n {
			best = slices.Insert(best, at, w)
			best = best[:min(len(best), n)]
		}
	}
	return best
}

// fill lists the notes that hold each chosen word, in order.
func (x *wordIndex) fill(notes []note, chosen [][]textkey.Word) {
	x.starts = make([]int32, len(x.counts)+1)
	for _, words := range chosen {
		for _, w := range words {
			x.starts[x.slot(w)+1] = x.counts[x.slot(w)]
		}
	}
	for i := range x.counts {
		x.starts[i+1] += x.starts[i]
	}
	x.holders = make([]int32, x.starts[len(x.counts)])
	next := slices.Clone(x.starts)
	for i := range notes {
		for _, w := range notes[i].key.Words {
			slot := x.slot(w)
			if next[slot] < x.starts[slot+1] { // a slot that was not chosen has no room
				x.holders[next[slot]] = int32(i)
				next[slot]++
			}
		}
	}
}

// notesWith returns the notes that hold a chosen word.
func (x *wordIndex) notesWith(w textkey.Word) []int32 {
	return x.holders[x.starts[x.slot(w)]:x.starts[x.slot(w)+1]]
}
