package xlsx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// The headers of what the user's files add. A list of places is no good in a filter's menu, so a word stands beside it.
const (
	matchHeader = "File match"
	// On Projects these count the notes with a sure mark, and those with only weak ones.
	sureHeader = "Sure matches"
	weakHeader = "Weak matches"
)

// notChecked stands for a match that was not looked for, since a blank would say that there is none.
const notChecked = "not checked"

var (
	matchColumn  = column{header: matchHeader, width: 9}
	placesColumn = column{header: report.UsesHeader, width: 52}
	usesHeaders  = []string{matchHeader, report.UsesHeader, sureHeader, weakHeader}
)

// tellsOfUses reports whether an export fills a column from the user's files.
func (c column) tellsOfUses() bool {
	return !c.team && slices.Contains(usesHeaders, plainHeader(c.header))
}

// filesRead reports whether any file was read that could have marked a note.
func (b *book) filesRead() bool { return b.uses != nil && b.uses.Files > 0 }

// needed returns the columns, of which those that tell of files are spare unless the report does too.
func (b *book) needed(columns []column) []column {
	columns = slices.Clone(columns)
	for i, c := range columns {
		if c.tellsOfUses() {
			columns[i].spare = b.uses == nil
		}
	}
	return columns
}

// unchecked is what a column that tells of files has in a row that was not matched against them.
func (b *book) unchecked(header string) cell {
	if plainHeader(header) == report.UsesHeader {
		return cell{}
	}
	return text(notChecked).styled(b.styles.body)
}

// matchCell says in a word how a note is marked.
func (b *book) matchCell(e *relnotes.Entry) cell {
	switch {
	case !b.filesRead():
		return b.unchecked(matchHeader)
	case e == nil:
		return cell{}
	case e.Used():
		return b.urgentIf(e.Status != relnotes.StatusAlreadyHave, text("sure"))
	case len(e.Uses) > 0:
		return text("weak")
	}
	return text("none").styled(b.styles.quiet)
}

func (b *book) placesCell(e *relnotes.Entry) cell { return text(b.places(e, report.AllPlaces)) }

// places has a line for each name, with at most so many places. Rather than be cut, it lists fewer and counts the rest.
func (b *book) places(e *relnotes.Entry, most int) string {
	if !b.filesRead() || e == nil {
		return ""
	}
	var lines []string
	for _, m := range report.Marks(e, most) {
		lines = append(lines, m.String())
	}
	all := strings.Join(lines, "\n")
	if fewer := cmp.Or(most, len(e.Uses)) / 2; len(all) > excelize.TotalCellChars && fewer > 0 {
		return b.places(e, fewer)
	}
	return all
}

// usesFields returns the columns of a view that tell of files.
func usesFields[T any](b *book, note func(T) *relnotes.Entry) (match, places field[T]) {
	match = field[T]{column: matchColumn, value: func(row T) cell { return b.matchCell(note(row)) }}
	places = field[T]{column: placesColumn, value: func(row T) cell { return b.placesCell(note(row)) }}
	return match.onlyIf(b.uses != nil), places.onlyIf(b.uses != nil)
}

// The ranks of notes, in the order of their rows.
const (
	sureRank = iota
	weakRank
	otherRank
)

// rankOf counts no mark on a change that the user has already, since the upgrade does not bring it.
func rankOf(e *relnotes.Entry) int {
	switch {
	case len(e.Uses) == 0 || e.Status == relnotes.StatusAlreadyHave:
		return otherRank
	case e.Used():
		return sureRank
	}
	return weakRank
}

// markedFirst puts the rows with marks before the others, which keep their order.
func markedFirst[T any](b *book, rows []T, note func(T) *relnotes.Entry) {
	if b.filesRead() {
		slices.SortStableFunc(rows, func(x, y T) int { return rankOf(note(x)) - rankOf(note(y)) })
	}
}

func noteOf(it report.Item) *relnotes.Entry { return it.Entry }

// fillMatches gives a row of Projects the counts of its marked notes.
func (b *book) fillMatches(row map[string]cell, o report.Overview) {
	if !b.filesRead() {
		row[sureHeader], row[weakHeader] = b.unchecked(sureHeader), b.unchecked(weakHeader)
		return
	}
	row[sureHeader] = b.urgentIf(o.Marked > 0, number(float64(o.Marked)))
	row[weakHeader] = number(float64(o.WeaklyMarked))
}
