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

// widths are those of the columns of Changes, in characters.
var widths = map[string]float64{
	"ID": 15, "Project": 22, "Status": 15, "Action required": 10, "Kind": 14, "Release": 13, "Date": 11,
	"Also in": 16, "Scope": 13, "Groups": 24, "Change": 80, "Pull request": 11, "Authors": 15, "CVEs": 16,
	"Source": 21, "Owner": 14, "Decision": 15, "Notes": 36,
}

// decisions are the choices of the drop-down in Decision, unless the team has its own.
const decisions = "No impact,To check,Action planned,Done,Blocks upgrade"

// changeColumns returns the generated columns, then the team's.
func (b *book) changeColumns(team []string) []column {
	const addedWidth = 18
	var columns []column
	for _, c := range report.Columns() {
		col := column{header: c.Header, width: widths[c.Header]}
		switch c.Header {
		case report.DateHeader:
			col.style = b.styles.date
		case report.IDHeader, "Source":
			col.style = b.styles.quiet
		}
		columns = append(columns, col)
	}
	for i, header := range team {
		col := column{header: header, width: widths[header], team: true}
		if i >= len(report.TeamHeaders()) {
			col.width = addedWidth
		}
		columns = append(columns, col)
	}
	return columns
}

// changes returns the sheet that the team types in.
func (b *book) changes(items []report.Item, carried *carried) *sheet {
	generated := report.Columns()
	s := &sheet{name: changesSheet, columns: b.changeColumns(carried.headers), rows: len(items), ruled: true}
	for i, c := range generated {
		s.columns[i].hidden = tellsNothing(c, items)
	}
	carried.resolveStyles(b)
	s.row = func(i int, cells []cell) []cell {
		it := items[i]
		urgent := it.Urgent()
		for _, c := range generated {
			value := text(c.Value(it))
			switch c.Header {
			case report.DateHeader:
				value = date(it.Release.Date)
			case report.PullHeader:
				value = b.link(value.text, it.Link())
			case "Status", "Action required", "Kind":
				if urgent {
					value.style = b.styles.urgent
				}
			case report.ChangeHeader:
				if urgent {
					value.style = b.styles.urgentText
				}
			}
			cells = append(cells, value)
		}
		return carried.rows[i].appendCells(cells, s.columns, firstDataLine+i)
	}
	s.decorate = func() error { return b.addLists(s, carried.lists) }
	return s
}

// tellsNothing reports whether a column can be hidden, so that the note comes into view sooner.
func tellsNothing(c report.Column, items []report.Item) bool {
	allAre := func(value string) bool {
		return !slices.ContainsFunc(items, func(it report.Item) bool { return c.Value(it) != value })
	}
	switch c.Header {
	case report.ProjectHeader:
		return len(items) == 0 || allAre(items[0].Release.Project)
	case "Status", report.DateHeader, "Also in", "Scope", "Groups", "CVEs":
		return len(items) > 0 && allAre("")
	default:
		return false
	}
}

// addLists gives Decision its drop-down, and any column the one that the team gave it.
func (b *book) addLists(s *sheet, lists map[string]string) error {
	for i, c := range s.columns {
		choices := lists[c.header]
		if choices == "" && c.header == "Decision" {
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
	s := &sheet{name: orphanSheet, columns: b.changeColumns(carried.headers), rows: len(carried.orphans)}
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
