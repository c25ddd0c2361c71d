package samechange

import "github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"

// Phrases holds the pairs of neighbouring words of many notes, to tell whether
// a text was a part of one of them. The zero value is empty.
type Phrases struct{ pairs map[[2]textkey.Word]bool }

// Add records a note's text.
func (p *Phrases) Add(text string) {
	if p.pairs == nil {
		p.pairs = map[[2]textkey.Word]bool{}
	}
	for _, pair := range wordPairs(text) {
		p.pairs[pair] = true
	}
}

// Cover reports whether most of a text's pairs of words have been added.
func (p *Phrases) Cover(text string) bool {
	pairs := wordPairs(text)
	known := 0
	for _, pair := range pairs {
		if p.pairs[pair] {
			known++
		}
	}
	return known > 0 && float64(known) >= mostlyAlike*float64(len(pairs))
}

func wordPairs(text string) [][2]textkey.Word {
	tokens := textkey.Tokens(text)
	var pairs [][2]textkey.Word
	for i := 1; i < len(tokens); i++ {
		pairs = append(pairs, [2]textkey.Word{tokens[i-1].Word, tokens[i].Word})
	}
	return pairs
}
