// Package xlsx writes an Excel workbook that a team can plan an upgrade in,
// and carries what the team typed into the next export.
//
// The workbook opens on Summary. Changes has a row for every change, most urgent
// first, and is the sheet that the team types in: in Owner, Decision and Notes,
// and in any column that it adds. It can do the same on an upgrade's
// Vulnerabilities and Falls due. The other sheets are views, present only
// where they have rows.
//
// A plan's workbook opens on Projects, which has a line for each of its rows. The
// team can type there and on Requirements too, and the other sheets hold all projects.
//
// A new workbook is laid out by excelize. One that a team has is kept, and only
// what the export generated is replaced in it: read*.go find the team's work,
// carry.go and adopt.go match it to the new rows, and refresh*.go write it back.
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
	// of annotated rows that are no longer listed, and of work that could not stay as it was.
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
	b := &book{ctx: ctx, file: excelize.NewFile(), plan: c.IsPlan(), uses: c.Uses}
	markedFirst(b, items, noteOf)
	b.projects = newProjects(c, items, r.Carry)
	defer func() { err = errors.Join(err, b.file.Close()) }()
	if err := b.makeStyles(); err != nil {
		return err
	}
	tables := b.tables(c, items, r.Carry)
	shown := slices.DeleteFunc(slices.Clone(tables), (*sheet).isIdle)
	cuts := cutNotes(c, items)
	for _, d := range slices.Concat(cuts, b.projects.diagnostics(r.Carry)) {
		r.warn(d)
	}
	for _, s := range shown {
		if err := r.check(s); err != nil {
			return err
		}
	}
	summary := b.summary(c, items, shown, cuts)
	title := report.OneLine(report.Title(c))
	if r.Carry != nil && r.Carry.file != nil {
		return b.refresh(w, r.Carry, inOrder(append(tables, summary)), r.warn)
	}
	shown = inOrder(append(shown, summary))
	if err := b.addSheets(shown); err != nil {
		return err
	}
	if err := b.file.SetDocProps(&excelize.DocProperties{Title: title, Creator: "relnotes"}); err != nil {
		return err
	}
	return b.save(w, shown)
}

// tables returns every sheet but the Summary, with the team's work in its place.
func (b *book) tables(c *relnotes.Changelog, items []report.Item, carry *Annotations) []*sheet {
	views := slices.Concat([]*sheet{b.agendaView(c)}, b.changeViews(items), b.releaseViews(c))
	for _, s := range views {
		s.adopt(carry, b.projects, s.viewKeys(b.projects))
	}
	carried := carry.match(items, b.projects)
	changes := []*sheet{b.changes(items, carried), b.orphans(carried)}
	return inOrder(slices.Concat(changes, b.registerSheets(c, carry), views))
}

// inOrder sorts sheets as a new workbook has them.
func inOrder(sheets []*sheet) []*sheet {
	slices.SortFunc(sheets, func(a, b *sheet) int {
		return slices.Index(ownSheets, a.name) - slices.Index(ownSheets, b.name)
	})
	return sheets
}

func (r Renderer) warn(d relnotes.Diagnostic) {
	if r.Warn != nil {
		r.Warn(d)
	}
}

// isIdle reports whether the export has no need of a sheet.
func (s *sheet) isIdle() bool { return s.optional && s.size() == 0 }

// check refuses a sheet that is too long, and tells of the rows that it keeps for the team.
func (r Renderer) check(s *sheet) error {
	if s.size() >= excelize.TotalRows {
		return fmt.Errorf("the sheet %s would have %d rows, %w; narrow the export with a filter, or write CSV",
			s.name, s.size(), &relnotes.LimitError{Limit: "rows in a sheet", Max: excelize.TotalRows - 1})
	}
	if len(s.unlisted) > 0 {
		kept := report.Count(len(s.unlisted), "annotated row")
		message := fmt.Sprintf("the sheet %q keeps %s that this export does not list", s.name, kept)
		r.warn(relnotes.Diagnostic{Code: relnotes.CodeUnlisted, Message: message})
	}
	return nil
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
	for _, row := range c.Reports() {
		for i := range row.Upgrade.Due {
			check(&row.Upgrade.Due[i].Entry)
		}
	}
	return cuts
}
