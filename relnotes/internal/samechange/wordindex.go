package samechange

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"
)

// wordIndex knows how many notes have each word, and which notes have the chosen ones.
type wordIndex struct {
	counts map[textkey.Word]int32
	notes  map[textkey.Word][]int32
}

func newWordIndex(notes []note) *wordIndex {
	x := &wordIndex{counts: map[textkey.Word]int32{}, notes: map[textkey.Word][]int32{}}
	for i := range notes {
		for _, w := range notes[i].key.Words {
			x.counts[w]++
		}
	}
	return x
}

// rarest returns the n words that the fewest other notes have, but some.
func (x *wordIndex) rarest(words []textkey.Word, n int) []textkey.Word {
	best := make([]textkey.Word, 0, n+1)
	for _, w := range words {
		count := x.counts[w]
		at := len(best)
		for at > 0 && x.counts[best[at-1]] > count {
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
	for _, words := range chosen {
		for _, w := range words {
			x.notes[w] = nil
		}
	}
	for i := range notes {
		for _, w := range notes[i].key.Words {
			if holders, isChosen := x.notes[w]; isChosen {
				x.notes[w] = append(holders, int32(i))
			}
		}
	}
}

func (x *wordIndex) holders(w textkey.Word) []int32 { return x.notes[w] }
