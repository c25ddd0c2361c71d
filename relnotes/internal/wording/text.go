package wording

import (
	"slices"
	"strings"
	"unicode"
)

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

// firstBytes returns at most n bytes from the start of s.
func firstBytes(s string, n int) string { return s[:min(len(s), n)] }

// fromFirstLetter skips the emoji, brackets and markup that open s.
func fromFirstLetter(s string) string {
	return strings.TrimLeftFunc(s, func(r rune) bool { return !unicode.IsLetter(r) })
}
