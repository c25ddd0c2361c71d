package rst

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/emit"
)

func isGridBorder(line string) bool {
	opens := strings.HasPrefix(line, "+-") || strings.HasPrefix(line, "+=")
	return opens && strings.Trim(line, "+-=") == ""
}

func isSimpleBorder(line string) bool {
	return strings.Contains(line, "= ") && strings.Trim(line, "= ") == ""
}

// drawnTable rewrites a grid table or a simple one.
func (c *converter) drawnTable(start, end int, margin string) int {
	// The rows of a simple table may stand apart, so it runs to a border that a blank line follows.
	next := start + 1
	for next < end && !c.endsTable(start, next, end) {
		next++
	}
	lines := c.text[start:next]
	removeCommonIndent(lines)
	if isGridBorder(lines[0]) {
		c.table(start, next, margin, gridRows(lines))
	} else {
		c.table(start, next, margin, simpleRows(lines))
	}
	return next
}

// endsTable reports whether line i is the first after the table that starts at start.
func (c *converter) endsTable(start, i, end int) bool {
	if c.text[i] != "" {
		_, isTitle := c.titleAt(i, end)
		return isTitle
	}
	return isGridBorder(unindented(c.text[start])) || isSimpleBorder(c.text[i-1])
}

// row holds the lines of each cell.
type row [][]string

// add appends a line's text to each cell.
func (r row) add(cells []string) row {
	for column, text := range cells {
		if column == len(r) {
			r = append(r, nil)
		}
		r[column] = append(r[column], text)
	}
	return r
}

// gridRows reads rows that borders part. A bar with no space beside it is a cell's own.
func gridRows(lines []string) []row {
	var rows []row
	var current row
	for _, line := range lines {
		if !isGridBorder(line) {
			current = current.add(strings.Split(strings.Trim(line, "|"), " |"))
		} else if current != nil {
			rows = append(rows, current)
			current = nil
		}
	}
	if current != nil {
		rows = append(rows, current)
	}
	return rows
}

// simpleRows reads rows in the columns that the first border marks. A line with an empty first cell continues a row.
func simpleRows(lines []string) []row {
	var starts []int
	for i := 1; i < len(lines[0]); i++ {
		if lines[0][i-1:i+1] == " =" {
			starts = append(starts, i)
		}
	}
	var rows []row
	for _, line := range lines {
		if strings.Trim(line, "=- ") == "" {
			continue
		}
		cells := cutColumns([]rune(line), starts)
		if len(rows) == 0 || strings.TrimSpace(cells[0]) != "" {
			rows = append(rows, nil)
		}
		rows[len(rows)-1] = rows[len(rows)-1].add(cells)
	}
	return rows
}

func cutColumns(line []rune, starts []int) []string {
	var cells []string
	from := 0
	for _, start := range starts {
		if start >= len(line) {
			break
		}
		cells = append(cells, string(line[from:start]))
		from = start
	}
	return append(cells, string(line[from:]))
}

// listTable rewrites a table that is written as a list of rows, each a list of cells.
func (c *converter) listTable(d directive, margin string) {
	var rows []row
	rowIndent := -1
	for _, line := range c.text[d.body:d.end] {
		if line == "" {
			continue
		}
		if rowIndent < 0 {
			rowIndent = indentOf(line)
		}
		text := unindented(line)
		if indentOf(line) <= rowIndent {
			rows = append(rows, nil)
			_, text = cutMarker(text)
		}
		current := &rows[len(rows)-1]
		marker, text := cutMarker(unindented(text))
		if marker != "" || len(*current) == 0 {
			*current = append(*current, nil)
		}
		cell := &(*current)[len(*current)-1]
		*cell = append(*cell, text)
	}
	c.table(d.line, d.end, margin, rows)
}

// table writes rows from start on. They fit, since the border or the directive leaves a line for the rule.
func (c *converter) table(start, end int, margin string, rows []row) {
	converted := make([][]string, len(rows))
	for i, cells := range rows {
		for _, lines := range cells {
			converted[i] = append(converted[i], c.inline(emit.OneLine(strings.Join(lines, " "))))
		}
	}
	for i, line := range emit.Table(converted) {
		c.put(start+i, margin, line)
	}
	c.keepMargin(start, end, margin)
}
