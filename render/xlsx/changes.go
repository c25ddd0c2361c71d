package xlsx

import (
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// The sheets that an export reads back.
const (
	changesSheet = "Changes"
	orphanSheet  = "No longer listed"
)

var (
	widths = map[string]float64{
		"ID": 15, "Project": 22, "Status": 15, "Action required": 10, "Kind": 14, "Release": 13, "Date": 11, "Also in": 16, "Scope": 13,
		"Groups": 24, "Change": 80, "Pull request": 11, "Authors": 15, "CVEs": 16, "Source": 21, "Owner": 14, "Decision": 15, "Notes": 36,
	}
)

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
		if columns = append(columns, column{header: header, width: widths[header], team: true}); i >= len(report.TeamHeaders()) {
			columns[len(columns)-1].width = addedWidth
		}
	}
	return columns
}

func (b *book) changes(items []report.Item, carried *carried) *sheet {
	generated := report.Columns()
	s := &sheet{name: changesSheet, columns: b.changeColumns(carried.headers), rows: len(items), ruled: true}
	// A column that tells nothing here is hidden, so that the note comes into view sooner.
	for i, c := range generated {
		if slices.Contains([]string{"Status", report.DateHeader, "Also in", "Scope", "Groups", "CVEs"}, c.Header) {
			s.columns[i].hidden = len(items) > 0 && !slices.ContainsFunc(items, func(it report.Item) bool { return c.Value(it) != "" })
		}
	}
	project := slices.Index(generatedHeaders, report.ProjectHeader)
	s.columns[project].hidden = !slices.ContainsFunc(items, func(it report.Item) bool { return it.Release.Project != items[0].Release.Project })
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
		return carried.rows[i].appendCells(cells, s.columns, i+2)
	}
	s.decorate = func() error { return b.addLists(s, carried.lists) }
	return s
}

// addLists gives Decision its drop-down, and any column the one that the team gave it.
func (b *book) addLists(s *sheet, lists map[string]string) error {
	for i, c := range s.columns {
		choices := lists[c.header]
		if choices == "" && c.header == "Decision" {
			choices = decisions
		}
		list := excelize.NewDataValidation(true)
		list.SetSqref(columnName(i) + "2:" + columnName(i) + strconv.Itoa(max(s.rows, 1)+1))
		if choices == "" || list.SetDropList(strings.Split(choices, ",")) != nil {
			continue // or the list is longer than Excel allows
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
		cells = carried.orphans[i].appendCells(cells, s.columns, i+2)
		for at, c := range s.columns {
			if c.header == report.PullHeader && cells[at].formula != "" {
				cells[at].style = b.styles.link
			}
		}
		return cells
	}
	return s
}
