package plaintext

import (
	"strings"
	"unicode"

	"github.com/yuin/goldmark/util"
)

// Split returns the column at which a line's text starts, and that text.
func Split(line string) (indent int, text string) {
	const tabStop = 8
	text = strings.TrimLeft(line, " \t")
	for _, c := range line[:len(line)-len(text)] {
		if c == '\t' {
			indent += tabStop - indent%tabStop
		} else {
			indent++
		}
	}
	return indent, text
}

// IsRule reports whether text only draws a line, under a title or between two parts.
func IsRule(text string) bool {
	const shortest = 3
	return len(text) >= shortest && strings.Trim(text, "=-~^*_+|#") == ""
}

// markers are the signs that people put before an item.
var markers = []string{"*)", "*", "--", "-", "+", "o", ".", "•", "·", "◦", "–"}

// CutMarker returns the sign that starts an item, or "", and the text after it.
func CutMarker(text string) (marker, rest string) {
	end := strings.IndexAny(text, " \t")
	for _, known := range markers {
		if end == len(known) && strings.HasPrefix(text, known) {
			return known, strings.TrimLeft(text[end:], " \t")
		}
	}
	return "", text
}

// cutNumber takes "1.", "2)" or "a." off the start of an item.
func cutNumber(text string) (rest string, ok bool) {
	const mostDigits = 2 // a sentence may end with a year at the start of a line
	word, rest, spaced := strings.Cut(text, " ")
	number := strings.TrimRight(word, ".)")
	if !spaced || number == "" || len(number) != len(word)-1 {
		return text, false
	}
	isNumber := len(number) <= mostDigits && strings.Trim(number, "0123456789") == ""
	isLetter := len(number) == 1 && unicode.IsLower(rune(number[0]))
	return strings.TrimLeft(rest, " "), isNumber || isLetter
}

// Escape keeps a line of plain text from being read as markup. Code spans and
// **bold** stay, since people write them in plain text too and mean them.
func Escape(text string) string {
	text = escapeInline(text)
	if opensBlock(text) {
		return `\` + text
	}
	// "2024. It was" would start a numbered list.
	rest := strings.TrimLeft(text, "0123456789")
	if rest != text && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") ")) {
		return text[:len(text)-len(rest)] + `\` + rest
	}
	return text
}

// opensBlock reports whether Markdown would take text for a heading, a quote, a fence, an item or an underline.
func opensBlock(text string) bool {
	if text == "" {
		return false
	}
	afterSigns := strings.TrimLeft(text, text[:1])
	switch text[0] {
	case '#', '-', '+', '=':
		return afterSigns == "" || afterSigns[0] == ' '
	case '`', '~':
		return len(text)-len(afterSigns) >= len("```")
	}
	return text[0] == '>'
}

// escapeInline protects the stars of "debian/*.install", the underscores of
// "__init__", and the backtick of a `quotation' as GNU writes it.
func escapeInline(text string) string {
	if !strings.ContainsAny(text, "*`_<") {
		return text
	}
	hasSpans := strings.Count(text, "`")%2 == 0 && !quotesLikeGNU(text)
	hasBold := strings.Count(text, "**") == 2 && strings.Count(text, "*") == 4
	var out strings.Builder
	inSpan := false
	for i := range len(text) {
		c := text[i]
		switch {
		case c == '`' && hasSpans:
			inSpan = !inSpan
		case inSpan:
		case c == '`', c == '*' && !hasBold, c == '_' && !insideWord(text, i), strings.HasPrefix(text[i:], "<!"):
			out.WriteByte('\\')
		}
		out.WriteByte(c)
	}
	return out.String()
}

// quotesLikeGNU reports whether an apostrophe at the end of a word closes the first backtick.
func quotesLikeGNU(text string) bool {
	_, quoted, _ := strings.Cut(text, "`")
	quoted, _, _ = strings.Cut(quoted, "`")
	return strings.Count(quoted, "'")%2 == 1
}

func insideWord(text string, i int) bool {
	return i > 0 && i+1 < len(text) && util.IsAlphaNumeric(text[i-1]) && util.IsAlphaNumeric(text[i+1])
}
