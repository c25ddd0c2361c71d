package inline

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

const (
	summaryStart = "<summary>"
	summaryEnd   = "</summary>"
	detailsEnd   = "</details>"
)

// isDetailsStart lists the attributes that it takes, since the Markdown renderer passes such a tag on.
func isDetailsStart(tag string) bool {
	switch tag {
	case "<details>", "<details open>", `<details open="">`, `<details markdown="1">`, "<details markdown>":
		return true
	}
	return false
}

func isDetailsEnd(line string) bool { return strings.TrimSpace(line) == detailsEnd }

// spreadDetails gives each <details>, </details> and whole <summary> a line of
// its own, on which the block parsers find it. Without a summary or an end,
// the tag is a word, as in "Support the <details> element".
func spreadDetails(s string) string {
	if !strings.Contains(s, "<details") || !endsDetailsOrSummary(s) {
		return s
	}
	return Rewrite(s, '<', func(at int) (string, int) {
		markup, size := detailsMarkup(s[at:min(len(s), at+longestLink)])
		before := s[strings.LastIndexByte(s[:at], '\n')+1 : at]
		prefix := before[:len(before)-len(strings.TrimLeft(before, " >-*+"))]
		// A table's row cannot be broken.
		if size == 0 || len(prefix) > noteDepth || strings.HasPrefix(before[len(prefix):], "|") {
			return "", 0
		}
		newLine := "\n" + unbulleted.Replace(prefix)
		if len(prefix) < len(before) {
			markup = newLine + markup
		}
		rest := strings.TrimLeft(s[at+size:], " ")
		if rest != "" && rest[0] != '\n' {
			markup += newLine
		}
		return markup, len(s) - at - len(rest)
	})
}

// endsDetailsOrSummary reports whether s has the end of either outside code.
func endsDetailsOrSummary(s string) bool {
	found := false
	Rewrite(s, '<', func(at int) (string, int) {
		found = found || strings.HasPrefix(s[at:], detailsEnd) || strings.HasPrefix(s[at:], summaryEnd)
		return "", 0
	})
	return found
}

var unbulleted = strings.NewReplacer("-", " ", "*", " ", "+", " ")

// detailsMarkup returns the tag or the summary that starts s, on one line, and its length in s.
func detailsMarkup(s string) (markup string, size int) {
	if words, _, closed := strings.Cut(s, summaryEnd); closed && strings.HasPrefix(s, summaryStart) {
		return strings.Join(strings.Fields(words), " ") + summaryEnd, len(words) + len(summaryEnd)
	}
	tag := s[:strings.IndexByte(s, '>')+1]
	if isDetailsStart(tag) || tag == detailsEnd {
		return tag, len(tag)
	}
	return "", 0
}

// summaryParser reads the summary that opens a <details>, for goldmark.
type summaryParser struct{}

func (summaryParser) Trigger() []byte                             { return []byte("<") }
func (summaryParser) CanInterruptParagraph() bool                 { return false }
func (summaryParser) CanAcceptIndentedLine() bool                 { return true }
func (summaryParser) Close(ast.Node, text.Reader, parser.Context) {}

func (summaryParser) Continue(ast.Node, text.Reader, parser.Context) parser.State {
	return parser.Close
}

func (summaryParser) Open(parent ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	b, inBox := parent.(*box)
	if !inBox || b.style != details || b.HasChildren() {
		return nil, parser.NoChildren
	}
	line, _ := reader.PeekLine()
	words := strings.TrimSpace(between(strings.TrimSpace(string(line)), summaryStart, summaryEnd))
	if words == "" {
		return nil, parser.NoChildren
	}
	summary := newTitle(reader, words)
	reader.AdvanceToEOL()
	return summary, parser.NoChildren
}
