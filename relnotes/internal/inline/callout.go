package inline

import (
	"cmp"
	"slices"
	"strings"
)

// A callout is a warning or the like that is set off from the text around it:
//
//	> [!WARNING]        > **Warning**       :::warning Title     !!! warning "Title"
//	> Empty it first.   > Empty it first.   Empty it first.          Empty it first.
//	                                        :::

// calloutKinds are the words that make a callout of a quote that starts with one in bold.
var calloutKinds = []string{
	"note", "info", "tip", "hint", "important", "attention", "warning", "caution", "danger", "error",
	"deprecated", "breaking",
}

// calloutIndent is how far the text under "!!!" is indented.
const calloutIndent = 4

// Callout reports whether a block of Markdown is one callout and no more. It
// returns the kind in lower case, such as "warning", and the Markdown within.
// A title is the first paragraph of that.
func Callout(markdown string) (kind, inner string, ok bool) {
	markdown = strings.TrimSpace(markdown)
	if TooIntricate(markdown) {
		return "", "", false
	}
	root, _ := parse(textParser(), markdown)
	node := root.FirstChild()
	quoted := strings.HasPrefix(markdown, ">")
	if quoted {
		node = node.FirstChild()
	}
	b, isBox := node.(*box)
	if !isBox || b.kind == "" || root.ChildCount() > 1 || b.NextSibling() != nil {
		return "", "", false
	}
	if quoted {
		markdown = strings.TrimSpace(trimLines(markdown, unquote))
	}
	first, body, _ := strings.Cut(markdown, "\n")
	m, _ := readMarker(first, quoted)
	switch m.style {
	case fenced:
		lastLine := strings.LastIndexByte(body, '\n') + 1
		if isColons(body[lastLine:]) {
			body = body[:lastLine]
		}
	case indented:
		body = trimLines(body, unindent)
	default:
		body = markdown[m.size:]
	}
	return b.kind, strings.TrimSpace(m.title + "\n\n" + strings.TrimSpace(body)), true
}

func trimLines(s string, trim func(line string) string) string {
	var out strings.Builder
	for line := range strings.Lines(s) {
		out.WriteString(trim(line))
	}
	return out.String()
}

func unquote(line string) string {
	return strings.TrimPrefix(strings.TrimPrefix(strings.TrimLeft(line, " "), ">"), " ")
}

func unindent(line string) string {
	if rest, found := strings.CutPrefix(line, "\t"); found {
		return rest
	}
	spaces := len(line) - len(strings.TrimLeft(line, " "))
	return line[min(spaces, calloutIndent):]
}

// style is a way to write a box, which says where it ends.
type style uint8

const (
	alert    style = iota // ends with its quote
	fenced                // ends at ":::"
	indented              // ends with its indentation
	details               // ends at "</details>"
)

// marker is what opens a box.
type marker struct {
	style style
	// kind is empty for a box that only folds its text away.
	kind, title string
	// size is the length of the marker with its title.
	size int
}

// mayOpenBox reports whether s starts as an admonition does.
func mayOpenBox(s string) bool {
	start := s[:min(len(s), len(":::"))]
	return start == ":::" || start == "!!!" || start == "???"
}

// readMarker reads the marker that starts a line, which may be the first of a quote.
func readMarker(line string, startsQuote bool) (marker, bool) {
	line = strings.TrimRight(line, " \t\n")
	switch {
	case isDetailsStart(line):
		return marker{style: details, size: len(line)}, true
	case mayOpenBox(line):
		return readAdmonition(line)
	case !startsQuote:
		return marker{}, false
	case strings.HasPrefix(line, "[!"):
		word, rest := cutWord(line[len("[!"):])
		rest, closed := strings.CutPrefix(rest, "]")
		isLink := strings.HasPrefix(rest, "(")
		return marker{kind: strings.ToLower(word), size: len(line) - len(rest)}, word != "" && closed && !isLink
	}
	return readBoldMarker(line)
}

// readBoldMarker reads "**Warning**", "**Warning:**" and "**Warning**:".
func readBoldMarker(line string) (marker, bool) {
	rest, opened := strings.CutPrefix(line, "**")
	word, rest := cutWord(rest)
	rest, colonWithin := strings.CutPrefix(rest, ":")
	rest, closed := strings.CutPrefix(rest, "**")
	rest, colonAfter := strings.CutPrefix(rest, ":")
	m := marker{kind: strings.ToLower(word), size: len(line) - len(rest)}
	// In "**Note** that it rains" the word is the sentence's own.
	next := strings.TrimLeft(rest, " ")
	goesOn := !colonWithin && !colonAfter && next != "" && 'a' <= next[0] && next[0] <= 'z'
	return m, opened && closed && !goesOn && slices.Contains(calloutKinds, m.kind)
}

// readAdmonition reads ":::warning Title", ":::warning[Title]", ":::{warning}" and `!!! warning "Title"`.
func readAdmonition(line string) (marker, bool) {
	word, rest := cutWord(strings.TrimLeft(strings.TrimLeft(line, line[:1]), "+ {"))
	m := marker{style: fenced, kind: strings.ToLower(word), size: len(line)}
	rest = strings.TrimSpace(strings.TrimPrefix(rest, "}"))
	m.title = cmp.Or(between(rest, `"`, `"`), between(rest, "[", "]"), strings.TrimPrefix(rest, `""`))
	if strings.EqualFold(m.title, word) {
		m.title = ""
	}
	if line[0] == ':' {
		if m.kind == "details" {
			m.kind = ""
		}
		return m, word != ""
	}
	// "!!! Empty it first !!!" and "!!! WARNING !!!" only shout.
	m.style = indented
	known := slices.Contains(calloutKinds, m.kind) && !strings.HasSuffix(rest, "!!")
	wellFormed := word == m.kind && (rest == "" || rest[0] == '"')
	return m, word != "" && (known || wellFormed)
}

// between returns s without the marks around it, or "" if it lacks one.
func between(s, left, right string) string {
	s, opened := strings.CutPrefix(s, left)
	s, closed := strings.CutSuffix(s, right)
	if !opened || !closed {
		return ""
	}
	return s
}

// cutWord cuts s after the letters that start it.
func cutWord(s string) (word, rest string) {
	n := 0
	for n < len(s) && isLetter(s[n]) {
		n++
	}
	return s[:n], s[n:]
}

// isColons reports whether a line is the end of a fenced admonition.
func isColons(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, ":::") && strings.Trim(line, ":") == ""
}
