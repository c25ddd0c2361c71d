package relnotes

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"
)

// wordIndex counts words in a table indexed by their hash. Words that share a
// slot only cost a few needless comparisons.
type wordIndex struct {
	counts []int32
	// starts delimits, in notes, the holders of each slot that was chosen.
	starts, notes []int32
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
	x.notes = make([]int32, x.starts[len(x.counts)])
	next := slices.Clone(x.starts)
	for i := range notes {
		for _, w := range notes[i].key.Words {
			if s := x.slot(w); next[s] < x.starts[s+1] {
				x.notes[next[s]] = int32(i)
				next[s]++
			}
		}
	}
}

func (x *wordIndex) holders(w textkey.Word) []int32 {
	return x.notes[x.starts[x.slot(w)]:x.starts[x.slot(w)+1]]
}
