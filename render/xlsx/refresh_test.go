package xlsx_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

// later is an upgrade in which the sample's rows have moved, and the ladder's has left.
func later(t *testing.T) *relnotes.Changelog {
	t.Helper()
	c := fixture.Must(relnotes.Upgrade(t.Context(), fixture.Orchard(t), "2.3.0", "2.5.1", nil))(t)
	c.Releases[0].Entries = append(c.Releases[0].Entries,
		relnotes.Entry{ID: "n1", Text: "Oil the gate", Status: "new", ActionRequired: true},
		relnotes.Entry{ID: "n2", Text: "Oil the press", Status: "new", ActionRequired: true},
		relnotes.Entry{ID: "n3", Text: "Oil the cart", Status: "new", ActionRequired: true})
	return c
}

// saveInLibreOffice opens a workbook in LibreOffice, and saves it in its place.
func saveInLibreOffice(t *testing.T, file string) {
	t.Helper()
	office, err := exec.LookPath("soffice")
	if err != nil {
		t.Skip("LibreOffice is not installed")
	}
	dir := filepath.Dir(file)
	cmd := exec.CommandContext(t.Context(), office, "-env:UserInstallation=file://"+filepath.ToSlash(dir)+"/profile",
		"--headless", "--convert-to", "xlsx", "--outdir", "saved", filepath.Base(file))
	cmd.Dir = dir
	fixture.Must(cmd.Output())(t)
	fixture.Check(t, os.Rename(filepath.Join(dir, "saved", filepath.Base(file)), file))
}

func TestAllThatATeamDoesSurvives(t *testing.T) {
	script := string(fixture.Must(os.ReadFile("testdata/team.py"))(t))
	for _, program := range []string{"openpyxl", "LibreOffice"} {
		t.Run(program, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "plan.xlsx")
			read := func() []byte { return fixture.Must(os.ReadFile(file))(t) }
			fixture.Check(t, os.WriteFile(file, fixture.Render(t, xlsx.Renderer{}, fixture.Upgrade(t)), 0o600))
			fixture.Python(t, "openpyxl", script, "edit", file)
			if program == "LibreOffice" {
				saveInLibreOffice(t, file)
			}
			for range 2 {
				fixture.Check(t, os.WriteFile(file, fixture.Render(t, xlsx.Renderer{Carry: carry(t, read())}, later(t)), 0o600))
				fixture.Equal(t, fixture.Python(t, "openpyxl", script, "check", file), "")
			}
			fixture.Equal(t, bytes.Equal(fixture.Render(t, xlsx.Renderer{Carry: carry(t, read())}, later(t)), read()), true)
			if program == "LibreOffice" {
				saveInLibreOffice(t, file)
				fixture.Equal(t, fixture.Python(t, "openpyxl", script, "check", file), "")
				fixture.Equal(t, open(t, read()).rows("Teams")[0], []string{"Storage", "1", "Storage"})
			}
		})
	}
}

// exportOver returns the workbook that an export of c makes of w, and what it says of displaced work.
func exportOver(t *testing.T, w workbook, c *relnotes.Changelog) (refreshed workbook, displaced string) {
	t.Helper()
	warn := func(d relnotes.Diagnostic) {
		if d.Code == relnotes.CodeDisplaced {
			displaced += d.Message + "\n"
		}
	}
	data := fixture.Render(t, xlsx.Renderer{Carry: carry(t, w.bytes()), Warn: warn}, c)
	return open(t, data), displaced
}

func (w workbook) formula(sheet, cell string) string {
	return fixture.Must(w.GetCellFormula(sheet, cell))(w.t)
}

func (w workbook) value(sheet, cell string) string {
	return fixture.Must(w.GetCellValue(sheet, cell))(w.t)
}

