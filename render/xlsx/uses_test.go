package xlsx_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
)

const (
	match      = "File match"
	places     = "Your files"
	notChecked = "not checked"
	crankAt    = "--hand-crank: units/east/mill.service:6, units/west/mill.service:6, bin/start.sh:12, bin/stop.sh:4 and 5 more"
)

// unmarked returns c as it is when no files are read.
func unmarked(c *relnotes.Changelog) *relnotes.Changelog {
	c.Uses = nil
	for _, e := range c.Entries() {
		e.Uses = nil
	}
	for _, row := range c.Reports() {
		for i := range row.Upgrade.Due {
			row.Upgrade.Due[i].Entry.Uses = nil
		}
	}
	return c
}

// lineWith returns the first line of a sheet that has some words, or 0.
func (w workbook) lineWith(sheet, words string) int {
	return 1 + slices.IndexFunc(w.rows(sheet), func(row []string) bool { return strings.Contains(strings.Join(row, " "), words) })
}

func (w workbook) lastLineWith(sheet, words string) (line int) {
	for i, row := range w.rows(sheet) {
		if strings.Contains(strings.Join(row, " "), words) {
			line = i + 1
		}
	}
	return line
}

// savedBy returns the workbook as a program saves it.
func (w workbook) savedBy(program string) workbook {
	file := filepath.Join(w.t.TempDir(), "plan.xlsx")
	fixture.Check(w.t, w.SaveAs(file))
	switch program {
	case "LibreOffice":
		saveInLibreOffice(w.t, file)
	case "openpyxl":
		fixture.Python(w.t, program, "import sys, openpyxl; openpyxl.load_workbook(sys.argv[1]).save(sys.argv[1])", file)
	}
	return open(w.t, fixture.Must(os.ReadFile(file))(w.t))
}

func TestUsesLeadTheRows(t *testing.T) {
	w := export(t, fixture.Marked(t), nil)
	fixture.Equal(t, slices.Compact(w.column("Changes", match)), []string{"sure", "weak", "none", "sure"})
	fixture.Equal(t, w.lineWith("Changes", "already-have"), len(w.rows("Changes")))
	fixture.Equal(t, w.get("Changes", "hand-crank", places), []string{crankAt})
	fixture.Equal(t, w.get("Changes", "grain", places), []string{"grain (weak): src/feed.py:40"})
	fixture.Equal(t, w.get("Already have", "sieve", match, places), []string{"sure", "--sieve: bin/start.sh:13"})
	fixture.Equal(t, w.column(fallsDue, places), []string{"stones/v1beta1: deploy/stones.yaml:1"})
	fixture.Equal(t, w.lineWith("Summary", "12 files of yours (3 skipped). No mark is no proof") > 0, true)
	fixture.Equal(t, w.lineWith("Summary", "units/east/mill.service:6") > 0, true)
	fixture.Equal(t, w.lineWith("Summary", "MILL_SPEED") < w.lineWith("Summary", "sluice"), true)
}

func TestUsesAreCountedByProject(t *testing.T) {
	w := export(t, fixture.MarkedPlan(t), nil)
	sure := relnotes.Summarize(fixture.Marked(t)).Used
	fixture.Equal(t, w.column(projects, "Sure matches"), []string{fmt.Sprint(sure), "0", "n/a"})
	fixture.Equal(t, w.column(projects, "Weak matches"), []string{"2", "0", "n/a"})
	fixture.Equal(t, w.value("Agenda", w.cellOf("Agenda", "mill", "hand-crank", places)), crankAt)
	fixture.Equal(t, w.lineWith("Summary", "No mark is no proof") > 0, true)
	w = refresh(t, w, unmarked(fixture.MarkedPlan(t)))
	fixture.Equal(t, w.column(projects, "Sure matches"), []string{notChecked, notChecked, "n/a"})
}

func TestUsesClaimNothingIfNoFileWasRead(t *testing.T) {
	c := unmarked(fixture.MarkedPlan(t))
	c.Uses = &relnotes.UsesInfo{Skipped: 2}
	w := export(t, c, nil)
	fixture.Equal(t, slices.Compact(w.column("Changes", match)), []string{notChecked})
	fixture.Equal(t, w.column(projects, "Sure matches")[0], notChecked)
}

func TestUsesPastACellAreCounted(t *testing.T) {
	c := fixture.Marked(t)
	e := &c.Releases[0].Entries[0]
	e.Uses = nil
	for line := range 4000 {
		e.Uses = append(e.Uses, relnotes.Use{Name: "=lid", Source: relnotes.Source{File: "units/mill.service", Line: line + 1}})
	}
	got := export(t, c, nil).get("Changes", e.Text, places)[0]
	fixture.Equal(t, strings.HasSuffix(got, "units/mill.service:1000 and 3000 more"), true)
}

