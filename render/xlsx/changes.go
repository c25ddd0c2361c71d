package xlsx

import (
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// The sheets that an export reads back.
const (
	changesSheet = "Changes"
	orphanSheet  = "No longer listed"
)

// changesForm has first what a meeting needs, which fits a laptop's screen as far as Notes.
var changesForm = &form{
	textHeader: report.ChangeHeader,
	later:      append(headersOf(report.LaterColumns()), usesHeaders...),
	columns: []column{
		{header: report.ProjectHeader, width: 16},
		{header: report.ReleaseHeader, width: 13},
		{header: report.StatusHeader, width: 13},
		{header: "Action required", width: 10},
		{header: "Impact", width: 11},
		matchColumn,
		{header: report.ChangeHeader, width: 66},
		ownerColumn, decisionColumn, notesColumn,
		placesColumn,
		{header: report.PullHeader, width: 11},
		{header: "Kind", width: 14},
		{header: "Reverted in", width: 13},
		{header: report.CVEsHeader, width: 16},
		{header: "Scope", width: 13},
		{header: "Groups", width: 44},
		{header: "Also in", width: 16},
		{header: report.DateHeader, width: 11},
		{header: "Authors", width: 15},
		{header: report.SourceHeader, width: 21},
		{header: report.IDHeader, width: 15},
	},
}

func headersOf(columns []report.Column) []string {
	var headers []string
	for _, c := range columns {
		headers = append(headers, c.Header)
	}
	return headers
}

// decisions are the choices of the drop-down in Decision.
const decisions = "No impact,To check,Action planned,Done,Blocks upgrade"

// changeColumns returns the columns of Changes, and of the rows that it no longer lists.
func (b *book) changeColumns(old layout) []column {
	columns := formOf(b.needed(changesForm.columns), old).arrange(old)
	for i, c := range columns {
		switch c.header {
		case report.DateHeader:
			columns[i].style = b.styles.date
		case report.IDHeader, report.SourceHeader:
			columns[i].style = b.styles.quiet
		}
	}
	return columns
}

// changes returns the sheet of every change.
func (b *book) changes(items []report.Item, carried *carried) *sheet {
	s := &sheet{name: changesSheet, columns: b.changeColumns(carried.layout), rows: len(items), ruled: true}
	s.worked = carried.rows
	all := slices.Concat(report.Columns(), report.LaterColumns())
	// generated is by position, and is zero for a column of the team's or one that tells of files.
	generated := make([]report.Column, len(s.columns))
	for i, c := range s.columns {
		if !c.team && !c.tellsOfUses() {
			generated[i] = all[slices.Index(headersOf(all), plainHeader(c.header))]
			needed := b.plan && c.header == report.ProjectHeader
			s.columns[i].hidden = !needed && tellsNothing(generated[i], items)
		}
	}
	s.row = func(i int, cells []cell) []cell {
		it := items[i]
		urgent := it.Urgent()
		for at, c := range s.columns {
			switch header := plainHeader(c.header); {
			case c.team:
				cells = append(cells, cell{})
			case header == matchHeader:
				cells = append(cells, b.matchCell(it.Entry))
			case header == report.UsesHeader:
				cells = append(cells, b.placesCell(it.Entry))
			default:
				cells = append(cells, b.changeCell(generated[at], it, urgent))
			}
		}
		return cells
	}
	s.decorate = func() error { return b.addDecisions(s) }
	return s
}

func (b *book) changeCell(c report.Column, it report.Item, urgent bool) cell {
	value := text(c.Value(it))
	switch c.Header {
	case report.DateHeader:
		return date(it.Release.Date)
	case report.PullHeader:
		return b.link(value.text, it.Link())
	case report.StatusHeader, "Action required", "Impact", "Kind":
		if urgent {
			value.style = b.styles.urgent
		}
	case report.ChangeHeader:
		if urgent {
			value.style = b.styles.urgentText
		}
	}
	return value
}

// tellsNothing reports whether a column can be hidden, so that the note comes into view sooner.
func tellsNothing(c report.Column, items []report.Item) bool {
	allAre := func(value string) bool {
		return !slices.ContainsFunc(items, func(it report.Item) bool { return c.Value(it) != value })
	}
	if c.Header == report.ProjectHeader {
		return len(items) == 0 || allAre(items[0].Release.Project)
	}
	return mayBeHidden(c.Header) && len(items) > 0 && allAre("")
}

// mayBeHidden reports whether an export hides the column with a header while it tells nothing.
func mayBeHidden(header string) bool {
	return slices.Contains([]string{
		report.ProjectHeader, report.StatusHeader, report.DateHeader, "Also in", "Scope", "Groups", report.CVEsHeader,
		"Reverted in", unlistedHeader,
	}, header)
}

// addDecisions gives Decision its drop-down.
func (b *book) addDecisions(s *sheet) error {
	at := s.columnOf(decisionColumn.header)
	list := excelize.NewDataValidation(true)
	list.SetSqref(cellName(at, firstDataLine) + ":" + cellName(at, max(s.rows+1, firstDataLine)))
	if err := list.SetDropList(strings.Split(decisions, ",")); err != nil {
		return err
	}
	return b.file.AddDataValidation(s.name, list)
}

// orphans lists the annotated rows whose change no longer appears, just as they were.
func (b *book) orphans(carried *carried) *sheet {
	return &sheet{name: orphanSheet, columns: b.changeColumns(carried.layout), optional: true, unlisted: carried.orphans}
}
