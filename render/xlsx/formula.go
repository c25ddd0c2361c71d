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
		if token := formula[m[0]:m[1]]; token[0] == '"' || strings.HasSuffix(token, "(") {
			continue
		}
		if m[2] < 0 || formula[m[4]:m[5]] != strconv.Itoa(line) {
			return nil, false
		}
		column, err := excelize.ColumnNameToNumber(formula[m[2]:m[3]])
		if err != nil || column > len(headers) || headers[column-1] == "" {
			return nil, false
		}
		parts, copied = append(parts, formulaPart{formula[copied:m[0]], headers[column-1]}), m[1]
	}
	return append(parts, formulaPart{text: formula[copied:]}), true
}

func joinFormula(parts []formulaPart, line int, columns []column) string {
	var b strings.Builder
	for _, p := range parts {
		if b.WriteString(p.text); p.header != "" {
			b.WriteString(columnName(slices.IndexFunc(columns, func(c column) bool { return c.header == p.header })) + strconv.Itoa(line))
		}
	}
	return b.String()
}
