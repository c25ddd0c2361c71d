package xlsx_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

// workbook is a file that a test reads or edits as a person would.
type workbook struct {
	*excelize.File
	t *testing.T
}

func open(t *testing.T, data []byte) workbook {
	t.Helper()
	f := fixture.Must(excelize.OpenReader(bytes.NewReader(data)))(t)
	t.Cleanup(func() { fixture.Check(t, f.Close()) })
	return workbook{f, t}
}

func export(t *testing.T, c *relnotes.Changelog, carry *xlsx.Annotations) workbook {
	t.Helper()
	return open(t, fixture.Render(t, xlsx.Renderer{Carry: carry}, c))
}

// at returns the address of a header's cell in the row whose Change has some words.
func (w workbook) at(sheet, words, header string) string {
	w.t.Helper()
	rows := fixture.Must(w.GetRows(sheet))(w.t)
	change := slices.Index(rows[0], "Change")
	row := slices.IndexFunc(rows, func(row []string) bool { return len(row) > change && strings.Contains(row[change], words) })
	return fixture.Must(excelize.CoordinatesToCellName(slices.Index(rows[0], header)+1, row+1))(w.t)
}

func (w workbook) get(sheet, words string, headers ...string) (values []string) {
	w.t.Helper()
	for _, header := range headers {
		values = append(values, fixture.Must(w.GetCellValue(sheet, w.at(sheet, words, header)))(w.t))
	}
	return values
}

func (w workbook) bytes() []byte { return fixture.Must(w.WriteToBuffer())(w.t).Bytes() }

func TestUpgradeWorkbook(t *testing.T) {
	data := fixture.Render(t, xlsx.Renderer{}, fixture.Upgrade(t))
	w := open(t, data)
	fixture.Equal(t, w.GetSheetList(), []string{
		"Summary", "Changes", "Vulnerabilities", "Security", "Known issues", "Lost fixes", "Already have", "Dependencies", "Releases", "Downloads", "Images", "_relnotes",
	})
	fixture.Equal(t, w.GetActiveSheetIndex(), 0)
	var statuses []string
	for _, row := range fixture.Must(w.GetRows("Changes"))(t) {
		statuses = append(statuses, row[2]+row[3])
	}
	fixture.Equal(t, strings.Join(statuses, " "), "StatusAction required lost lost newyes new new new unconfirmed new new new prerelease-only already-have")
	fixture.Equal(t, w.get("Changes", "conveyor", "Release", "Date", "Also in", "Pull request", "Source"), []string{"2.3.2", "2024-09-12", "2.4.1, 2.5.1", "#512", "CHANGELOG-2.3.md:50"})
	fixture.Equal(t, fixture.Must(w.GetCellFormula("Changes", w.at("Changes", "conveyor", "Pull request")))(t), `HYPERLINK("https://github.com/example/orchard/pull/512","#512")`)
	fixture.Equal(t, fixture.Must(w.GetCellValue("Changes", w.at("Changes", "conveyor", "Date"), excelize.Options{RawCellValue: true}))(t), "45547")
	fixture.Equal(t, w.get("Security", "crate label", "Score", "Fixed versions"), []string{"7.7", "picker v2.5.1\npicker v2.4.1\npicker v2.3.2"})
	fixture.Equal(t, w.get("Already have", "leak", "Evidence"), []string{"2.3.1, #352, CHANGELOG-2.3.md:87"})
	fixture.Equal(t, fixture.Must(w.GetPanes("Changes"))(t).Freeze, true)
	fixture.Equal(t, fixture.Must(w.GetDataValidations("Changes"))(t)[0].Sqref, "H2:H13")
	fixture.Equal(t, *fixture.Must(w.GetSheetProps("Changes"))(t).FitToPage, true)
	parts := fixture.Must(zip.NewReader(bytes.NewReader(data), int64(len(data))))(t)
	fixture.Check(t, fixture.Must(parts.Open("xl/charts/chart1.xml"))(t).Close())
	sheet := string(fixture.Must(io.ReadAll(fixture.Must(parts.Open("xl/worksheets/sheet2.xml"))(t)))(t))
	fixture.Equal(t, strings.Contains(sheet, `<autoFilter ref="$A$1:$T$13"`) && strings.Contains(sheet, `<dimension ref="A1:T13"`), true)
}

func TestTextStaysText(t *testing.T) {
	var warnings []relnotes.Code
	c := fixture.Parse(t, "## 1.10\n- =SUM(A1) _x0041_x & <b>\n- "+strings.Repeat("😀", 20000))
	w := open(t, fixture.Render(t, xlsx.Renderer{Warn: func(d relnotes.Diagnostic) { warnings = append(warnings, d.Code) }}, c))
	fixture.Equal(t, w.get("Changes", "SUM", "Release", "Change"), []string{"1.10", "=SUM(A1) _x0041_x & <b>"})
	fixture.Equal(t, fixture.Must(w.GetCellFormula("Changes", w.at("Changes", "SUM", "Change")))(t), "")
	fixture.Equal(t, strings.HasSuffix(w.get("Changes", "😀", "Change")[0], "😀 … [cut: the whole text is in the source]"), true)
	fixture.Equal(t, warnings, []relnotes.Code{relnotes.CodeCut})
	fixture.Must(xlsx.ReadAnnotations(t.Context(), bytes.NewReader(w.bytes()), nil))(t)
}

func TestTooManyRowsAreRefused(t *testing.T) {
	c := &relnotes.Changelog{Releases: []relnotes.Release{{Images: make([]relnotes.Image, excelize.TotalRows)}}}
	if _, refused := errors.AsType[*relnotes.LimitError](xlsx.Renderer{}.Render(t.Context(), io.Discard, c)); !refused {
		t.Error("the sheet was not refused")
	}
}

// BenchmarkRows250000 also reports how far the renderer raises the live heap, and
// the process's memory. The collector lets that reach twice the live heap, model included.
