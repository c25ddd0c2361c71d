package credit

import (
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/util"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
)

type tokenKind uint8

const (
	word tokenKind = iota
	punct
	reference
	author
)

// token is a piece of a note's Markdown. A code span is one word, and so is a link that credits nobody.
type token struct {
	kind       tokenKind
	start, end int
	// text is the word, the punctuation mark or the author's login.
	text   string
	linked bool
	ref    Ref
}

func (t token) is(mark string) bool   { return t.kind == punct && t.text == mark }
func (t token) says(text string) bool { return strings.EqualFold(t.text, text) }
func (t token) opensBracket() bool    { return t.is("(") || t.is("[") }
func (t token) closesBracket() bool   { return t.is(")") || t.is("]") }

// in reports whether t is one of the words, in any case.
func (t token) in(words map[string]bool) bool {
	const longestListed = 15 // spares a long word its copy in lower case
	return t.kind == word && len(t.text) <= longestListed && words[strings.ToLower(t.text)]
}

// isProse reports whether t is a word that no credit has.
func (t token) isProse() bool { return t.kind == word && !t.in(joiners) }

// setsApart reports whether t is punctuation after which a sentence may end.
func (t token) setsApart() bool { return t.kind == punct && !t.opensBracket() && !t.is("&") }

func hasKind(tokens []token, kind tokenKind) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.kind == kind })
}

// next returns the first token at or after at; its start is len(s) if there is none.
func next(s string, at int) token {
	for at < len(s) && (s[at] == ' ' || s[at] == '\n') {
		at++
	}
	t := token{start: at, end: at}
	rest := s[at:]
	if rest == "" {
		return t
	}
	label, target, linkSize := inline.Link(rest)
	mark, markSize := leadingMark(rest)
	switch {
	case linkSize > 0:
		t.end += linkSize
		t.classifyLink(strings.Trim(label, "`*_ "), strings.Trim(target, "`()<>"))
	case entityLength(rest) > 0:
		t.end += entityLength(rest)
	case markSize > 0:
		t.end += markSize
		t.kind, t.text = punct, mark
	case rest[0] == '`':
		codeSize, _ := inline.CodeSpan(rest)
		t.end += codeSize
	default:
		t.end += wordLength(rest)
		t.classifyWord(s[t.start:t.end])
	}
	return t
}

// entityLength measures the "&#34;" or "&quot;" that starts s, or returns 0. It holds no ref and ends no sentence.
func entityLength(s string) int {
	const longest = len("&#x10FFFF;")
	if s[0] != '&' {
		return 0
	}
	entity, _, closed := strings.Cut(s[:min(len(s), longest)], ";")
	if !closed || strings.Contains(entity, " ") || html.UnescapeString(entity+";") == entity+";" {
		return 0
	}
	return len(entity) + len(";")
}

// leadingMark returns the punctuation that starts s, in its ASCII form, and the bytes that it takes.
func leadingMark(s string) (mark string, size int) {
	switch {
	case util.IsAlphaNumeric(s[0]): // as most tokens start
		return "", 0
	case strings.HasPrefix(s, `\[`) || strings.HasPrefix(s, `\]`):
		return s[1:2], 2
	case s[0] == '!' && isNumber(s[1:wordLength(s)]): // "!12" is a merge request
		return "", 0
	case strings.IndexByte("()[],.;:!&-", s[0]) >= 0:
		return s[:1], 1
	case wideMark(s) != "":
		return wideMark(s), wideSize
	}
	return "", 0
}

// wideMarks are the dashes and the East Asian punctuation, with their ASCII forms.
var wideMarks = map[string]string{"—": "-", "–": "-", "（": "(", "）": ")", "，": ",", "、": ",", "。": "."}

// Each wide mark has this many bytes, of which the first is at least wideLead.
const (
	wideSize = 3
	wideLead = 0xE2
)

// wideMark returns the ASCII form of the wide mark that starts s, if any.
func wideMark(s string) string {
	if len(s) < wideSize || s[0] < wideLead {
		return ""
	}
	return wideMarks[s[:wideSize]]
}

// endsWord marks the bytes that no word has. It is a table since every byte of a note is looked up.
var endsWord = func() (set [256]bool) {
	for _, c := range []byte(" \n()[],;`") {
		set[c] = true
	}
	return set
}()

// wordLength measures the word that starts s. Dots and colons within it are its
// own, as in an address, but those at its end are the sentence's.
func wordLength(s string) int {
	n := 1
	for n < len(s) && !endsWord[s[n]] && (s[n] < wideLead || wideMark(s[n:]) == "") && entityLength(s[n:]) == 0 {
		n++
	}
	if s[0] == '@' && strings.HasPrefix(s[n:], botSuffix) {
		return n + len(botSuffix)
	}
	// The backslash of an escaped bracket is the bracket's, as in "\[#12\]".
	if s[n-1] == '\\' && strings.HasPrefix(s[n:], "]") {
		n--
	}
	return max(1, len(strings.TrimRight(s[:n], ".:!")))
}
