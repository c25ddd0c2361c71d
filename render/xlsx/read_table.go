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

// tableReader reads a sheet that the team types in.
type tableReader struct {
	*bookReader
	sheet  string
	prints fingerprints
	// ownHeaders are the headers that the export wrote, if the workbook records them.
	ownHeaders fingerprints
	form       *form
	work       *work
	// headers are by column; those of the team are never a generated one's.
	headers []string
	// generated holds those of the headers whose columns the export filled.
	generated map[string]bool
	// err is the first error in reading a cell.
	err error
}

// read adds what the team did on the sheet, which has the form f, to w.
func (t *tableReader) read(f *form, w *work) error {
	t.form = f
	t.work = w
	t.generated = map[string]bool{}
	err := t.eachRow(t.sheet, func(line int, values []string) {
		switch {
		case t.headers != nil:
			t.readRow(line, values)
		case slices.Contains(values, report.IDHeader) || slices.Contains(values, f.textHeader):
			t.readHeaders(line, values)
		default: // a person put this row above the headers
			if at := slices.IndexFunc(values, isFilled); at >= 0 {
				t.loseCell(t.sheet, at, line, values[at])
			}
		}
	})
	if t.sheet != orphanSheet { // which follows Changes
		w.setOrder(t.headers)
		// excelize loads the whole sheet to find the drop-downs, which an untouched one is spared.
		if len(w.rows) > 0 || w.hasAddedColumns() {
			t.readLists()
		}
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
		if header := t.headers[column-1]; header != "" && !t.generated[header] {
			t.work.lists[header] = strings.Trim(choices, `"`)
		}
	}
}

// readHeaders names the generated columns first, so that a column of the team's takes no name of theirs.
func (t *tableReader) readHeaders(line int, values []string) {
	t.headers = make([]string, len(values))
	candidates := map[string][]int{}
	for i, value := range values {
		if header := t.generatedHeader(strings.TrimSpace(value)); header != "" {
			candidates[header] = append(candidates[header], i)
		}
	}
	for header, columns := range candidates {
		t.headers[t.leastTyped(columns, line)] = header
		t.generated[header] = true
	}
	for i, value := range values {
		header := strings.TrimSpace(value)
		if header != "" && t.headers[i] == "" {
			t.name(i, header)
		}
	}
}

// generatedHeader returns the header as an export wrote it, or "" if only the team can have.
func (t *tableReader) generatedHeader(header string) string {
	c, known := t.form.find(plainHeader(header))
	if !known || c.team {
		return ""
	}
	written := c.header + header[len(plainHeader(header)):]
	alwaysWritten := written == c.header && !slices.Contains(t.form.later, c.header)
	if alwaysWritten || t.ownHeaders.has(written) {
		return written
	}
	return ""
}

// leastTyped tells the export's column from those that the team gave the same header: it has the
// fewest cells that the export did not write, and then the most that it did.
func (t *tableReader) leastTyped(columns []int, headerLine int) int {
	if len(columns) == 1 {
		return columns[0]
	}
	typed, written := map[int]int{}, map[int]int{}
	err := t.eachRow(t.sheet, func(line int, values []string) {
		for _, i := range columns {
			switch {
			case line <= headerLine || i >= len(values) || values[i] == "":
			case t.prints.has(values[i]):
				written[i]++
			default:
				typed[i]++
			}
		}
	})
	t.err = cmp.Or(t.err, err)
	return slices.MinFunc(columns, func(a, b int) int { return cmp.Or(typed[a]-typed[b], written[b]-written[a]) })
}

// name gives a team's column a header that no other has: "owner" becomes "Owner", and a second one "Owner (2)".
func (t *tableReader) name(column int, header string) {
	if c, known := t.form.find(header); known && (c.team || t.generated[c.header]) {
		header = c.header
	}
	base := header
	for n := 2; slices.Contains(t.headers, header); n++ {
		header = base + " (" + strconv.Itoa(n) + ")"
	}
	t.headers[column] = header
	if !slices.Contains(t.work.headers, header) {
		t.work.headers = append(t.work.headers, header)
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
			worked = worked || !t.prints.has(id)
		case !t.generated[header]:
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
		case t.isListed(values):
			t.loseCell(t.sheet, i, line, value)
		default:
			worked = true // a row that a person added keeps its cells among the unlisted rows
		}
	}
	if t.sheet == changesSheet {
		t.work.known[id] = true
	}
	if !worked {
		return
	}
	for i, value := range values {
		if header := t.headers[i]; t.generated[header] {
			c := t.readCell(i, line, value)
			c.typed = !t.prints.has(c.text)
			row.cells[header] = c
		}
	}
	if slices.ContainsFunc(values, isFilled) {
		t.work.rows = append(t.work.rows, row)
	}
}

// isListed reports whether a row is one that an export made, and so will write anew.
func (t *tableReader) isListed(values []string) bool {
	under := func(header string) string {
		at := slices.Index(t.headers, header)
		if !t.generated[header] || at >= len(values) {
			return ""
		}
		return values[at]
	}
	if t.sheet == orphanSheet || under(unlistedHeader) != "" {
		return false
	}
	id := under(report.IDHeader)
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
