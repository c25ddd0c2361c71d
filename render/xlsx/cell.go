package xlsx

import (
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// cell is a cell's content. Its text is never read as a formula.
type cell struct {
	// text is the value as the file stores it, so a date is a number of days.
	text    string
	kind    cellKind
	formula string
	// style, if not 0, replaces the column's.
	style int
}

type cellKind uint8

const (
	textCell cellKind = iota
	numberCell
	boolCell
)

func (c cell) empty() bool { return c.text == "" && c.formula == "" }

func (c cell) styled(style int) cell {
	c.style = style
	return c
}

func text[S ~string](s S) cell {
	fitted, _ := fit(report.Clean(string(s)))
	return cell{text: fitted}
}

func number(n float64) cell {
	return cell{text: strconv.FormatFloat(n, 'f', -1, 64), kind: numberCell}
}

func date(d relnotes.Date) cell {
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if t := d.Time(); t.Year() > 1900 {
		return number(float64((t.Unix() - epoch.Unix()) / (24 * 60 * 60)))
	}
	return text(d)
}

// link makes a HYPERLINK formula, since real links take excelize quadratic time
// and a sheet holds only 65,530 of them.
func (b *book) link(label, address string) cell {
	c := text(label)
	if c.formula = linkFormula(c.text, report.WebURL(address)); c.formula != "" {
		c.style = b.styles.link
	}
	return c
}

func linkFormula(label, address string) string {
	const longestLiteral = 255
	if label == "" || address == "" || len(label) > longestLiteral || len(address) > longestLiteral {
		return ""
	}
	return `HYPERLINK("` + strings.ReplaceAll(address, `"`, `""`) + `","` + strings.ReplaceAll(label, `"`, `""`) + `")`
}

// fit cuts text visibly where excelize would cut it silently.
func fit(s string) (fitted string, cut bool) {
	const mark = " … [cut: the whole text is in the source]"
	if len(s) <= excelize.TotalCellChars {
		return s, false
	}
	units, end := 0, 0
	for i, r := range s {
		if units <= excelize.TotalCellChars-len(mark) {
			end = i
		}
		if units += utf16.RuneLen(r); units > excelize.TotalCellChars {
			return s[:end] + mark, true
		}
	}
	return s, false
}

// value converts a cell for the stream writer.
func (c cell) value(into *excelize.Cell) {
	into.StyleID, into.Formula = c.style, c.formula
	switch n, _ := c.float(); {
	case c.text == "":
		into.Value = nil
	case c.kind == numberCell:
		into.Value = n
	case c.kind == boolCell:
		into.Value = n != 0
	default:
		into.Value = c.text
	}
}

func (c cell) float() (float64, bool) {
	if c.kind == textCell {
		return 0, false
	}
	n, err := strconv.ParseFloat(c.text, 64)
	return n, err == nil
}
