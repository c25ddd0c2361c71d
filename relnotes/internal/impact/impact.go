// Package impact says what a note does to someone who upgrades and changes nothing.
package impact

import "strings"

// KeySentence returns the sentence that makes a note matter, on one line.
func KeySentence(text string) string {
	paragraph, _, _ := strings.Cut(text, "\n")
	sentence, _, _ := strings.Cut(paragraph, ". ")
	return sentence
}
