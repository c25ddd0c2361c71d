package xlsx

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/plan"
)

// ReadPlan is plan.Read for a table that may also be a workbook, whatever its
// name. It takes the rows of every visible sheet that has a plan's header. Of
// the options, MaxWorkbookBytes applies.
//
// A version that the spreadsheet turned into a date gives its row an Err. One
// that it turned into a number is marked, since 1.1 may have been typed as 1.10.
func ReadPlan(ctx context.Context, r io.Reader, file string, opts *ReadOptions) (*plan.Plan, error) {
	const zipMark = "PK\x03\x04"
	head, err := io.ReadAll(io.LimitReader(r, int64(len(zipMark))))
	r = io.MultiReader(bytes.NewReader(head), r)
	if err == nil && string(head) != zipMark {
		return plan.Read(r, file)
	}
	var tables []plan.Table
	if err == nil {
		tables, err = readTables(ctx, r, opts.sizeLimit())
	}
	if err != nil {
		return nil, &relnotes.InputError{Source: relnotes.Source{File: file}, Err: err}
	}
	var whole *plan.Plan
	for _, table := range tables {
		table.File = file
		p, err := table.Plan()
		if errors.Is(err, plan.ErrNoHeader) {
			continue
		}
		if err != nil {
			return nil, err
		}
		whole = cmp.Or(whole, &plan.Plan{})
		whole.Rows = append(whole.Rows, p.Rows...)
		whole.Requirements = append(whole.Requirements, p.Requirements...)
	}
	if whole == nil {
		return nil, &relnotes.InputError{Source: relnotes.Source{File: file}, Err: plan.ErrNoHeader}
	}
	return whole, nil
}

// readTables returns the visible sheets of a workbook.
func readTables(ctx context.Context, r io.Reader, limit int64) ([]plan.Table, error) {
	file, err := readWithinLimit(r, limit)
	if err != nil {
		return nil, err
	}
	limits := excelize.Options{UnzipSizeLimit: limit, UnzipXMLSizeLimit: limit}
	book, err := excelize.OpenReader(bytes.NewReader(file.data), limits)
	if err != nil || book.SheetCount == 0 {
		return nil, errors.New("this is not a workbook that can be read; save the table as .xlsx or CSV")
	}
	defer func() { _ = book.Close() }() // it was only read
	var tables []plan.Table
	for _, name := range book.GetSheetList() {
		if visible, err := book.GetSheetVisible(name); err == nil && !visible {
			continue
		}
		table, err := tableSheet{book, name}.read(ctx)
		if err != nil {
			return nil, fmt.Errorf("sheet %q: %w", name, err)
		}
		tables = append(tables, table)
	}
	return tables, nil
}

// tableSheet is a sheet that may hold a plan.
type tableSheet struct {
	book *excelize.File
	name string
}

func (s tableSheet) read(ctx context.Context) (plan.Table, error) {
	var table plan.Table
	rows, err := s.book.GetRows(s.name)
	if err == nil {
		err = s.fillMerged(rows)
	}
	if err != nil {
		return table, err
	}
	for i, texts := range rows {
		if len(texts) == 0 {
			continue
		}
		// The blank cell at the end says that a sheet's header is as wide as any row.
		row := plan.TableRow{Line: i + 1, Cells: make([]plan.Cell, len(texts)+1)}
		for j, text := range texts {
			row.Cells[j], err = s.cell(j+1, i+1, text)
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return table, err
			}
		}
		table.Rows = append(table.Rows, row)
	}
	return table, nil
}

// fillMerged gives a cell that spans several rows to each of them, where it would pass for an empty "to".
func (s tableSheet) fillMerged(rows [][]string) error {
	merged, err := s.book.GetMergeCells(s.name)
	if err != nil {
		return err
	}
	for _, area := range merged {
		column, top, errStart := excelize.CellNameToCoordinates(area.GetStartAxis())
		_, bottom, errEnd := excelize.CellNameToCoordinates(area.GetEndAxis())
		if err := errors.Join(errStart, errEnd); err != nil {
			return err
		}
		for i := top; i < min(bottom, len(rows)); i++ {
			if len(rows[i]) > 0 {
				rows[i] = append(rows[i], make([]string, max(0, column-len(rows[i])))...)
				rows[i][column-1] = area.GetCellValue()
			}
		}
	}
	return nil
}

// cell adds to what a cell shows how it is kept.
func (s tableSheet) cell(column, row int, shown string) (plan.Cell, error) {
	cell := plan.Cell{Text: shown}
	at, err := excelize.CoordinatesToCellName(column, row)
	if err != nil {
		return cell, err
	}
	kind, err := s.book.GetCellType(s.name, at)
	if err != nil {
		return cell, err
	}
	switch {
	case kind == excelize.CellTypeDate:
		cell.Date = true
	case kind != excelize.CellTypeUnset && kind != excelize.CellTypeNumber:
		_, cell.Link, err = s.book.GetCellHyperLink(s.name, at)
	case shown == "":
		// A formula that was never calculated must not pass for an empty "to".
		cell.Text, err = s.book.GetCellFormula(s.name, at)
	default:
		var raw string
		raw, err = s.book.GetCellValue(s.name, at, excelize.Options{RawCellValue: true})
		cell = numberOrDate(raw, shown)
	}
	return cell, err
}

// numberOrDate tells a number from a date, which is kept as a number of days and shown as something else.
func numberOrDate(raw, shown string) plan.Cell {
	kept, err := strconv.ParseFloat(raw, 64)
	if err != nil {
		return plan.Cell{Text: shown}
	}
	seen, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(shown), ",", ""), 64)
	if err != nil || math.Abs(seen-kept) >= 1 {
		return plan.Cell{Text: shown, Date: true}
	}
	// A format may round, so what is kept counts.
	return plan.Cell{Text: strconv.FormatFloat(kept, 'f', -1, 64), Number: true}
}
