package xlsx

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/render/xlsx/internal/ooxml"
)

// placeSummary settles where the team's cells on the Summary go. A remark follows the row that it stands
// beside. Formulas and blocks of cells stay where they are, unless the export needs their place.
func (r *refresher) placeSummary(t *target) {
	taken := map[ooxml.Ref]bool{}
	lineOf := map[string]int{}
	seen := labels{}
	for i := range t.rows {
		cells := t.row(i, nil)
		for column, c := range cells {
			taken[ooxml.At(column, i+1)] = !c.empty()
		}
		if at := slices.IndexFunc(cells, func(c cell) bool { return !c.empty() }); at >= 0 {
			lineOf[seen.next(cells[at].text)] = i + 1
		}
	}
	points := r.placePoints(t)
	hasTyped := map[int]bool{}
	for _, row := range t.old.rows {
		hasTyped[row.line] = slices.ContainsFunc(row.cells, func(c *oldCell) bool { return c.typed })
		_, placed := t.lines[row.line]
		switch line, found := lineOf[row.key]; {
		case placed:
		case row.isMarkedPoint() && hasTyped[row.line]:
			r.displace("what you typed in row %d of %s stood beside a marked note that has left it: %s",
				row.line, t.Title, strings.Split(row.textAt(1), "\n")[0])
		case found && !points[line]:
			t.lines[row.line] = spot{sheet: t, line: line}
		}
		// What stands below the export's own columns moves down as a whole, if it must.
		inOwnColumns := slices.ContainsFunc(row.cells, func(c *oldCell) bool { return c.typed && c.Column < len(t.columns) })
		if row.line > t.old.lastLine && inOwnColumns {
			t.shift = max(t.shift, t.rows+min(2, row.line-t.old.lastLine)-row.line)
		}
	}
	for _, row := range t.old.rows {
		hasFormula := slices.ContainsFunc(row.cells, func(c *oldCell) bool { return c.typed && c.Formula != "" })
		isRemark := !hasFormula && !hasTyped[row.line-1] && !hasTyped[row.line+1]
		line := row.line
		if to, found := t.lines[line]; found && isRemark {
			line = to.line
		} else if line > t.old.lastLine {
			line += t.shift
		}
		for _, c := range row.cells {
			if c.typed || (c.empty() && c.decorated()) {
				r.placeCell(t, ooxml.At(c.Column, row.line), ooxml.At(c.Column, line), c, taken)
			}
		}
	}
}

// placePoints finds the agenda's points by their sentences, since many share a label, and marked
// ones come and go above the others. It returns the new lines that it has given away.
func (r *refresher) placePoints(t *target) map[int]bool {
	sentenceOf := func(text string) uint32 {
		sentence, _, _ := strings.Cut(text, "\n") // the places follow
		return fingerprint(sentence)
	}
	free, byLink := map[uint32][]int{}, map[string]int{}
	for i := range t.rows {
		if cells := t.row(i, nil); len(cells) == summaryWidth { // only a point has a link
			key := sentenceOf(cells[1].text)
			free[key] = append(free[key], i+1)
			byLink[cells[2].text] = cmp.Or(byLink[cells[2].text], i+1)
		}
	}
	given := map[int]bool{}
	for _, row := range t.old.rows {
		if row.key == "" || row.textAt(1) == "" {
			continue
		}
		key, link := sentenceOf(row.textAt(1)), row.textAt(2)
		if lines := free[key]; len(lines) > 0 {
			t.lines[row.line] = spot{sheet: t, line: lines[0]}
			given[lines[0]], free[key] = true, lines[1:]
		} else if row.isMarkedPoint() && link != "" && byLink[link] > 0 {
			t.lines[row.line] = spot{sheet: t, line: byLink[link]} // the same note in its usual topic
		}
	}
	return given
}

// isMarkedPoint reports whether a row of the Summary has a sentence with places below it.
func (r *oldRow) isMarkedPoint() bool { return r.key != "" && strings.Contains(r.textAt(1), "\n") }

// placeCell puts a cell where it should go, or in the first free place to the right.
func (r *refresher) placeCell(t *target, from, to ooxml.Ref, c *oldCell, taken map[ooxml.Ref]bool) {
	if taken[to] && c.empty() && c.comment == "" {
		return // a colour on a blank place that is blank no more
	}
	wanted := to
	for taken[to] || (to != wanted && to.From.Column < summaryWidth) {
		to = ooxml.At(to.From.Column+1, to.From.Line)
	}
	if to != wanted {
		r.displace("%s!%s has moved to %s, since the export needs its place", t.Title, from, to)
	}
	taken[to] = true
	t.cells[from] = to
}

func (t *target) followOnSummary(ref ooxml.Ref) ooxml.Ref {
	moved := ref
	for _, c := range []*ooxml.Corner{&moved.From, &moved.To} {
		if to, found := t.cells[ooxml.At(c.Column, c.Line)]; found {
			c.Column, c.Line = to.From.Column, to.From.Line
		} else if to, found := t.lines[c.Line]; found && c.Column < summaryWidth {
			c.Line = to.line
		}
	}
	if moved.From.Line > moved.To.Line || moved.From.Column > moved.To.Column {
		return ref
	}
	return moved
}

// writeSummary gathers the rows, since the team's cells may stand anywhere among them.
func (w *sheetWriter) writeSummary() error {
	rows := map[int]map[int]*ooxml.Node{}
	settings := map[int]*ooxml.Node{}
	set := func(column, line int, n *ooxml.Node) {
		if rows[line] == nil {
			rows[line] = map[int]*ooxml.Node{}
		}
		rows[line][column] = n
	}
	olds := map[int]*oldRow{}
	for _, row := range w.old.rows {
		if to, found := w.lines[row.line]; found {
			olds[to.line] = row
			settings[to.line] = row.setting
		}
	}
	err := w.generate(w.sheet, func(i int, cells []cell, height float64) error {
		settings[i+1] = withHeight(settings[i+1], height)
		for column, c := range cells {
			var old *oldCell
			if row := olds[i+1]; row != nil {
				if at, found := row.find(column); found && !row.cells[at].typed {
					old = row.cells[at]
				}
			}
			if c.style != 0 {
				set(column, i+1, w.generated(c, old, ooxml.At(column, i+1)))
			}
		}
		return nil
	})
	for _, row := range w.old.rows {
		for _, c := range row.cells {
			if to, found := w.cells[ooxml.At(c.Column, row.line)]; found {
				set(to.From.Column, to.From.Line, w.kept(c, row, to))
			}
		}
	}
	for _, line := range slices.Sorted(maps.Keys(rows)) {
		if err == nil {
			err = w.put(rowOf(line, settings[line], rows[line]))
		}
	}
	return err
}
