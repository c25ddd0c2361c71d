package xlsx_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

const projects = "Projects"

// stackRow returns the upgrade from 1.0.0 of a project that makes some ware. All such
// projects share a note, a vulnerability, an announcement and the numbers of their pull requests.
func stackRow(t *testing.T, name, ware, to string) *relnotes.Changelog {
	t.Helper()
	notes := "## 1.2.0\n- Weigh the WARE (#5)\n" +
		"## 1.1.0\n- Sort the WARE (#2)\n- Wash the WARE\n- Dry the WARE (#3)\n- Lock the gate (CVE-2024-1234, #4)\n" +
		"## 1.0.0\n- Start (#1)\n"
	c := fixture.Row(t, name, "1.0.0", to, strings.ReplaceAll(notes, "WARE", ware))
	lids := relnotes.Entry{ID: name + "-lids", Text: "Lids go in 1.1."}
	c.Upgrade.Due = []relnotes.Due{{Version: "1.1", Announced: "1.0.0", Entry: lids}}
	return c
}

func failedRow(name string) *relnotes.Changelog {
	return &relnotes.Changelog{Upgrade: &relnotes.UpgradeInfo{Project: name, From: "1.0.0", Error: "no such file"}}
}

// cellOf returns the address of a header's cell in a project's first row that has some words.
func (w workbook) cellOf(sheet, project, words, header string) string {
	w.t.Helper()
	rows := w.rows(sheet)
	for i, name := range w.column(sheet, "Project") {
		if name == project && strings.Contains(strings.Join(rows[i+1], " "), words) {
			return fixture.Must(excelize.CoordinatesToCellName(slices.Index(rows[0], header)+1, i+2))(w.t)
		}
	}
	w.t.Fatalf("%s has no row of %s with %q", sheet, project, words)
	return ""
}

// workedPlaces are a sheet and the words of a row, for each note that annotate leaves.
var workedPlaces = [][2]string{
	{projects, ""}, {"Changes", "Lock the gate"}, {"Changes", "Wash"}, {"Changes", "Sort"},
	{vulnerabilities, "CVE-2024-1234"}, {fallsDue, "Lids"},
}

func (w workbook) annotate(project, note string) {
	w.t.Helper()
	for _, place := range workedPlaces {
		fixture.Check(w.t, w.SetCellStr(place[0], w.cellOf(place[0], project, place[1], "Notes"), note))
	}
}

// hasNotes checks the places of annotate.
func (w workbook) hasNotes(project, note string) {
	w.t.Helper()
	for _, place := range workedPlaces {
		if got := w.value(place[0], w.cellOf(place[0], project, place[1], "Notes")); got != note {
			w.t.Errorf("%v of %s has the note %q, want %q", place, project, got, note)
		}
	}
}

// workedStack has notes on mill and on press.
func workedStack(t *testing.T) workbook {
	t.Helper()
	w := export(t, fixture.PlanOf(stackRow(t, "mill", "rye", "1.1.0"), stackRow(t, "press", "pears", "1.1.0")), nil)
	w.annotate("mill", "ours")
	w.annotate("press", "theirs")
	return w
}

func TestAPlanOpensOnItsProjects(t *testing.T) {
	w := export(t, fixture.Plan(t), nil)
	fixture.Equal(t, w.GetSheetList()[:6], []string{projects, "Summary", "Agenda", "Changes", vulnerabilities, "Requirements"})
	fixture.Equal(t, w.GetActiveSheetIndex(), 0)
	fixture.Equal(t, w.column(projects, "Project"), []string{"example/orchard", "example.org/press", "cellar", "mill", "example.org/sieve"})
	rows := w.rows(projects)
	fixture.Equal(t, rows[2][2:9], []string{"1.0.0", "1.1.0", "0", "0", "0", "", "commits, tags; the counts may miss changes"})
	fixture.Equal(t, rows[3][2:9], []string{"4.1", "latest", "n/a", "n/a", "n/a", "n/a", "NOT COVERED: cellar.md: no such file"})
	fixture.Equal(t, rows[4][4:7], []string{"1", "0", "1 closed"})
	fixture.Equal(t, w.column("Requirements", "Change"), []string{"raised", "added", "downgraded", "removed"})
	fixture.Equal(t, w.value("Agenda", w.cellOf("Agenda", "mill", "hand crank", "Concerns")), "2.0")
	fixture.Equal(t, w.value("Agenda", w.cellOf("Agenda", "cellar", "no such file", "Topic")), "NOT COVERED")
	summary := w.rows("Summary")
	fixture.Equal(t, summary[lookUp(t, summary, "cellar")][1], "NOT COVERED: cellar.md: no such file (stack.csv:5)")
	for _, sheet := range []string{"Changes", vulnerabilities, "Security", "Lost fixes", "Already have", "Dependencies"} {
		fixture.Equal(t, w.rows(sheet)[0][0], "Project")
		fixture.Equal(t, slices.Contains(w.column(sheet, "Project"), ""), false)
	}
	fixture.Equal(t, carry(t, w.bytes()).Len(), 0)
	again := refresh(t, w, fixture.Plan(t))
	for _, sheet := range w.GetSheetList() {
		fixture.Equal(t, again.rows(sheet), w.rows(sheet))
	}
}

