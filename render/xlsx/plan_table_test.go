package xlsx_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

func TestReadPlanFromAWorkbook(t *testing.T) {
	book := excelize.NewFile()
	var saved bytes.Buffer
	errs := []error{book.SetCellStr("Sheet1", "A1", "A cover without a table")}
	for _, sheet := range []string{"Stack", "More", "Hidden"} {
		_, err := book.NewSheet(sheet)
		errs = append(errs, err,
			book.SetSheetRow(sheet, "B2", &[]string{"Project", "Current", "Target", "Changelog"}),
			book.SetSheetRow(sheet, "B3", &[]string{sheet, "1.10", "", "a.md", "a remark"}))
	}
	err := errors.Join(errors.Join(errs...),
		book.SetSheetVisible("Hidden", false),
		book.SetSheetRow("Stack", "B5", &[]any{"number", 1.1, 2, "its notes"}),
		book.SetCellHyperLink("Stack", "E5", "https://example.com/a.md", "External"),
		book.SetSheetRow("Stack", "B6", &[]any{"date", time.Date(2003, 2, 1, 0, 0, 0, 0, time.UTC), "", "a.md"}),
		book.MergeCell("Stack", "D5", "D6"),
		book.Write(&saved))
	if err != nil {
		t.Fatal(err)
	}
	p, err := xlsx.ReadPlan(t.Context(), bytes.NewReader(saved.Bytes()), "stack.xlsx", nil)
	if err != nil {
		t.Fatal(err)
	}
	var got string
	for _, row := range p.Rows {
		if strings.Contains(fmt.Sprint(row.Err), `turned "from" into the date`) {
			row.From = "DATE"
		}
		got += fmt.Sprintln(row.Source.Line, row.Name, row.From, row.FromIsNumber, row.To, row.ToIsNumber, row.Inputs)
	}
	const want = `3 Stack 1.10 false  false [a.md]
5 number 1.1 true 2 true [https://example.com/a.md]
6 date DATE false 2 true [a.md]
3 More 1.10 false  false [a.md]
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}

	_, err = xlsx.ReadPlan(t.Context(), bytes.NewReader(saved.Bytes()), "", &xlsx.ReadOptions{MaxWorkbookBytes: 999})
	if _, ok := errors.AsType[*relnotes.LimitError](err); !ok {
		t.Errorf("a workbook over the limit gave %v", err)
	}
	_, err = xlsx.ReadPlan(t.Context(), bytes.NewReader(saved.Bytes()[:999]), "stack.xlsx", nil)
	if !strings.Contains(fmt.Sprint(err), "stack.xlsx: this is not a workbook") {
		t.Errorf("half a workbook gave %v", err)
	}
}
