package xlsx_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

const orphans = "No longer listed"

func carry(t *testing.T, data []byte) *xlsx.Annotations {
	t.Helper()
	return fixture.Must(xlsx.ReadAnnotations(t.Context(), bytes.NewReader(data), nil))(t)
}

// annotated returns the sample's upgrade workbook after a team's meeting.
func annotated(t *testing.T) workbook {
	t.Helper()
	w := export(t, fixture.Upgrade(t), nil)
	dateStyle := fixture.Must(w.NewStyle(&excelize.Style{CustomNumFmt: new("dd.mm.yyyy")}))(t)
	fixture.Check(t, errors.Join(w.SetCellStr("Changes", "U1", "Due"), w.SetCellStr("Changes", "V1", "Open")))
	choices := excelize.NewDataValidation(true)
	choices.SetSqref("V2:V13")
	fixture.Check(t, errors.Join(choices.SetDropList([]string{"open", "shut"}), w.AddDataValidation("Changes", choices)))
	set := func(words, header, value string) {
		fixture.Check(t, w.SetCellStr("Changes", w.at("Changes", words, header), value))
	}
	set("legacy-crates", "Owner", "Storage")
	set("legacy-crates", "Decision", "Action planned")
	set("legacy-crates", "Notes", "=repack first\n007")
	set("ladder", "Notes", "We have no such hosts")
	due, isOpen := w.at("Changes", "legacy-crates", "Due"), w.at("Changes", "legacy-crates", "Open")
	fixture.Check(t, errors.Join(
		w.SetCellValue("Changes", due, time.Date(2024, 10, 1, 0, 0, 0, 0, time.UTC)), w.SetCellStyle("Changes", due, due, dateStyle),
		w.SetCellFormula("Changes", isOpen, `IF(`+w.at("Changes", "legacy-crates", "Decision")+`="Done","A1","open")`),
	))
	return w
}

// checkCarried exports a range without the ladder's change, and then the first range again.
func checkCarried(t *testing.T, saved []byte) {
	t.Helper()
	w := export(t, fixture.Must(relnotes.Upgrade(t.Context(), fixture.Orchard(t), "2.3.0", "2.5.1", nil))(t), carry(t, saved))
	fixture.Equal(t, w.get("Changes", "legacy-crates", "Owner", "Decision", "Notes", "Due"), []string{"Storage", "Action planned", "=repack first\n007", "01.10.2024"})
	fixture.Equal(t, fixture.Must(w.GetCellFormula("Changes", w.at("Changes", "legacy-crates", "Open")))(t),
		`IF(`+w.at("Changes", "legacy-crates", "Decision")+`="Done","A1","open")`)
	fixture.Equal(t, fixture.Must(w.GetDataValidations("Changes"))(t)[1].Formula1, `"open,shut"`)
	fixture.Equal(t, w.get(orphans, "ladder", "Pull request", "Date", "Notes"), []string{"#509", "2024-09-12", "We have no such hosts"})

	w = export(t, fixture.Upgrade(t), carry(t, w.bytes()))
	fixture.Equal(t, w.get("Changes", "ladder", "Notes"), []string{"We have no such hosts"})
	fixture.Equal(t, slices.Contains(w.GetSheetList(), orphans), false)
}

func TestWorkSurvivesANewExport(t *testing.T) { checkCarried(t, annotated(t).bytes()) }

func TestFormatVersion1OpensWhole(t *testing.T) {
	checkCarried(t, fixture.Must(os.ReadFile(fixture.Root("testdata/format-1/annotated.xlsx")))(t))
}

func TestWorkSurvivesLibreOffice(t *testing.T) {
	file := filepath.Join(t.TempDir(), "plan.xlsx")
	fixture.Check(t, annotated(t).SaveAs(file))
	saveInLibreOffice(t, file)
	checkCarried(t, fixture.Must(os.ReadFile(file))(t))
}

func TestWorkSurvivesOpenpyxl(t *testing.T) {
	file := filepath.Join(t.TempDir(), "plan.xlsx")
	fixture.Check(t, annotated(t).SaveAs(file))
	fixture.Python(t, "openpyxl", "import sys, openpyxl; openpyxl.load_workbook(sys.argv[1]).save(sys.argv[1])", file)
	checkCarried(t, fixture.Must(os.ReadFile(file))(t))
}

