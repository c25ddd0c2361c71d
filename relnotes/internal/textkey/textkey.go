// Package textkey reduces a note to the words that carry its meaning, so that
// two wordings of one change can be compared.
//
// A note's text becomes a [Key] in four steps:
//
//  1. It is split into words. Dotted numbers, addresses and contractions stay
//     whole, and each Chinese or Japanese character is a word.
//  2. Stop words such as "the" are dropped.
//  3. Each word without a digit loses its ending, and a few synonyms become one.
//  4. Each word is hashed without regard to ASCII case, and given a [Class].
//
// So "Fixed the leaks" and "fix leak" have one key.
//
// The hashes end up in ids that users store. To change a step, or a list of
// words, changes those ids.
package textkey

import "slices"

// Key is a note without its markup, case, stop words and endings.
type Key struct {
	// Sequence identifies the words in their order.
	Sequence uint64
	// Opening identifies the first few words, or is 0 in a shorter note.
	Opening uint64
	// Sketch has a bit for each word, so that most unlike keys are told apart at a glance.
	Sketch uint64
	// Words holds each word once, sorted.
	Words []Word
}

// New returns the key of a note's plain text.
func New(text string) Key {
	const openingWords = 6
	k := Key{Sequence: fnvOffset}
	words := make([]Word, 0, 64) // on the stack, and enough for most notes
	for t, rest := cutToken(text); t.Text != ""; t, rest = cutToken(rest) {
		words = append(words, t.Word)
		k.Sketch |= sketchBit(t.Word)
		k.Sequence = (k.Sequence ^ uint64(t.Word)) * fnvPrime
		if len(words) == openingWords {
			k.Opening = k.Sequence
		}
	}
	slices.Sort(words)
	k.Words = append(k.Words, slices.Compact(words)...)
	return k
}

// sketchBit picks one of 64 bits by the middle of a word's hash, clear of its class.
func sketchBit(w Word) uint64 { return 1 << ((w >> 26) % 64) }

// Shared counts the words that both keys have.
func Shared(a, b Key) int {
	n := 0
	for i, j := 0, 0; i < len(a.Words) && j < len(b.Words); {
		switch x, y := a.Words[i], b.Words[j]; {
		case x < y:
			i++
		case x > y:
			j++
		default:
			n++
			i++
			j++
		}
	}
	return n
}

// Similarity is the share of all words that both keys have (Dice), from 0 to 1.
func Similarity(a, b Key) float64 {
	if a.Sequence == b.Sequence {
		return 1
	}
	return 2 * float64(Shared(a, b)) / float64(len(a.Words)+len(b.Words))
}

// Overlap is the share of the shorter key's words that the longer one has.
func Overlap(a, b Key) float64 {
	if a.Sequence == b.Sequence {
		return 1
	}
	shorter := min(len(a.Words), len(b.Words))
	return float64(Shared(a, b)) / float64(max(1, shorter))
}

// Has reports whether the key holds w.
func (k Key) Has(w Word) bool {
	_, found := slices.BinarySearch(k.Words, w)
	return found
}

// Only returns the words of k that other lacks.
func (k Key) Only(other Key) []Word {
	var words []Word
	for _, w := range k.Words {
		if !other.Has(w) {
			words = append(words, w)
		}
	}
	return words
}
