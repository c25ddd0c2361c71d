package plan

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// ErrNoHeader matches a table in which no row names the columns "from" and "input".
var ErrNoHeader = errors.New(`no row names the columns "from" and "input"; start the table with name,from,to,input`)

// Table is a plan as a grid, for a program that has read one from a spreadsheet. Read takes text.
type Table struct {
	// File names the table in messages. Relative inputs start in its folder.
	File string
	// Rows are the table's rows, with its titles and its header.
	Rows []TableRow
}

// TableRow is one row of a Table.
type TableRow struct {
	// Line counts from 1.
	Line int
	// Cells run from the first column.
	Cells []Cell
	// Err, if set, says why the row could not be taken apart.
	Err error
}

// Cell is one cell of a Table.
type Cell struct {
	// Text is what the cell shows.
	Text string
	// Link is the address that it links to. An input that is neither a file nor an address gives way to it.
	Link string
	// Number and Date mark what a spreadsheet did not keep as it was typed.
	Number, Date bool
}

// Plan returns the rows below the header. A row with bad cells is kept, and has an Err.
func (t Table) Plan() (*Plan, error) {
	p := &Plan{}
	var columns header
	width := 0
	for _, row := range t.Rows {
		place := relnotes.Source{File: t.File, Line: row.Line}
		found, err := headerOf(row.Cells)
		if columns != nil && row.hasVersion() {
			found, err = nil, nil // it is no header for having the status "current" and the input "notes"
		}
		switch {
		case row.isBlank():
		case row.isComment() && (columns != nil || found == nil):
		case err != nil:
			return nil, &relnotes.InputError{Source: place, Err: err}
		case found != nil:
			columns, width = found, len(row.Cells) // a later one starts another table, as under a second heading
		case columns != nil:
			p.add(record{row, columns, width, place, folder(filepath.Dir(t.File))})
		}
	}
	if columns == nil {
		return nil, &relnotes.InputError{Source: relnotes.Source{File: t.File}, Err: ErrNoHeader}
	}
	return p, nil
}

func (r TableRow) isBlank() bool {
	const blankOrRule = " \t\n-=+"
	isFilled := func(c Cell) bool { return strings.Trim(c.Text, blankOrRule) != "" }
	return r.Err == nil && !slices.ContainsFunc(r.Cells, isFilled)
}

func (r TableRow) hasVersion() bool {
	return slices.ContainsFunc(r.Cells, func(c Cell) bool { return versionStart.MatchString(c.typed()) })
}

var (
	versionStart = regexp.MustCompile(`^[vV]?\d`)
	commentStart = regexp.MustCompile("^(#|//|```)")
	// noComment is "#12", which numbers a row, or a spreadsheet's error, such as "#REF!".
	noComment = regexp.MustCompile(`^#(\d+|N/A|[A-Z/0]+[!?])$`)
)

func (r TableRow) isComment() bool {
	if len(r.Cells) == 0 {
		return false
	}
	first := strings.TrimSpace(r.Cells[0].Text)
	return commentStart.MatchString(first) && !noComment.MatchString(first)
}

// record is a row below a header.
type record struct {
	TableRow
	columns header
	// width is the number of cells in the header.
	width  int
	place  relnotes.Source
	folder folder
}

func (p *Plan) add(r record) {
	row := Row{Name: r.text(nameColumn), Inputs: r.inputs(), Indirect: isYes(r.text(indirectColumn)), Source: r.place}
	from, to := r.cell(fromColumn), r.cell(toColumn)
	row.From, row.FromIsNumber = from.version()
	row.To, row.ToIsNumber = to.version()
	if change := r.text(changeColumn); change != "" {
		p.Requirements = append(p.Requirements, relnotes.Requirement{
			Name: row.Name, Change: change, From: row.From, To: row.To, Indirect: row.Indirect, Source: r.place,
		})
		return
	}
	var badCommits, skipped error
	row.Commits, badCommits = parseCommits(r.text(commitsColumn))
	if reason := r.text(skipColumn); reason != "" {
		skipped = errors.New(reason)
	}
	row.Err = cmp.Or(r.Err, skipped, from.checkDate(fromColumn), to.checkDate(toColumn), badCommits)
	onlyInputs := row.Err == nil && row.Name+row.From+row.To == ""
	switch {
	case onlyInputs && len(row.Inputs) == 0: // a remark in a column of the team's
	case onlyInputs && len(p.Rows) > 0:
		last := &p.Rows[len(p.Rows)-1]
		last.Inputs = append(last.Inputs, row.Inputs...)
	default:
		p.Rows = append(p.Rows, row)
	}
}

func (r record) cell(c column) Cell {
	if at := r.columns[c]; len(at) > 0 && at[0] < len(r.Cells) {
		return r.Cells[at[0]]
	}
	return Cell{}
}

func (r record) text(c column) string { return r.cell(c).typed() }

func (r record) inputs() []string {
	var inputs []string
	places := slices.Clip(r.columns[inputColumn])
	// A list in the last column that was typed without quotes runs on past the header.
	for at := r.width; slices.Contains(places, r.width-1) && at < len(r.Cells); at++ {
		places = append(places, at)
	}
	for _, at := range places {
		if at >= len(r.Cells) || strings.HasPrefix(r.Cells[at].typed(), "#") {
			break
		}
		cell := r.Cells[at]
		text := cell.typed()
		if !remote.MatchString(text) && !r.folder.has(text) {
			text = cmp.Or(cell.Link, text)
		}
		inputs = append(inputs, r.folder.inputs(text)...)
	}
	return inputs
}

// typed returns the text without what keeps a spreadsheet from reading it: '1.10 or ="1.10".
func (c Cell) typed() string {
	text := strings.TrimSpace(c.Text)
	if inner, isFormula := strings.CutPrefix(text, `="`); isFormula {
		return strings.TrimSuffix(inner, `"`)
	}
	return strings.TrimPrefix(text, "'")
}

// decimalComma is 1.5 as a spreadsheet writes it in much of Europe.
var decimalComma = regexp.MustCompile(`^\d+,\d+$`)

func (c Cell) version() (text string, isNumber bool) {
	text = c.typed()
	if decimalComma.MatchString(text) {
		return strings.Replace(text, ",", ".", 1), true
	}
	return text, c.Number
}

func (c Cell) checkDate(name column) error {
	if !c.Date {
		return nil
	}
	return fmt.Errorf("the spreadsheet has turned %q into the date %s; type the version again, with a v before it",
		name, c.Text)
}

func isYes(text string) bool {
	return slices.Contains([]string{"yes", "y", "true", "1", "x", "indirect"}, strings.ToLower(text))
}

// parseCommits reads "VERSION=HASH VERSION=HASH".
func parseCommits(text string) (map[relnotes.Version]string, error) {
	var commits map[relnotes.Version]string
	for pair := range strings.FieldsSeq(text) {
		version, hash, _ := strings.Cut(pair, "=")
		if version == "" || hash == "" {
			return nil, fmt.Errorf("%q has %q, where VERSION=HASH is expected", commitsColumn, pair)
		}
		if commits == nil {
			commits = map[relnotes.Version]string{}
		}
		commits[relnotes.Version(version)] = hash
	}
	return commits, nil
}
