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
	later:      headersOf(report.LaterColumns()),
	columns: []column{
		{header: report.ProjectHeader, width: 16},
		{header: report.ReleaseHeader, width: 13},
		{header: report.StatusHeader, width: 13},
		{header: "Action required", width: 10},
		{header: "Impact", width: 11},
		{header: report.ChangeHeader, width: 66},
		ownerColumn, decisionColumn, notesColumn,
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

// decisions are the choices of the drop-down in Decision, unless the team has its own.
const decisions = "No impact,To check,Action planned,Done,Blocks upgrade"

// changeColumns returns the columns of Changes, and of the rows that it no longer lists.
func (b *book) changeColumns(old layout) []column {
	columns := changesForm.arrange(old)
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
	all := slices.Concat(report.Columns(), report.LaterColumns())
	// generated is by position, and is zero for a column of the team's.
	generated := make([]report.Column, len(s.columns))
	for i, c := range s.columns {
		if !c.team {
			generated[i] = all[slices.Index(headersOf(all), plainHeader(c.header))]
			s.columns[i].hidden = tellsNothing(generated[i], items)
		}
	}
	b.resolveStyles(carried.allRows(), carried.headers)
	s.row = func(i int, cells []cell) []cell {
		it, old := items[i], carried.rows[i]
		urgent := it.Urgent()
		for at, c := range s.columns {
			if c.team {
				cells = append(cells, old.cell(c.header, s.columns, firstDataLine+i))
			} else {
				cells = append(cells, b.changeCell(generated[at], it, urgent))
			}
		}
		return cells
	}
	s.decorate = func() error { return b.addLists(s, carried.lists) }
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
	switch c.Header {
	case report.ProjectHeader:
		return len(items) == 0 || allAre(items[0].Release.Project)
	case report.StatusHeader, report.DateHeader, "Also in", "Scope", "Groups", report.CVEsHeader, "Reverted in":
		return len(items) > 0 && allAre("")
	default:
		return false
	}
}

// addLists gives Decision its drop-down, and any column the one that the team gave it.
func (b *book) addLists(s *sheet, lists map[string]string) error {
	for i, c := range s.columns {
		choices := lists[c.header]
		if choices == "" && c.header == decisionColumn.header {
			choices = decisions
		}
		if choices == "" {
			continue
		}
		list := excelize.NewDataValidation(true)
		list.SetSqref(cellName(i, firstDataLine) + ":" + cellName(i, max(s.rows+1, firstDataLine)))
		if err := list.SetDropList(strings.Split(choices, ",")); err != nil {
			continue // the list is longer than Excel allows
		}
		if err := b.file.AddDataValidation(s.name, list); err != nil {
			return err
		}
	}
	return nil
}

// orphans lists the annotated rows whose change no longer appears, just as they were.
func (b *book) orphans(carried *carried) *sheet {
	s := &sheet{name: orphanSheet, columns: b.changeColumns(carried.layout), rows: len(carried.orphans)}
	s.unlisted = s.rows
	s.row = func(i int, cells []cell) []cell {
		cells = carried.orphans[i].appendCells(cells, s.columns, firstDataLine+i)
		for at, c := range s.columns {
			if c.header == report.PullHeader && cells[at].formula != "" {
				cells[at].style = b.styles.link
			}
		}
		return cells
	}
	return s
}