func TestProjectsClaimsNoMoreThanIsKnown(t *testing.T) {
	c := fixture.PlanOf(stackRow(t, "mill", "rye", "1.1.0"))
	c.Filtered = true
	c.Upgrades[0].Vulnerabilities[0].State = relnotes.VulnerabilityUnconfirmed
	w := export(t, c, nil)
	fixture.Equal(t, w.column(projects, "Rests on"), []string{"notes, guessed path, filtered; the counts may miss changes"})
	fixture.Equal(t, w.column(projects, "Vulnerabilities"), []string{"1 unconfirmed"})
	fixture.Equal(t, fixture.Must(w.GetColVisible("Changes", "A"))(t), true)
}

func TestSummaryTellsOfTagsAndCommits(t *testing.T) {
	for _, test := range []struct {
		row         int
		label, want string
	}{
		{2, "Verdict", "commit subjects stood in for notes"},
		{2, "Path", "by git's tags"},
		{4, "Untagged", "1.10.0"},
		{3, "NOT COVERED", "no such file"},
	} {
		w := export(t, fixture.Plan(t).Reports()[test.row], nil)
		rows := w.rows("Summary")
		if got := rows[lookUp(t, rows, test.label)][1]; !strings.Contains(got, test.want) {
			t.Errorf("%s is %q, want %q in it", test.label, got, test.want)
		}
		hasVerdict := slices.ContainsFunc(rows, func(row []string) bool { return slices.Contains(row, "Verdict") })
		fixture.Equal(t, hasVerdict, test.label != "NOT COVERED")
	}
}

func TestNotesStayWithTheirProject(t *testing.T) {
	mill, press := stackRow(t, "mill", "rye", "1.1.0"), stackRow(t, "press", "pears", "1.1.0")
	quern, oast := stackRow(t, "quern", "rye", "1.2.0"), stackRow(t, "oast", "hops", "1.1.0")
	twin := stackRow(t, "twin", "rye", "1.1.0")
	type run = []*relnotes.Changelog
	for _, test := range []struct {
		name string
		runs []run
		want map[string]string
	}{
		{"reordered", []run{{press, mill}}, map[string]string{"mill": "ours", "press": "theirs"}},
		{"added", []run{{twin, mill, press}}, map[string]string{"twin": "", "mill": "ours", "press": "theirs"}},
		{"replaced by another", []run{{oast, press}}, map[string]string{"oast": "", "press": "theirs"}},
		{"removed beside its twin", []run{{twin, mill}, {twin}}, map[string]string{"twin": ""}},
		{"removed as another takes its range", []run{{stackRow(t, "twin", "hops", "1.1.0"), mill}, {twin}}, map[string]string{"twin": ""}},
		{"removed and put back", []run{{press}, {press, mill}}, map[string]string{"mill": "ours", "press": "theirs"}},
		{"a new target", []run{{stackRow(t, "mill", "rye", "1.2.0")}}, map[string]string{"mill": "ours"}},
		{"renamed with a new target", []run{{oast, press, quern}}, map[string]string{"quern": "ours", "oast": ""}},
		{"renamed and back", []run{{quern}, {mill, press}}, map[string]string{"mill": "ours", "press": "theirs"}},
		{"failed once", []run{{failedRow("mill"), twin}, {twin, mill}}, map[string]string{"mill": "ours", "twin": ""}},
		{"renamed while it failed", []run{{failedRow("quern"), press}, {quern, press}}, map[string]string{"quern": "ours"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			w := workedStack(t)
			for _, rows := range test.runs {
				w = refresh(t, w, fixture.PlanOf(rows...))
			}
			for project, note := range test.want {
				w.hasNotes(project, note)
			}
			fixture.Equal(t, carry(t, w.bytes()).Len(), 2*len(workedPlaces))
		})
	}
}

