package xlsx

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
	"github.com/gorelnotes/go-relnotes/render/xlsx/internal/ooxml"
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

// Annotations is a workbook with what a team did in it. It never changes once read.
type Annotations struct {
	// file is the workbook itself, or nil if it cannot be read.
	file []byte
	// sheets are those that an export wrote, by the names that it gave them.
	sheets map[string]*oldSheet
	// layouts are by the same names. That of Changes serves No longer listed too.
	layouts map[string]*layout
	// edited is set if another program has ever saved the workbook.
	edited bool
}

// Len returns the number of rows that the team worked on.
func (a *Annotations) Len() int {
	if a == nil {
		return 0
	}
	n := 0
	for name, s := range a.sheets {
		if name != summarySheet {
			n += len(s.rows)
		}
	}
	return n
}

// hasWork reports whether people may have put anything in the workbook.
func (a *Annotations) hasWork() bool { return a != nil && (a.edited || a.Len() > 0) }

// sameWork reports whether both were read from the same workbook.
func (a *Annotations) sameWork(other *Annotations) bool { return bytes.Equal(a.file, other.file) }

// sheet returns the sheet that was written under a name, or an empty one.
func (a *Annotations) sheet(name string) *oldSheet {
	if a == nil || a.sheets[name] == nil {
		return &oldSheet{}
	}
	return a.sheets[name]
}

// layout returns that of the sheet with a name, which is empty if the workbook had none.
func (a *Annotations) layout(name string) layout {
	if a == nil || a.layouts[name] == nil {
		return layout{}
	}
	return *a.layouts[name]
}

// ReadAnnotations reads a workbook that Renderer wrote, with all that the team
// did in it. A Renderer that carries the result writes that workbook again, and
// replaces only what it generated. That works after rows were sorted, columns
// were moved, sheets were renamed, or another program saved the file.
//
// A generated cell that was typed over or cleared cannot be kept, and gives a
// *LossError. So does a file that Renderer did not write or that cannot be read.
func ReadAnnotations(ctx context.Context, r io.Reader, opts *ReadOptions) (*Annotations, error) {
	if r == nil {
		return nil, fmt.Errorf("%w: no reader was given", relnotes.ErrInvalid)
	}
	var o ReadOptions
	if opts != nil {
		o = *opts
	}
	file, err := readWithinLimit(r, o.sizeLimit())
	if err != nil {
		return nil, err
	}
	found := &Annotations{file: file.data, sheets: map[string]*oldSheet{}, layouts: map[string]*layout{}}
	reader := &bookReader{ctx: ctx, found: found}
	err = file.unreadable
	if err == nil {
		found.edited = !file.zipped.Tidy() || file.zipped.Comment != ""
		err = reader.read(file.zipped)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err() // which is no fault of the workbook
	}
	if err != nil {
		found = &Annotations{edited: true}
		reader.unusable = err
		reader.lose("it cannot be read (%v)", err)
	}
	if len(reader.losses) > 0 && !o.Force {
		return nil, &LossError{Losses: reader.losses, Err: reader.unusable}
	}
	return found, nil
}

// bookReader reads one earlier workbook.
type bookReader struct {
	ctx    context.Context
	book   *ooxml.Workbook
	record record
	// ownStyle tells, by id, the formats that an export gives to the cells of a table, and ownHeading those of any cell.
	ownStyle, ownHeading []bool
	found                *Annotations
	losses               []string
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

func (r *bookReader) read(zipped *ooxml.Package) (err error) {
	if r.book, err = zipped.Workbook(); err != nil {
		return err
	}
	if err := r.readStyles(); err != nil {
		return err
	}
	var rows [][]string
	if at := r.book.Index(recordSheet); at >= 0 {
		_, err = r.scan(r.book.Sheets[at], func(row ooxml.Row) bool {
			if len(row.Cells) > 1 {
				rows = append(rows, []string{row.Cells[0].Text, row.Cells[1].Text})
			}
			return true
		})
	}
	if err != nil {
		return err
	}
	if r.record, r.unusable = readRecord(rows); r.unusable != nil {
		r.lose("%v", r.unusable)
	}
	sheets, err := r.findSheets()
	for i := 0; i < len(sheets) && err == nil; i++ {
		r.found.sheets[sheets[i].name] = sheets[i]
		err = r.readSheet(sheets[i])
	}
	return err
}

// scan is Workbook.Scan until the context is done.
func (r *bookReader) scan(tab ooxml.Tab, visit func(ooxml.Row) bool) (*ooxml.Node, error) {
	shell, err := r.book.Scan(tab.Part, func(row ooxml.Row) bool { return r.ctx.Err() == nil && visit(row) })
	return shell, cmp.Or(r.ctx.Err(), err)
}

func (r *bookReader) readStyles() error {
	theirs, err := r.book.Styles()
	if err != nil {
		return err
	}
	own, err := ownStyles()
	if err != nil {
		return err
	}
	for id, look := range theirs.Looks {
		at := slices.Index(own.Looks, look)
		isOwn := at >= 0 || id == 0
		r.ownHeading = append(r.ownHeading, isOwn)
		// Bold alone is what a person most often gives a cell, and only a label has it from an export.
		r.ownStyle = append(r.ownStyle, isOwn && at != own.ids.label)
	}
	return nil
}
