// Package rst rewrites reStructuredText, with Sphinx's additions, as Markdown.
//
// It works in two passes. The first collects what a name can stand for: link
// targets and substitutions. The second descends through the blocks, which
// reStructuredText nests by indent alone:
//
//	block = title | item | directive | comment | field | table | paragraph
//	item  = marker block…        the blocks are indented past the marker
//
// Each block is written on the lines that it came from, behind the margin that
// its parents give it in Markdown, such as "  " in a list or "> " in an alert.
// What Markdown needs beyond those lines, such as a closing fence, goes on a
// blank line beside the block.
//
// Changelogs are seldom valid documents, so the rules are laxer than docutils':
// a list needs no blank line before it, and an underline may be too short.
package rst

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/emit"
)

// converter holds one file while it is rewritten.
type converter struct {
	// text is the input. The marker of a block that is being read is replaced by spaces.
	text []string
	doc  markup.Document
	names
	// levels gives each adornment the level at which it first appeared.
	levels map[string]int
	// level is that of the last title.
	level int
	// undated is the line of the last heading while a field may still date it, or else -1.
	undated int
	// release is the version of the last ":release:" item.
	release string
	// listsReleases is set for a file in which list items start the releases.
	listsReleases bool
	// overspent is set once the end of the budget has been reported.
	overspent bool
	depth     int
}

// Convert rewrites the lines of a file.
func Convert(lines []string) markup.Document {
	c := converter{text: lines, levels: map[string]int{}, undated: -1}
	c.doc.Lines = make([]string, len(lines))
	for i, line := range lines {
		lines[i] = expandTabs(line)
		c.listsReleases = c.listsReleases || isReleaseItem(line)
	}
	removeCommonIndent(lines)
	c.names = collectNames(lines)
	c.budget = emit.BudgetFor(lines)
	c.blocks(0, len(lines), "")
	return c.doc
}

// put writes a line of the result.
func (c *converter) put(line int, margin, text string) {
	c.doc.Lines[line] = strings.TrimRight(margin+text, " ")
}

// isSpare reports whether a line is blank in the file and holds no text in the result.
func (c *converter) isSpare(line int) bool {
	return line >= 0 && line < len(c.text) && c.text[line] == "" && strings.Trim(c.doc.Lines[line], "> ") == ""
}

// indentedEnd returns where the lines from start on that are indented past indent end, without trailing blanks.
func (c *converter) indentedEnd(start, end, indent int) int {
	last := start
	for i := start; i < end; i++ {
		if c.text[i] == "" {
			continue
		}
		if indentOf(c.text[i]) <= indent {
			break
		}
		last = i + 1
	}
	return last
}

// firstText returns the first line from start on that is not blank, or end.
func (c *converter) firstText(start, end int) int {
	for start < end && c.text[start] == "" {
		start++
	}
	return start
}

// keepOnly replaces all of a line but its end, rest, by spaces.
func (c *converter) keepOnly(line int, rest string) {
	width := len(c.text[line]) - len(rest)
	c.text[line] = strings.TrimRight(strings.Repeat(" ", width)+rest, " ")
}

func unindented(line string) string { return strings.TrimLeft(line, " ") }
func indentOf(line string) int      { return len(line) - len(unindented(line)) }

// expandTabs turns the tabs of an indent into spaces, and one after a bullet too.
func expandTabs(line string) string {
	const tabStop = 8
	if !strings.Contains(line, "\t") {
		return line
	}
	body := strings.TrimLeft(line, " \t")
	width := 0
	for _, b := range line[:len(line)-len(body)] {
		width++
		if b == '\t' {
			width += (tabStop - width%tabStop) % tabStop
		}
	}
	if strings.IndexByte(body, '\t') == 1 {
		body = strings.Replace(body, "\t", " ", 1)
	}
	return strings.TrimRight(strings.Repeat(" ", width)+body, " ")
}

// removeCommonIndent undoes a wholly indented paste, since a title must stand at the margin.
func removeCommonIndent(lines []string) {
	common := -1
	for _, line := range lines {
		if line != "" && (common < 0 || indentOf(line) < common) {
			common = indentOf(line)
		}
	}
	for i, line := range lines {
		if line != "" {
			lines[i] = line[common:]
		}
	}
}
