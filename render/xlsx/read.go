package xlsx

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// DefaultMaxWorkbookBytes applies where ReadOptions leaves the limit zero.
const DefaultMaxWorkbookBytes = 512 << 20

// ReadOptions adjusts ReadAnnotations.
type ReadOptions struct {
	// Force carries what can be carried, where the default is a *LossError.
	Force bool
	// MaxWorkbookBytes limits the size of the workbook once it is unzipped.
	MaxWorkbookBytes int64
}

// LossError reports that replacing a workbook would lose something that a person put in it.
type LossError struct {
	// Losses describe what would be lost, and where it is.
	Losses []string
	// Err is why the workbook as a whole could not be used, if that is among the losses.
	Err error
}

// Unwrap returns Err.
func (e *LossError) Unwrap() error { return e.Err }

// Error lists the first few losses.
func (e *LossError) Error() string {
	const most = 5
	text := "work in this workbook would be lost: " + strings.Join(e.Losses[:min(len(e.Losses), most)], "; ")
	if len(e.Losses) > most {
		text += "; and more"
	}
	return text
}

// Annotations is what a team typed into a workbook. It never changes once read.
type Annotations struct {
	changes work
	// registers has the work on Vulnerabilities and Falls due, by the sheet's name.
	registers map[string]*work
	// dropped are the losses that Force accepted. They tell the workbook from a copy that has more to lose.
	dropped []string
}

// work is what the team did on the sheets of one form.
type work struct {
	layout
	rows []*oldRow
	// known holds the id of every row, annotated or not.
	known map[string]bool
}

func newWork() *work { return &work{layout: newLayout(), known: map[string]bool{}} }

func (w *work) hasAddedColumns() bool { return len(w.headers) > len(report.TeamHeaders()) }

// ReadAnnotations reads the team's work from a workbook that Renderer wrote:
// Owner, Decision, Notes, any added column, and the order of the columns. It works
// after rows were sorted, columns were moved, or another program saved the file.
//
// Whatever else a person put in the workbook cannot be carried, and gives a
// *LossError: an added sheet, a comment, a picture, or text typed into a generated
// cell. So does a file that Renderer did not write or that cannot be read.
func ReadAnnotations(ctx context.Context, r io.Reader, opts *ReadOptions) (*Annotations, error) {
	if r == nil {
		return nil, fmt.Errorf("%w: no reader was given", relnotes.ErrInvalid)
	}
	var o ReadOptions
	if opts != nil {
		o = *opts
	}
	limit := o.MaxWorkbookBytes
	if limit <= 0 {
		limit = DefaultMaxWorkbookBytes
	}
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limit || unzippedSize(data) > limit {
		tooLarge := &relnotes.LimitError{Limit: "MaxWorkbookBytes", Max: limit}
		return nil, fmt.Errorf("the unzipped workbook is %w", tooLarge)
	}
	found := &Annotations{changes: *newWork(), registers: map[string]*work{}}
	reader := &bookReader{ctx: ctx, found: found}
	err = reader.read(data, limit)
	if ctx.Err() != nil {
		return nil, ctx.Err() // which is no fault of the workbook
	}
	if err != nil {
		reader.unusable = err
		reader.lose("it cannot be read (%v)", err)
	}
	if len(reader.losses) > 0 && !o.Force {
		return nil, &LossError{Losses: reader.losses, Err: reader.unusable}
	}
	found.dropped = reader.losses
	return found, nil
}

// bookReader reads one earlier workbook.
type bookReader struct {
	ctx    context.Context
	file   *excelize.File
	found  *Annotations
	losses []string
	// unusable is why the workbook as a whole cannot be used, if so.
	unusable error
}

// lose notes something that a new export would not keep.
func (r *bookReader) lose(format string, args ...any) {
	const most = 100
	if len(r.losses) < most {
		r.losses = append(r.losses, report.OneLine(fmt.Sprintf(format, args...)))
	}
}

