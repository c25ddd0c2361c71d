package xlsx

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// The sheets that only a plan has, and their headers.
const (
	projectSheet     = "Projects"
	agendaSheet      = "Agenda"
	requirementSheet = report.RequirementsTitle

	breaksHeader      = "Breaks"
	lostHeader        = "Lost fixes"
	exposureHeader    = "Vulnerabilities"
	recommendedHeader = "Recommended target"
	trustHeader       = "Rests on"
	newHeader         = "New changes"
	topicHeader       = "Topic"
	concernsHeader    = "Concerns"
	pointHeader       = "Point"
	requirementHeader = "Requirement"
)

var projectRegister = &register{
	name: projectSheet,
	form: form{textHeader: report.ProjectHeader, later: usesHeaders, columns: []column{
		{header: report.ProjectHeader, width: 26}, {header: unlistedHeader, width: 10},
		{header: "From", width: 11}, {header: "To", width: 11},
		{header: sureHeader, width: 10}, {header: weakHeader, width: 10},
		{header: breaksHeader, width: 9}, {header: lostHeader, width: 8}, {header: exposureHeader, width: 17},
		{header: recommendedHeader, width: 16}, {header: trustHeader, width: 34},
		ownerColumn, decisionColumn, notesColumn,
		{header: newHeader, width: 10}, {header: "Indirect", width: 10},
		{header: report.SourceHeader, width: 16}, {header: report.IDHeader, width: 18},
	}},
	fits: (*relnotes.Changelog).IsPlan,
	rows: (*book).projectRows,
	keys: []rowKeys{keyOf(report.ProjectHeader), keyOf(report.IDHeader)},
}

var requirementRegister = &register{
	name: requirementSheet,
	form: form{textHeader: requirementHeader, columns: []column{
		{header: requirementHeader, width: 44}, {header: unlistedHeader, width: 10},
		{header: report.ChangeHeader, width: 13}, {header: "From", width: 24}, {header: "To", width: 24},
		{header: "Indirect", width: 10},
		ownerColumn, decisionColumn, notesColumn,
		{header: report.SourceHeader, width: 16}, {header: report.IDHeader, width: 30},
	}},
	fits: (*relnotes.Changelog).IsPlan,
	rows: (*book).requirementRows,
	// A module may be both raised and replaced.
	keys: []rowKeys{keyOf(report.IDHeader), keyOf(requirementHeader)},
}

func (b *book) projectRows(c *relnotes.Changelog) []map[string]cell {
	var rows []map[string]cell
	for _, o := range report.Overviews(c) {
		row := map[string]cell{
			report.ProjectHeader: text(o.Project),
			"From":               text(o.From),
			"To":                 text(o.To),
			"Indirect":           text(report.Yes(o.Indirect)),
			report.SourceHeader:  text(report.Place(o.Report.Upgrade.Row)).styled(b.styles.quiet),
			report.IDHeader:      text(o.Project).styled(b.styles.quiet),
		}
		if o.Error == "" {
			b.fillCounts(row, o)
			b.fillMatches(row, o)
			row[trustHeader] = text(trustOf(o))
		} else {
			b.fillFailure(row, o)
		}
		rows = append(rows, row)
	}
	return rows
}

func (b *book) fillCounts(row map[string]cell, o report.Overview) {
	row[breaksHeader] = b.urgentIf(o.Breaks > 0, number(float64(o.Breaks)))
	row[lostHeader] = b.urgentIf(o.Lost > 0, number(float64(o.Lost)))
	row[exposureHeader] = b.urgentIf(o.Open > 0, text(o.Vulnerabilities()))
	if o.Open+o.Closed+o.Unconfirmed == 0 {
		row[exposureHeader] = number(0) // Excel flags a number that is stored as text
	}
	row[recommendedHeader] = text(o.Recommended)
	row[newHeader] = number(float64(o.New))
}

// fillFailure writes a word where the counts would be, since a formula takes an empty cell for zero.
func (b *book) fillFailure(row map[string]cell, o report.Overview) {
	counts := []string{sureHeader, weakHeader, breaksHeader, lostHeader, exposureHeader, recommendedHeader, newHeader}
	for _, header := range counts {
		row[header] = text("n/a").styled(b.styles.urgentText)
	}
	row[report.ProjectHeader] = text(o.Project).styled(b.styles.urgent)
	row[trustHeader] = text(report.NotCovered + ": " + o.Error).styled(b.styles.urgent)
}

