package html

import (
	"iter"
	"strconv"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// planTable has a line for each of a run of projects.
type planTable struct {
	Title   string
	Headers []string
	Rows    []planRow
}

type planRow struct {
	// Anchor leads to the project's details, or to the reason why it has none.
	Anchor string
	Urgent bool
	Cells  []string
}

const failuresAnchor = "not-covered"

// projectAnchor is that of the nth covered row, counted from 1.
func projectAnchor(n int) string { return "project-" + strconv.Itoa(n) }

func planTables(rows []report.Overview) []planTable {
	var tables []planTable
	covered := 0
	for _, t := range report.Tables(rows) {
		table := planTable{Title: t.Title, Headers: report.LineHeaders(rows).Cells()}
		for _, o := range t.Rows {
			row := planRow{Anchor: failuresAnchor, Urgent: o.Urgent(), Cells: o.Line().Cells()}
			if o.Error == "" {
				covered++
				row.Anchor = projectAnchor(covered)
			}
			table.Rows = append(table.Rows, row)
		}
		tables = append(tables, table)
	}
	return tables
}

// planSections renders each project only as the template reaches it.
func planSections(c *relnotes.Changelog, rows []report.Overview) iter.Seq[section] {
	return func(yield func(section) bool) {
		failed := report.Failures(rows)
		failures := section{Anchor: failuresAnchor, Title: failed.Title, Urgent: true, Points: failed.Points}
		if failed.Len() > 0 && !yield(failures) {
			return
		}
		for _, s := range report.RequirementSections(c) {
			if !yield(section{Title: s.Title, Points: s.Points}) {
				return
			}
		}
		used := anchors{}
		for i, o := range report.Covered(rows) {
			if !yieldProject(yield, o, projectAnchor(i+1), used) {
				return
			}
		}
	}
}

func yieldProject(yield func(section) bool, o report.Overview, anchor string, used anchors) bool {
	items := report.Items(o.Report)
	head := section{
		Anchor: anchor, Title: o.Title(), Facts: report.RowFacts(o, items),
		Dependencies: o.Report.Upgrade.Dependencies,
	}
	if !yield(head) {
		return false
	}
	for s := range upgradeSections(o.Report, items, used) {
		s.Title = report.OneLine(o.Project) + ": " + s.Title // a filter hides the project's own heading
		if !yield(s) {
			return false
		}
	}
	return true
}
