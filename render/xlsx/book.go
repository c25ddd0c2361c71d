package xlsx

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// book is a workbook that is being written.
type book struct {
	ctx    context.Context
	file   *excelize.File
	styles styles
	// plan is set for a plan's report, in which every row names its project.
	plan bool
	// uses is set if the notes were matched against the user's files.
	uses     *relnotes.UsesInfo
	projects projects
}

// sheet describes a sheet, whose rows are made as they are streamed.
type sheet struct {
	name string
	// title is what the team's workbook calls the sheet, or "".
	title   string
	columns []column
	rows    int
	// row appends the cells of row i, counted from 0 below the header.
	row func(i int, cells []cell) []cell
	// headerless marks a sheet that is no table: it has no header row and no filter.
	headerless bool
	// ruled gives empty cells their style too, so that the line under a row is whole.
	ruled bool
	// decorate adds what a new sheet has beside its rows.
	decorate func() error
	// bars is the summary's chart.
	bars chart
	// optional marks a sheet that is left out while it has no rows.
	optional bool

	// worked has the team's rows by the index of the row that each belongs to.
	worked map[int]*oldRow
	// unlisted follow the rows. They are there only because the team worked on them.
	unlisted []*oldRow

	// prints and ledger are for the record, and are filled as the rows are written.
	prints fingerprints
	ledger []byte
}

// size counts the rows below the header.
func (s *sheet) size() int { return s.rows + len(s.unlisted) }

func (s *sheet) columnOf(header string) int {
	return slices.IndexFunc(s.columns, func(c column) bool { return c.header == header })
}

// textsOf returns a look-up of the texts of one of the sheet's rows by header.
func (s *sheet) textsOf(cells []cell) func(header string) string {
	return func(header string) string {
		isIt := func(c column) bool { return !c.team && plainHeader(c.header) == header }
		if at := slices.IndexFunc(s.columns, isIt); at >= 0 {
			return cells[at].text
		}
		return ""
	}
}

type column struct {
	header string
	width  float64
	// style is the body style if it is 0.
	style  int
	hidden bool
	// team marks a column that people type in.
	team bool
	// spare marks a column that this export has no need of. Only a sheet that has it already gets it.
	spare bool
}

// addSheets lays out the sheets and the record, without their rows.
func (b *book) addSheets(sheets []*sheet) error {
	if err := b.file.SetSheetName(b.file.GetSheetName(0), sheets[0].name); err != nil {
		return err
	}
	for _, s := range sheets {
		if err := b.addSheet(s); err != nil {
			return fmt.Errorf("sheet %s: %w", s.name, err)
		}
	}
	if _, err := b.file.NewSheet(recordSheet); err != nil {
		return err
	}
	// SetSheetVisible would load every sheet to see which is selected.
	all := b.file.WorkBook.Sheets.Sheet
	all[len(all)-1].State = recordState
	return nil
}

func (b *book) addSheet(s *sheet) error {
	if _, err := b.file.NewSheet(s.name); err != nil {
		return err
	}
	if err := b.layOut(s); err != nil {
		return err
	}
	if s.decorate != nil {
		if err := s.decorate(); err != nil {
			return err
		}
	}
	stream, err := b.file.NewStreamWriter(s.name)
	if err != nil {
		return err
	}
	if !s.headerless {
		err = stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})
	}
	// excelize puts each column before the earlier ones, and Excel writes them in ascending order.
	for i, c := range slices.Backward(s.columns) {
		err = errors.Join(err, stream.SetColWidth(i+1, i+1, c.width))
		if c.team {
			err = errors.Join(err, stream.SetColStyle(i+1, i+1, b.styles.body))
		}
		if c.hidden {
			err = errors.Join(err, stream.SetColVisible(i+1, i+1, false))
		}
	}
	return errors.Join(err, stream.Flush())
}

