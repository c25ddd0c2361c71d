package impact

import "strings"

// firstCue returns where the first word that has a rule starts, or the text's length.
// It spares most sentences from being cut into words.
func firstCue(text string) int {
	for i := 0; i+stemLength <= len(text); i++ {
		if !isLetter(text[i]) {
			continue
		}
		if cueStems[stemOf(text[i:])] && isCue(text, i) {
			return i
		}
		for i < len(text) && text[i] > ' ' {
			i++
		}
	}
	return len(text)
}

const stemLength = 3

// stemOf numbers the first three letters of a word, whatever their case.
func stemOf(word string) int { return int(word[0]&31)<<10 | int(word[1]&31)<<5 | int(word[2]&31) }

// cueStems marks the stem of each cue.
var cueStems [1 << 15]bool

// isCue reports whether the word at i is one that its rule could make something of.
func isCue(text string, i int) bool {
	var lower [16]byte // longer than any cue
	n := 0
	for i+n < len(text) && n < len(lower) && isLetter(text[i+n]) {
		lower[n] = text[i+n] | ' '
		n++
	}
	// These words are everywhere, and their rules want another beside them.
	const near = 120 // in bytes
	around := text[max(0, i-near):min(len(text), i+near)]
	switch string(lower[:n]) {
	case "not":
		return strings.HasPrefix(text[i+n:], " supported")
	case "only", "instead":
		return strings.Contains(around, "now ") || strings.Contains(around, "Now ") || strings.Contains(around, "built")
	}
	return cues[string(lower[:n])] != nil
}

// onlyMends reports whether a sentence is one clause that starts with "Fix".
// No rule finds anything in that, and it is the commonest sort.
func onlyMends(sentence string) bool {
	verb, _, _ := strings.Cut(sentence, " ")
	if verb != "Fix" && verb != "Fixed" && verb != "Fixes" {
		return false
	}
	for _, mark := range []string{";", ":", " but ", " so ", " - ", " -- ", "–", "—"} {
		if strings.Contains(sentence, mark) {
			return false
		}
	}
	return true
}