func TestWhatRefersToRowsFollowsThem(t *testing.T) {
	old := export(t, fixture.Upgrade(t), nil)
	fixture.Must(old.NewSheet("Ours"))(t)
	crates, ladder := old.at("Changes", "legacy-crates", "Owner"), old.at("Changes", "ladder", "Owner")
	fixture.Check(t, old.SetCellStr("Changes", ladder, "Gates"))
	w, _ := exportOver(t, old, later(t))
	last := strings.TrimLeft(w.at("Changes", w.rows("Changes")[len(w.rows("Changes"))-1][5], "Owner"), "G")
	for formula, want := range map[string][2]string{
		"Changes!" + crates:                                 {"Changes!" + w.at("Changes", "legacy-crates", "Owner")},
		"Changes!" + ladder:                                 {"'No longer listed'!G2"},
		"COUNTA(Changes!$G$2:$G$13)":                        {"COUNTA(Changes!$G$2:$G$" + last + ")"},
		"COUNTA(Changes!G2:G999)":                           {"COUNTA(Changes!G2:G999)"},
		`COUNTIF(Changes!G:G,"G4")+G4`:                      {`COUNTIF(Changes!G:G,"G4")+G4`},
		"Changes!G1":                                        {"Changes!G1"},
		"COUNTA(Changes!G2:G6)":                             {"COUNTA(Changes!G2:G6)", "Ours!A1 refers to Changes!G2:G6, whose rows are no longer together"},
		"Changes!" + old.at("Changes", "Lanterns", "Owner"): {"Changes!" + w.at("Changes", "Lanterns", "Owner")},
	} {
		fixture.Check(t, old.SetCellFormula("Ours", "A1", formula))
		w, displaced := exportOver(t, old, later(t))
		fixture.Equal(t, w.formula("Ours", "A1"), want[0])
		if !strings.Contains(displaced, want[1]) || (want[1] == "") != (displaced == "") {
			t.Errorf("%s: got %q, want %q", formula, displaced, want[1])
		}
	}
}

func TestARefToARowThatHasLeftIsNamed(t *testing.T) {
	old := export(t, fixture.Upgrade(t), nil)
	fixture.Check(t, old.SetCellFormula("Changes", "I4", old.at("Changes", "ladder", "Change")))
	w, displaced := exportOver(t, old, later(t))
	fixture.Equal(t, w.formula("Changes", w.at("Changes", "legacy-crates", "Notes")), "#REF!")
	fixture.Equal(t, displaced, "Changes!I4 referred to F8, whose row has left the export; it is #REF! now\n")
}

func TestAFormulaThatWasFilledDownFollowsEachRow(t *testing.T) {
	old := export(t, fixture.Upgrade(t), nil)
	shared := excelize.FormulaOpts{Type: new(excelize.STCellFormulaTypeShared), Ref: new("I2:I13")}
	fixture.Check(t, old.SetCellFormula("Changes", "I2", "LEN(F2)+LEN($F$1)", shared))
	w, _ := exportOver(t, old, later(t))
	fixture.Equal(t, w.formula("Changes", w.at("Changes", "forecast", "Notes")), "LEN("+w.at("Changes", "forecast", "Change")+")+LEN($F$1)")
	fixture.Equal(t, w.formula(orphans, w.at(orphans, "ladder", "Notes")), "LEN("+w.at(orphans, "ladder", "Change")+")+LEN(Changes!$F$1)")
}

func TestARunningTotalEndsAtItsRow(t *testing.T) {
	old := export(t, fixture.Upgrade(t), nil)
	fixture.Check(t, old.SetCellFormula("Changes", "I4", "COUNTA($G$2:G4)"))
	w, displaced := exportOver(t, old, later(t))
	got := w.formula("Changes", w.at("Changes", "legacy-crates", "Notes"))
	fixture.Equal(t, got+displaced, "COUNTA($G$2:"+w.at("Changes", "legacy-crates", "Owner")+")")
}

