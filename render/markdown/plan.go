package markdown

import (
	"context"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// mostUnfolded is the length above which a brief report folds away what is indirect.
const mostUnfolded = 10

// commentRoom leaves a margin in the 65,536 characters that GitHub takes for a comment.
const commentRoom = 64000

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
func (w writer) briefPlan(ctx context.Context, c *relnotes.Changelog) {
	rows := report.Overviews(c)
	head := capture(ctx, func(w writer) {
		w.Print("## ", escape(report.Title(c)), "\n")
		w.overview("### ", c, rows, true)
	})
	w.Print(head)
	room, leftOut := commentRoom-len(head), 0
	for _, a := range report.PlanAgendas(rows) {
		agenda := capture(ctx, func(w writer) { w.rowAgenda(a) })
		if len(agenda) > room {
			leftOut++
			continue
		}
		room -= len(agenda)
		w.Print(agenda)
	}
	rest := report.Unreviewed(rows)
	if leftOut > 0 || rest != "" {
		w.block("---")
	}
	if leftOut > 0 {
		w.block("**There is no room here for what must be reviewed in ", report.Count(leftOut, "more project"),
			". The full report has it.**")
	}
	if rest != "" {
		w.block(rest)
	}
}

// capture returns what write writes, so that it can be measured.
func capture(ctx context.Context, write func(writer)) string {
	var b strings.Builder
	w := writer{report.NewWriter(ctx, &b)}
	write(w)
	_ = w.Flush() // only ctx can fail it, which the real writer reports too
	return b.String()
}

func (w writer) rowAgenda(a report.RowAgenda) {
	w.block("### ", quietLine(a.Title))
	w.facts(a.Lead)
	for _, s := range a.Topics {
		w.topic("#### ", s)
	}
	if len(a.Rest) > 0 {
		w.block(report.RestTitle, ": ", quietLine(runOn(a.Rest)))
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
	w.header(report.LineHeaders(rows).Cells()...)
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
