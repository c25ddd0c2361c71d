package wording

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/util"
)

// InferKind guesses a kind from a note's plain text, or returns "".
func InferKind(text string) string {
	first, _ := utf8.DecodeRuneInString(text)
	if kind := emoji[string(first)]; first > unicode.MaxASCII && kind != "" {
		return kind
	}
	const window = 240
	sentence, _, _ := strings.Cut(text[:min(len(text), window)], ". ")
	sentence = lowerASCII(sentence)
	if namesVulnerability(sentence) {
		return Security
	}
	for rest := sentence; rest != ""; rest = afterPrefix(rest) {
		if kind := leadingVerb(rest); kind != "" {
			return kind
		}
	}
	for _, group := range phrases {
		if !strings.Contains(sentence, group.stem) {
			continue
		}
		for _, phrase := range group.phrases {
			if strings.Contains(sentence, phrase) {
				return group.kind
			}
		}
	}
	return ""
}

// namesVulnerability looks for a rare letter first, which is several times as fast.
func namesVulnerability(sentence string) bool {
	has := func(s string) bool { return strings.Contains(sentence, s) }
	return has("-") && (has("cve-2") || has("ghsa-")) || has("vulnerabilit") || has("y ") && (has("security fix") || has("security issue"))
}

// lowerASCII is several times as fast as strings.ToLower, and the words sought here are English.
func lowerASCII(s string) string {
	var buffer [256]byte
	lower := append(buffer[:0], s...)
	for i, c := range lower {
		if c-'A' < 26 {
			lower[i] = c | 0x20
		}
	}
	return string(lower)
}

func leadingVerb(s string) string {
	s = strings.TrimLeftFunc(s, func(r rune) bool { return !unicode.IsLetter(r) })
	end := strings.IndexFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' })
	if end < 0 {
		end = len(s)
	}
	switch verb, rest := s[:end], s[end:]; verb {
	case "update", "updates", "updated", "upgrade", "upgrades", "upgraded":
		if namesVersion(rest) {
			return Dependency
		}
	case "drop", "drops", "dropped":
		if strings.Contains(rest, "support") {
			return Removal
		}
	case "bug":
		if strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, " fix") {
			return Fix
		}
	case "deprecated":
		if strings.Contains(rest, " removed") && !strings.Contains(rest, "be removed") {
			return Removal
		}
		return Deprecation
	default:
		return verbs[verb]
	}
	return ""
}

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
	const longestPrefix = 50
	head := s[:min(len(s), longestPrefix)]
	if end := strings.IndexAny(head, "])"); end > 0 && (s[0] == '[' || s[0] == '(') {
		return strings.TrimLeft(s[end+1:], ": ")
	}
	if end := strings.Index(head, ": "); end > 0 && strings.Count(head[:end], " ") < 4 {
		return s[end+2:]
	}
	return ""
}

// Urgent reports whether a note says that it is breaking or needs action.
func Urgent(text string) bool {
	if strings.HasPrefix(text, "💥") || strings.HasPrefix(text, "(SEMVER-MAJOR)") {
		return true
	}
	// These searches start at a rare letter, and spare most notes the copy in lower case.
	if (strings.Contains(text, "quired") || strings.Contains(text, "QUIRED")) && needsAction(strings.ToLower(text)) {
		return true
	}
	if strings.Contains(text, "kward") && backwardsIncompatible(strings.ToLower(text)) {
		return true
	}
	if !strings.Contains(text, "king") && !strings.Contains(text, "KING") {
		return false
	}
	lower := strings.ToLower(text)
	if rest := strings.TrimLeftFunc(lower, func(r rune) bool { return !unicode.IsLetter(r) }); strings.HasPrefix(rest, "breaking") {
		rest = strings.TrimPrefix(strings.TrimPrefix(rest, "breaking"), " change")
		if rest = strings.TrimLeft(rest, "s "); rest == "" || !unicode.IsLetter(rune(rest[0])) || strings.HasPrefix(lower, "breaking change") {
			return true
		}
	}
	for _, mark := range []string{"[breaking", "(breaking", "breaking:", "breaking change:", "is a breaking change"} {
		if at := strings.Index(lower, mark); at >= 0 && !strings.HasSuffix(lower[:at], "non-") {
			return true
		}
	}
	return strings.Contains(text, "BREAKING") && !strings.Contains(text, "NON-BREAKING")
}

// backwardsIncompatible wants the words as a label, since a fix may merely mention them.
func backwardsIncompatible(lower string) bool {
	lower = strings.NewReplacer("backwards", "backward", "-", " ").Replace(lower)
	const label = "backward incompatible"
	return strings.HasPrefix(lower, label) || strings.Contains(lower, "("+label) || strings.Contains(lower, "["+label) || strings.Contains(lower, "is a "+label)
}

func needsAction(lower string) bool {
	for _, phrase := range []string{"action required", "action-required", "action is required", "action_required"} {
		before, _, found := strings.Cut(lower, phrase)
		if !found || before != "" && unicode.IsLetter(rune(before[len(before)-1])) {
			continue
		}
		recent := " " + before[max(0, len(before)-len("no additional user ")):]
		if !strings.Contains(recent, " no ") && !strings.Contains(recent, "(no ") && !strings.Contains(recent, "\nno ") {
			return true
		}
	}
	return false
}