func TestUsesComeAndGoAroundTheTeamsWork(t *testing.T) {
	worked := [][2]string{{"Changes", "hand-crank"}, {"Changes", "sluice"}, {fallsDue, "stones"}, {projects, ""}}
	for _, program := range []string{"excelize", "openpyxl", "LibreOffice"} {
		for _, marked := range []bool{false, true} {
			t.Run(fmt.Sprint(program, "/", marked), func(t *testing.T) {
				plan := func() *relnotes.Changelog {
					if marked {
						return fixture.MarkedPlan(t)
					}
					return unmarked(fixture.MarkedPlan(t))
				}
				w := export(t, plan(), nil)
				for _, at := range worked {
					fixture.Check(t, w.SetCellStr(at[0], w.cellOf(at[0], "mill", at[1], "Notes"), "on "+at[1]))
				}
				references := func() string {
					return "Changes!" + w.at("Changes", "MILL_SPEED", "Change") + "&Agenda!" + fmt.Sprint("A", w.lastLineWith("Agenda", "stones/"))
				}
				fixture.Must(w.NewSheet("Ours"))(t)
				italic := fixture.Must(w.NewStyle(&excelize.Style{Font: &excelize.Font{Italic: true}}))(t)
				hopper := w.at("Changes", "hopper", "Change")
				fixture.Check(t, errors.Join(
					w.SetCellFormula("Ours", "A1", references()), w.SetCellStyle("Changes", hopper, hopper, italic),
					w.SetCellStr("Agenda", "J1", "Asked"), w.SetCellStr("Agenda", "J2", "on the verdict"),
				))
				asked := func() string { return fmt.Sprint("J", w.lastLineWith("Agenda", "hand-crank")) }
				fixture.Check(t, w.SetCellStr("Agenda", asked(), "twice"))
				for range 2 {
					marked = !marked
					before := w.rows("Changes")[0]
					var displaced string
					w, displaced = exportOver(t, w.savedBy(program), plan())
					fixture.Equal(t, displaced, "")
					fixture.Equal(t, w.rows("Changes")[0][:len(before)], before)
					for _, at := range worked {
						fixture.Equal(t, w.value(at[0], w.cellOf(at[0], "mill", at[1], "Notes")), "on "+at[1])
					}
					fixture.Equal(t, w.value("Agenda", asked())+", "+w.value("Agenda", "J2"), "twice, on the verdict")
					fixture.Equal(t, w.formula("Ours", "A1"), references())
					style := fixture.Must(w.GetCellStyle("Changes", w.at("Changes", "hopper", "Change")))(t)
					fixture.Equal(t, fixture.Must(w.GetStyle(style))(t).Font.Italic, true)
					fixture.Equal(t, w.get("Changes", "hand-crank", match)[0] == notChecked, !marked)
					for _, sheet := range []string{"Changes", "Agenda", fallsDue, "Already have"} {
						fixture.Equal(t, w.lineWith(sheet, ".sh:")+w.lineWith(sheet, ".env:")+w.lineWith(sheet, ".yaml:") > 0, marked)
					}
				}
			})
		}
	}
}

func TestUsesDoNotStayOnARowThatHasLeft(t *testing.T) {
	w := export(t, fixture.Marked(t), nil)
	fixture.Check(t, errors.Join(
		w.SetCellStr("Changes", w.at("Changes", "hand-crank", "Owner"), "Millers"), w.SetCellStr(fallsDue, "G2", "Masons"),
		w.SetCellStr("Changes", "G20", "Oil the wheel"), w.SetCellStr("Changes", "K20", "the shed"),
	))
	other := fixture.Upgrade(t)
	other.Uses = &relnotes.UsesInfo{Files: 1}
	w = refresh(t, w, other)
	fixture.Equal(t, w.get(orphans, "hand-crank", "Owner", match, places), []string{"Millers", notChecked, ""})
	fixture.Equal(t, w.get(orphans, "Oil the wheel", places), []string{"the shed"})
	fixture.Equal(t, slices.Concat(w.column(fallsDue, "Owner"), w.column(fallsDue, places)), []string{"Masons", ""})
	w = refresh(t, w, fixture.Marked(t))
	fixture.Equal(t, w.get("Changes", "hand-crank", "Owner", match, places), []string{"Millers", "sure", crankAt})
}

