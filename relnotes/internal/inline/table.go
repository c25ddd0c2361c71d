package inline

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// wholeTables reads a table unless a row has more cells than the head. goldmark
// would drop those, so such a table stays text.
type wholeTables struct{}

func (wholeTables) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	columns := 0
	for i := 1; i < paragraph.Lines().Len(); i++ {
		segment := paragraph.Lines().At(i)
		line := strings.TrimSpace(string(segment.Value(reader.Source())))
		switch {
		case columns == 0 && isDelimiterRow(line):
			columns = countCells(line)
		case columns > 0 && countCells(line) > columns:
			return
		}
	}
	if columns > 0 {
		extension.NewTableParagraphTransformer().Transform(paragraph, reader, pc)
	}
}

func isDelimiterRow(line string) bool {
	return strings.Trim(line, "|-: \t") == "" && strings.Contains(line, "|") && strings.Contains(line, "-")
}

func countCells(row string) int {
	row = strings.TrimSuffix(strings.TrimPrefix(strings.ReplaceAll(row, `\|`, "x"), "|"), "|")
	return strings.Count(row, "|") + 1
}

// The budget of a note's tables. goldmark fills up each short row, and compares
// each escaped bar with every piece of code in a cell that has one.
const (
	mostCells       = 50_000
	mostEscapedBars = 400
)

// tooManyCells reports whether the tables of markdown may be beyond their budget.
func tooManyCells(markdown string) bool {
	if !strings.Contains(markdown, "|") {
		return false
	}
	var columns, cells int
	for line := range strings.Lines(markdown) {
		if line == "\n" {
			columns = 0
		}
		if strings.Contains(line, "-") { // it may be the row that sets the columns
			columns = max(columns, strings.Count(line, "|"))
		}
		cells += columns
		if cells > mostCells {
			return true
		}
	}
	return strings.Count(markdown, `\|`) > mostEscapedBars
}
