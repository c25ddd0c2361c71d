package inline

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	tableast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"
)

// Text returns markdown as plain text. Wrapped lines are joined, paragraphs
// stand a blank line apart, list items keep a marker, a table has a line for
// each row, and a callout starts with its kind, as in "Warning: ".
func Text(markdown string) string {
	if text, ok := simpleText(markdown); ok {
		return text
	}
	if TooIntricate(markdown) {
		return markdown
	}
	if text, ok := simpleBlocks(markdown); ok {
		return text
	}
	return parsedText(markdown)
}

// parsedText is Text by way of goldmark.
func parsedText(markdown string) string {
	root, source := parse(textParser(), markdown)
	w := textWriter{source: source}
	w.blocks(root, "", "\n\n")
	plain := strings.TrimSpace(w.out.String())
	if plain == "" && strings.HasPrefix(markdown, "<") {
		return markdown // tags with nothing in them are all that there is to show
	}
	return plain
}

type textWriter struct {
	source []byte
	out    strings.Builder
}

// blocks writes the children of parent with gap between them, but a list right under what introduces it.
func (w *textWriter) blocks(parent ast.Node, indent, gap string) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if node != parent.FirstChild() {
			if node.Kind() == ast.KindList {
				w.out.WriteString("\n" + indent)
			} else {
				w.out.WriteString(gap + indent)
			}
		}
		switch node := node.(type) {
		case *ast.List:
			w.list(node, indent)
		case *ast.Blockquote:
			w.blocks(node, indent, gap)
		case *box:
			w.box(node, indent, gap)
		case *tableast.Table:
			w.table(node, indent)
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			code := bytes.TrimRight(node.Lines().Value(w.source), "\n")
			w.out.WriteString(strings.ReplaceAll(string(code), "\n", "\n"+indent))
		case *ast.ThematicBreak:
			w.out.WriteString("---")
		default:
			w.inlines(node, indent)
		}
	}
}

func (w *textWriter) box(b *box, indent, gap string) {
	if b.kind != "" {
		w.out.WriteString(b.label() + ":")
		switch first := b.FirstChild(); {
		case first == nil:
		case first.Kind() == ast.KindList || first.Kind() == tableast.KindTable:
			w.out.WriteString("\n" + indent)
		default:
			w.out.WriteByte(' ')
		}
	}
	w.blocks(b, indent, gap)
}

func (w *textWriter) table(table ast.Node, indent string) {
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		if row != table.FirstChild() {
			w.out.WriteString("\n" + indent)
		}
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			if cell != row.FirstChild() {
				w.out.WriteString(" | ")
			}
			w.inlines(cell, indent)
		}
	}
}

func (w *textWriter) list(list *ast.List, indent string) {
	number := list.Start
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		if item != list.FirstChild() {
			w.out.WriteString("\n" + indent)
		}
		if list.IsOrdered() {
			w.out.WriteString(strconv.Itoa(number) + ". ")
			number++
		} else {
			w.out.WriteString("- ")
		}
		w.blocks(item, indent+"  ", "\n")
	}
}

func (w *textWriter) inlines(parent ast.Node, indent string) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			value := node.Value(w.source)
			if node.IsRaw() { // the inside of a code span
				w.out.Write(bytes.ReplaceAll(value, []byte("\n"), []byte(" ")))
			} else {
				w.out.Write(unescape(value))
			}
			if node.HardLineBreak() {
				w.out.WriteString("\n" + indent)
			} else if node.SoftLineBreak() {
				w.out.WriteByte(' ')
			}
		case *tag:
			w.out.WriteString(node.plain(indent))
		case *ast.AutoLink:
			w.out.Write(node.Label(w.source))
		default:
			w.inlines(node, indent)
		}
	}
}

func unescape(value []byte) []byte {
	return util.UnescapePunctuations(util.ResolveEntityNames(util.ResolveNumericReferences(value)))
}
