package asciidoc

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/emit"
)

func isDelimiter(line string) bool {
	const shortest = 4
	if line == "--" || strings.HasPrefix(line, "|===") || strings.HasPrefix(line, "```") {
		return true
	}
	return len(line) >= shortest && strings.ContainsAny(line[:1], "-.+/=*_") && repeats(line)
}

// delimited rewrites the block that line i opens, or closes the one that it ends.
func (c *converter) delimited(i int) int {
	line := c.text[i]
	at := slices.IndexFunc(c.open, func(b container) bool { return b.delimiter == line })
	if at >= 0 {
		c.endParagraph()
		c.lists = c.open[at].lists
		c.open = c.open[:at]
		c.put(i, "")
		return i + 1
	}
	style := c.startBlock()
	if line == "--" || strings.ContainsAny(line[:1], "=*_") {
		c.openContainer(i, style)
		return i + 1
	}
	end, closed := c.closingLine(i)
	if !closed {
		c.doc.Report(i, "this block is never closed, so the rest of the file was read as a part of it")
	}
	switch line[0] {
	case '/': // a comment
	case '|':
		c.table(i, end)
	default:
		c.code(i, end, style)
	}
	return end + 1
}

// closingLine returns the line that closes the block at start, or else the number of lines.
func (c *converter) closingLine(start int) (end int, closed bool) {
	delimiter := c.text[start]
	if delimiter[0] == '`' {
		delimiter = "```" // without the language
	}
	length := slices.Index(c.text[start+1:], delimiter)
	if length < 0 {
		return len(c.text), false
	}
	return start + 1 + length, true
}

func (c *converter) openContainer(i int, style string) {
	if len(c.open) == deepest {
		return
	}
	isAlert := slices.Contains(alerts, style)
	margin := c.margin()
	if isAlert || c.text[i][0] == '_' {
		margin += "> "
	}
	c.open = append(c.open, container{delimiter: c.text[i], margin: margin, lists: c.lists})
	c.lists = nil
	if isAlert {
		// The block's title may stand between the style and the delimiter.
		for line := c.styleLine + 1; line <= i; line++ {
			c.put(line, strings.TrimLeft(c.doc.Lines[line], "> "))
		}
		c.put(c.styleLine, emit.Alert(style))
	} else {
		c.put(i, "")
	}
}

func (c *converter) code(start, end int, style string) {
	_, language, _ := strings.Cut(style, ",")
	language, _, _ = strings.Cut(language, ",")
	if c.text[start][0] == '`' {
		language = c.text[start]
	}
	if strings.Contains(language, "=") { // an option, such as subs=quotes
		language = ""
	}
	fence := emit.Fence(c.text[start+1 : end])
	c.put(start, fence+strings.Trim(language, "` "))
	for i := start + 1; i < end; i++ {
		c.put(i, c.text[i])
	}
	if end < len(c.text) {
		c.put(end, fence)
	}
}

// table rewrites the cells between two delimiters. A row is as wide as the first
// line, or, if each cell has a line of its own, as the first run of lines.
func (c *converter) table(start, end int) {
	var cells [][]string
	width := 0
	for _, line := range c.text[start+1 : end] {
		parts := strings.Split(strings.ReplaceAll(line, `\|`, "{vbar}"), "|")
		if len(cells) == 0 && len(parts) == 1 && line != "" {
			cells = append(cells, nil)
		}
		// What stands before a bar continues the last cell, unless it is a style such as "a" or "2+".
		isStyle := len(parts) > 1 && !strings.Contains(parts[0], " ")
		if len(cells) > 0 && !isStyle {
			cells[len(cells)-1] = append(cells[len(cells)-1], parts[0])
		}
		for _, part := range parts[1:] {
			cells = append(cells, []string{part})
		}
		if width == 0 && (len(parts) > 2 || line == "") {
			width = len(cells)
		}
	}
	// There is one line for each row, so rows that share a line are made wider.
	width = max(width, len(cells)/(end-start)+1)
	texts := make([]string, len(cells))
	for i, lines := range cells {
		texts[i] = c.inline(strings.Join(lines, " "))
	}
	for i, line := range emit.Table(slices.Collect(slices.Chunk(texts, width))) {
		if start+i < len(c.text) {
			c.put(start+i, line)
		}
	}
}
