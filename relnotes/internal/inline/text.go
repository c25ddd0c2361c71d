package inline

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// Text returns markdown as plain text. Wrapped lines are joined, paragraphs
// stand a blank line apart, and list items keep a marker.
func Text(markdown string) string {
	if text, ok := simpleText(markdown); ok {
		return text
	}
	if TooIntricate(markdown) {
		return markdown
	}
	return parsedText(markdown)
}

// notable marks the bytes at which simpleText has to look.
var notable = func() (set [256]bool) {
	for _, c := range []byte("`[]*_\\&<\n\t") {
		set[c] = true
	}
	return set
}()

// simpleText answers for the single paragraph with only code spans and plain links
// that most notes are, at a fraction of goldmark's cost. A fuzz test
// holds it to parsedText.
func simpleText(s string) (string, bool) {
	if !startsParagraph(s) || s[len(s)-1] == ' ' {
		return "", false
	}
	var out strings.Builder
	copied := 0
	for i := 0; i < len(s); i++ {
		if !notable[s[i]] {
			continue
		}
		inner, size := simpleMarkup(s, i)
		if size == 0 {
			return "", false
		}
		if size == len(inner) && inner[0] == s[i] {
			continue
		}
		if copied == 0 {
			out.Grow(len(s))
		}
		out.WriteString(s[copied:i])
		out.WriteString(inner)
		copied = i + size
		i = copied - 1
	}
	if copied == 0 {
		return s, true
	}
	out.WriteString(s[copied:])
	return strings.TrimSpace(out.String()), true
}

// simpleMarkup returns the text and the length of the markup at i, or 0 if it
// takes goldmark to tell. A mark that is only text comes back as it is.
func simpleMarkup(s string, i int) (text string, size int) {
	rest := s[i+1 : min(len(s), i+longestLink)]
	literal := false
	switch s[i] {
	case '_':
		literal = i > 0 && rest != "" && util.IsAlphaNumeric(s[i-1]) && util.IsAlphaNumeric(rest[0])
	case '*':
		literal = i > 0 && len(s) < longestLink && strings.Count(s, "*") == 1
	case '&':
		literal = strings.HasPrefix(rest, " ")
	case '<':
		end := strings.IndexAny(rest, "> :@")
		literal = end >= 0 && (rest[end] == '>' || rest[end] == ' ')
	case ']':
		literal = !strings.HasPrefix(rest, "(")
	case '\n':
		if s[i-1] != ' ' && rest != "" && 'a' <= rest[0]|0x20 && rest[0]|0x20 <= 'z' {
			return " ", 1
		}
	case '`':
		if end := strings.IndexByte(rest, '`'); end > 0 && !strings.HasPrefix(s[i+end+2:], "`") && rest[0] != ' ' && !strings.Contains(rest[:end], "\n") {
			return rest[:end], end + 2
		}
	case '[':
		if i > 0 && s[i-1] == '!' {
			break
		}
		if text, size = simpleLink(s[i:]); size > 0 {
			return text, size
		}
		end := strings.IndexAny(rest, "[]`")
		literal = end >= 0 && rest[end] == ']' && !strings.HasPrefix(s[i+end+2:], "(") && !strings.HasPrefix(s[i+end+2:], "[")
	}
	if literal {
		return s[i : i+1], 1
	}
	return "", 0
}

func startsParagraph(s string) bool {
	if s == "" || strings.IndexByte("#>-+=~ ", s[0]) >= 0 || s != strings.TrimSpace(s) {
		return false
	}
	rest := strings.TrimLeft(s, "0123456789")
	return len(rest) == len(s) || rest == "" || rest[0] != '.' && rest[0] != ')' || len(rest) > 1 && rest[1] > ' '
}

func simpleLink(s string) (label string, size int) {
	label, target, size := Link(s)
	if size != len(label)+len(target)+len("[]()") || strings.ContainsAny(target, "()<\\\n\t") {
		return "", 0
	}
	for i := range len(label) {
		if notable[label[i]] {
			return "", 0
		}
	}
	return label, size
}

func parsedText(markdown string) string {
	root, source := parse(textParser(), markdown)
	w := textWriter{source: source}
	w.blocks(root, "", "\n\n")
	return strings.TrimSpace(w.out.String())
}

type textWriter struct {
	source []byte
	out    strings.Builder
}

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
			if value := node.Value(w.source); node.IsRaw() {
				w.out.Write(bytes.ReplaceAll(value, []byte("\n"), []byte(" ")))
			} else {
				w.out.Write(unescape(value))
			}
			if node.HardLineBreak() {
				w.out.WriteString("\n" + indent)
			} else if node.SoftLineBreak() {
				w.out.WriteByte(' ')
			}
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