// TestADamagedWorkbookNeverPanics spoils one word of one part at a time.
func TestADamagedWorkbookNeverPanics(t *testing.T) {
	old := annotated(t)
	fixture.Check(t, errors.Join(
		old.AddComment("Changes", excelize.Comment{Cell: "F4", Text: "Why?"}), old.MergeCell("Changes", "U5", "V5"),
		old.AddTable("Security", &excelize.Table{Range: "A1:C2"}), old.SetCellHyperLink("Changes", "I5", "Summary!A1", "Location"),
	))
	data := old.bytes()
	archive := fixture.Must(zip.NewReader(bytes.NewReader(data), int64(len(data))))(t)
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // it must repeat
	word := regexp.MustCompile(`"[^"/]*"|>\w+<|<\w+`)
	c := later(t)
	for range 150 {
		var damaged bytes.Buffer
		out := zip.NewWriter(&damaged)
		victim := random.IntN(len(archive.File))
		for i, f := range archive.File {
			if i != victim && !strings.HasSuffix(f.Name, "sheet2.xml") {
				fixture.Check(t, out.Copy(f))
				continue
			}
			text := word.ReplaceAllStringFunc(string(fixture.Must(io.ReadAll(fixture.Must(f.Open())(t)))(t)), func(w string) string {
				other := []string{"", "-1", "0", "99999999", "2:3", "A:B", "XFD1048576"}[random.IntN(7)]
				switch {
				case random.IntN(150) > 0:
					return w
				case w[0] == '<':
					return "<other"
				}
				return w[:1] + other + w[len(w)-1:]
			})
			fixture.Must(io.WriteString(fixture.Must(out.Create(f.Name))(t), text))(t)
		}
		fixture.Check(t, out.Close())
		found := fixture.Must(xlsx.ReadAnnotations(t.Context(), &damaged, &xlsx.ReadOptions{Force: true}))(t)
		var written bytes.Buffer
		if err := (xlsx.Renderer{Carry: found}).Render(t.Context(), &written, c); err == nil {
			fixture.Must(zip.NewReader(bytes.NewReader(written.Bytes()), int64(written.Len())))(t)
		}
	}
}

func TestRowsAboveTheHeadersStay(t *testing.T) {
	old := export(t, fixture.Upgrade(t), nil)
	fixture.Check(t, errors.Join(old.SetCellStr("Changes", "G4", "Storage"), old.InsertRows("Changes", 1, 2), old.SetCellStr("Changes", "B1", "Spring")))
	w, _ := exportOver(t, old, fixture.Upgrade(t))
	fixture.Equal(t, w.rows("Changes"), old.rows("Changes"))
}

func TestTheTeamsCellsOnTheSummary(t *testing.T) {
	old := export(t, fixture.Upgrade(t), nil)
	lineOf := func(w workbook, label string) int {
		return 1 + slices.IndexFunc(w.rows("Summary"), func(row []string) bool { return len(row) > 0 && row[0] == label })
	}
	at := func(column, line int) string { return fixture.Must(excelize.CoordinatesToCellName(column, line))(t) }
	below := len(old.rows("Summary")) + 2
	fixture.Check(t, errors.Join(
		old.SetCellStr("Summary", at(5, lineOf(old, "How to use this")), "Read this"),
		old.SetCellStr("Summary", "B3", "Our orchard"),
		old.SetCellStr("Summary", at(1, below), "Action required"),
		old.SetCellFormula("Summary", at(2, below), at(2, lineOf(old, "New changes"))+"*2"),
	))
	c := later(t)
	for _, name := range strings.Fields("a b c d e f g h i j k l m n o p q r s t") {
		c.Diagnostics = append(c.Diagnostics, relnotes.Diagnostic{Code: "gap", Message: name})
	}
	w, displaced := exportOver(t, old, c)
	fixture.Equal(t, w.value("Summary", at(5, lineOf(w, "How to use this"))), "Read this")
	fixture.Equal(t, w.rows("Summary")[2], []string{"Project", "example/orchard", "", "Our orchard"})
	fixture.Equal(t, displaced, "Summary!B3 has moved to D3, since the export needs its place\n")
	end := len(w.rows("Summary"))
	fixture.Equal(t, end > below, true)
	fixture.Equal(t, w.value("Summary", at(1, end)), "Action required")
	fixture.Equal(t, w.formula("Summary", at(2, end)), at(2, lineOf(w, "New changes"))+"*2")
}

