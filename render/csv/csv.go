// Package csv writes a row for each change, with the columns of the workbook's
// Changes sheet, as RFC 4180 describes.
package csv

import (
	"cmp"
	"context"
	"encoding/csv"
	"io"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// Renderer writes CSV. A field that a spreadsheet would run as a formula gets
// an apostrophe before it.
type Renderer struct {
	// BOM starts the file with a byte order mark, which Excel needs to read UTF-8.
	BOM bool
	// Semicolon sets fields apart by semicolons, for locales with a decimal comma.
	Semicolon bool
}

// Format describes r for a registry.
func (r Renderer) Format() render.Format {
	return render.Format{
		Name: "csv", Description: "a row for each change", Extensions: []string{".csv"},
		MediaType: "text/csv; charset=utf-8", Renderer: r,
	}
}

// Render writes the header and the changes, most urgent first.
func (r Renderer) Render(ctx context.Context, w io.Writer, c *relnotes.Changelog) error {
	out := report.NewWriter(ctx, w)
	if r.BOM {
		out.Print("\uFEFF")
	}
	table := csv.NewWriter(out)
	table.UseCRLF = true
	if r.Semicolon {
		table.Comma = ';'
	}
	columns := report.Columns()
	var row []string
	for _, column := range columns {
		row = append(row, column.Header)
	}
	row = append(row, report.TeamHeaders()...)
	if err := table.Write(row); err != nil {
		return err
	}
	clear(row) // the team's columns stay empty
	if err := table.WriteAll(caveatRows(c, columns)); err != nil {
		return err
	}
	for _, it := range report.ByUrgency(report.Items(c)) {
		for i, column := range columns {
			value := column.Value(it)
			if column.Header == report.PullHeader && len(it.Refs) == 1 {
				value = cmp.Or(it.Link(), value) // CSV has no other way to link
			}
			row[i] = defuse(report.Clean(value))
		}
		if err := table.Write(row); err != nil {
			return err
		}
	}
	table.Flush()
	return out.Flush()
}

// caveatRows lead a report that may lack changes, since CSV has no summary to say so in.
func caveatRows(c *relnotes.Changelog, columns []report.Column) [][]string {
	var rows [][]string
	for _, caveat := range report.Doubts(report.OrEmpty(c)) {
		row := make([]string, len(columns)+len(report.TeamHeaders()))
		at := slices.IndexFunc(columns, func(column report.Column) bool { return column.Header == report.ChangeHeader })
		row[at] = report.Clean(caveat.Label + ": " + caveat.Value)
		rows = append(rows, row)
	}
	return rows
}

// defuse puts an apostrophe before a field that a spreadsheet would run as a formula.
func defuse(field string) string {
	const formulaStarts = "=+-@\t"
	trimmed := strings.TrimLeft(field, " \n")
	if trimmed != "" && strings.IndexByte(formulaStarts, trimmed[0]) >= 0 {
		return "'" + field
	}
	return field
}
