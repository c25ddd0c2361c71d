package xlsx_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// lookUp returns the index of the first row with a label, as VLOOKUP finds it.
func lookUp(t *testing.T, rows [][]string, label string) int {
	t.Helper()
	at := slices.IndexFunc(rows, func(row []string) bool { return len(row) > 0 && row[0] == label })
	if at < 0 {
		t.Fatalf("no row is labelled %q", label)
	}
	return at
}

func TestSummaryLeadsWithTheAgendaAndKeepsItsCounts(t *testing.T) {
	c := review(t)
	w := export(t, c, nil)
	rows := w.rows("Summary")
	var order []int
	for _, label := range []string{"Verdict", "Lost fixes", "Open vulnerabilities", "Action required", "Falls due", "Closed vulnerabilities", "The rest", "All rows, by kind"} {
		order = append(order, lookUp(t, rows, label))
	}
	fixture.Equal(t, slices.IsSorted(order), true)
	for _, f := range report.Facts(c, report.Items(c)) {
		fixture.Equal(t, rows[lookUp(t, rows, f.Label)][1], f.Value)
	}
	at := lookUp(t, rows, "Announced in 2.2.0 for 2.5")
	fixture.Equal(t, rows[at], []string{"Announced in 2.2.0 for 2.5", "Pegs go in 2.5.", "#7"})
	fixture.Equal(t, fixture.Must(w.GetCellFormula("Summary", fmt.Sprint("C", at+1)))(t), `HYPERLINK("https://github.com/example/orchard/pull/7","#7")`)
}

func TestALongTopicSaysWhereTheRestIs(t *testing.T) {
	c := review(t)
	c.Upgrade.Due = slices.Repeat(c.Upgrade.Due[:1], 203)
	rows := export(t, c, nil).rows("Summary")
	fixture.Equal(t, rows[lookUp(t, rows, "Announced in 2.2.0 for 2.4")+200][1], "… and 3 more, on Falls due")
}

func TestSummaryNamesABreak(t *testing.T) {
	c := &relnotes.Changelog{Releases: []relnotes.Release{{Version: "1.0", Entries: []relnotes.Entry{{Text: "Drop the lid", Impact: relnotes.ImpactBreaks}}}}}
	rows := export(t, c, nil).rows("Summary")
	fixture.Equal(t, strings.Join(rows[lookUp(t, rows, "What needs action")+1], ": "), "1.0, breaking: Drop the lid")
}
