package page

import (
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
	// Anchor is set where the line itself stands for the project's details.
	Anchor string
	// Address leads to the project's details, or to the reason why it has none.
	Project, Address string
	Urgent           bool
	Cells            []cell
}

// cell repeats its header, for a phone, where each line becomes a card.
type cell struct{ Header, Text string }

const failuresAnchor = "not-covered"

// projectAnchor is that of the nth covered row, counted from 1.
func projectAnchor(n int) string { return "project-" + strconv.Itoa(n) }

// addPlan gives the page a plan's table, and with details the agenda of each row.
func (v view) addPlan(p *page, c *relnotes.Changelog, withDetails bool) {
	rows := report.Overviews(c)
	p.Facts, p.Legend = report.PlanFacts(c, rows), report.Legend(rows)
	p.Tables = v.planTables(rows, withDetails)
	if failed := report.Failures(rows); failed.Len() > 0 {
		p.Asides = v.topics([]report.Section{failed})
		p.Asides[0].Anchor = failuresAnchor
	}
	p.Asides = append(p.Asides, v.topics(report.RequirementSections(c))...)
	if !withDetails {
		return
	}
	covered := report.Covered(rows)
	for i, o := range covered {
		a := v.agenda(o.Report)
		a.Anchor, a.Title, a.Folded = projectAnchor(i+1), o.Title(), len(covered) > 1
		a.Facts = report.WithoutFiles(a.Facts)
		p.Agendas = append(p.Agendas, a)
	}
}

func (v view) planTables(rows []report.Overview, withDetails bool) []planTable {
	var tables []planTable
	covered := 0
	headers := report.LineHeaders(rows).Cells()
	for _, t := range report.Tables(rows) {
		table := planTable{Title: t.Title, Headers: headers}
		for _, o := range t.Rows {
			cells := o.Line().Cells()
			row := planRow{Project: cells[0], Address: "#" + failuresAnchor, Urgent: o.Urgent()}
			for i := 1; i < len(cells); i++ {
				row.Cells = append(row.Cells, cell{headers[i], cells[i]})
			}
			if o.Error == "" {
				covered++
				row.Address = "#" + projectAnchor(covered)
			}
			if o.Error == "" && !withDetails {
				row.Anchor, row.Address = projectAnchor(covered), v.rowAddress(o.Project)
			}
			table.Rows = append(table.Rows, row)
		}
		tables = append(tables, table)
	}
	return tables
}
