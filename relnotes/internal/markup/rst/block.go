package rst

import (
	"strings"
	"unicode/utf8"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/emit"
)

// blocks rewrites the lines from start to end.
func (c *converter) blocks(start, end int, margin string) {
	// Each level reads its lines again, so a bound on the depth keeps the time linear.
	const deepest = 16
	c.depth++
	for i := start; i < end; {
		first := i
		switch {
		case c.text[i] == "":
			c.keepMargin(i, i+1, margin)
			i++
		case c.depth > deepest:
			c.put(i, margin, c.inline(unindented(c.text[i])))
			i++
		default:
			i = c.block(i, end, margin)
		}
		if c.budget < 0 && !c.overspent {
			c.overspent = true
			c.doc.Report(first, emit.Overspent)
		}
	}
	c.depth--
}

// keepMargin writes the margin on lines that have no text, lest they end an alert.
func (c *converter) keepMargin(start, end int, margin string) {
	for i := start; i < end; i++ {
		if c.doc.Lines[i] == "" {
			c.put(i, margin, "")
		}
	}
}

// block rewrites the block that starts at line i, and returns the line after it.
func (c *converter) block(i, end int, margin string) int {
	line := unindented(c.text[i])
	if t, ok := c.titleAt(i, end); ok {
		c.title(t)
		return t.end
	}
	if marker, rest := cutMarker(line); marker != "" {
		return c.item(i, end, margin, marker, rest)
	}
	if name, _ := cutField(line); name != "" {
		return c.field(i, end, margin)
	}
	switch {
	case isExplicit(line):
		return c.explicit(i, end, margin)
	case isGridBorder(line) || isSimpleBorder(line):
		return c.drawnTable(i, end, margin)
	case strings.HasPrefix(line, fenceMark):
		return c.fenced(i, end, margin)
	case isAdornment(line) && line != "::": // a transition
		c.put(i, margin, "")
		return i + 1
	}
	return c.paragraph(i, end, margin)
}

// title is a line with its adornment.
type title struct {
	line, end int
	// style is the adornment's character, twice if there is an overline.
	style string
}

// titleAt returns the title that starts at line i, with or without an overline.
func (c *converter) titleAt(i, end int) (title, bool) {
	line := c.text[i]
	if i+1 >= end || indentOf(line) > 0 {
		return title{}, false
	}
	mayBeOverline := isAdornment(line) && line != fenceMark
	if mayBeOverline && i+2 < end && isUnderline(c.text[i+2], c.text[i+1]) && c.text[i+2][0] == line[0] {
		return title{line: i + 1, end: i + 3, style: line[:1] + line[:1]}, true
	}
	marker, _ := cutMarker(line)
	if marker == "-" || isExplicit(line) || !isUnderline(c.text[i+1], line) {
		return title{}, false
	}
	return title{line: i, end: i + 2, style: c.text[i+1][:1]}, true
}

func (c *converter) title(t title) {
	if c.levels[t.style] == 0 {
		c.levels[t.style] = len(c.levels) + 1
	}
	c.level = c.levels[t.style]
	c.heading(t.line, c.level, c.inline(unindented(c.text[t.line])))
}

func (c *converter) heading(line, level int, text string) {
	c.put(line, "", emit.Heading(level, text))
	c.undated = line
}

const punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

// isAdornment reports whether a line repeats one punctuation mark.
func isAdornment(line string) bool {
	return len(line) > 1 && strings.Contains(punctuation, line[:1]) && strings.Trim(line, line[:1]) == ""
}

// isUnderline reports whether line makes a title of the text above it.
func isUnderline(line, above string) bool {
	const longEnough = 4 // docutils only warns of such an underline if it is too short
	if above == "" || !isAdornment(line) || isAdornment(above) {
		return false
	}
	isMarkdowns := line == "---" || line == "==="
	return isMarkdowns || len(line) >= min(utf8.RuneCountInString(above), longEnough)
}

// cutMarker returns Markdown's marker for the list item that line starts, if any, and the item's text.
func cutMarker(line string) (marker, rest string) {
	const mostDigits = 3 // "2024. A good year" is prose
	first, rest, _ := strings.Cut(line, " ")
	switch first {
	case "-", "*", "+", "•", "‣", "⁃":
		return "-", rest
	case "#.", "#)", "(#)":
		return "1.", rest
	}
	number := strings.TrimRight(strings.TrimPrefix(first, "("), ".)")
	closed := strings.HasSuffix(first, ".") || strings.HasSuffix(first, ")")
	if closed && isNumber(number) && len(number) <= mostDigits && rest != "" {
		return number + ".", rest
	}
	return "", line
}

// item rewrites a list item whose first line holds rest after the marker.
func (c *converter) item(i, end int, margin, marker, rest string) int {
	indent := indentOf(c.text[i])
	// People forget to indent a wrapped line, and Markdown's readers forgive it.
	wrapped := i + 1
	for wrapped < end && indentOf(c.text[wrapped]) == indent && c.continuesParagraph(wrapped, end) {
		wrapped++
	}
	end = c.indentedEnd(wrapped, end, indent)
	c.keepOnly(i, rest)
	if c.listsReleases && c.depth == 1 {
		c.releasesItem(i, end)
	} else {
		c.itemBody(i, end, margin, marker+" ")
	}
	return end
}