func (r *bookReader) read(data []byte, limit int64) (err error) {
	// excelize trusts the indexes in a file, so a damaged one can make it panic.
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("it is damaged: %v", fault)
		}
	}()
	options := excelize.Options{UnzipSizeLimit: limit, UnzipXMLSizeLimit: limit, RawCellValue: true}
	r.file, err = excelize.OpenReader(bytes.NewReader(data), options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.file.Close()) }()
	var record [][]string
	if slices.Contains(r.file.GetSheetList(), recordSheet) {
		collect := func(_ int, values []string) { record = append(record, values) }
		if err := r.eachRow(recordSheet, collect); err != nil {
			return err
		}
	}
	written, err := readRecord(record)
	if err != nil {
		r.unusable = err
		r.lose("%v", err)
	}
	for _, name := range r.file.GetSheetList() {
		prints, ours := written[name]
		table := &tableReader{bookReader: r, sheet: name, prints: prints, ownHeaders: written[headersEntry(name)]}
		register := slices.IndexFunc(registers, func(r *register) bool { return r.name == name })
		switch {
		case name == recordSheet:
			continue
		case name == changesSheet || name == orphanSheet:
			err = table.read(changesForm, &r.found.changes)
		case ours && register >= 0: // a sheet of the team's may have the same name
			r.found.registers[name] = newWork()
			err = table.read(&registers[register].form, r.found.registers[name])
		case ours:
			err = r.checkView(name, prints)
		default:
			r.lose("the sheet %q was added", name)
			continue
		}
		if err == nil {
			err = r.checkAttachments(name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// eachRow visits the rows that hold anything. A tiny file can claim a million
// rows of a thousand cells, so they are counted and never all held.
func (r *bookReader) eachRow(sheet string, visit func(line int, values []string)) error {
	const mostCells = 64 << 20
	rows, err := r.file.Rows(sheet)
	if err != nil {
		return err
	}
	cells := 0
	for line := 1; err == nil && rows.Next(); line++ {
		var values []string
		values, err = rows.Columns(excelize.Options{RawCellValue: true})
		cells += len(values)
		if cells > mostCells || line > excelize.TotalRows {
			err = errors.New("a sheet has too many cells")
			break
		}
		err = cmp.Or(err, r.ctx.Err())
		if len(values) > 0 {
			visit(line, values)
		}
	}
	return errors.Join(err, rows.Error(), rows.Close())
}

// checkView looks for what a person typed in a sheet that is generated whole.
func (r *bookReader) checkView(sheet string, prints fingerprints) error {
	return r.eachRow(sheet, func(line int, values []string) {
		for i, value := range values {
			if !prints.has(value) {
				r.loseCell(sheet, i, line, value)
			}
		}
	})
}

func (r *bookReader) loseCell(sheet string, column, line int, value string) {
	const shown = 30
	r.lose("%q was typed in %s!%s, which an export writes anew (move it to Notes)",
		report.Headline(value, shown), sheet, cellName(column, line))
}

// checkAttachments looks for comments and pictures, but only in a file that has
// any, since excelize loads a whole sheet to find them.
func (r *bookReader) checkAttachments(sheet string) error {
	var comments, pictures bool
	for name := range r.file.Pkg.Range {
		path, _ := name.(string)
		comments = comments || strings.Contains(path, "omment") // comments1.xml or threadedComment1.xml
		pictures = pictures || strings.HasPrefix(path, "xl/media/")
	}
	if comments {
		all, err := r.file.GetComments(sheet)
		if err != nil {
			return err
		}
		for _, c := range all {
			r.lose("%s!%s has a comment (move it to Notes)", sheet, c.Cell)
		}
	}
	if pictures {
		cells, err := r.file.GetPictureCells(sheet)
		for _, cell := range cells {
			r.lose("%s!%s has a picture", sheet, cell)
		}
		return err
	}
	return nil
}