// layOut gives a sheet its extent and filter, and makes it print one page wide, with its header on every page.
func (b *book) layOut(s *sheet) error {
	extent := "A1:" + cellName(len(s.columns)-1, s.rows+1)
	err := errors.Join(
		b.file.SetSheetDimension(s.name, extent),
		b.file.SetPageLayout(s.name, &excelize.PageLayoutOptions{
			Orientation: new("landscape"), FitToWidth: new(1), FitToHeight: new(0),
		}),
		b.file.SetPageMargins(s.name, &excelize.PageLayoutMarginsOptions{
			Left: new(0.4), Right: new(0.4), Top: new(0.5), Bottom: new(0.7), Header: new(0.3), Footer: new(0.3),
		}),
		// The sheet's name is on the left, and the page's number on the right.
		b.file.SetHeaderFooter(s.name, &excelize.HeaderFooterOptions{OddFooter: "&L&A&RPage &P of &N"}),
	)
	if !s.headerless {
		titles := &excelize.DefinedName{Name: "_xlnm.Print_Titles", RefersTo: "'" + s.name + "'!$1:$1", Scope: s.name}
		err = errors.Join(err, b.file.AutoFilter(s.name, extent, nil), b.file.SetDefinedName(titles))
	}
	// After the filter, which replaces the sheet's properties.
	return errors.Join(err, b.file.SetSheetProps(s.name, &excelize.SheetPropsOptions{FitToPage: new(true)}))
}

// generate hands over the header, with the index -1, and then each row, and notes them for the record.
// Each cell that is to be written has its style. The height is 0 for a row of one line.
func (b *book) generate(s *sheet, put func(i int, cells []cell, height float64) error) error {
	const headerLines = 2
	cells := make([]cell, 0, len(s.columns))
	if !s.headerless {
		for _, c := range s.columns {
			header := cell{text: c.header, style: b.styles.header}
			if c.team {
				header.style = b.styles.teamHeader
			}
			cells = append(cells, header)
		}
		s.note(cells)
		if err := put(-1, cells, b.dress(s, cells, headerLines)); err != nil {
			return err
		}
	}
	for i := range s.rows {
		if err := b.ctx.Err(); err != nil {
			return err
		}
		cells = s.row(i, cells[:0])
		s.note(cells)
		if err := put(i, cells, b.dress(s, cells, 1)); err != nil {
			return err
		}
	}
	return nil
}

// dress gives cells their column's style, and returns the height that their longest text needs.
func (b *book) dress(s *sheet, cells []cell, leastLines int) (height float64) {
	lines := leastLines
	for i := range cells {
		c, column := &cells[i], &s.columns[i]
		// The team's columns have their rule from the column's style.
		needsRule := s.ruled && !column.team && !column.hidden
		if c.empty() && c.style == 0 && !needsRule {
			continue
		}
		c.style = cmp.Or(c.style, column.style, b.styles.body)
		if !column.hidden && b.styles.wraps(c.style) {
			lines = max(lines, linesOf(c.text, column.width))
		}
	}
	if lines == 1 {
		return 0
	}
	return min(float64(lines)*lineHeight, excelize.MaxRowHeight)
}

// lineHeight is that of the body font, in points.
const lineHeight = 15

// linesOf estimates how a text wraps, since not every program fits rows when it opens a file.
func linesOf(text string, width float64) int {
	lines := 0
	for paragraph := range strings.SplitSeq(text, "\n") {
		lines += max(1, int(math.Ceil(float64(len(paragraph))/width)))
	}
	return lines
}

// firstDataLine is the line, as a spreadsheet numbers them, of the row below the header.
const firstDataLine = 2

// cellName returns a name such as "C7". Columns count from 0, and lines from 1.
func cellName(column, line int) string { return columnName(column) + strconv.Itoa(line) }

// columnName returns the letters of the column at index i, counted from 0.
func columnName(i int) string {
	name, _ := excelize.ColumnNumberToName(i + 1) // "" past the last column, which excelize then refuses
	return name
}
