package inline

import (
	"strings"

	"github.com/yuin/goldmark/util"
)

// notable marks the bytes at which simpleText has to look.
var notable = func() (set [256]bool) {
	for _, c := range []byte("`[]*_\\&<\n\t") {
		set[c] = true
	}
	return set
}()

// simpleText answers for the single paragraph with only code spans, bold words and plain
// links that most notes are. Asking goldmark about those too makes a whole upgrade take
// 30% more CPU time and allocate 40% more bytes (BenchmarkCommand/upgrade).
// A fuzz test holds it to parsedText.
func simpleText(s string) (string, bool) {
	text, ok := untrimmedText(s)
	return strings.TrimSpace(text), ok
}

// untrimmedText is simpleText with the spaces that a link's label or a code span leaves at either end.
func untrimmedText(s string) (string, bool) {
	if !startsParagraph(s) {
		return "", false
	}
	var out strings.Builder
	copied := 0 // how much of s is accounted for in out
	for i := 0; i < len(s); i++ {
		if !notable[s[i]] {
			continue
		}
		text, size := simpleMarkup(s, i)
		if size == 0 {
			if !isLiteral(s, i) {
				return "", false
			}
			continue
		}
		if copied == 0 {
			out.Grow(len(s))
		}
		out.WriteString(s[copied:i])
		out.WriteString(text)
		copied = i + size
		i = copied - 1
	}
	if copied == 0 {
		return s, true
	}
	out.WriteString(s[copied:])
	return out.String(), true
}

// startsParagraph reports whether s is trimmed and surely opens no other kind of block.
func startsParagraph(s string) bool {
	if s == "" || strings.IndexByte("#>-+=~", s[0]) >= 0 || s != strings.TrimSpace(s) || mayOpenBox(s) {
		return false
	}
	rest := strings.TrimLeft(s, "0123456789")
	numbered := len(rest) < len(s) && (strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, ")"))
	if !numbered {
		return true
	}
	return len(rest) > 1 && rest[1] > ' ' // "1.2" is text, but "1. " opens a list
}

// after returns what follows the byte at i, as far as any scan may look.
func after(s string, i int) string { return s[i+1 : min(len(s), i+longestLink)] }

// simpleMarkup returns the text and the length of the wrapped line, the bold words, the code span
// or the plain link at i. The length is 0 for anything else.
func simpleMarkup(s string, i int) (text string, size int) {
	rest := after(s, i)
	switch s[i] {
	case '\n':
		// Spaces before it may be a hard break.
		if s[i-1] != ' ' && continuesParagraph(rest) {
			return " ", 1
		}
	case '*':
		return simpleBold(s[i : i+1+len(rest)])
	case '`':
		code, _, closed := strings.Cut(rest, "`")
		if !closed || code == "" || code[0] == ' ' || strings.Contains(code, "\n") {
			return "", 0
		}
		size = len(code) + len("``")
		if !strings.HasPrefix(s[i+size:], "`") { // a longer run would not close it
			return code, size
		}
	case '[':
		if !opensImage(s, i) {
			return simpleLink(s[i:])
		}
	}
	return "", 0
}

// continuesParagraph reports whether a line surely opens no block.
func continuesParagraph(line string) bool {
	line = strings.TrimPrefix(line, "`")
	return line != "" && (isLetter(line[0]) || strings.IndexByte(`"([`, line[0]) >= 0)
}

// simpleBold reads "**words**" that hold no markup and are sure to be closed.
func simpleBold(s string) (words string, size int) {
	const mark = "**"
	inner, opened := strings.CutPrefix(s, mark)
	words, rest, closed := strings.Cut(inner, mark)
	if !opened || !closed || words == "" || hasMarkup(words) {
		return "", 0
	}
	last := words[len(words)-1]
	setOff := rest == "" || strings.IndexByte(" \n:.,", rest[0]) >= 0
	if !util.IsAlphaNumeric(words[0]) || last <= ' ' || last > '~' || !setOff {
		return "", 0
	}
	return words, len(s) - len(rest)
}

func hasMarkup(s string) bool {
	for i := range len(s) {
		if notable[s[i]] {
			return true
		}
	}
	return false
}

// isLiteral reports whether the mark at i is surely only text.
func isLiteral(s string, i int) bool {
	rest := after(s, i)
	switch s[i] {
	case '_': // within a word
		return i > 0 && rest != "" && util.IsAlphaNumeric(s[i-1]) && util.IsAlphaNumeric(rest[0])
	case '*': // with no other to pair with
		return i > 0 && len(s) < longestLink && strings.Count(s, "*") == 1
	case '&': // not an entity
		return strings.HasPrefix(rest, " ")
	case '<': // neither a tag nor an address
		if mayBeTag(s[i:]) {
			return false
		}
		end := strings.IndexAny(rest, "> :@")
		return end >= 0 && (rest[end] == '>' || rest[end] == ' ')
	case ']': // not before a target
		return !strings.HasPrefix(rest, "(")
	case '[': // closed, with neither a target nor a reference after it
		end := strings.IndexAny(rest, "[]`")
		if opensImage(s, i) || end < 0 || rest[end] != ']' {
			return false
		}
		following := s[i+end+len("[]"):]
		return !strings.HasPrefix(following, "(") && !strings.HasPrefix(following, "[")
	}
	return false
}

func opensImage(s string, i int) bool { return i > 0 && s[i-1] == '!' }

func isLetter(c byte) bool { return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') }

// simpleLink reads a link that has no title, no markup in its label and nothing odd in its target.
func simpleLink(s string) (label string, size int) {
	label, target, size := Link(s)
	if size != len(label)+len(target)+len("[]()") || strings.ContainsAny(target, "()<\\\n\t") || hasMarkup(label) {
		return "", 0
	}
	return label, size
}