func TestRowsOfOneNameAreKnownByTheirChanges(t *testing.T) {
	plan := func(wares ...string) *relnotes.Changelog {
		var rows []*relnotes.Changelog
		for i, ware := range wares {
			rows = append(rows, stackRow(t, []string{"mill", "mill (2)"}[i], ware, "1.1.0"))
		}
		return fixture.PlanOf(rows...)
	}
	w := export(t, plan("rye", "oats"), nil)
	w.annotate("mill", "rye")
	w.annotate("mill (2)", "oats")
	for _, wares := range [][]string{{"oats", "rye"}, {"rye"}, {"oats", "rye"}, {"oats"}, {"rye", "oats"}} {
		w = refresh(t, w, plan(wares...))
		for i, ware := range wares {
			w.hasNotes([]string{"mill", "mill (2)"}[i], ware)
		}
	}
}

func TestTwoProjectsMayShareIDs(t *testing.T) {
	mill, press := stackRow(t, "mill", "rye", "1.1.0"), stackRow(t, "press", "rye", "1.1.0")
	for i := range press.Releases[0].Entries {
		press.Releases[0].Entries[i].ID = mill.Releases[0].Entries[i].ID
	}
	press.Upgrade.Due = mill.Upgrade.Due
	w := export(t, fixture.PlanOf(mill, press), nil)
	w.annotate("press", "theirs")
	fixture.Check(t, w.SetCellFormula("Summary", "K1", "Changes!"+w.cellOf("Changes", "press", "Dry", "Notes")))
	w = refresh(t, w, fixture.PlanOf(press, mill))
	w.hasNotes("mill", "")
	w.hasNotes("press", "theirs")
	fixture.Equal(t, w.formula("Summary", "K1"), "Changes!"+w.cellOf("Changes", "press", "Dry", "Notes"))
	refresh(t, w, fixture.PlanOf(mill)).hasNotes("mill", "")
}

func TestAllFollowsARenamedProject(t *testing.T) {
	w := export(t, fixture.PlanOf(stackRow(t, "mill", "rye", "1.2.0"), stackRow(t, "press", "pears", "1.1.0")), nil)
	refs := func(w workbook, project string) string {
		return "Changes!" + w.cellOf("Changes", project, "Dry", "Notes") + "&Projects!" + w.cellOf(projects, project, "", "To")
	}
	fixture.Check(t, errors.Join(
		w.SetCellStr("Changes", w.cellOf("Changes", "mill", "Weigh", "Notes"), "later"),
		w.SetCellFormula("Summary", "K1", refs(w, "mill")),
		w.SetCellStr("Agenda", "F1", "Settled"),
	))
	fixture.Check(t, w.SetCellStr("Agenda", w.cellOf("Agenda", "mill", "Lids", "Settled"), "Monday"))
	press := stackRow(t, "press", "pears", "1.1.0")
	w, told := exportOver(t, w, fixture.PlanOf(press, stackRow(t, "quern", "rye", "1.1.0")))
	fixture.Equal(t, told, `the work on "mill" is now under "quern", judging by the projects' changes`+"\n")
	fixture.Equal(t, w.formula("Summary", "K1"), refs(w, "quern"))
	fixture.Equal(t, w.value("Agenda", w.cellOf("Agenda", "quern", "Lids", "Settled")), "Monday")
	fixture.Equal(t, w.column(orphans, "Project"), []string{"quern"})
	w = refresh(t, w, fixture.PlanOf(press, stackRow(t, "quern", "rye", "1.2.0")))
	fixture.Equal(t, w.value("Changes", w.cellOf("Changes", "quern", "Weigh", "Notes")), "later")
}

func TestAnUpgradesWorkbookBecomesAPlansAndBack(t *testing.T) {
	for _, name := range []string{"mill", "quern", ""} {
		w := export(t, stackRow(t, name, "rye", "1.1.0"), nil)
		fixture.Check(t, errors.Join(
			w.SetCellStr(vulnerabilities, "I2", "ours"), w.SetSheetCol(vulnerabilities, "L1", &[]string{"Project", "P-7"}),
		))
		press := stackRow(t, "press", "pears", "1.1.0")
		plan := fixture.PlanOf(press, stackRow(t, "mill", "rye", "1.1.0"))
		w = refresh(t, refresh(t, refresh(t, w, plan), press), plan)
		fixture.Equal(t, w.column(vulnerabilities, "Project (relnotes)"), []string{"press", "mill"})
		fixture.Equal(t, w.column(vulnerabilities, "Project"), []string{"", "P-7"})
		fixture.Equal(t, w.column(vulnerabilities, "Notes"), []string{"", "ours"})
	}
}