func TestUsesLeaveATeamsColumnOfTheirNameAlone(t *testing.T) {
	upgrade := func(marked bool) *relnotes.Changelog {
		c := fixture.Upgrade(t)
		if marked {
			c.Uses = &relnotes.UsesInfo{Files: 1}
			for _, e := range c.Entries() {
				e.Uses = []relnotes.Use{{Name: "crates", Source: relnotes.Source{File: "a.sh", Line: 1}}}
			}
		}
		return c
	}
	for name, test := range map[string]struct {
		old          workbook
		theirs, ours string
	}{
		"format 1":    {released(t), places, places + " (relnotes)"},
		"before ours": {export(t, upgrade(false), nil), places, places + " (relnotes)"},
		"beside ours": {export(t, upgrade(true), nil), places + " (2)", places},
	} {
		w := test.old
		for _, sheet := range []string{"Changes", "Lost fixes"} {
			last := fixture.Must(excelize.ColumnNumberToName(len(w.rows(sheet)[0]) + 1))(t)
			cell := fmt.Sprint(last, w.lineWith(sheet, "conveyor"))
			fixture.Check(t, errors.Join(w.SetCellStr(sheet, last+"1", places), w.SetCellStr(sheet, cell, "belt.conf")))
		}
		for _, marked := range []bool{false, true, false, true} {
			w = refresh(t, w, upgrade(marked))
			for _, sheet := range []string{"Changes", "Lost fixes"} {
				fixture.Equal(t, name+w.get(sheet, "conveyor", test.theirs)[0], name+"belt.conf")
				fixture.Equal(t, w.lineWith(sheet, "a.sh") > 0, marked)
			}
		}
		fixture.Equal(t, w.get("Changes", "conveyor", test.ours), []string{"crates: a.sh:1"})
	}
}

func TestUsesTakeARemarkOnTheSummaryAlong(t *testing.T) {
	for _, words := range []string{"sluice", "grain", "hand-crank"} {
		w := export(t, unmarked(fixture.Marked(t)), nil)
		remark := func() string { return fmt.Sprint("E", w.lastLineWith("Summary", words)) }
		fixture.Check(t, w.SetCellStr("Summary", remark(), "Ask"))
		for _, c := range []*relnotes.Changelog{fixture.Marked(t), unmarked(fixture.Marked(t))} {
			w = refresh(t, w, c)
			fixture.Equal(t, words+w.value("Summary", remark()), words+"Ask")
		}
		fixture.Equal(t, w.lineWith("Summary", "mill.service"), 0)
	}
}

func TestUsesThatAreNewPassTheTeamsFilter(t *testing.T) {
	w := export(t, fixture.Marked(t), nil)
	sure := []excelize.AutoFilterOptions{{Column: "F", Expression: "x == sure"}}
	fixture.Check(t, errors.Join(
		w.AutoFilter("Changes", fmt.Sprint("A1:V", len(w.rows("Changes"))), sure),
		w.SetRowVisible("Changes", w.lineWith("Changes", "grain"), false),
		w.SetRowVisible("Changes", w.lineWith("Changes", "sluice"), false),
	))
	c := fixture.Marked(t)
	for _, e := range c.Entries() {
		if strings.Contains(e.Text, "sluice") {
			e.Uses = []relnotes.Use{{Name: "gate", Source: relnotes.Source{File: "a.sh", Line: 1}}}
		}
	}
	w = refresh(t, w, c)
	for words, want := range map[string]bool{"sluice": true, "grain": false} {
		fixture.Equal(t, fixture.Must(w.GetRowVisible("Changes", w.lineWith("Changes", words)))(t), want)
	}
}

func TestUsesThatGoLeaveNoRemarkAstray(t *testing.T) {
	w := export(t, fixture.Marked(t), nil)
	fixture.Check(t, errors.Join(
		w.SetCellStr("Summary", fmt.Sprint("E", w.lineWith("Summary", "hand-crank")), "Ask"),
		w.SetCellStr("Summary", fmt.Sprint("F", w.lineWith("Summary", "hopper")), "Not ours"),
	))
	w, displaced := exportOver(t, w, unmarked(fixture.Marked(t)))
	fixture.Equal(t, w.lineWith("Summary", "Ask"), w.lineWith("Summary", "hand-crank"))
	fixture.Equal(t, w.lineWith("Summary", "Not ours") > 0, true)
	fixture.Equal(t, strings.Contains(displaced, "a marked note that has left it: Log the hopper level"), true)
}