func (b *book) urgentIf(urgent bool, c cell) cell {
	if urgent {
		c.style = b.styles.urgent
	}
	return c
}

// trustOf says beside a row's counts what they rest on, and what they leave out.
func trustOf(o report.Overview) string {
	words := o.Trust
	if o.Weak {
		words += "; the counts may miss changes"
	}
	return words
}

func (b *book) requirementRows(c *relnotes.Changelog) []map[string]cell {
	var rows []map[string]cell
	for _, r := range report.Requirements(c) {
		rows = append(rows, map[string]cell{
			requirementHeader:   text(r.Name),
			report.ChangeHeader: text(r.Change),
			"From":              text(r.From),
			"To":                text(r.To),
			"Indirect":          text(report.Yes(r.Indirect)),
			report.SourceHeader: text(report.Place(r.Source)).styled(b.styles.quiet),
			report.IDHeader:     text(r.Name + " " + r.Change).styled(b.styles.quiet),
		})
	}
	return rows
}

// agendaRow is a fact or a point of one project's agenda.
type agendaRow struct {
	project, topic, place, point, link cell
	// note is nil unless the point is from one.
	note *relnotes.Entry
}

// agendaKey knows a fact by its topic, and a point by its words, since marks change the verdict and the places.
func agendaKey(text func(header string) string) string {
	if text(concernsHeader)+text("Link") == "" {
		return text(topicHeader)
	}
	return report.OneLine(text(pointHeader)) + "\n" + text("Link")
}

// agendaView has the agendas of a plan's rows as one table, so that it can be filtered by project or by topic.
func (b *book) agendaView(c *relnotes.Changelog) *sheet {
	var rows []agendaRow
	if c.IsPlan() {
		for _, o := range report.Overviews(c) {
			own := b.agendaRows(o.Report)
			for i := range own {
				own[i].project = text(o.Project)
			}
			rows = append(rows, own...)
		}
	}
	match, places := usesFields(b, func(r agendaRow) *relnotes.Entry { return r.note })
	s := view(agendaSheet, rows,
		fieldOf(report.ProjectHeader, 26, func(r agendaRow) cell { return r.project }),
		fieldOf(topicHeader, 23, func(r agendaRow) cell { return r.topic }),
		fieldOf(concernsHeader, 22, func(r agendaRow) cell { return r.place }),
		match,
		fieldOf(pointHeader, 92, func(r agendaRow) cell { return r.point }),
		places,
		fieldOf("Link", 20, func(r agendaRow) cell { return r.link }))
	s.ruled = true
	return s
}

// agendaRows returns at least the verdict of an upgrade report, or why it has none.
func (b *book) agendaRows(c *relnotes.Changelog) []agendaRow {
	var rows []agendaRow
	addFacts := func(facts []report.Fact) {
		for _, f := range facts {
			rows = append(rows, agendaRow{
				topic: b.urgentIf(f.Urgent, text(f.Label)), point: b.urgentIf(f.Urgent, text(f.Value)),
			})
		}
	}
	if c.Upgrade.Error != "" {
		addFacts(report.Doubts(c))
		return rows
	}
	agenda := report.NewAgenda(c, report.Items(c))
	addFacts(report.WithoutFiles(agenda.Lead))
	beside := report.BesideChanges(c)
	for _, topic := range append(report.MarkedSections(c), agenda.Topics...) {
		topic, _ = wholeTopic(topic, beside)
		for _, point := range topic.Points {
			place, sentence, link := b.pointCells(point)
			rows = append(rows, agendaRow{
				topic: text(topic.Title), place: place, point: sentence, link: link, note: point.Item.Entry,
			})
		}
	}
	var rest []string
	for _, f := range agenda.Rest {
		rest = append(rest, f.Label+": "+f.Value)
	}
	addFacts([]report.Fact{{Label: report.RestTitle, Value: strings.Join(rest, "; ")}})
	return rows
}

// plan sums up a plan, and names every row that it does not cover.
func (p *page) plan(c *relnotes.Changelog) {
	rows := report.Overviews(c)
	p.facts(report.PlanFacts(c, rows))
	for _, o := range slices.DeleteFunc(rows, func(o report.Overview) bool { return o.Error == "" }) {
		p.facts([]report.Fact{{Label: o.Project, Value: report.NotCovered + ": " + o.Reason(), Urgent: true}})
	}
}
