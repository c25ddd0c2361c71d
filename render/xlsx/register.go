package xlsx

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// register is a sheet of an upgrade, other than Changes, that the team types in.
// An annotated row that an export does not list stays at the foot of its sheet.
type register struct {
	form
	name string
	// rows returns the generated cells of an upgrade report, by header.
	rows func(b *book, c *relnotes.Changelog) []map[string]cell
	// keys tell which row is which, the surest first. Rows match if they share a key.
	keys []func(row *oldRow) []string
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
	{
		name: vulnerabilitySheet,
		form: form{textHeader: "Title", columns: []column{
			{header: report.IDHeader, width: 21}, {header: unlistedHeader, width: 10}, {header: "State", width: 13},
			{header: "Severity", width: 10}, {header: "Fixed in", width: 10}, {header: "Title", width: 62},
			ownerColumn, decisionColumn, notesColumn,
			{header: aliasesHeader, width: 22}, {header: report.SourceHeader, width: 24},
		}},
		rows: (*book).vulnerabilityRows,
		keys: []func(*oldRow) []string{keyOf(report.IDHeader), everyID},
	},
	{
		name: dueSheet,
		form: form{textHeader: sentenceHeader, columns: []column{
			{header: dueForHeader, width: 13}, {header: unlistedHeader, width: 10}, {header: "Announced in", width: 13},
			{header: sentenceHeader, width: 72}, {header: "Link", width: 12},
			ownerColumn, decisionColumn, notesColumn,
			{header: noteHeader, width: 110}, {header: report.SourceHeader, width: 24}, {header: report.IDHeader, width: 18},
		}},
		rows: (*book).dueRows,
		// One note can announce removals for two versions, and an id may move when a backport arrives.
		keys: []func(*oldRow) []string{
			keyOf(report.IDHeader, dueForHeader, sentenceHeader),
			keyOf(report.IDHeader, dueForHeader),
			keyOf(noteHeader, dueForHeader),
		},
	},
}

// keyOf makes a key of the cells under some headers. A row whose first one is empty has none.
func keyOf(headers ...string) func(*oldRow) []string {
	return func(row *oldRow) []string {
		if row.text(headers[0]) == "" {
			return nil
		}
		var texts []string
		for _, header := range headers {
			texts = append(texts, report.OneLine(row.text(header)))
		}
		return []string{strings.Join(texts, "\n")}
	}
}

// everyID follows a vulnerability that went by another database's id until it got a CVE id.
func everyID(row *oldRow) []string {
	return strings.Fields(row.text(report.IDHeader) + " " + strings.ReplaceAll(row.text(aliasesHeader), ",", " "))
}

// vulnerabilityRows puts first those that the target has.
func (b *book) vulnerabilityRows(c *relnotes.Changelog) []map[string]cell {
	states := []relnotes.VulnerabilityState{
		relnotes.VulnerabilityReopened, relnotes.VulnerabilityOpen,
		relnotes.VulnerabilityUnconfirmed, relnotes.VulnerabilityClosed,
	}
	all := slices.Clone(c.Upgrade.Vulnerabilities)
	slices.SortStableFunc(all, func(x, y relnotes.Vulnerability) int {
		return cmp.Compare(slices.Index(states, x.State), slices.Index(states, y.State))
	})
	var rows []map[string]cell
	for _, v := range all {
		state := text(v.State)
		if v.State == relnotes.VulnerabilityOpen || v.State == relnotes.VulnerabilityReopened {
			state.style = b.styles.urgent
		}
		rows = append(rows, map[string]cell{
			report.IDHeader:     b.link(v.ID, v.URL),
			"State":             state,
			"Severity":          text(v.Severity),
			"Fixed in":          text(v.FixedIn),
			"Title":             text(v.Title),
			aliasesHeader:       text(report.Join(v.Aliases)),
			report.SourceHeader: text(report.Place(v.Source)).styled(b.styles.quiet),
		})
	}
	return rows
}

