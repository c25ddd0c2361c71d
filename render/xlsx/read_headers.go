package xlsx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/render/internal/report"
	"github.com/gorelnotes/go-relnotes/render/xlsx/internal/ooxml"
)

// readHeaders names the generated columns first, so that a column of the team's takes no name of theirs.
func (t *tableReader) readHeaders(row *oldRow) {
	t.header, t.headerLine, t.lastLine = row, row.line, row.line
	t.headers = make([]string, row.cells[len(row.cells)-1].Column+1)
	candidates := map[string][]int{}
	for _, c := range row.cells {
		if header := t.generatedHeader(strings.TrimSpace(c.Text)); header != "" {
			candidates[header] = append(candidates[header], c.Column)
		}
	}
	for header, columns := range candidates {
		t.headers[t.leastTyped(columns)] = header
		t.generated[header] = true
		if plainHeader(header) == report.ProjectHeader {
			t.projectHeader = header
		}
	}
	for _, c := range row.cells {
		header := strings.TrimSpace(c.Text)
		if header != "" && t.headers[c.Column] == "" {
			t.nameColumn(c.Column, header)
		}
	}
	t.index(row)
}

// generatedHeader returns the header as an export wrote it, or "" if only the team can have.
func (t *tableReader) generatedHeader(header string) string {
	if t.form == nil {
		written := t.ownHeaders.has(header) || (t.ownHeaders == nil && (t.prints == nil || t.prints.has(header)))
		if !written {
			return ""
		}
		return header
	}
	c, known := t.form.find(plainHeader(header))
	if !known || c.team {
		return ""
	}
	written := c.header + header[len(plainHeader(header)):]
	alwaysWritten := written == c.header && !slices.Contains(t.form.later, c.header)
	if alwaysWritten || t.ownHeaders.has(written) {
		return written
	}
	return ""
}

// leastTyped tells the export's column from those that the team gave the same header: it has the
// fewest cells that the export did not write, and then the most that it did.
func (t *tableReader) leastTyped(columns []int) int {
	if len(columns) == 1 {
		return columns[0]
	}
	typed, written := map[int]int{}, map[int]int{}
	_, err := t.scan(t.Tab, func(row ooxml.Row) bool {
		for _, c := range row.Cells {
			switch {
			case row.Line <= t.headerLine || c.Text == "":
			case t.prints.has(c.Text):
				written[c.Column]++
			default:
				typed[c.Column]++
			}
		}
		return true
	})
	t.err = cmp.Or(t.err, err)
	return slices.MinFunc(columns, func(a, b int) int { return cmp.Or(typed[a]-typed[b], written[b]-written[a]) })
}

// nameColumn gives a team's column a header that no other has: "owner" becomes "Owner", and a second one "Owner (2)".
func (t *tableReader) nameColumn(column int, header string) {
	c, known := t.form.find(header)
	if known && (c.team || t.generated[c.header]) {
		header = c.header
	}
	t.wanted = t.wanted || (!c.team && t.name != orphanSheet)
	base := header
	for n := 2; slices.Contains(t.headers, header); n++ {
		header = base + " (" + strconv.Itoa(n) + ")"
	}
	t.headers = append(t.headers, make([]string, max(0, column+1-len(t.headers)))...)
	t.headers[column] = header
	if !slices.Contains(t.layout.headers, header) {
		t.layout.headers = append(t.layout.headers, header)
	}
}
