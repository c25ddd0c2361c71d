package wording

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/util"
)

// InferKind guesses a kind from a note's plain text, or returns "".
func InferKind(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	if kind := emoji[text[:size]]; kind != "" {
		return kind
	}
	// Only the first sentence counts, because later ones tell of other things.
	const longestSentence = 240
	sentence, _, _ := strings.Cut(firstBytes(text, longestSentence), ". ")
	byPhrase := kindOfPhrase[kindPhrases.FirstIn(sentence)]
	if byPhrase == Security {
		return Security
	}
	for rest := sentence; rest != ""; rest = afterPrefix(rest) {
		if kind := kindOfLeadingVerb(rest); kind != "" {
			return kind
		}
	}
	return byPhrase
}

// kindOfLeadingVerb returns the kind that the first word of a sentence tells, or "".
func kindOfLeadingVerb(sentence string) string {
	sentence = fromFirstLetter(sentence)
	// A hyphen is a part of the word, so that "add-on" is not "add".
	rest := strings.TrimLeftFunc(sentence, func(r rune) bool { return unicode.IsLetter(r) || r == '-' })
	verb := strings.ToLower(sentence[:len(sentence)-len(rest)])
	switch verb {
	case "update", "updates", "updated", "upgrade", "upgrades", "upgraded":
		// Anything can be updated, but a dependency is updated to a version.
		if namesVersion(rest) {
			return Dependency
		}
	case "drop", "drops", "dropped":
		// To drop a packet or a connection removes no feature.
		if strings.Contains(strings.ToLower(rest), "support") {
			return Removal
		}
	case "bug":
		if hasAnyPrefix(strings.ToLower(rest), ":", " fix") {
			return Fix
		}
	case "deprecated":
		// In "Deprecated flags are removed" the word is an adjective.
		rest = strings.ToLower(rest)
		if strings.Contains(rest, " removed") && !strings.Contains(rest, "be removed") {
			return Removal
		}
	}
	return verbs[verb]
}

// namesVersion reports whether s has a dot between two digits.
func namesVersion(s string) bool {
	for i := 1; i+1 < len(s); i++ {
		if s[i] == '.' && util.IsNumeric(s[i-1]) && util.IsNumeric(s[i+1]) {
			return true
		}
	}
	return false
}

// afterPrefix skips one "component: " or "[component] ", or returns "".
func afterPrefix(s string) string {
	// What is longer than these is a clause and not a name.
	const (
		longestPrefix = 50
		mostSpaces    = 3
	)
	head := firstBytes(s, longestPrefix)
	closer := strings.IndexAny(head, "])")
	if closer > 0 && hasAnyPrefix(s, "[", "(") {
		return strings.TrimLeft(s[closer+1:], ": ")
	}
	colon := strings.Index(head, ": ")
	if colon > 0 && strings.Count(head[:colon], " ") <= mostSpaces {
		return s[colon+len(": "):]
	}
	return ""
}