func TestAViewGoesUnlessItIsWanted(t *testing.T) {
	for name, test := range map[string]struct {
		edit func(w workbook) error
		want [][]string
	}{
		"untouched":   {func(workbook) error { return nil }, nil},
		"referred to": {func(w workbook) error { return w.SetCellFormula("Summary", "F2", "COUNTA('Lost fixes'!A:A)") }, [][]string{{}}},
		"typed in":    {func(w workbook) error { return w.SetCellStr("Lost fixes", "J3", "chase") }, [][]string{{"Column J", "No longer listed"}, {"chase", "yes"}}},
	} {
		t.Run(name, func(t *testing.T) {
			old := export(t, fixture.Upgrade(t), nil)
			fixture.Check(t, test.edit(old))
			w := refresh(t, old, later(t))
			var got [][]string
			if slices.Contains(w.GetSheetList(), "Lost fixes") {
				for _, row := range w.rows("Lost fixes") {
					got = append(got, row[min(9, len(row)):])
				}
			}
			fixture.Equal(t, got, test.want)
		})
	}
}

func TestTheirPartsAreCopiedUntouched(t *testing.T) {
	old := export(t, fixture.Upgrade(t), nil)
	fixture.Must(old.NewSheet("Budget"))(t)
	fixture.Check(t, old.SetCellFormula("Budget", "A1", "1+1"))
	before := old.bytes()
	after := fixture.Render(t, xlsx.Renderer{Carry: carry(t, before)}, later(t))
	part := func(data []byte, name string) string {
		archive := fixture.Must(zip.NewReader(bytes.NewReader(data), int64(len(data))))(t)
		return string(fixture.Must(io.ReadAll(fixture.Must(archive.Open(name))(t)))(t))
	}
	for _, name := range []string{"xl/worksheets/sheet13.xml", "xl/theme/theme1.xml", "docProps/core.xml"} {
		fixture.Equal(t, part(after, name), part(before, name))
	}
}

func TestTheDropDownCoversEveryRow(t *testing.T) {
	withOwnRow := export(t, fixture.Upgrade(t), nil)
	fixture.Check(t, withOwnRow.SetCellStr("Changes", "F20", "Renew the certificates"))
	for name, old := range map[string]workbook{
		"no rows": export(t, nil, nil), "one row": export(t, fixture.Parse(t, "## 1.0.0\n- Grind"), nil), "a row of their own": withOwnRow,
	} {
		w, _ := exportOver(t, old, later(t))
		got := fixture.Must(w.GetDataValidations("Changes"))(t)[0].Sqref
		if want := "H2:H" + strconv.Itoa(len(w.rows("Changes"))); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestAColumnIsShownOnceItTellsSomething(t *testing.T) {
	old := export(t, fixture.Parse(t, "## 1.0.0\n- Grind (#1)\n- Sift [SIG Flour]"), nil)
	fixture.Check(t, old.SetColVisible("Changes", "O", false))
	w, _ := exportOver(t, old, fixture.Upgrade(t))
	for column, want := range map[string]bool{"A": false, "C": true, "O": false} { // Project, Status, and Groups that they hid
		fixture.Equal(t, fixture.Must(w.GetColVisible("Changes", column))(t), want)
	}
}

func TestAColourKeepsARowUnlessMostHaveOne(t *testing.T) {
	for last, want := range map[string]bool{"F8": true, "F2": false} {
		old := export(t, fixture.Upgrade(t), nil)
		italic := fixture.Must(old.NewStyle(&excelize.Style{Font: &excelize.Font{Italic: true}}))(t)
		fixture.Check(t, old.SetCellStyle("Changes", last, old.at("Changes", "ladder", "Change"), italic))
		w, _ := exportOver(t, old, later(t))
		fixture.Equal(t, slices.Contains(w.GetSheetList(), orphans), want)
	}
}
