package xlsx_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"image"
	"image/png"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

func TestALinkOnTheirSheetFollowsItsRow(t *testing.T) {
	old := export(t, fixture.Upgrade(t), nil)
	fixture.Must(old.NewSheet("Ours"))(t)
	fixture.Check(t, old.SetCellHyperLink("Ours", "A1", "Changes!"+old.at("Changes", "forecast", "Change"), "Location"))
	w, _ := exportOver(t, old, later(t))
	_, got, err := w.GetCellHyperLink("Ours", "A1")
	fixture.Check(t, err)
	fixture.Equal(t, got, "Changes!"+w.at("Changes", "forecast", "Change"))
}

func TestACopyIsNotTakenForTheRenamedSheet(t *testing.T) {
	old := export(t, fixture.Upgrade(t), nil)
	from, to := fixture.Must(old.GetSheetIndex("Changes"))(t), fixture.Must(old.NewSheet("Snapshot"))(t)
	fixture.Check(t, errors.Join(
		old.CopySheet(from, to), old.SetCellStr("Changes", "G4", "Storage"), old.SetSheetName("Changes", "Plan"),
	))
	w, _ := exportOver(t, old, later(t))
	fixture.Equal(t, w.rows("Snapshot"), old.rows("Snapshot"))
	fixture.Equal(t, w.get("Plan", "Oil the gate", "Status"), []string{"new"})
}

func TestPicturesNeverLandOnAnotherRow(t *testing.T) {
	var dot bytes.Buffer
	fixture.Check(t, png.Encode(&dot, image.NewGray(image.Rect(0, 0, 1, 1))))
	old := export(t, fixture.Upgrade(t), nil)
	for _, cell := range []string{old.at("Changes", "legacy-crates", "Notes"), old.at("Changes", "ladder", "Notes")} {
		picture := &excelize.Picture{Extension: ".png", File: dot.Bytes(), Format: &excelize.GraphicOptions{}}
		fixture.Check(t, old.AddPictureFromBytes("Changes", cell, picture))
	}
	w, displaced := exportOver(t, old, later(t))
	below := strconv.Itoa(len(w.rows("Changes")) + 2)
	want := []string{w.at("Changes", "legacy-crates", "Notes"), "I" + below}
	fixture.Equal(t, fixture.Must(w.GetPictureCells("Changes"))(t), want)
	fixture.Equal(t, displaced, "the picture on line 8 of Changes has moved to line "+below+", since its row has left the sheet\n")
}

func TestRowsThatArriveGetATablesFormula(t *testing.T) {
	const formula = "LEN(Plan[[#This Row],[Change]])"
	old := export(t, fixture.Upgrade(t), nil)
	fixture.Check(t, errors.Join(
		old.SetCellFormula("Changes", old.at("Changes", "ladder", "Notes"), formula),
		old.AddTable("Changes", &excelize.Table{Name: "Plan", Range: "A1:T13"}),
	))
	const part = "xl/tables/table1.xml"
	stored, _ := old.Pkg.Load(part)
	table, _ := stored.([]byte)
	column := `name="Notes"><calculatedColumnFormula>` + formula + `</calculatedColumnFormula>`
	old.Pkg.Store(part, bytes.Replace(table, []byte(`name="Notes">`), []byte(column), 1))
	w, displaced := exportOver(t, old, later(t))
	fixture.Equal(t, w.formula("Changes", w.at("Changes", "Oil the gate", "Notes")), formula)
	fixture.Equal(t, displaced, "Changes!I8 reads its row of a table, which fails until the row returns\n")
}

func TestEditsOfGeneratedCellsInAReleasedWorkbook(t *testing.T) {
	old := released(t)
	kind := old.at("Changes", "legacy-crates", "Kind")
	fixture.Check(t, old.SetCellStr("Changes", kind, "fix"))
	_, displaced := exportOver(t, old, later(t))
	if want := "Changes!" + kind + ` said "fix", and the export writes "removal"`; !strings.Contains(displaced, want) {
		t.Errorf("got %q, want %q", displaced, want)
	}
	release := old.at("Changes", "legacy-crates", "Release")
	fixture.Check(t, old.SetCellStr("Changes", release, ""))
	_, err := xlsx.ReadAnnotations(t.Context(), bytes.NewReader(old.bytes()), nil)
	if err == nil || !strings.Contains(err.Error(), release+" was cleared") {
		t.Errorf("got %v, want a refusal that names %s", err, release)
	}
}

func TestHighlightedWordsStay(t *testing.T) {
	old := export(t, fixture.Upgrade(t), nil)
	cell := old.at("Changes", "forecast", "Change")
	first, rest, _ := strings.Cut(old.value("Changes", cell), "forecast")
	runs := []excelize.RichTextRun{{Text: first}, {Text: "forecast", Font: &excelize.Font{Bold: true}}, {Text: rest}}
	fixture.Check(t, old.SetCellRichText("Changes", cell, runs))
	w, _ := exportOver(t, old, later(t))
	got := fixture.Must(w.GetCellRichText("Changes", w.at("Changes", "forecast", "Change")))(t)
	fixture.Equal(t, len(got) == len(runs) && got[1].Font.Bold, true)
}

func TestColumnsAreListedInOrder(t *testing.T) {
	for _, old := range []*xlsx.Annotations{nil, carry(t, released(t).bytes())} {
		data := fixture.Render(t, xlsx.Renderer{Carry: old}, later(t))
		archive := fixture.Must(zip.NewReader(bytes.NewReader(data), int64(len(data))))(t)
		for _, part := range []string{"xl/worksheets/sheet1.xml", "xl/worksheets/sheet2.xml"} {
			text := string(fixture.Must(io.ReadAll(fixture.Must(archive.Open(part))(t)))(t))
			fixture.Equal(t, strings.Index(text, ` min="1"`) < strings.Index(text, ` min="2"`), true)
		}
	}
}
