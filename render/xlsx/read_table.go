package xlsx

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// oldRow is a row that the team worked on.
type oldRow struct {
	// cells are keyed by header, the generated ones too.
	cells map[string]oldCell
}

type oldCell struct {
	cell
	format numberFormat
	// parts are the formula, taken apart so that it can follow its row.
	parts []formulaPart
}

type numberFormat struct {
	builtin int
	custom  string
}

// tableReader reads Changes, or the rows that were no longer listed.
type tableReader struct {
	*bookReader
	sheet  string
	prints fingerprints
	// headers are by column; those of the team are never a generated one's.
	headers []string
	// err is the first error in reading a cell.
	err error
}

func isGenerated(header string) bool { return slices.Contains(generatedHeaders, header) }

// generatedHeaders are those of the columns that an export fills.
var generatedHeaders = func() (headers []string) {
	for _, c := range report.Columns() {
		headers = append(headers, c.Header)
	}
	return headers
}()

func (r *bookReader) readTable(sheet string, prints fingerprints) error {
	t := &tableReader{bookReader: r, sheet: sheet, prints: prints}
	err := r.eachRow(sheet, func(line int, values []string) {
		switch {
		case t.headers != nil:
			t.readRow(line, values)
		case slices.Contains(values, report.IDHeader) || slices.Contains(values, report.ChangeHeader):
			t.readHeaders(values)
		default: // a person put this row above the headers
			if at := slices.IndexFunc(values, isFilled); at >= 0 {
				r.loseCell(sheet, at, line, values[at])
			}
		}
	})
	// excelize loads the whole sheet to find the drop-downs, which an untouched workbook is spared.
	touched := len(r.found.rows) > 0 || len(r.found.headers) > len(report.TeamHeaders())
	if sheet == changesSheet && touched {
		t.readLists()
	}
	return errors.Join(err, t.err)
}

func isFilled(value string) bool { return value != "" }

// readLists reads the drop-downs of the team's columns that spell out their choices.
func (t *tableReader) readLists() {
	all, err := t.file.GetDataValidations(t.sheet)
	t.err = cmp.Or(t.err, err)
	for _, v := range all {
		// excelize returns the formula as it stands in the XML, where LibreOffice escapes the quotes.
		choices := strings.ReplaceAll(v.Formula1, "&quot;", `"`)
		if v.Type != "list" || !strings.HasPrefix(choices, `"`) {
			continue
		}
		firstCell, _, _ := strings.Cut(strings.ReplaceAll(v.Sqref, " ", ":"), ":") // of ranges such as "Q2:Q9 Q12"
		column, _, err := excelize.CellNameToCoordinates(firstCell)
		if err != nil || column > len(t.headers) {
			continue
		}
		if header := t.headers[column-1]; !isGenerated(header) {
			t.found.lists[header] = strings.Trim(choices, `"`)
		}
	}
}

func (t *tableReader) readHeaders(values []string) {
	t.headers = make([]string, len(values))
	for i, value := range values {
		header := strings.TrimSpace(value)
		if header != "" {
			t.name(i, header)
		}
	}
}

// name gives a column a header that no other has: "owner" becomes "Owner", and a second one "Owner (2)".
func (t *tableReader) name(column int, header string) {
	for _, known := range slices.Concat(generatedHeaders, report.TeamHeaders()) {
		if strings.EqualFold(header, known) {
			header = known
		}
	}
	base := header
	for n := 2; slices.Contains(t.headers, header); n++ {
		header = base + " (" + strconv.Itoa(n) + ")"
	}
	t.headers[column] = header
	if !isGenerated(header) && !slices.Contains(t.found.headers, header) {
		t.found.headers = append(t.found.headers, header)
	}
}