func TestAReleasedWorkbookBecomesAPlans(t *testing.T) {
	old := released(t)
	fixture.Must(old.NewSheet(projects))(t)
	fixture.Check(t, old.SetSheetRow(projects, "A1", &[]string{"Project", "ID"}))
	alone, w := refresh(t, old, fixture.Upgrade(t)), refresh(t, old, fixture.Plan(t))
	filled := func(w workbook) []string {
		return slices.DeleteFunc(w.column("Changes", "Owner"), func(owner string) bool { return owner == "" })
	}
	fixture.Equal(t, len(filled(w)) > 0, true)
	fixture.Equal(t, filled(w), filled(alone))
	fixture.Equal(t, w.rows(projects), [][]string{{"Project", "ID"}})
	fixture.Equal(t, len(w.column("Projects (relnotes)", "Breaks")), 5)
}

func TestNotesOutliveTheColumnOfProjects(t *testing.T) {
	w := workedStack(t)
	for _, sheet := range []string{projects, "Changes"} {
		fixture.Check(t, w.SetSheetCol(sheet, "A1", new(make([]string, len(w.rows(sheet))))))
	}
	w = refresh(t, w, fixture.PlanOf(stackRow(t, "press", "pears", "1.1.0"), stackRow(t, "mill", "rye", "1.1.0")))
	w.hasNotes("mill", "ours")
	w.hasNotes("press", "theirs")
}

func TestWorkOnRequirementsIsCarried(t *testing.T) {
	w := export(t, fixture.Plan(t), nil)
	fixture.Check(t, w.SetSheetCol("Requirements", "G2", &[]string{"Builds", "Crates"}))
	c := fixture.Plan(t)
	c.Requirements = []relnotes.Requirement{{Name: "toolchain", Change: "added"}, {Name: "go", Change: "raised", To: "1.27"}}
	w = refresh(t, w, c)
	fixture.Equal(t, w.column("Requirements", "Owner"), []string{"", "Builds", "Crates"})
	fixture.Equal(t, w.column("Requirements", orphans), []string{"", "", "yes"})
}

func TestATargetTypedOnProjectsIsRefused(t *testing.T) {
	w := workedStack(t)
	fixture.Check(t, w.SetCellStr(projects, "D3", "1.0.0"))
	_, err := xlsx.ReadAnnotations(t.Context(), bytes.NewReader(w.bytes()), nil)
	if err == nil || !strings.Contains(err.Error(), "typed in Projects!D3") {
		t.Errorf("got %v", err)
	}
}

func TestNoRunOfAPlanLosesOrSwapsANote(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // the same runs every time
	w := workedStack(t)
	wares, notes := []string{"rye", "pears", "hops"}, []string{"ours", "theirs", ""}
	names := []string{"mill", "press", "oast"}
	for run := range 25 {
		var rows []*relnotes.Changelog
		var covered []int
		for _, i := range random.Perm(len(wares)) {
			if random.IntN(4) == 0 {
				names[i] = fmt.Sprint(wares[i], run)
			}
			switch fate := random.IntN(5); fate {
			case 0: // the row is left out
			case 1:
				rows = append(rows, failedRow(names[i]))
			default:
				rows = append(rows, stackRow(t, names[i], wares[i], []string{"1.1.0", "1.2.0"}[fate%2]))
				covered = append(covered, i)
			}
		}
		w, _ = exportOver(t, w, fixture.PlanOf(rows...))
		for _, i := range covered {
			w.hasNotes(names[i], notes[i])
		}
		fixture.Equal(t, carry(t, w.bytes()).Len(), 2*len(workedPlaces))
	}
}

func TestAPlansNotesSurviveOtherPrograms(t *testing.T) {
	const resave = "import sys, openpyxl; openpyxl.load_workbook(sys.argv[1]).save(sys.argv[1])"
	for program, save := range map[string]func(*testing.T, string){
		"LibreOffice": saveInLibreOffice,
		"openpyxl":    func(t *testing.T, file string) { fixture.Python(t, "openpyxl", resave, file) },
	} {
		t.Run(program, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "plan.xlsx")
			press := stackRow(t, "press", "pears", "1.1.0")
			w, _ := exportOver(t, workedStack(t), fixture.PlanOf(failedRow("mill"), press))
			fixture.Check(t, w.SaveAs(file))
			save(t, file)
			saved := carry(t, fixture.Must(os.ReadFile(file))(t))
			w = export(t, fixture.PlanOf(press, stackRow(t, "quern", "rye", "1.2.0")), saved)
			w.hasNotes("quern", "ours")
			w.hasNotes("press", "theirs")
			fixture.Equal(t, carry(t, w.bytes()).Len(), 2*len(workedPlaces))
		})
	}
}
