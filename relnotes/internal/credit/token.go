package credit

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
)

type tokenKind uint8

const (
	word tokenKind = iota
	punct
	reference
	author
)

// token is a piece of a note's Markdown.
type token struct {
	kind       tokenKind
	start, end int
	// text is the word, the punctuation mark or the author's login.
	text   string
	linked bool
	ref    Ref
}

func (t token) is(mark string) bool { return t.kind == punct && t.text == mark }

// in reports whether t is one of the words in a list that spaces delimit.
func (t token) in(words map[string]bool) bool {
	return t.kind == word && len(t.text) < 16 && words[strings.ToLower(t.text)]
}

const marks = "()[],.;:!&-"

// next returns the first token at or after at; its start is len(s) if there is none.
func next(s string, at int) token {
	for at < len(s) && (s[at] == ' ' || s[at] == '\n') {
		at++
	}
	t := token{start: at, end: at}
	if at == len(s) {
		return t
	}
	rest := s[at:]
	if label, target, size := inline.Link(rest); size > 0 {
		t.end += size
		t.classifyLink(strings.Trim(label, "`*_ "), strings.Trim(target, "`()<>"))
		return t
	}
	switch {
	case strings.HasPrefix(rest, `\[`), strings.HasPrefix(rest, `\]`):
		t.kind, t.text, t.end = punct, rest[1:2], at+2
		return t
	case rest[0] == '`':
		size, _ := inline.CodeSpan(rest)
		t.end += size
		return t
	case rest[0] == '!' && isNumber(rest[1:wordLength(rest)]):
	case strings.IndexByte(marks, rest[0]) >= 0:
		t.kind, t.text, t.end = punct, rest[:1], at+1
		return t
	case wideMark(rest) != "":
		t.kind, t.text, t.end = punct, wideMark(rest), at+len("—")
		return t
	}
	t.end += wordLength(rest)
	t.classifyWord(s[t.start:t.end])
	return t
}

// wideMark returns the ASCII form of the three-byte punctuation that starts s, if any.
func wideMark(s string) string {
	if len(s) < 3 || s[0] < 0xE2 {
		return ""
	}
	return wideMarks[s[:3]]
}

var wideMarks = map[string]string{"—": "-", "–": "-", "（": "(", "）": ")", "，": ",", "、": ",", "。": "."}

func wordLength(s string) int {
	n := 1
	for n < len(s) && strings.IndexByte(" \n()[],;`", s[n]) < 0 && wideMark(s[n:]) == "" {
		n++
	}
	if s[0] == '@' && strings.HasPrefix(s[n:], "[bot]") {
		return n + len("[bot]")
	}
	return max(1, len(strings.TrimRight(s[:n], ".:!")))
}

func (t *token) classifyWord(text string) {
	t.text = text
	if login, ok := loginOf(strings.Trim(text, "*")); ok {
		t.kind, t.text = author, login
	} else if ref, ok := written(text); ok {
		t.kind, t.ref = reference, ref
	} else if ref, ok := FromURL(strings.Trim(text, "<>")); ok {
		t.kind, t.ref, t.linked = reference, ref, true
	}
}

func (t *token) classifyLink(label, target string) {
	t.linked = true
	if login, ok := loginOf(label); ok {
		t.kind, t.text = author, login
		return
	}
	if login, ok := strings.CutPrefix(target, "https://github.com/"); ok && !strings.Contains(label, " ") {
		if login = strings.TrimPrefix(login, "apps/"); strings.EqualFold(login, strings.TrimSuffix(label, "[bot]")) {
			t.text, ok = loginOf("@" + label)
			if ok {
				t.kind = author
			}
			return
		}
	}
	bare := label
	if space := strings.IndexByte(label, ' '); space > 0 && typeWords[strings.ToLower(label[:space])] != "" {
		bare = label[space+1:]
	}
	named, isNamed := written(bare)
	ref, isKnown := FromURL(target)
	switch {
	case isKnown && (isNamed || label == target || bare == ref.ID || strings.HasSuffix(bare, "#"+ref.ID) && !strings.Contains(bare, " ") || typeWords[strings.ToLower(label)] != "" ||
		ref.Type == Commit && len(bare) >= shortestHash && strings.HasPrefix(ref.ID, bare)):
		t.kind, t.ref = reference, ref
	case isNamed:
		if strings.HasPrefix(target, "http") {
			named.URL = target
		}
		t.kind, t.ref = reference, named
	case isTicket(bare) && strings.HasSuffix(target, bare):
		t.kind, t.ref = reference, Ref{ID: bare, URL: target}
	}
}

func loginOf(s string) (string, bool) {
	login, ok := strings.CutPrefix(s, "@")
	if !ok {
		return "", false
	}
	login = strings.ReplaceAll(login, `\`, "")
	name := strings.TrimSuffix(login, "[bot]")
	return login, name != "" && only(name, letters|digits|dashes)
}

func set(words string) map[string]bool {
	m := map[string]bool{}
	for _, w := range strings.Fields(words) {
		m[w] = true
	}
	return m
}