// readRow keeps a row if it holds a person's work.
func (t *tableReader) readRow(line int, values []string) {
	for len(t.headers) < len(values) {
		t.headers = append(t.headers, "")
	}
	row := &oldRow{cells: map[string]oldCell{}}
	worked := t.sheet == orphanSheet // a row is there only because it was worked on
	var id string
	for i, value := range values {
		header := t.headers[i]
		switch {
		case header == report.IDHeader:
			id = value
		case !isGenerated(header):
			c := t.readCell(i, line, value)
			if c.empty() {
				continue
			}
			if header == "" {
				t.name(i, "Column "+columnName(i))
			}
			row.cells[t.headers[i]] = c
			worked = true
		case t.prints.has(value): // the export wrote it
		case t.isExportedChange(values):
			t.loseCell(t.sheet, i, line, value)
		default:
			worked = true // a row that a person added keeps its cells on the sheet of unlisted rows
		}
	}
	if t.sheet == changesSheet {
		t.found.known[id] = true
	}
	if !worked {
		return
	}
	for i, value := range values {
		if header := t.headers[i]; isGenerated(header) {
			row.cells[header] = t.readCell(i, line, value)
		}
	}
	if slices.ContainsFunc(values, isFilled) {
		t.found.rows = append(t.found.rows, row)
	}
}

// isExportedChange reports whether a row is one that an export wrote on Changes, and so will write anew.
func (t *tableReader) isExportedChange(values []string) bool {
	at := slices.Index(t.headers, report.IDHeader)
	if t.sheet != changesSheet || at < 0 || at >= len(values) {
		return false
	}
	id := values[at]
	return id != "" && t.prints.has(id)
}

// readCell reads a cell with its type, number format, formula and link.
func (t *tableReader) readCell(column, line int, value string) oldCell {
	at := cellName(column, line)
	c := oldCell{cell: cell{text: value}}
	formula, err := t.file.GetCellFormula(t.sheet, at)
	t.err = cmp.Or(t.err, err)
	if value == "" && formula == "" {
		return c
	}
	c.kind = t.kindAt(at, value)
	if c.kind == numberCell || formula != "" {
		c.format = t.formatAt(at)
	}
	if formula == "" {
		c.cell = t.withLink(c.cell, at)
		return c
	}
	parts, portable := splitFormula(formula, line, t.headers)
	if !portable {
		t.lose("the formula in %s!%s refers beyond its row", t.sheet, at)
		return c
	}
	c.parts = parts
	c.formula = formula
	c.text = cmp.Or(value, linkLabel(formula))
	return c
}

func (t *tableReader) kindAt(at, value string) cellKind {
	stored, err := t.file.GetCellType(t.sheet, at)
	t.err = cmp.Or(t.err, err)
	switch stored {
	case excelize.CellTypeBool:
		return boolCell
	case excelize.CellTypeNumber, excelize.CellTypeUnset: // a file need not state the type of a number
		if _, err := strconv.ParseFloat(value, 64); err == nil {
			return numberCell
		}
		return textCell
	default:
		return textCell
	}
}

// formatAt returns a cell's number format, or none if its style cannot be read.
func (t *tableReader) formatAt(at string) numberFormat {
	id, err := t.file.GetCellStyle(t.sheet, at)
	if err != nil {
		return numberFormat{}
	}
	style, err := t.file.GetStyle(id)
	if err != nil {
		return numberFormat{}
	}
	format := numberFormat{builtin: style.NumFmt}
	if style.CustomNumFmt != nil {
		format.custom = *style.CustomNumFmt
	}
	return format
}

// withLink turns the link that a person gave a cell into a formula, which can
// follow its row. One that no formula can hold is spelled out after the text.
func (t *tableReader) withLink(c cell, at string) cell {
	linked, target, err := t.file.GetCellHyperLink(t.sheet, at)
	if err != nil || !linked || target == c.text {
		return c
	}
	c.formula = linkFormula(c.text, target)
	hasScheme := strings.Contains(target, ":") // a place in the workbook, such as Summary!A1, has none
	if c.formula == "" || !hasScheme {
		return cell{text: c.text + " (" + target + ")"}
	}
	return c
}

// linkLabel returns the text of a HYPERLINK formula, for a file that was saved without its values.
func linkLabel(formula string) string {
	_, label, found := strings.Cut(strings.TrimSuffix(formula, `")`), `","`)
	if !found || !strings.HasPrefix(formula, `HYPERLINK("`) {
		return ""
	}
	return strings.ReplaceAll(label, `""`, `"`)
}
