package asciidoc

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/emit"
)

// list is an open list.
type list struct {
	// marker is AsciiDoc's, and width is that of Markdown's.
	marker string
	width  int
}

// container is an open block that holds other blocks.
type container struct {
	delimiter string
	// margin starts each line within it.
	margin string
	// lists are those that were open around it.
	lists []list
}

// deepest bounds nesting, and so the margin that each line gets.
const deepest = 12

var alerts = []string{"NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION"}

func (c *converter) margin() string {
	margin := ""
	if len(c.open) > 0 {
		margin = c.open[len(c.open)-1].margin
	}
	for _, l := range c.lists {
		margin += strings.Repeat(" ", l.width)
	}
	return margin + c.quote
}

func (c *converter) put(line int, text string) {
	c.doc.Lines[line] = strings.TrimRight(c.margin()+text, " ")
}

// line rewrites line i, with the code or table that it opens, and returns the next line to read.
func (c *converter) line(i int) int {
	line := c.text[i]
	switch {
	case line == "" || line == "+" || line == "'''" || line == "<<<":
		c.endParagraph()
		c.attached = line == "+" || c.awaitsDescription
		c.put(i, "")
	case c.hasUnderline(i):
		c.heading(i, strings.IndexByte(underlines, c.text[i+1][0])+1, line)
		return i + 2
	case isDelimiter(line):
		return c.delimited(i)
	case strings.HasPrefix(line, "//"):
		c.put(i, "")
	case isStyle(line):
		c.readStyle(i)
	default:
		c.textLine(i)
	}
	return i + 1
}

// underlines mark the levels of titles in AsciiDoc's older form.
const underlines = "=-~^+"

// hasUnderline tells such a title from the text above a block's delimiter by the underline's length.
func (c *converter) hasUnderline(i int) bool {
	if c.inParagraph || i+1 == len(c.text) || strings.ContainsAny(c.text[i][:1], underlines+"[.*/ ") {
		return false
	}
	below := c.text[i+1]
	excess := len(below) - len([]rune(c.text[i]))
	return len(below) > 1 && strings.Contains(underlines, below[:1]) && repeats(below) && max(excess, -excess) <= 1
}

func repeats(line string) bool { return strings.Trim(line, line[:1]) == "" }

// isStyle recognises "[source,go]" and "[[anchor]]", but not "[fix] Oil the [wheel]".
func isStyle(line string) bool {
	if !strings.HasPrefix(line, "[") || !strings.HasSuffix(line, "]") {
		return false
	}
	return !strings.Contains(strings.Trim(line, "[]"), "]")
}

func (c *converter) readStyle(i int) {
	attached := c.attached
	c.endParagraph()
	c.attached = attached
	c.put(i, "")
	isAnchor := strings.HasPrefix(c.text[i], "[[") || strings.HasPrefix(c.text[i], "[#")
	if !isAnchor {
		c.style = strings.Trim(c.text[i], "[]")
		c.styleLine = i
	}
}

func (c *converter) endParagraph() {
	c.inParagraph = false
	c.attached = false
	c.quote = ""
}

// startBlock closes the lists, unless the block belongs to an item, and returns the block's style.
func (c *converter) startBlock() string {
	if !c.attached && !c.inParagraph {
		c.lists = nil
	}
	c.endParagraph()
	style := c.style
	c.style = ""
	return style
}

