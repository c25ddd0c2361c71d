package text

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

func (p printer) plan(c *relnotes.Changelog, brief bool) {
	rows := report.Overviews(c)
	p.wrap(bold, "", report.Title(c))
	p.Print("\n")
	p.facts(report.PlanFacts(c, rows))
	p.overview(rows)
	for _, s := range append([]report.Section{report.Failures(rows)}, report.RequirementSections(c)...) {
		if s.Len() > 0 {
			p.section(s, "", withRelease)
		}
	}
	if brief {
		p.agendas(rows)
		return
	}
	for _, o := range report.Covered(rows) {
		items := report.Items(o.Report)
		p.rowTitle(o.Title())
		p.facts(report.RowFacts(o, items))
		p.changes(o.Report, items)
	}
}

func (p printer) agendas(rows []report.Overview) {
	for _, a := range report.PlanAgendas(rows) {
		p.rowTitle(a.Title)
		p.agenda(a.Agenda)
	}
	if rest := report.Unreviewed(rows); rest != "" {
		p.Print("\n")
		p.wrap(plain, "", rest)
	}
}

// rowTitle is underlined, so that it stands out from the sections' titles without colour.
func (p printer) rowTitle(title string) {
	p.Print("\n")
	p.wrap(bold, "", title)
	p.line(bold, strings.Repeat("=", min(columns(title), p.width)))
	p.Print("\n")
}

// overview prints a line for each project: in columns if they fit, and else in words.
func (p printer) overview(rows []report.Overview) {
	g := gridOf(rows)
	for _, table := range report.Tables(rows) {
		p.Print("\n")
		if table.Title != "" {
			p.wrap(cyan, "", table.Title)
		}
		if g.fits(p.width) {
			p.table(g, table.Rows)
		} else {
			p.list(table.Rows)
		}
	}
	if legend := report.Legend(rows); legend != "" {
		p.Print("\n")
		p.wrap(dim, "", legend)
	}
}

func (p printer) table(g grid, rows []report.Overview) {
	headers := report.LineHeaders(rows)
	p.wrap(bold, g.pad(headers), headers.Trust)
	for _, o := range rows {
		line := o.Line()
		p.wrap(styleOf(o), g.pad(line), line.Trust)
	}
}

func (p printer) list(rows []report.Overview) {
	for _, o := range rows {
		if o.Error != "" { // the reason follows in a section of its own
			p.wrap(red, "- ", o.Title()+": "+report.NotCovered)
			continue
		}
		p.wrap(styleOf(o), "- ", o.Title())
		p.wrap(plain, "    ", o.Summary())
	}
}

func styleOf(o report.Overview) style {
	if o.Urgent() {
		return red
	}
	return plain
}

// grid has the width of each column, with its gap, but for the last, which wraps. An empty column has no width.
type grid []int

func gridOf(rows []report.Overview) grid {
	const gap = 2
	headers := report.LineHeaders(rows).Cells()
	g := make(grid, len(headers)-1)
	for _, o := range rows {
		for i, cell := range o.Line().Cells()[:len(g)] {
			if cell != "" {
				g[i] = max(g[i], columns(cell)+gap, columns(headers[i])+gap)
			}
		}
	}
	return g
}

func (g grid) fits(width int) bool {
	const leastForLast = len("guessed path,")
	for _, w := range g {
		width -= w
	}
	return width >= leastForLast
}

// pad returns all cells of a line but the last, each as wide as its column.
func (g grid) pad(line report.Line) string {
	var b strings.Builder
	for i, cell := range line.Cells()[:len(g)] {
		if g[i] > 0 {
			b.WriteString(cell + strings.Repeat(" ", g[i]-columns(cell)))
		}
	}
	return b.String()
}
