package xlsx_test

import (
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

func (w workbook) rows(sheet string) [][]string { return fixture.Must(w.GetRows(sheet))(w.t) }

// refresh exports c over w twice, and checks that the second time changes nothing.
func refresh(t *testing.T, w workbook, c *relnotes.Changelog) workbook {
	t.Helper()
	once := export(t, c, carry(t, w.bytes()))
	twice := export(t, c, carry(t, once.bytes()))
	fixture.Equal(t, twice.GetSheetList(), once.GetSheetList())
	for _, sheet := range once.GetSheetList() {
		fixture.Equal(t, twice.rows(sheet), once.rows(sheet))
	}
	return twice
}

func released(t *testing.T) workbook {
	t.Helper()
	return open(t, fixture.Must(os.ReadFile(fixture.Root("testdata/format-1/annotated.xlsx")))(t))
}

func TestANewWorkbookFitsAScreenAsFarAsNotes(t *testing.T) {
	w := export(t, fixture.Upgrade(t), nil)
	headers := w.rows("Changes")[0]
	for _, c := range slices.Concat(report.Columns(), report.LaterColumns()) {
		fixture.Equal(t, slices.Contains(headers, c.Header), true)
	}
	fixture.Equal(t, headers[4:9], []string{"Impact", "Change", "Owner", "Decision", "Notes"})
	width := 0.0
	for _, column := range "ABCDEFGHI" {
		width += fixture.Must(w.GetColWidth("Changes", string(column)))(t)
	}
	if width > 185 {
		t.Errorf("Notes ends at %v characters", width)
	}
	fixture.Equal(t, refresh(t, w, fixture.Upgrade(t)).rows("Changes"), w.rows("Changes"))
}

func TestAnExistingWorkbookKeepsItsOrder(t *testing.T) {
	for name, test := range map[string]struct {
		edit  func(w workbook) error
		added []string
	}{
		"as released":      {func(workbook) error { return nil }, []string{"Impact", "Reverted in"}},
		"a deleted column": {func(w workbook) error { return w.RemoveCol("Changes", "M") }, []string{"Impact", "Reverted in", "Authors"}},
		"a blank column and an added one": {func(w workbook) error {
			return errors.Join(w.InsertCols("Changes", "B", 2), w.SetCellStr("Changes", "C1", "Ticket"))
		}, []string{"Impact", "Reverted in"}},
	} {
		t.Run(name, func(t *testing.T) {
			old := released(t)
			fixture.Check(t, test.edit(old))
			w := refresh(t, old, fixture.Upgrade(t))
			fixture.Equal(t, w.rows("Changes")[0], slices.Concat(old.rows("Changes")[0], test.added))
			fixture.Equal(t, w.get("Changes", "legacy-crates", "Owner", "Due"), []string{"Storage", "01.10.2024"})
			fixture.Equal(t, fixture.Must(w.GetCellFormula("Changes", w.at("Changes", "legacy-crates", "Open")))(t),
				`IF(`+w.at("Changes", "legacy-crates", "Decision")+`="Done","A1","open")`)
			fixture.Equal(t, fixture.Must(w.GetDataValidations("Changes"))(t)[0].Sqref[:1], w.at("Changes", "legacy-crates", "Decision")[:1])
		})
	}
}

func TestATeamsOwnImpactIsKept(t *testing.T) {
	c := fixture.Upgrade(t)
	for _, e := range c.Entries() {
		e.Impact = relnotes.ImpactDeprecates
	}
	for name, test := range map[string]struct {
		old                workbook
		typed, teams, ours string
	}{
		"before the export had one": {released(t), "Impact", "Impact", "Impact (relnotes)"},
		"in small letters":          {released(t), "impact", "impact", "Impact (relnotes)"},
		"left of the export's":      {export(t, c, nil), "Impact", "Impact (2)", "Impact"},
	} {
		t.Run(name, func(t *testing.T) {
			old := test.old
			fixture.Check(t, errors.Join(old.InsertCols("Changes", "A", 1), old.SetCellStr("Changes", "A1", test.typed)))
			// The export writes this word too, so only the column tells whose it is.
			fixture.Check(t, old.SetCellStr("Changes", old.at("Changes", "conveyor", test.typed), "yes"))
			w := refresh(t, old, c)
			fixture.Equal(t, w.rows("Changes")[0][0], test.teams)
			fixture.Equal(t, w.get("Changes", "conveyor", test.teams, test.ours), []string{"yes", "deprecates"})
		})
	}
}

func TestAStrayCellFarToTheRightLeavesRoom(t *testing.T) {
	old := released(t)
	last := fixture.Must(excelize.ColumnNumberToName(excelize.MaxColumns))(t)
	fixture.Check(t, old.SetCellStr("Changes", last+"1", "Far"))
	fixture.Equal(t, export(t, fixture.Upgrade(t), carry(t, old.bytes())).rows("Changes")[0][20:], []string{"Far", "Impact", "Reverted in"})
}
