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
	err     error
}

func isGenerated(header string) bool { return slices.Contains(generatedHeaders, header) }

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
		case slices.ContainsFunc(values, func(v string) bool { return v == report.IDHeader || v == report.ChangeHeader }):
			t.readHeaders(values)
		default:
			if at := slices.IndexFunc(values, func(v string) bool { return v != "" }); at >= 0 {
				r.loseCell(sheet, at, line, values[at])
			}
		}
	})
	if sheet == changesSheet && (len(r.found.rows) > 0 || len(r.found.headers) > len(report.TeamHeaders())) {
		t.readLists()
	}
	return errors.Join(err, t.err)
}

// readLists reads the drop-downs of the team's columns that spell out their choices.
func (t *tableReader) readLists() {
	all, err := t.file.GetDataValidations(t.sheet)
	t.err = cmp.Or(t.err, err)
	for _, v := range all {
		first, _, _ := strings.Cut(strings.ReplaceAll(v.Sqref, " ", ":"), ":")
		column, _, err := excelize.CellNameToCoordinates(first)
		// excelize returns the formula as it stands in the XML, where LibreOffice escapes the quotes.
		choices := strings.ReplaceAll(v.Formula1, "&quot;", `"`)
		if err == nil && v.Type == "list" && strings.HasPrefix(choices, `"`) && column <= len(t.headers) && !isGenerated(t.headers[column-1]) {
			t.found.lists[t.headers[column-1]] = strings.Trim(choices, `"`)
		}
	}
}

func (t *tableReader) readHeaders(values []string) {
	t.headers = make([]string, len(values))
	for i, value := range values {
		if value = strings.TrimSpace(value); value != "" {
			t.name(i, value)
		}
	}
}

// name gives a column a header that no other has.
func (t *tableReader) name(column int, header string) {
	for _, known := range slices.Concat(generatedHeaders, report.TeamHeaders()) {
		if strings.EqualFold(header, known) {
			header = known
		}
	}
	for n, base := 2, header; slices.Contains(t.headers, header); n++ {
		header = base + " (" + strconv.Itoa(n) + ")"
	}
	if t.headers[column] = header; !isGenerated(header) && !slices.Contains(t.found.headers, header) {
		t.found.headers = append(t.found.headers, header)
	}
}

func (t *tableReader) readRow(line int, values []string) {
	for len(t.headers) < len(values) {
		t.headers = append(t.headers, "")
	}
	row := &oldRow{cells: map[string]oldCell{}}
	worked, id := t.sheet == orphanSheet, ""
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
			row.cells[t.headers[i]], worked = c, true
		case !t.prints.has(value):
			// A row that a person added keeps its cells on the sheet of unlisted rows.
			if at := slices.Index(t.headers, report.IDHeader); t.sheet == changesSheet && at >= 0 && at < len(values) && values[at] != "" && t.prints.has(values[at]) {
				t.loseCell(t.sheet, i, line, value)
			} else {
				worked = true
			}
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
	if slices.ContainsFunc(values, func(v string) bool { return v != "" }) {
		t.found.rows = append(t.found.rows, row)
	}
}

// readCell reads a cell with its type, number format, formula and link.
func (t *tableReader) readCell(column, line int, value string) oldCell {
	at := columnName(column) + strconv.Itoa(line)
	c := oldCell{cell: cell{text: value}}
	formula, err := t.file.GetCellFormula(t.sheet, at)
	t.err = cmp.Or(t.err, err)
	if value == "" && formula == "" {
		return c
	}
	kind, err := t.file.GetCellType(t.sheet, at)
	t.err = cmp.Or(t.err, err)
	if _, notNumber := strconv.ParseFloat(value, 64); kind == excelize.CellTypeBool {
		c.kind = boolCell
	} else if notNumber == nil && (kind == excelize.CellTypeNumber || kind == excelize.CellTypeUnset) {
		c.kind = numberCell
	}
	if id, err := t.file.GetCellStyle(t.sheet, at); err == nil && (c.kind == numberCell || formula != "") {
		if style, err := t.file.GetStyle(id); err == nil {
			if c.format.builtin = style.NumFmt; style.CustomNumFmt != nil {
				c.format.custom = *style.CustomNumFmt
			}
		}
	}
	if formula != "" {
		var portable bool
		if c.parts, portable = splitFormula(formula, line, t.headers); portable {
			c.formula, c.text = formula, cmp.Or(value, linkLabel(formula))
		} else {
			t.lose("the formula in %s!%s refers beyond its row", t.sheet, at)
		}
	} else if linked, target, err := t.file.GetCellHyperLink(t.sheet, at); err == nil && linked && target != value {
		if c.formula = linkFormula(value, target); c.formula == "" || !strings.Contains(target, ":") {
			c.formula, c.text, c.kind = "", value+" ("+target+")", textCell
		}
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
