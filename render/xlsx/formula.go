package xlsx

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"
)

// formulaPart is a piece of a formula's text, followed by the header of the
// cell in the same row that it then refers to, if any.
type formulaPart struct{ text, header string }

// formulaToken matches a string, a cell reference with the character after it,
// a whole-column range, or the mark of another sheet.
var formulaToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"[^"]*"|\$?\b([A-Z]{1,3})\$?(\d+)\b\(?|\b[A-Z]{1,3}:\$?[A-Z]{1,3}\b|!`)
})

// splitFormula takes a formula apart so that it can follow its row. That works
// only if it refers to nothing but named columns of that row.
func splitFormula(formula string, line int, headers []string) (parts []formulaPart, portable bool) {
	copied := 0
	for _, m := range formulaToken().FindAllStringSubmatchIndex(formula, -1) {
		start, end := m[0], m[1]
		token := formula[start:end]
		if token[0] == '"' || strings.HasSuffix(token, "(") {
			continue // a string, or a function such as LOG10
		}
		if m[2] < 0 {
			return nil, false // whole columns, or another sheet
		}
		letters, digits := formula[m[2]:m[3]], formula[m[4]:m[5]]
		if digits != strconv.Itoa(line) {
			return nil, false
		}
		column, err := excelize.ColumnNameToNumber(letters)
		if err != nil || column > len(headers) || headers[column-1] == "" {
			return nil, false
		}
		parts = append(parts, formulaPart{text: formula[copied:start], header: headers[column-1]})
		copied = end
	}
	return append(parts, formulaPart{text: formula[copied:]}), true
}

// joinFormula puts a formula together again, for the line and the columns where its cells have gone.
func joinFormula(parts []formulaPart, line int, columns []column) string {
	var b strings.Builder
	for _, p := range parts {
		b.WriteString(p.text)
		if p.header != "" {
			at := slices.IndexFunc(columns, func(c column) bool { return c.header == p.header })
			b.WriteString(cellName(at, line))
		}
	}
	return b.String()
}
