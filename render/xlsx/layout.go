package xlsx

import (
	"slices"
	"strings"
)

// form describes a sheet that an export fills and the team types in.
type form struct {
	// columns are in the order of a new workbook, and include Owner, Decision and Notes.
	columns []column
	// later are the headers that a workbook may have given to a column of the
	// team's, because the export that wrote it had no such column.
	later []string
	// textHeader, like ID, tells the row of headers from any other.
	textHeader string
}

// The team's columns, which are alike on every sheet.
var (
	ownerColumn    = column{header: "Owner", width: 12, team: true}
	decisionColumn = column{header: "Decision", width: 14, team: true}
	notesColumn    = column{header: "Notes", width: 28, team: true}
)

// ownMark follows the header of a later column whose name the team has taken, as in "Impact (relnotes)".
const ownMark = " (relnotes)"

// plainHeader returns a generated column's header as the form has it.
func plainHeader(header string) string {
	plain, _, _ := strings.Cut(header, ownMark)
	return plain
}

// find returns the form's column with a header, in whatever case. A nil form has none.
func (f *form) find(header string) (c column, found bool) {
	if f == nil {
		return column{}, false
	}
	at := slices.IndexFunc(f.columns, func(c column) bool { return strings.EqualFold(c.header, header) })
	if at < 0 {
		return column{}, false
	}
	return f.columns[at], true
}

// layout is what an earlier workbook tells of the columns of a form's sheet.
type layout struct {
	// order has the headers by position, with "" for a column left blank. It is nil for a new sheet.
	order []string
	// headers are those of the team's columns, on any sheet of the form.
	headers []string
}

// setOrder keeps the positions of a sheet's columns. Blank ones between them stay too,
// unless a stray cell far to the right would leave no room for more.
func (l *layout) setOrder(headers []string) {
	const mostBlank = 100
	headers = withoutBlankEnd(headers)
	l.order = slices.DeleteFunc(slices.Clone(headers), func(header string) bool { return header == "" })
	if len(headers)-len(l.order) <= mostBlank {
		l.order = headers
	}
}

// generates reports whether an earlier export wrote a column.
func (l *layout) generates(c column) bool {
	return slices.ContainsFunc(l.order, func(header string) bool {
		return plainHeader(header) == c.header && !slices.Contains(l.headers, header)
	})
}

// formOf returns a form with the columns, but for the spare ones that the earlier workbook lacks.
func formOf(columns []column, old layout) *form {
	return &form{columns: slices.DeleteFunc(slices.Clone(columns), func(c column) bool {
		return c.spare && !old.generates(c)
	})}
}

func withoutBlankEnd(headers []string) []string {
	for len(headers) > 0 && headers[len(headers)-1] == "" {
		headers = headers[:len(headers)-1]
	}
	return headers
}

// arrange returns the columns to write. Those of an earlier workbook stay where
// they are, since formulas count on that, and the ones that it lacks follow them all.
func (f *form) arrange(old layout) []column {
	var columns []column
	has := func(header string) bool {
		return slices.ContainsFunc(columns, func(c column) bool { return strings.EqualFold(c.header, header) })
	}
	for _, header := range old.order {
		columns = append(columns, f.columnFor(header, old))
	}
	if len(columns) == 0 {
		columns = slices.DeleteFunc(slices.Clone(f.columns), func(c column) bool {
			return !c.team && slices.Contains(old.headers, c.header)
		})
	}
	for _, header := range old.headers {
		if !slices.ContainsFunc(columns, func(c column) bool { return c.header == header }) {
			columns = append(columns, f.columnFor(header, old))
		}
	}
	for _, missing := range f.columns {
		isWritten := func(c column) bool { return !c.team && plainHeader(c.header) == missing.header }
		if slices.ContainsFunc(columns, isWritten) || (missing.team && has(missing.header)) {
			continue
		}
		for has(missing.header) {
			missing.header += ownMark
		}
		columns = append(columns, missing)
	}
	return columns
}

// columnFor returns the column that had a header in an earlier workbook.
func (f *form) columnFor(header string, old layout) column {
	const addedWidth, blankWidth = 18, 3
	if header == "" {
		return column{width: blankWidth, team: true}
	}
	c, known := f.find(plainHeader(header))
	if !known || c.team != slices.Contains(old.headers, header) {
		c = column{width: addedWidth, team: true}
	}
	c.header = header
	return c
}