func TestWorkSurvivesSortingAndMoving(t *testing.T) {
	w := export(t, fixture.Upgrade(t), nil)
	fixture.Check(t, w.SetCellStr("Changes", w.at("Changes", "conveyor", "Owner"), "Storage"))
	rows := fixture.Must(w.GetRows("Changes", excelize.Options{RawCellValue: true}))(t)
	slices.Reverse(rows[1:])
	for i, row := range rows {
		row = append(row, make([]string, len(rows[0])-len(row))...)
		row = slices.Concat(row[15:], row[:15])
		fixture.Check(t, w.SetSheetRow("Changes", fixture.Must(excelize.CoordinatesToCellName(1, i+1))(t), &row))
	}
	fixture.Check(t, errors.Join(w.RemoveRow("Changes", 2), w.RemoveCol("Changes", "C")))
	fixture.Equal(t, export(t, fixture.Upgrade(t), carry(t, w.bytes())).get("Changes", "conveyor", "Owner"), []string{"Storage"})
}

func TestRowsAreMatchedByPullRequestWhenAnIDMoves(t *testing.T) {
	before := fixture.Must(relnotes.Filter{Releases: []string{"2.3"}}.Apply(fixture.Orchard(t)))(t)
	old := export(t, fixture.Dedup(t, before), nil)
	fixture.Check(t, old.SetCellStr("Changes", old.at("Changes", "conveyor", "Owner"), "Storage"))
	w := export(t, fixture.Must(relnotes.Upgrade(t.Context(), fixture.Orchard(t), "2.5.0", "2.5.1", nil))(t), carry(t, old.bytes()))
	fixture.Equal(t, w.get("Changes", "conveyor", "Pull request", "Owner"), []string{"#510", "Storage"})
	fixture.Equal(t, slices.Equal(w.get("Changes", "conveyor", "ID"), old.get("Changes", "conveyor", "ID")), false)
}

func TestARowThatSomeoneAddedIsKept(t *testing.T) {
	w := export(t, fixture.Upgrade(t), nil)
	fixture.Check(t, errors.Join(w.SetCellStr("Changes", "F20", "Renew the certificates"), w.SetCellStr("Changes", "X20", "aside")))
	fixture.Equal(t, export(t, fixture.Upgrade(t), carry(t, w.bytes())).get(orphans, "certificates", "Column X"), []string{"aside"})
}

func TestWhatWouldBeLostIsRefused(t *testing.T) {
	for want, edit := range map[string]func(w workbook) error{
		"was typed in Changes!F3":              func(w workbook) error { return w.SetCellStr("Changes", "F3", "not for us") },
		`"fix" was typed in Changes!K4`:        func(w workbook) error { return w.SetCellStr("Changes", "K4", "fix") },
		"Changes!D4 was cleared":               func(w workbook) error { return w.SetCellStr("Changes", "D4", "") },
		`"=1+1" was typed in Changes!N4`:       func(w workbook) error { return w.SetCellFormula("Changes", "N4", "1+1") },
		`"ask legal" was typed in Security!B2`: func(w workbook) error { return w.SetCellStr("Security", "B2", "ask legal") },
		"relnotes did not write it":            func(w workbook) error { return w.DeleteSheet("_relnotes") },
		"format version 2":                     func(w workbook) error { return w.SetCellStr("_relnotes", "B1", "2") },
	} {
		t.Run(want, func(t *testing.T) {
			w := annotated(t)
			fixture.Check(t, edit(w))
			_, err := xlsx.ReadAnnotations(t.Context(), bytes.NewReader(w.bytes()), nil)
			if _, refused := errors.AsType[*xlsx.LossError](err); !refused || !strings.Contains(err.Error(), want) {
				t.Fatalf("got %v", err)
			}
			forced := fixture.Must(xlsx.ReadAnnotations(t.Context(), bytes.NewReader(w.bytes()), &xlsx.ReadOptions{Force: true}))(t)
			w = export(t, fixture.Upgrade(t), forced)
			fixture.Equal(t, w.get("Changes", "legacy-crates", "Owner"), []string{"Storage"})
			fixture.Equal(t, slices.Contains(w.GetSheetList(), orphans), false)
		})
	}
}

func TestUnreadableWorkbooks(t *testing.T) {
	data := annotated(t).bytes()
	_, err := xlsx.ReadAnnotations(t.Context(), bytes.NewReader(data[:len(data)/2]), nil)
	if _, refused := errors.AsType[*xlsx.LossError](err); !refused {
		t.Errorf("half a file: got %v", err)
	}
	_, err = xlsx.ReadAnnotations(t.Context(), bytes.NewReader(data), &xlsx.ReadOptions{MaxWorkbookBytes: int64(len(data)) + 1})
	if _, refused := errors.AsType[*relnotes.LimitError](err); !refused {
		t.Errorf("past the limit: got %v", err)
	}
}
