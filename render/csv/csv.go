// Package csv writes a row for each change, with the columns of the workbook's
// Changes sheet, as RFC 4180 describes.
package csv

import (
	"cmp"
	"context"
	"encoding/csv"
	"io"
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

// Render writes the header and the changes, most urgent first. What an upgrade
// report knows besides its changes goes in rows that have no ID. A plan starts
// with such a row for each project, and then has the projects one by one.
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
	c = report.OrEmpty(c).Judged()
	columns := allColumns(c)
	write := func(value func(report.Column) string) {
		row := make([]string, len(columns))
		for i, column := range columns {
			row[i] = defuse(report.Clean(value(column)))
		}
		_ = table.Write(row) // the error sticks, and Flush reports it
	}
	write(func(column report.Column) string { return column.Header })
	writeOthers := func(rows []otherRow) {
		for _, row := range rows {
			write(row.value)
		}
	}
	writeReport := func(c *relnotes.Changelog, project string) {
		writeOthers(doubtRows(c, project))
		for _, it := range report.ByUrgency(report.Items(c)) {
			if out.Failed() {
				break
			}
			write(func(column report.Column) string { return valueOf(it, column) })
		}
		writeOthers(closingRows(c))
	}
	if c.IsPlan() {
		overviews := report.Overviews(c)
		writeOthers(planRows(c, overviews))
		for _, o := range report.Covered(overviews) {
			writeReport(o.Report, o.Project)
		}
	} else {
		writeReport(c, "")
	}
	writeOthers(filesRows(c))
	table.Flush()
	return out.Flush()
}

func allColumns(c *relnotes.Changelog) []report.Column {
	columns := report.Columns()
	for _, header := range report.TeamHeaders() {
		columns = append(columns, report.Column{Header: header, Value: func(report.Item) string { return "" }})
	}
	columns = append(columns, report.LaterColumns()...)
	if c.Uses != nil {
		columns = append(columns, report.UsesColumn())
	}
	return columns
}

func valueOf(it report.Item, column report.Column) string {
	if column.Header == report.PullHeader && len(it.Refs) == 1 {
		return cmp.Or(it.Link(), column.Value(it)) // CSV has no other way to link
	}
	return column.Value(it)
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
