package xlsx

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/render/xlsx/internal/ooxml"
)

// oldSheet is a sheet that an earlier export wrote, as the team has left it.
type oldSheet struct {
	// name is the one that the export gave it, and Title the one that it has.
	name string
	ooxml.Tab
	// shell is all of the sheet but its rows: widths, conditional formats, drop-downs and so on.
	shell *ooxml.Node
	// headers are by column; those of the team are never a generated one's.
	headers []string
	// projectHeader heads the generated column that names a row's project, or is "".
	projectHeader string
	// headerLine is 0 on a sheet that is no table. lastLine is that of the last row that is not below the table.
	headerLine, lastLine int
	// firstOwn and lastOwn are the lines of the first and the last row that an export wrote, or 0.
	firstOwn, lastOwn int
	header            *oldRow
	// above and below are the team's rows around the table, such as a title and totals.
	above, below []*oldRow
	// lines tell of every row between them, and rows are those that the team worked on.
	lines []oldLine
	rows  []*oldRow
	// telling holds the generated headers whose columns told something, so that the export showed them.
	telling map[string]bool
	// verdicts are kept only if the workbook has no ledger that would show whether a person changed them.
	verdicts []verdict
	// wanted is set if the team would miss the sheet, even without rows.
	wanted bool
}

// oldLine is the little that is known of each row.
type oldLine struct {
	line int
	// key tells the row from the others of its sheet.
	key string
	// project is the one that the row names, and gist tells the row from the others of that project; see gistOf.
	project string
	gist    uint32
	// setting has what the team set for the whole row, such as hiding it, or is nil.
	setting *ooxml.Node
}

// oldRow is a row that the team worked on.
type oldRow struct {
	oldLine
	sheet *oldSheet
	// cells are by column, and byHeader has the same ones.
	cells    []*oldCell
	byHeader map[string]*oldCell
	// plain marks a row that differs only by a formatting that most rows have.
	plain bool
}

type oldCell struct {
	ooxml.Cell
	// typed marks a person's words in a generated column, which must not be recorded as the export's.
	typed bool
	// restyled marks a cell whose formatting is none of the export's.
	restyled bool
	link     *oldLink
	comment  string
}

type oldLink struct {
	node *ooxml.Node
	// address is "" for a place in the workbook.
	address string
}

func (c *oldCell) empty() bool { return c.Text == "" && c.Formula == "" }

// decorated reports whether the team has added anything to the cell besides its content.
func (c *oldCell) decorated() bool { return c.restyled || c.link != nil || c.comment != "" }

// cell returns the row's cell under a header, or nil. A nil row has none.
func (r *oldRow) cell(header string) *oldCell {
	if r == nil {
		return nil
	}
	return r.byHeader[header]
}

func (r *oldRow) text(header string) string {
	if c := r.cell(header); c != nil {
		return c.Text
	}
	return ""
}

// textAt returns what the export wrote in a column of the Summary, or "".
func (r *oldRow) textAt(column int) string {
	if at, found := r.find(column); found && !r.cells[at].typed {
		return r.cells[at].Text
	}
	return ""
}

// wasGenerated reports whether the row has nothing that a person typed under a generated header.
func (r *oldRow) wasGenerated(header string) bool {
	c := r.cell(header)
	return c == nil || !c.typed
}

// isWhole reports whether a range has all the rows that an export wrote, and so stands for the whole table.
func (s *oldSheet) isWhole(ref ooxml.Ref) bool {
	first := max(s.firstOwn, s.headerLine+1)
	return ref.From.Line <= first && ref.To.Line >= max(s.lastOwn, first)
}

// place names a cell as the team knows it.
func (s *oldSheet) place(column, line int) string { return s.Title + "!" + cellName(column, line) }

// linkLabel returns the text of a HYPERLINK formula that holds two strings and nothing else, or "".
func linkLabel(formula string) string {
	inner, isLink := strings.CutPrefix(formula, `HYPERLINK("`)
	inner, closed := strings.CutSuffix(inner, `")`)
	address, label, found := strings.Cut(inner, `","`)
	isString := func(s string) bool { return !strings.Contains(strings.ReplaceAll(s, `""`, ""), `"`) }
	if !isLink || !closed || !found || !isString(address) || !isString(label) {
		return ""
	}
	return strings.ReplaceAll(label, `""`, `"`)
}

// daysBefore1904 lie between the two epochs that a workbook may count from.
const daysBefore1904 = 1462

// spellings returns what the export may have written for a cell. A program
// that turns to the 1904 date system changes the number of each date.
func (r *bookReader) spellings(c *oldCell) []string {
	if c.Formula != "" && linkLabel(c.Formula) == "" {
		return []string{"=" + c.Formula}
	}
	days, err := strconv.Atoi(c.Text)
	if err != nil || !r.book.Date1904 || cmp.Or(c.Node.Get("t"), "n") != "n" {
		return []string{c.Text}
	}
	return []string{c.Text, strconv.Itoa(days + daysBefore1904)}
}
