package xlsx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// register is a sheet of an upgrade or a plan, other than Changes, that the team types in.
// An annotated row that an export does not list stays at the foot of its sheet.
type register struct {
	form
	name string
	// fits reports whether the sheet has anything to say of a report, if only that there is nothing to list.
	fits func(c *relnotes.Changelog) bool
	// rows returns the generated cells, by header.
	rows func(b *book, c *relnotes.Changelog) []map[string]cell
	keys []rowKeys
}

const (
	vulnerabilitySheet = "Vulnerabilities"
	dueSheet           = "Falls due"

	aliasesHeader  = "Aliases"
	dueForHeader   = "Announced for"
	sentenceHeader = "What was announced"
	noteHeader     = "Whole note"
	// unlistedHeader heads the column that marks a row that is only kept for the team's sake.
	unlistedHeader = "No longer listed"
)

var registers = []*register{
	projectRegister,
	requirementRegister,
	{
		name: vulnerabilitySheet,
		form: form{textHeader: "Title", later: []string{report.ProjectHeader}, columns: []column{
			projectColumn,
			{header: report.IDHeader, width: 21}, {header: unlistedHeader, width: 10}, {header: "State", width: 13},
			{header: "Severity", width: 10}, {header: "Fixed in", width: 10}, {header: "Title", width: 62},
			ownerColumn, decisionColumn, notesColumn,
			{header: aliasesHeader, width: 22}, {header: report.SourceHeader, width: 24},
		}},
		fits: hasUpgrades,
		rows: (*book).vulnerabilityRows,
		keys: []rowKeys{keyOf(report.IDHeader), everyID},
	},
	{
		name: dueSheet,
		form: form{textHeader: sentenceHeader, later: laterOnDue, columns: []column{
			projectColumn,
			{header: dueForHeader, width: 13}, {header: unlistedHeader, width: 10}, {header: "Announced in", width: 13},
			matchColumn, {header: sentenceHeader, width: 72}, {header: "Link", width: 12},
			ownerColumn, decisionColumn, notesColumn, placesColumn,
			{header: noteHeader, width: 110}, {header: report.SourceHeader, width: 24}, {header: report.IDHeader, width: 18},
		}},
		fits: hasUpgrades,
		rows: (*book).dueRows,
		// One note can announce removals for two versions, and an id may move when a backport arrives.
		keys: []rowKeys{
			keyOf(report.IDHeader, dueForHeader, sentenceHeader),
			keyOf(report.IDHeader, dueForHeader),
			keyOf(noteHeader, dueForHeader, sentenceHeader),
			keyOf(noteHeader, dueForHeader),
		},
	},
}

// laterOnDue are the headers that Falls due has not always had.
var laterOnDue = []string{report.ProjectHeader, matchHeader, report.UsesHeader}

// projectColumn is spare but in a plan.
var projectColumn = column{header: report.ProjectHeader, width: 22, spare: true}

func isProjectColumn(c column) bool { return !c.team && plainHeader(c.header) == report.ProjectHeader }

func hasUpgrades(c *relnotes.Changelog) bool { return c.Upgrade != nil || c.IsPlan() }

// everyID follows a vulnerability that went by another database's id until it got a CVE id.
func everyID(text func(header string) string) []string {
	return strings.Fields(text(report.IDHeader) + " " + strings.ReplaceAll(text(aliasesHeader), ",", " "))
}

// vulnerabilityRows puts first those that the target has.
func (b *book) vulnerabilityRows(c *relnotes.Changelog) []map[string]cell {
	states := []relnotes.VulnerabilityState{
		relnotes.VulnerabilityReopened, relnotes.VulnerabilityOpen,
		relnotes.VulnerabilityUnconfirmed, relnotes.VulnerabilityClosed,
	}
	var all []within[relnotes.Vulnerability]
	for _, row := range c.Reports() {
		u := row.Upgrade
		for i := range u.Vulnerabilities {
			all = append(all, within[relnotes.Vulnerability]{project: u.Project, row: &u.Vulnerabilities[i]})
		}
	}
	slices.SortStableFunc(all, func(x, y within[relnotes.Vulnerability]) int {
		return cmp.Compare(slices.Index(states, x.row.State), slices.Index(states, y.row.State))
	})
	var rows []map[string]cell
	for _, found := range all {
		v := found.row
		state := text(v.State)
		if v.State == relnotes.VulnerabilityOpen || v.State == relnotes.VulnerabilityReopened {
			state.style = b.styles.urgent
		}
		rows = append(rows, map[string]cell{
			report.ProjectHeader: text(found.project),
			report.IDHeader:      b.link(v.ID, v.URL),
			"State":              state,
			"Severity":           text(v.Severity),
			"Fixed in":           text(v.FixedIn),
			"Title":              text(v.Title),
			aliasesHeader:        text(report.Join(v.Aliases)),
			report.SourceHeader:  text(report.Place(v.Source)).styled(b.styles.quiet),
		})
	}
	return rows
}

func (b *book) dueRows(c *relnotes.Changelog) []map[string]cell {
	type announcement struct {
		*relnotes.Due
		in *relnotes.Changelog
	}
	var all []announcement
	for _, row := range c.Reports() {
		for i := range row.Upgrade.Due {
			all = append(all, announcement{&row.Upgrade.Due[i], row})
		}
	}
	markedFirst(b, all, func(a announcement) *relnotes.Entry { return &a.Entry })
	var rows []map[string]cell
	for _, due := range all {
		it := report.DueItem(due.in, due.Due)
		rows = append(rows, map[string]cell{
			report.ProjectHeader: text(due.in.Upgrade.Project),
			dueForHeader:         text(due.Version),
			"Announced in":       text(due.Announced),
			matchHeader:          b.matchCell(it.Entry),
			sentenceHeader:       text(cmp.Or(due.Sentence, it.Text)),
			"Link":               b.link(it.RefNames(), it.Link()),
			report.UsesHeader:    b.placesCell(it.Entry),
			noteHeader:           text(it.Text),
			report.SourceHeader:  text(report.Place(it.Source)).styled(b.styles.quiet),
			report.IDHeader:      text(it.ID).styled(b.styles.quiet),
		})
	}
	return rows
}

// registerSheets returns the registers. One that the earlier workbook had stays even if it is empty.
func (b *book) registerSheets(c *relnotes.Changelog, carry *Annotations) []*sheet {
	var sheets []*sheet
	for _, r := range registers {
		var rows []map[string]cell
		if r.fits(c) {
			rows = r.rows(b, c)
		}
		s := &sheet{name: r.name, columns: b.needed(r.columns), rows: len(rows), ruled: true}
		if at := slices.Index(s.columns, projectColumn); at >= 0 {
			s.columns[at].spare = !b.plan
		}
		s.row = func(i int, cells []cell) []cell {
			for _, column := range r.columns {
				cells = append(cells, rows[i][column.header])
			}
			return cells
		}
		s.decorate = func() error { return b.addDecisions(s) }
		// In any other report an empty sheet would claim that there is nothing to list.
		s.optional = !r.fits(c) || carry.layout(r.name).order == nil
		s.adopt(carry, b.projects, r.keys)
		sheets = append(sheets, s)
	}
	return sheets
}
