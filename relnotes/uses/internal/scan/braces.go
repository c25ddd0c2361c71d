package scan

import "strings"

// braceReader reads JSON, HCL, Jsonnet, and the inline forms of YAML and TOML.
type braceReader struct {
	*Scanner
	text string
	line int
	// isYAML makes a bare word a value. Elsewhere it is a reference, a number or a block's label.
	isYAML bool
	open   []*node
	// pending is the key whose value is being read.
	pending *node
	// labels are the words before a brace, as in: resource "mill" "north" {
	labels []string
}

func (s *Scanner) braces(root *node, text string, line int, isYAML bool) {
	r := braceReader{Scanner: s, text: text, line: line, isYAML: isYAML, open: []*node{root}, pending: root}
	for r.text != "" {
		r.step()
	}
}

func (r *braceReader) skip(length int) string {
	passed := r.text[:length]
	r.line += strings.Count(passed, "\n")
	r.text = r.text[length:]
	return passed
}

// skipTo passes all before the next end, or all the rest.
func (r *braceReader) skipTo(end string) string {
	before, _, _ := strings.Cut(r.text, end)
	return r.skip(len(before))
}

func (r *braceReader) step() {
	switch c := r.text[0]; {
	case c == ' ' || c == '\t' || c == '\r' || c == '(' || c == ')':
		r.text = r.text[1:]
	case c == '\n' || c == ',':
		if c == ',' || (r.pending != nil && r.pending.value != "") {
			r.pending = nil
		}
		r.labels = r.labels[:0]
		r.skip(1)
	case c == '{' || c == '[':
		r.enter()
	case c == '}' || c == ']':
		r.open = r.open[:max(1, len(r.open)-1)]
		r.pending = nil
		r.skip(1)
	case c == '#' || (!r.isYAML && strings.HasPrefix(r.text, "//")):
		r.skipTo("\n")
	case !r.isYAML && strings.HasPrefix(r.text, "/*"):
		r.skipTo("*/")
	case strings.HasPrefix(r.text, "|||") || strings.HasPrefix(r.text, `"""`) || strings.HasPrefix(r.text, "'''"):
		line, fence := r.line, r.skip(len("|||"))
		r.value(r.target(), r.skipTo(fence), line)
		r.skip(min(len(fence), len(r.text)))
	case strings.HasPrefix(r.text, "<<"):
		c := cursor{text: r.text}
		end := strings.Trim(c.next(), "<- ")
		r.value(r.target(), c.while(func(line string) bool { return strings.TrimSpace(line) != end }), r.line+1)
		r.skip(c.at)
	default:
		r.scalar()
	}
}

// target returns the node that a value belongs to.
func (r *braceReader) target() *node {
	if r.pending != nil {
		return r.pending
	}
	return r.open[len(r.open)-1].child("")
}

func (r *braceReader) enter() {
	r.open = r.open[:min(len(r.open), deepestNesting)]
	inner := r.pending
	atTop := inner == nil || (len(r.open) == 1 && inner == r.open[0])
	if len(r.labels) > 0 && r.text[0] == '{' && atTop {
		inner = r.open[len(r.open)-1]
		for _, label := range r.labels {
			inner = r.key(inner, label, r.line)
		}
	}
	if inner == nil {
		inner = r.target()
	}
	r.open = append(r.open, inner)
	r.pending, r.labels = nil, r.labels[:0]
	r.skip(1)
}

// scalar reads a string or a bare word, which is a key if a colon or an equals sign follows.
func (r *braceReader) scalar() {
	line := r.line
	quoted := r.text[0] == '"' || r.text[0] == '\''
	text := unquoted(r.skip(r.scalarLength(quoted)))
	after := strings.TrimLeft(r.text, " \t+")
	isKey := strings.HasPrefix(after, ":") || (strings.HasPrefix(after, "=") && !strings.HasPrefix(after, "=="))
	switch {
	case isKey:
		r.text = strings.TrimLeft(after, ":=")
		r.pending = r.key(r.open[len(r.open)-1], text, line)
	case !r.isYAML && (r.pending == nil || r.pending == r.open[0]) && (len(r.labels) > 0 || !quoted):
		r.labels = append(r.labels, text)
	case quoted:
		r.escaped(r.target(), text, line)
	case r.isYAML:
		r.value(r.target(), text, line)
	case r.pending != nil && r.pending.value == "":
		r.pending.value = text
	}
}

func (r *braceReader) scalarLength(quoted bool) int {
	if quoted {
		// A lone apostrophe must not swallow the lines after it.
		length := endOfString(r.text)
		if newline := strings.IndexByte(r.text[:length], '\n'); newline > 0 && !r.isYAML {
			return newline
		}
		return length
	}
	ends := " \t\r\n,{}[]():=\"'"
	if r.isYAML {
		ends = "\n,{}[]"
	}
	for i := 1; i < len(r.text); i++ {
		endsKey := r.text[i] == ':' && (i+1 == len(r.text) || r.text[i+1] == ' ')
		if endsKey || strings.IndexByte(ends, r.text[i]) >= 0 || strings.HasPrefix(r.text[i:], " #") {
			return i
		}
	}
	return len(r.text)
}
