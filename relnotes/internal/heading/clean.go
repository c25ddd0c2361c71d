package heading

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Clean removes from a heading's plain text the tags, emoji and anchors that
// only decorate it, and leaves one space between its words.
func Clean(text string) string {
	if isClean(text) {
		return text
	}
	var out strings.Builder
	for i := 0; i < len(text); {
		if skip := decoration(text[i:]); skip > 0 {
			out.WriteByte(' ')
			i += skip
		} else {
			out.WriteByte(text[i])
			i++
		}
	}
	return strings.Join(strings.FieldsFunc(out.String(), isSpaceOrEmoji), " ")
}

// isClean reports whether text surely needs no cleaning. That holds for most
// headings, and spares them a copy.
func isClean(text string) bool {
	for i := range len(text) {
		switch c := text[i]; {
		case c < ' ', c >= utf8.RuneSelf, c == '<', c == '{', c == ':':
			return false
		}
	}
	return strings.Trim(text, " ") == text && !strings.Contains(text, "  ")
}

func isSpaceOrEmoji(r rune) bool {
	const (
		firstPicture  = '\u2000' // the symbols below it, such as + and ©, are text
		emojiSelector = '\uFE0F'
		emojiJoiner   = '\u200D'
	)
	switch r {
	case ' ', '\t', emojiSelector, emojiJoiner:
		return true
	case '→':
		return false // it has a meaning in "1.0 → 1.1"
	}
	return r >= firstPicture && unicode.IsSymbol(r)
}

// decoration returns the length of the HTML tag, :emoji: or {#anchor} that starts s, or 0.
func decoration(s string) int {
	const longest = 200 // keeps a line of unclosed brackets from taking quadratic time
	s = s[:min(len(s), longest)]
	switch s[0] {
	case '<':
		return strings.IndexByte(s, '>') + 1
	case '{':
		if strings.HasPrefix(strings.TrimLeft(s, "{ "), "#") {
			return strings.IndexByte(s, '}') + 1
		}
	case ':':
		name, _, closed := strings.Cut(s[1:], ":")
		if closed && name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz_") == "" {
			return len(name) + len("::")
		}
	}
	return 0
}
