// Package names compares the names of flags, settings and programs across their spellings.
package names

import (
	"strings"
	"unicode"
)

// Fold makes max-crates, MAX_CRATES and maxCrates equal.
func Fold(name string) string { return string(AppendFold(nil, name)) }

// AppendFold is Fold for a caller with a buffer.
func AppendFold(folded []byte, name string) []byte {
	for i := range len(name) {
		switch c := name[i]; {
		case c == '-' || c == '_':
		case 'A' <= c && c <= 'Z':
			folded = append(folded, c+'a'-'A')
		default:
			folded = append(folded, c)
		}
	}
	return folded
}

// Words returns the lower-case words of a name: "max", "tls" and "crates" for maxTLSCrates.
func Words(name string) []string {
	var words []string
	isJoint := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for _, part := range strings.FieldsFunc(name, isJoint) {
		start := 0
		for i := 1; i < len(part); i++ {
			endsCapitals := i+2 < len(part) && IsUpper(part[i-1]) && IsLower(part[i+1])
			if IsUpper(part[i]) && (!IsUpper(part[i-1]) || endsCapitals) {
				words = append(words, strings.ToLower(part[start:i]))
				start = i
			}
		}
		words = append(words, strings.ToLower(part[start:]))
	}
	return words
}

// IsUpper reports whether c is an ASCII capital.
func IsUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

// IsLower reports whether c is a small ASCII letter.
func IsLower(c byte) bool { return 'a' <= c && c <= 'z' }

// IsWordByte reports whether c may stand in an identifier.
func IsWordByte(c byte) bool { return IsLower(c) || IsUpper(c) || c == '_' || ('0' <= c && c <= '9') }

// Set holds words.
type Set map[string]bool

// SetOf returns the words of a text.
func SetOf(words string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// Any reports whether the set has one of the words.
func (s Set) Any(words []string) bool {
	for _, word := range words {
		if s[word] {
			return true
		}
	}
	return false
}

// Programs gives the program that each folded name stands for.
type Programs map[string]string

// Named returns the program that an executable or image is, or "".
// mill-server and milld are the mill, but mill-exporter is not.
func (p Programs) Named(executable string) string {
	name := Fold(strings.TrimSuffix(executable, ".exe"))
	for _, ending := range []string{"", "amd64", "arm64", "server", "agent", "daemon", "cli", "ctl", "d"} {
		if stem, ends := strings.CutSuffix(name, ending); ends && p[stem] != "" {
			return p[stem]
		}
	}
	return ""
}

// Within returns the program that some of the words name, or "".
// Of two that overlap, the one with more words counts.
func (p Programs) Within(words []string) string {
	const longest = 4
	for start := range words {
		for end := min(len(words), start+longest); end > start; end-- {
			if program := p[strings.Join(words[start:end], "")]; program != "" {
				return program
			}
		}
	}
	return ""
}