// textLine rewrites a line that has words.
func (c *converter) textLine(i int) {
	line := c.text[i]
	text := strings.TrimLeft(line, " \t")
	c.awaitsDescription = false
	if m := patterns().title.FindStringSubmatch(line); m != nil {
		c.heading(i, len(m[1]), strings.TrimSuffix(m[2], " "+m[1]))
		return
	}
	if m := patterns().attribute.FindStringSubmatch(line); m != nil {
		c.attributes[strings.ToLower(m[1])] = c.expand(m[2])
		return
	}
	if m := patterns().macro.FindStringSubmatch(line); m != nil {
		c.macro(i, m[1], m[2], m[3])
		return
	}
	if m := patterns().item.FindStringSubmatch(text); m != nil {
		c.item(i, m[1], c.inline(m[2]))
		return
	}
	if m := patterns().term.FindStringSubmatch(text); m != nil && strings.Count(m[1], "`")%2 == 0 {
		c.term(i, m[1], m[2], m[3])
		return
	}
	switch {
	case c.inParagraph:
		c.put(i, c.inline(text))
	case len(line) > 1 && line[0] == '.' && line[1] != '.': // the title of the block below
		c.label(i, line[1:])
	default:
		c.paragraph(i, text)
	}
}

func (c *converter) heading(i, level int, title string) {
	c.endParagraph()
	c.open = nil
	c.startBlock()
	c.put(i, emit.Heading(level, c.inline(title)))
}

// macro rewrites a line such as "include::1.2.adoc[]". Those that show no text become empty.
func (c *converter) macro(i int, name, target, content string) {
	switch {
	case name == "include" && !strings.Contains(target, "attributes"):
		c.doc.Report(i, "the notes in "+target+" were not read here; give that file or its folder as input")
	case strings.HasPrefix(name, "if") && name != "ifeval" && !strings.HasPrefix(content, ":"):
		c.put(i, c.inline(content))
	}
}

// item rewrites a list item. A marker that no open list has starts a nested one.
func (c *converter) item(i int, marker, text string) {
	written := "- "
	if strings.HasSuffix(marker, ".") {
		written = "1. "
	}
	if '0' <= marker[0] && marker[0] <= '9' {
		marker = "1."
	}
	c.endParagraph()
	c.style = ""
	level := slices.IndexFunc(c.lists, func(l list) bool { return l.marker == marker })
	if level < 0 {
		level = min(len(c.lists), deepest)
	}
	c.lists = c.lists[:level]
	c.put(i, written+text)
	c.lists = append(c.lists, list{marker: marker, width: len(written)})
	c.inParagraph = true
}

// term rewrites a line of a description list. "Bug fixes::" over a list labels
// that list, and any other term makes a note with its description.
func (c *converter) term(i int, term, marker, description string) {
	next := i + 1
	for next < len(c.text) && c.text[next] == "" {
		next++
	}
	overList := next < len(c.text) && patterns().item.MatchString(strings.TrimLeft(c.text[next], " \t"))
	if description == "" && overList {
		c.endParagraph()
		c.label(i, term)
		return
	}
	if !slices.ContainsFunc(c.lists, func(l list) bool { return l.marker == marker }) {
		c.startBlock()
	}
	c.item(i, marker, c.inline(term)+": "+c.inline(description))
	c.awaitsDescription = description == ""
}

// label writes a bold line, which the reader takes for a section's heading outside a list.
func (c *converter) label(i int, text string) {
	if !c.attached {
		c.lists = nil
	}
	c.put(i, "**"+strings.Trim(c.inline(text), "*")+"**")
}

// paragraph rewrites the first line of prose. An alert's marker needs a line
// of its own, which is that of the style or the blank one above.
func (c *converter) paragraph(i int, text string) {
	style := c.startBlock()
	c.inParagraph = true
	kind, rest, _ := strings.Cut(text, ": ")
	switch {
	case slices.Contains(alerts, style):
		c.quote = "> "
		c.put(c.styleLine, emit.Alert(style))
	case slices.Contains(alerts, kind) && c.isSpare(i-1):
		c.quote = "> "
		c.put(i-1, emit.Alert(kind))
		text = rest
	case slices.Contains(alerts, kind):
		c.quote = "> "
	}
	c.put(i, c.inline(text))
}

// isSpare reports whether a line of the result is empty, and not needed to end an alert above it.
func (c *converter) isSpare(line int) bool {
	if line < 1 || c.doc.Lines[line] != "" {
		return false
	}
	return !strings.HasPrefix(strings.TrimLeft(c.doc.Lines[line-1], " "), ">")
}
