package markdown

import (
	"strconv"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// mostUnfolded is the length above which a brief report folds away what is indirect.
const mostUnfolded = 10

func (w writer) plan(c *relnotes.Changelog) {
	rows := report.Overviews(c)
	w.Print("# ", escape(report.Title(c)), "\n")
	w.overview("## ", c, rows, false)
	for _, o := range report.Covered(rows) {
		items := report.Items(o.Report)
		w.block("## ", quietLine(o.Title()))
		w.facts(report.RowFacts(o, items))
		w.changes("### ", o.Report, items)
	}
}

// briefPlan starts a level lower than the full report, since a pull request has a title of its own.
func (w writer) briefPlan(c *relnotes.Changelog) {
	rows := report.Overviews(c)
	w.Print("## ", escape(report.Title(c)), "\n")
	w.overview("### ", c, rows, true)
	for _, a := range report.PlanAgendas(rows) {
		w.block("### ", quietLine(a.Title))
		w.facts(a.Lead)
		for _, s := range a.Topics {
			w.topic("#### ", s)
		}
		if len(a.Rest) > 0 {
			w.block(report.RestTitle, ": ", quietLine(runOn(a.Rest)))
		}
	}
	if rest := report.Unreviewed(rows); rest != "" {
		w.block("---")
		w.block(rest)
	}
}

func runOn(facts []report.Fact) string {
	var parts []string
	for _, f := range facts {
		parts = append(parts, f.Label+" ("+f.Value+")")
	}
	return report.Join(parts) + "."
}

// overview writes all that comes before the details of the projects.
func (w writer) overview(level string, c *relnotes.Changelog, rows []report.Overview, fold bool) {
	w.facts(report.PlanFacts(c, rows))
	for _, table := range report.Tables(rows) {
		switch {
		case table.Title == "":
			w.table(table.Rows)
		case fold && len(table.Rows) > mostUnfolded:
			w.folded(table.Title, func() { w.table(table.Rows) })
		default:
			w.block("**", table.Title, "**")
			w.table(table.Rows)
		}
	}
	if legend := report.Legend(rows); legend != "" {
		w.block(legend)
	}
	if failures := report.Failures(rows); failures.Len() > 0 {
		w.topic(level, failures)
	}
	for _, s := range report.RequirementSections(c) {
		if fold && s.Title == report.IndirectRequirementsTitle && s.Len() > mostUnfolded {
			w.folded(s.Title+" ("+strconv.Itoa(s.Len())+")", func() { w.points(s.Points) })
		} else {
			w.topic(level, s)
		}
	}
}

// folded hides a block behind a summary, which must be none of the user's text.
func (w writer) folded(summary string, block func()) {
	w.block("<details><summary>", summary, "</summary>")
	block()
	w.block("</details>")
}

func (w writer) table(rows []report.Overview) {
	w.header(report.LineHeaders().Cells()...)
	for _, o := range rows {
		line := o.Line()
		cells := line.Cells()
		for i, cell := range cells {
			cells[i] = quiet(cell)
		}
		if o.Urgent() && line.Project != "" {
			cells[0] = "**" + cells[0] + "**"
		}
		w.row(cells...)
	}
}
