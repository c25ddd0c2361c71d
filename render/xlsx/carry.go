package xlsx

import (
	"maps"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// carried is the team's work, matched to the rows of a new export.
type carried struct {
	headers []string
	// rows are keyed by the index of their item.
	rows    map[int]*oldRow
	orphans []*oldRow
	lists   map[string]string
}

// match finds each annotated row's change by its id, and then by its pull
// request, since an id may move when a backport arrives. Last comes its text.
func (a *Annotations) match(items []report.Item) *carried {
	c := &carried{headers: report.TeamHeaders(), rows: map[int]*oldRow{}}
	if a == nil || a.headers == nil {
		return c
	}
	c.headers, c.lists = a.headers, a.lists
	byID, byRef, byText := map[string][]int{}, map[string][]int{}, map[string][]int{}
	for i, it := range items {
		byID[it.ID] = append(byID[it.ID], i)
		for _, key := range refKeys(it) {
			byRef[key] = append(byRef[key], i)
		}
		byText[text(it.Text).text] = append(byText[text(it.Text).text], i)
	}
	var moved []*oldRow
	for _, row := range a.rows {
		row = &oldRow{cells: maps.Clone(row.cells)}
		if candidates := byID[row.text(report.IDHeader)]; !c.place(row, candidates, items) {
			moved = append(moved, row)
		}
	}
	for _, row := range moved {
		var citing []int
		for key := range strings.SplitSeq(row.text(report.PullHeader), ", ") {
			citing = append(citing, byRef[key]...)
		}
		note, project := row.text(report.ChangeHeader), row.text(report.ProjectHeader)
		// Numbers recur between projects, one pull request can have several notes, and texts recur between releases.
		citing = slices.DeleteFunc(citing, func(i int) bool {
			alike := likeness(note, items[i].Text)
			return project != "" && project != items[i].Release.Project && alike < 1 || a.known[items[i].ID] && alike < 0.5
		})
		same := slices.DeleteFunc(slices.Clone(byText[note]), func(i int) bool {
			return row.text(report.ReleaseHeader) != items[i].Release.Name() && (a.known[items[i].ID] || len(byText[note]) > 1 || len(items[i].Refs) > 0)
		})
		if !c.place(row, citing, items) && !c.place(row, same, items) {
			c.orphans = append(c.orphans, row)
		}
	}
	return c
}

// refKeys returns the names of every ref of a change.
func refKeys(it report.Item) []string {
	var keys []string
	for _, o := range append([]relnotes.Occurrence{{Refs: it.Refs}}, it.Occurrences...) {
		for _, ref := range o.Refs {
			keys = append(keys, it.RefName(ref))
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// place gives row to the free candidate that is most like it.
func (c *carried) place(row *oldRow, candidates []int, items []report.Item) bool {
	const mostCompared = 64
	best, bestScore, compared := -1, 0.0, 0
	for _, i := range candidates {
		if c.rows[i] != nil {
			continue
		}
		score := likeness(row.text(report.ChangeHeader), items[i].Text)
		if row.text(report.ReleaseHeader) == items[i].Release.Name() {
			score += 0.5
		}
		if best < 0 || score > bestScore {
			best, bestScore = i, score
		}
		if compared++; compared == mostCompared {
			break
		}
	}
	if best >= 0 {
		c.rows[best] = row
	}
	return best >= 0
}

// likeness is the share of two texts' words that both have.
func likeness(a, b string) float64 {
	words := func(s string) []string {
		all := strings.Fields(strings.ToLower(s))
		slices.Sort(all)
		return slices.Compact(all)
	}
	first, second, shared := words(a), words(b), 0
	for _, w := range first {
		if _, found := slices.BinarySearch(second, w); found {
			shared++
		}
	}
	return 2 * float64(shared) / float64(max(1, len(first)+len(second)))
}

func (r *oldRow) text(header string) string { return r.cells[header].text }

// resolveStyles makes the styles for the team's number formats, before the sheets are filled side by side.
func (c *carried) resolveStyles(b *book) {
	styles := map[numberFormat]int{{}: 0}
	rows := slices.Clone(c.orphans)
	for _, i := range slices.Sorted(maps.Keys(c.rows)) {
		rows = append(rows, c.rows[i])
	}
	for _, row := range rows {
		for _, header := range c.headers {
			if old, ok := row.cells[header]; ok {
				if _, known := styles[old.format]; !known {
					styles[old.format] = b.numberStyle(old.format)
				}
				old.style = styles[old.format]
				row.cells[header] = old
			}
		}
	}
}

// appendCells appends the row's cells for the columns that cells does not reach yet.
func (r *oldRow) appendCells(cells []cell, columns []column, line int) []cell {
	if r == nil {
		return cells
	}
	for _, c := range columns[len(cells):] {
		old := r.cells[c.header]
		if old.parts != nil {
			old.formula = joinFormula(old.parts, line, columns)
		}
		cells = append(cells, old.cell)
	}
	return cells
}

// Len returns the number of rows that the team worked on.
func (a *Annotations) Len() int {
	if a == nil {
		return 0
	}
	return len(a.rows)
}
