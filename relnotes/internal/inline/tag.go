package inline

import (
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	tableast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// harmlessTags count only in pairs and without attributes, so that a placeholder such as <code> stays text.
var harmlessTags = []string{"b", "strong", "i", "em", "code", "kbd"}

const lineBreak = "br"

var tagKind = ast.NewNodeKind("Tag")

// tag is a line break, or one end of a harmless element.
type tag struct {
	ast.BaseInline
	name, written string
	// honoured is false for a tag that is shown as text.
	honoured bool
}

func (*tag) Kind() ast.NodeKind              { return tagKind }
func (t *tag) Dump(source []byte, level int) { ast.DumpHelper(t, source, level, nil, nil) }

func (t *tag) closes() bool { return strings.HasPrefix(t.written, "</") }

func (t *tag) html() string {
	if !t.honoured {
		return html.EscapeString(t.written)
	}
	return t.written
}

func (t *tag) plain(indent string) string {
	switch {
	case !t.honoured:
		return t.written
	case t.name != lineBreak:
		return ""
	case t.Parent().Kind() == tableast.KindTableCell:
		return " " // a row stays on one line
	}
	return "\n" + indent
}

// readTag returns the name and the length of the line break or harmless tag that starts s, or 0.
func readTag(s string) (name string, size int) {
	s = s[:strings.IndexByte(s[:min(len(s), len("</strong>"))], '>')+1]
	if s == "<br>" || s == "<br/>" || s == "<br />" {
		return lineBreak, len(s)
	}
	name = strings.TrimPrefix(between(s, "<", ">"), "/")
	if !slices.Contains(harmlessTags, name) {
		return "", 0
	}
	return name, len(s)
}

// mayBeTag reports whether s starts with a tag that may not be mere text.
func mayBeTag(s string) bool {
	_, size := readTag(s)
	return size > 0 || strings.HasPrefix(s, "<details")
}

// tagParser reads tags for goldmark.
type tagParser struct{}

func (tagParser) Trigger() []byte { return []byte("<") }

func (tagParser) Parse(parent ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, _ := reader.PeekLine()
	s := string(line[:min(len(line), len("</strong> "))])
	name, size := readTag(s)
	if size == 0 {
		return nil
	}
	// In "Allow <br> in titles" the tag is what the note speaks of.
	isWord := reader.PrecendingCharacter() == ' ' && strings.HasPrefix(s[size:], " ")
	breaks := name == lineBreak && (!isWord || parent.Kind() == tableast.KindTableCell)
	reader.Advance(size)
	if breaks && strings.HasPrefix(s[size:], "\n") {
		reader.AdvanceLine() // one break is enough
	}
	return &tag{name: name, written: s[:size], honoured: breaks}
}

// pairTags honours the tags under parent that are closed in order and within the same element.
func pairTags(parent ast.Node) {
	var open []*tag
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		t, isTag := node.(*tag)
		last := len(open) - 1
		switch {
		case !isTag:
			pairTags(node)
		case t.name == lineBreak:
		case !t.closes():
			open = append(open, t)
		case last >= 0 && open[last].name == t.name:
			open[last].honoured = true
			t.honoured = true
			open = open[:last]
		}
	}
}