func (b *book) dueRows(c *relnotes.Changelog) []map[string]cell {
	var rows []map[string]cell
	for i := range c.Upgrade.Due {
		due := &c.Upgrade.Due[i]
		it := report.DueItem(c, due)
		rows = append(rows, map[string]cell{
			dueForHeader:        text(due.Version),
			"Announced in":      text(due.Announced),
			sentenceHeader:      text(cmp.Or(due.Sentence, it.Text)),
			"Link":              b.link(it.RefNames(), it.Link()),
			noteHeader:          text(it.Text),
			report.SourceHeader: text(report.Place(it.Source)).styled(b.styles.quiet),
			report.IDHeader:     text(it.ID).styled(b.styles.quiet),
		})
	}
	return rows
}

// registerSheets returns the registers that have rows. One that the earlier
// workbook had stays even if it is empty, for its columns and for what refers to it.
func (b *book) registerSheets(c *relnotes.Changelog, carry *Annotations) []*sheet {
	var sheets []*sheet
	for _, r := range registers {
		old := carry.register(r.name)
		s := b.registerSheet(r, c, old)
		// In any other report an empty sheet would claim that there is nothing to list.
		stays := c.Upgrade != nil && old.order != nil
		if s.rows > 0 || stays || old.hasAddedColumns() {
			sheets = append(sheets, s)
		}
	}
	return sheets
}

func (b *book) registerSheet(r *register, c *relnotes.Changelog, old *work) *sheet {
	var rows []*oldRow
	if c.Upgrade != nil {
		for _, cells := range r.rows(b, c) {
			row := &oldRow{cells: map[string]oldCell{}}
			for header, value := range cells {
				row.cells[header] = oldCell{cell: value}
			}
			rows = append(rows, row)
		}
	}
	unlisted := r.carryInto(rows, old)
	for _, row := range unlisted {
		b.markUnlisted(row)
	}
	rows = append(rows, unlisted...)
	b.resolveStyles(rows, old.headers)
	s := &sheet{name: r.name, columns: r.arrange(old.layout), rows: len(rows), ruled: true, unlisted: len(unlisted)}
	for i, column := range s.columns {
		s.columns[i].hidden = column.header == unlistedHeader && len(unlisted) == 0
	}
	s.row = func(i int, cells []cell) []cell { return rows[i].appendCells(cells, s.columns, firstDataLine+i) }
	s.decorate = func() error { return b.addLists(s, old.lists) }
	return s
}

// markUnlisted says of a row that it is no part of the report, and lets its links look like links.
func (b *book) markUnlisted(row *oldRow) {
	for header, c := range row.cells {
		if linkLabel(c.formula) != "" {
			c.style = b.styles.link
			row.cells[header] = c
		}
	}
	if !row.cells[unlistedHeader].typed {
		row.cells[unlistedHeader] = oldCell{cell: text("yes").styled(b.styles.label)}
	}
}

// carryInto gives the team's cells to the rows that they belong to, and returns the old rows that have none.
func (r *register) carryInto(rows []*oldRow, old *work) (unlisted []*oldRow) {
	for _, row := range old.rows {
		unlisted = append(unlisted, &oldRow{cells: maps.Clone(row.cells)}) // the caller writes to them
	}
	taken := map[*oldRow]bool{}
	for _, keysOf := range r.keys {
		byKey := map[string][]*oldRow{}
		for _, row := range rows {
			for _, key := range keysOf(row) {
				byKey[key] = append(byKey[key], row)
			}
		}
		unlisted = slices.DeleteFunc(unlisted, func(from *oldRow) bool {
			if from.hasOwnWords() {
				return false
			}
			for _, key := range keysOf(from) {
				free := slices.IndexFunc(byKey[key], func(row *oldRow) bool { return !taken[row] })
				if free >= 0 {
					into := byKey[key][free]
					taken[into] = true
					for _, header := range old.headers {
						into.cells[header] = from.cells[header]
					}
					return true
				}
			}
			return false
		})
	}
	return unlisted
}

// hasOwnWords reports whether a person, who added the row, filled in more than
// its id under the generated headers. A generated row would write over that.
func (r *oldRow) hasOwnWords() bool {
	for header, c := range r.cells {
		if c.typed && header != report.IDHeader {
			return true
		}
	}
	return false
}
