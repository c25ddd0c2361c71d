// Package xlsx writes an Excel workbook that a team can plan an upgrade in,
// and carries what the team typed into the next export.
//
// The workbook opens on Summary. Changes has a row for every change, most urgent
// first, and is the sheet that the team types in: in Owner, Decision and Notes,
// and in any column that it adds. It can do the same on an upgrade's
// Vulnerabilities and Falls due. The other sheets are views, present only
// where they have rows.
package xlsx

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// FormatVersion is the version of the workbooks that this package writes.
const FormatVersion = 1

// Renderer writes a workbook. Under render.WriteFiles it carries over the
// team's work from the workbook that it replaces; see Replacing.
type Renderer struct {
	// Carry holds the team's work from an earlier workbook; see ReadAnnotations.
	Carry *Annotations
	// CarryFile is the path of a workbook to read Carry from, if that is nil.
	CarryFile string
	// Force replaces a workbook, or carries from one, although something that a
	// person put in it is lost. What can be carried still is.
	Force bool
	// MaxWorkbookBytes limits the unzipped size of a workbook that is replaced
	// or carried from. Zero means DefaultMaxWorkbookBytes.
	MaxWorkbookBytes int64
	// Warn, if set, is told of each text that a cell could hold only in part,
	// and of annotated rows that are no longer listed.
	Warn func(relnotes.Diagnostic)
}

// Format describes r for a registry.
func (r Renderer) Format() render.Format {
	return render.Format{
		Name: "xlsx", Description: "an Excel workbook to plan an upgrade in", Extensions: []string{".xlsx"},
		MediaType: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", Binary: true, Renderer: r,
	}
}

// Render writes the workbook. A sheet with more rows than Excel has gives a
// *relnotes.LimitError.
func (r Renderer) Render(ctx context.Context, w io.Writer, c *relnotes.Changelog) (err error) {
	if err := r.readCarryFile(ctx); err != nil {
		return err
	}
	c, err = report.WithIDs(ctx, c)
	if err != nil {
		return err
	}
	items := report.ByUrgency(report.Items(c))
	carried := r.Carry.match(items)
	b := &book{ctx: ctx, file: excelize.NewFile()}
	defer func() { err = errors.Join(err, b.file.Close()) }() // only Close removes the temporary files
	if err := b.makeStyles(); err != nil {
		return err
	}
	tables := slices.Concat(
		[]*sheet{b.changes(items, carried)},
		withRows(b.orphans(carried)),
		b.registerSheets(c, r.Carry),
		withRows(b.changeViews(items)...),
		withRows(b.releaseViews(c)...),
	)
	for _, s := range tables {
		if s.rows >= excelize.TotalRows {
			return fmt.Errorf("the sheet %s would have %d rows, %w; narrow the export with a filter, or write CSV",
				s.name, s.rows, &relnotes.LimitError{Limit: "rows in a sheet", Max: excelize.TotalRows - 1})
		}
	}
	cuts := cutNotes(c, items)
	warnings := slices.Clip(cuts)
	for _, s := range tables {
		if s.unlisted > 0 {
			warnings = append(warnings, relnotes.Diagnostic{Code: relnotes.CodeUnlisted,
				Message: fmt.Sprintf("the sheet %q keeps %s that this export does not list",
					s.name, report.Count(s.unlisted, "annotated row"))})
		}
	}
	for _, d := range warnings {
		if r.Warn != nil {
			r.Warn(d)
		}
	}
	if err := b.write(append([]*sheet{b.summary(c, items, tables, cuts)}, tables...)); err != nil {
		return err
	}
	properties := &excelize.DocProperties{Title: report.OneLine(report.Title(c)), Creator: "relnotes"}
	if err := b.file.SetDocProps(properties); err != nil {
		return err
	}
	return b.save(w)
}

func cutNotes(c *relnotes.Changelog, items []report.Item) []relnotes.Diagnostic {
	var cuts []relnotes.Diagnostic
	check := func(e *relnotes.Entry) {
		if _, cut := fit(e.Text); cut {
			cuts = append(cuts, relnotes.Diagnostic{Code: relnotes.CodeCut, Source: e.Source,
				Message: "this note is longer than a cell can hold, and was cut in the workbook"})
		}
	}
	for _, it := range items {
		check(it.Entry)
	}
	if u := c.Upgrade; u != nil {
		for i := range u.Due {
			check(&u.Due[i].Entry)
		}
	}
	return cuts
}
