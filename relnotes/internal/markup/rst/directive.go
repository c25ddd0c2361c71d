package rst

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/emit"
)

// directive is ".. name:: argument" with the lines that are indented under it.
type directive struct {
	name, argument string
	options        map[string]string
	// line has the name; the content runs from body to end.
	line, body, end int
}

// admonition is how a directive is shown as an alert.
type admonition struct {
	kind string
	// lead goes before the argument.
	lead string
}

var admonitions = map[string]admonition{
	"note":               {kind: "NOTE"},
	"admonition":         {kind: "NOTE"},
	"seealso":            {kind: "NOTE", lead: "See also:"},
	"tip":                {kind: "TIP"},
	"hint":               {kind: "TIP"},
	"important":          {kind: "IMPORTANT"},
	"attention":          {kind: "IMPORTANT"},
	"warning":            {kind: "WARNING"},
	"caution":            {kind: "CAUTION"},
	"danger":             {kind: "CAUTION"},
	"error":              {kind: "CAUTION"},
	"versionadded":       {kind: "NOTE", lead: "Added in version"},
	"versionchanged":     {kind: "NOTE", lead: "Changed in version"},
	"versionremoved":     {kind: "WARNING", lead: "Removed in version"},
	"deprecated":         {kind: "WARNING", lead: "Deprecated since version"},
	"deprecated-removed": {kind: "WARNING", lead: "Deprecated and to be removed, in versions"},
}

// isExplicit reports whether a line starts a directive, a comment, a target or a footnote.
func isExplicit(line string) bool {
	return line == ".." || strings.HasPrefix(line, ".. ") || strings.HasPrefix(line, "__ ")
}

// explicit rewrites what starts with two dots. Only directives and footnotes have text for a reader.
func (c *converter) explicit(i, end int, margin string) int {
	line := unindented(c.text[i])
	// Two dots with a blank line below only part two blocks.
	if line == ".." && c.firstText(i+1, end) > i+1 {
		return i + 1
	}
	end = c.indentedEnd(i+1, end, indentOf(c.text[i]))
	rest := unindented(line[len(".."):])
	name, argument, isDirective := strings.Cut(rest, "::")
	name = strings.ToLower(strings.TrimSpace(name))
	switch {
	case strings.HasPrefix(rest, "["): // a footnote
		c.text[i] = `\` + rest
		c.blocks(i, end, margin)
	case isDirective && isName(name) && name[0] != '_':
		d := directive{name: name, argument: unindented(argument), line: i, end: end}
		d.options, d.body = c.options(i+1, end)
		clear(c.text[i+1 : d.body])
		c.directive(d, margin)
	}
	c.keepMargin(i, end, margin)
	return end
}

func (c *converter) directive(d directive, margin string) {
	if a, ok := admonitions[d.name]; ok {
		c.alert(d, a, margin)
		return
	}
	switch d.name {
	case "code", "code-block", "sourcecode":
		c.text[d.line] = ""
		c.code(d.line, d.end, margin, strings.ReplaceAll(d.argument, "`", ""))
	case "parsed-literal", "doctest", "testcode", "testoutput", "math", "csv-table":
		c.text[d.line] = ""
		c.code(d.line, d.end, margin, "")
	case "contents", "currentmodule", "module", "py:currentmodule", "py:module", "highlight", "index", "meta",
		"image", "raw", "role", "default-role", "default-domain", "sectnum", "sectionauthor", "title",
		"tabularcolumns", "testsetup", "testcleanup", "spelling", "spelling:word-list", "towncrier-draft-entries":
		// These tell of no change.
	case "include", "literalinclude", "mdinclude", "toctree", "release-notes", "miscnews", "changelog_imports":
		c.reportElsewhere(d)
	case "only", "ifconfig", "container", "compound", "rst-class", "class", "cssclass", "table", "figure":
		c.blocks(d.body, d.end, margin)
	case "rubric":
		c.put(d.line, margin, "**"+c.inline(d.argument)+"**")
	case "list-table":
		c.listTable(d, margin)
	case "changelog":
		c.changelog(d)
	case "change":
		c.change(d, margin)
	default:
		c.keepOnly(d.line, d.argument)
		c.blocks(d.line, d.end, margin)
	}
}

// alert rewrites an admonition. The alert's marker needs a line of its own,
// which is the blank one above if the text starts beside the directive's name.
func (c *converter) alert(d directive, a admonition, margin string) {
	indent := strings.Repeat(" ", indentOf(c.text[d.line])+len(".. "))
	text := strings.TrimSpace(a.lead + " " + d.argument)
	marker := emit.Alert(a.kind)
	margin += "> "
	switch {
	case text == "":
		c.put(d.line, margin, marker)
	case c.isSpare(d.line-1) && !c.inAlert(d.line-2):
		c.put(d.line-1, margin, marker)
	default:
		text = marker + " " + text
	}
	c.text[d.line] = strings.TrimRight(indent+text, " ")
	c.blocks(d.line, d.end, margin)
}

// inAlert reports whether a line of the result is quoted, so that a blank line must follow it.
func (c *converter) inAlert(line int) bool {
	return line >= 0 && strings.HasPrefix(unindented(c.doc.Lines[line]), ">")
}

// reportElsewhere reports a directive that brings in other files, if they seem to hold notes.
func (c *converter) reportElsewhere(d directive) {
	files := strings.Fields(strings.ToLower(d.argument + " " + strings.Join(c.text[d.body:d.end], " ")))
	generates := d.name == "release-notes" || d.name == "miscnews"
	if generates || slices.ContainsFunc(files, mayHoldNotes) {
		c.doc.Report(d.line, "the "+d.name+" directive brings in notes from other files, which were not read here; "+
			"give those files or their folder as input")
	}
}

// mayHoldNotes tells "changes/1.2" and "../NEWS.rst" from "links.txt". A draft has no released notes.
func mayHoldNotes(file string) bool {
	has := func(word string) bool { return strings.Contains(file, word) }
	named := slices.ContainsFunc([]string{"change", "news", "history", "release", "*"}, has)
	return (named || strings.ContainsAny(file, digits)) && !has("draft")
}
