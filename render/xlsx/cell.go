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
	dateCell
)

func (c cell) empty() bool { return c.text == "" && c.formula == "" }

func (c cell) styled(style int) cell {
	c.style = style
	return c
}

// text returns a cell of text, cleaned and cut to fit.
func text[S ~string](s S) cell {
	fitted, _ := fit(report.Clean(string(s)))
	return cell{text: fitted}
}

func number(n float64) cell {
	return cell{text: strconv.FormatFloat(n, 'f', -1, 64), kind: numberCell}
}

// date returns a date as Excel stores it, in days since its epoch. Excel counts
// 1900 wrongly and has nothing earlier, so those dates stay text.
func date(d relnotes.Date) cell {
	const secondsPerDay = 24 * 60 * 60
	t := d.Time()
	if t.Year() <= 1900 {
		return text(d)
	}
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	days := (t.Unix() - epoch.Unix()) / secondsPerDay
	return cell{text: strconv.FormatInt(days, 10), kind: dateCell}
}

// link makes a HYPERLINK formula, since real links take excelize quadratic time
// and a sheet holds only 65,530 of them.
func (b *book) link(label, address string) cell {
	c := text(label)
	c.formula = linkFormula(c.text, report.WebURL(address))
	if c.formula != "" {
		c.style = b.styles.link
	}
	return c
}

// linkFormula returns "" if either part is missing, or longer than Excel lets a string in a formula be.
func linkFormula(label, address string) string {
	const longestLiteral = 255
	if label == "" || address == "" || len(label) > longestLiteral || len(address) > longestLiteral {
		return ""
	}
	return `HYPERLINK("` + strings.ReplaceAll(address, `"`, `""`) + `","` + strings.ReplaceAll(label, `"`, `""`) + `")`
}

// fit cuts text visibly to what a cell holds.
func fit(s string) (fitted string, cut bool) {
	const mark = " … [cut: the whole text is in the source]"
	if len(s) <= excelize.TotalCellChars {
		return s, false
	}
	// Excel counts UTF-16 units. The text is cut at end, the last place that leaves room for the mark.
	var units, end int
	for i, r := range s {
		if units <= excelize.TotalCellChars-len(mark) {
			end = i
		}
		units += utf16.RuneLen(r)
		if units > excelize.TotalCellChars {
			return s[:end] + mark, true
		}
	}
	return s, false
}

// float returns the value of a number or a date, or 0 if its text is none.
func (c cell) float() float64 {
	n, _ := strconv.ParseFloat(c.text, 64)
	return n
}
