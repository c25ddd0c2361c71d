// Package mdx rewrites MDX, which is Markdown with JavaScript and components, as plain Markdown.
//
// A first pass empties the imports, the exports and the comments. A second
// unwraps the components whose tags start a line, and takes their indent off
// what they hold:
//
//	<Update label="2024-03-05" description="v1.2.0">   the heading of a release
//	<Note>, <Warning>, <Callout type="warning">        an alert, as in "> [!WARNING]"
//	<Accordion title="Fixes">, <Tab>, <Step>, <Card>   the heading of a section
//
// Any other tag is dropped and its content kept. Fenced code stays as it is.
package mdx

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/plaintext"
)

// Detect reports whether the file is named as MDX, or has an Update block or an import of a component.
func Detect(file string, lines []string) bool {
	if strings.EqualFold(path.Ext(file), ".mdx") {
		return true
	}
	var open fence
	for i, line := range lines {
		if open.holds(line) {
			continue
		}
		imports := isStatement(lines, i) && strings.ContainsAny(line, `'"`) && strings.Contains(line, " from ")
		if imports || line == "<Update" || strings.HasPrefix(line, "<Update ") {
			return true
		}
	}
	return false
}

// wrapper is a component that is open.
type wrapper struct {
	name string
	// prefix goes before each line of its content: the indent of a list that it stands in, and an alert's ">".
	prefix string
	// indent is that of its content in the file, or -1 until the first line shows it.
	indent int
	// update is its index in unversioned, or -1.
	update int
}

// converter is the state of one Convert call.
type converter struct {
	markup.Document
	open  []wrapper
	fence fence
	// inList is set from an item to the next text at the margin.
	inList      bool
	included    map[string]bool
	unversioned []update
	hasVersions bool
}

// Convert unwraps the components.
func Convert(lines []string) markup.Document {
	c := converter{Document: markup.Document{Lines: lines}}
	c.open = []wrapper{{update: -1}} // the file itself
	c.included = dropCode(&c.Document)
	for i := 0; i < len(lines); {
		i += c.convert(i)
	}
	c.closeFrom(1, len(lines))
	c.settleUpdates()
	return c.Document
}

// convert rewrites line i, or the tag that starts on it, and returns how many lines that took.
func (c *converter) convert(i int) int {
	inner := &c.open[len(c.open)-1]
	indent, text := plaintext.Split(c.Lines[i])
	if text == "" {
		c.Lines[i] = strings.TrimRight(inner.prefix, " ")
		return 1
	}
	if inner.indent < 0 || indent < inner.indent {
		inner.indent = indent
	}
	margin := inner.prefix + strings.Repeat(" ", indent-inner.indent)
	if c.fence.holds(text) {
		c.Lines[i] = margin + text
		return 1
	}
	t, isTag := readTag(text, c.Lines[i+1:])
	if !isTag || t.startsSentence() {
		marker, _ := plaintext.CutMarker(text)
		c.inList = marker != "" || (c.inList && indent > inner.indent)
		c.Lines[i] = margin + dropInlineTags(c.cutClosing(text, i))
		return 1
	}
	if !c.inList || indent == inner.indent {
		margin = inner.prefix
	}
	clear(c.Lines[i : i+t.lines])
	c.Lines[i] = strings.TrimRight(c.convertTags(t, margin, i), " ")
	return t.lines
}

// startsSentence recognises "<Badge>New</Badge> A crank", whose tag wraps no block.
func (t *tag) startsSentence() bool {
	if t.lines > 1 || t.closing || t.after == "" {
		return false
	}
	_, rest, closed := strings.Cut(t.after, "</"+t.name+">")
	return t.selfClosing || (closed && rest != "" && !strings.HasPrefix(rest, "</"))
}

// convertTags returns what stands for a tag on line i, and for whatever follows it there.
func (c *converter) convertTags(t tag, margin string, i int) string {
	const mostTags = 8
	line := margin
	for range mostTags {
		switch {
		case t.closing:
			c.close(t.name, i)
			line = c.open[len(c.open)-1].prefix
		case c.included[t.name]:
			c.Report(i, "<"+t.name+"> stands for another file, which was not read")
		case t.name == "Update" && !t.selfClosing:
			// A release's heading stands at the margin, even if an alert above it was never closed.
			c.close(t.name, i) // one that lacks its closing tag
			line = strings.TrimPrefix(line, margin) + c.push(t, "", i)
		case !t.selfClosing:
			line += c.push(t, margin, i)
		}
		next, isTag := readTag(t.after, nil)
		if !isTag || next.startsSentence() {
			break
		}
		t = next
	}
	after := dropInlineTags(c.cutClosing(t.after, i))
	if strings.HasPrefix(line, "#") && after != "" {
		c.Report(i, "the text beside this tag was left out; put it on a line of its own")
		return line
	}
	return line + after
}

// push opens a component, and returns the Markdown that stands for its tag.
func (c *converter) push(t tag, margin string, i int) string {
	const deepest = 32 // keeps the work linear where tags are never closed
	w := wrapper{name: t.name, prefix: margin, indent: -1, update: -1}
	title := t.attribute("title", "label", "summary")
	kind := alertKind(t)
	markdown := ""
	switch {
	case t.name == "Update":
		title, versioned := updateTitle(t)
		c.hasVersions = c.hasVersions || versioned
		if !versioned {
			w.update = len(c.unversioned)
			c.unversioned = append(c.unversioned, update{start: i, title: title})
		}
		markdown = "## " + title
	case kind != "":
		w.prefix += "> "
		markdown = "> [!" + kind + "] "
		if title != "" {
			markdown += "**" + title + "** "
		}
	case title != "" && margin == "" && t.after == "":
		markdown = "#### " + title
	case title != "":
		markdown = "**" + title + "** "
	}
	if len(c.open) < deepest {
		c.open = append(c.open, w)
	}
	c.inList = false
	return markdown
}

// alerts maps the names and the types of components to GitHub's five kinds of alert.
var alerts = map[string]string{
	"note": "NOTE", "info": "NOTE", "tip": "TIP", "check": "TIP", "success": "TIP", "important": "IMPORTANT",
	"warning": "WARNING", "warn": "WARNING", "caution": "CAUTION", "danger": "CAUTION", "error": "CAUTION",
}

func alertKind(t tag) string {
	if slices.Contains([]string{"Callout", "Admonition", "Aside", "Alert"}, t.name) {
		stated := t.attribute("type", "variant", "intent", "kind", "severity")
		return cmp.Or(alerts[strings.ToLower(stated)], "NOTE")
	}
	return alerts[strings.ToLower(t.name)]
}

// cutClosing takes the closing tags of open components off the end of text.
func (c *converter) cutClosing(text string, i int) string {
	for len(c.open) > 1 {
		before, closes := strings.CutSuffix(text, "</"+c.open[len(c.open)-1].name+">")
		if !closes {
			break
		}
		c.closeFrom(len(c.open)-1, i)
		text = strings.TrimRight(before, " ")
	}
	return text
}

// close ends the innermost component of this name at line i, with all that is open inside it.
func (c *converter) close(name string, i int) {
	for depth, w := range slices.Backward(c.open) {
		if w.name == name {
			c.closeFrom(depth, i)
			return
		}
	}
}

func (c *converter) closeFrom(depth, i int) {
	for _, w := range c.open[depth:] {
		if w.update >= 0 {
			c.unversioned[w.update].end = i
		}
	}
	c.open = c.open[:depth]
}