// itemBody rewrites blocks as one item, and returns the line on which its text starts, or end.
func (c *converter) itemBody(start, end int, margin, marker string) int {
	inner := margin + strings.Repeat(" ", len(marker))
	c.undated = -1
	c.blocks(start, end, inner)
	for i := start; i < end; i++ {
		text, hasText := strings.CutPrefix(c.doc.Lines[i], inner)
		if hasText {
			c.put(i, margin, marker+text)
			return i
		}
	}
	return end
}

// continuesParagraph reports whether line i is more of the text above it.
func (c *converter) continuesParagraph(i, end int) bool {
	line := unindented(c.text[i])
	marker, _ := cutMarker(line)
	_, isTitle := c.titleAt(i, end)
	startsBlock := marker != "" || isTitle || isExplicit(line) || strings.HasPrefix(line, fenceMark)
	return line != "" && !startsBlock
}

// paragraph rewrites prose, and the literal block that a closing "::" announces.
func (c *converter) paragraph(start, end int, margin string) int {
	if c.isTerm(start, end) {
		return c.definition(start, end)
	}
	lines := []string{unindented(c.text[start])}
	next := start + 1
	for next < end && c.continuesParagraph(next, end) {
		lines = append(lines, unindented(c.text[next]))
		next++
	}
	text, announces := strings.CutSuffix(strings.Join(lines, "\n"), "::")
	// "Run::" keeps one colon, and "Run ::" none.
	if announces && strings.TrimRight(text, " \n") == text && text != "" {
		text += ":"
	}
	c.prose(start, next, margin, text)
	if !announces {
		return next
	}
	indent := min(indentOf(c.text[start]), indentOf(c.text[next-1]))
	codeEnd := c.indentedEnd(next, end, indent)
	c.code(next, codeEnd, margin, "")
	return codeEnd
}

// prose writes text on the lines from start on. Markup that was wrapped is
// joined, so the last lines may stay empty.
func (c *converter) prose(start, end int, margin, text string) {
	i := start
	for line := range strings.SplitSeq(c.inline(text), "\n") {
		line = strings.TrimPrefix(line, "| ") // a line block
		// Within a paragraph, these would start a heading or a quote.
		misleads := strings.HasPrefix(line, ">") || (isHashHeading(line) && c.depth > 1)
		if misleads {
			line = `\` + line
		}
		c.put(i, margin, line)
		i++
	}
	c.keepMargin(i, end, margin)
}

// isTerm reports whether line i is the term of a definition that is a note of its own.
// A term over a list only labels that list, and one with a number may be a release.
func (c *converter) isTerm(i, end int) bool {
	if c.depth > 1 || i+1 >= end || indentOf(c.text[i+1]) <= indentOf(c.text[i]) {
		return false
	}
	term := unindented(c.text[i])
	mayBeRelease := strings.ContainsAny(term, digits) && !strings.Contains(term, "`")
	return !mayBeRelease && !strings.HasSuffix(term, ":") && c.continuesParagraph(i+1, end)
}

// definition rewrites a term and its definition as "- term: definition".
func (c *converter) definition(i, end int) int {
	end = c.indentedEnd(i+1, end, indentOf(c.text[i]))
	if !strings.HasSuffix(c.text[i], ".") {
		c.text[i] += ":"
	}
	c.itemBody(i, end, "", "- ")
	return end
}

// code writes the lines from start to end as code. The fences need a spare
// line on each side; without them the code is indented.
func (c *converter) code(start, end int, margin, language string) {
	first := c.firstText(start, end)
	c.keepMargin(start, first, margin)
	if first == end {
		return
	}
	lines := c.text[first:end]
	removeCommonIndent(lines)
	if c.isSpare(first-1) && c.isSpare(end) {
		fence := emit.Fence(lines)
		c.put(first-1, margin, fence+language)
		c.put(end, margin, fence)
	} else {
		margin += "    "
	}
	for i, line := range lines {
		c.put(first+i, margin, line)
	}
}

// fenceMark opens and closes Markdown's code. Beside a short line of code, such as "}", it looks like an adornment.
const fenceMark = "```"

// fenced copies a block of code that was written in Markdown's way.
func (c *converter) fenced(start, end int, margin string) int {
	indent := indentOf(c.text[start])
	for i := start; i < end; i++ {
		line := c.text[i]
		c.put(i, margin, line[min(indent, indentOf(line)):])
		if i > start && strings.HasSuffix(line, fenceMark) {
			return i + 1
		}
		// A fence that is never closed must not hide the releases below it.
		_, isTitle := c.titleAt(i, end)
		if isTitle && i > start && c.text[i+1] != fenceMark {
			return i
		}
	}
	return end
}
