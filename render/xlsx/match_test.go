package xlsx_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
)

// changesOf makes a change of each "id|project|version|ref|text".
func changesOf(specs ...string) *relnotes.Changelog {
	c := &relnotes.Changelog{}
	for _, spec := range specs {
		f := strings.Split(spec, "|")
		e := relnotes.Entry{ID: f[0], Kind: relnotes.KindFix, Text: f[4]}
		if f[3] != "" {
			e.Refs = []relnotes.Ref{{ID: f[3]}}
		}
		c.Releases = append(c.Releases, relnotes.Release{Project: f[1], Version: relnotes.Version(f[2]), Entries: []relnotes.Entry{e}})
	}
	return c
}

func TestWhichRowGetsTheWork(t *testing.T) {
	const oil, bare, other = "a|mill|1.0|7|Oil the wheel", "a|mill|1.0||Oil the wheel", "b|mill|1.0|7|Sand the axle"
	for _, test := range []struct {
		name        string
		before, now []string
		// want is the id of the row that gets the first row's work, or "" if that is no longer listed.
		want string
	}{
		{"its id", []string{oil}, []string{"x|mill|1.0|7|Oil the wheel", "a|mill|2.0|8|Other words"}, "a"},
		{"its ref", []string{oil}, []string{"x|mill|2.0|7|Other words"}, "x"},
		{"the likest with its ref", []string{oil}, []string{"x|mill|1.0|7|Wax it", "y|mill|1.0|7|Oil the big wheel"}, "y"},
		{"its release decides between equals", []string{oil}, []string{"x|mill|2.0|7|Wax it", "y|mill|1.0|7|Sand it"}, "y"},
		{"not another project's number", []string{oil}, []string{"x|press|2.0|7|Oil the big wheel"}, ""},
		{"a renamed project", []string{oil}, []string{"x|press|2.0|7|Oil the wheel"}, "x"},
		{"not its pull request's other note", []string{oil, other}, []string{other}, ""},
		{"its text in its release", []string{bare}, []string{"x|mill|2.0||Oil the wheel", "y|mill|1.0|9|Oil the wheel"}, "y"},
		{"its text alone", []string{bare}, []string{"x|mill|2.0||Oil the wheel"}, "x"},
		{"not a text that recurs", []string{bare}, []string{"x|mill|2.0||Oil the wheel", "y|mill|3.0||Oil the wheel"}, ""},
		{"not a text with a ref of its own", []string{bare}, []string{"x|mill|2.0|9|Oil the wheel"}, ""},
		{"not a text that had its own row", []string{bare, "b|mill|2.0||Oil the wheel"}, []string{"b|mill|2.0||Oil the wheel"}, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			old := export(t, changesOf(test.before...), nil)
			fixture.Check(t, old.SetCellStr("Changes", "G2", "Storage"))
			w, _ := exportOver(t, old, changesOf(test.now...))
			got := ""
			if at := slices.Index(w.column("Changes", "Owner"), "Storage"); at >= 0 {
				got = w.column("Changes", "ID")[at]
			}
			fixture.Equal(t, got, test.want)
			fixture.Equal(t, slices.Contains(w.GetSheetList(), orphans), test.want == "")
		})
	}
}

func TestTwoRowsNeverGoToOneChange(t *testing.T) {
	old := export(t, changesOf("a|mill|1.0|7|Oil the wheel", "b|mill|1.0|7|Oil the wheel again"), nil)
	fixture.Check(t, old.SetSheetCol("Changes", "G2", &[]string{"First", "Second"}))
	w, _ := exportOver(t, old, changesOf("b|mill|1.0|7|Oil the wheel again"))
	fixture.Equal(t, w.column("Changes", "Owner"), []string{"Second"})
	fixture.Equal(t, w.column(orphans, "Owner"), []string{"First"})
}

func TestARowWithoutAnIDIsNotTakenForAnother(t *testing.T) {
	const sheet = "Dependencies"
	old := export(t, fixture.Upgrade(t), nil)
	fixture.Check(t, old.SetSheetCol(sheet, "H1", &[]string{"Checked", "yes, twice"}))
	c := fixture.Upgrade(t)
	c.Upgrade.Dependencies = c.Upgrade.Dependencies[1:]
	w, _ := exportOver(t, old, c)
	fixture.Equal(t, w.column(sheet, "Checked"), []string{"", "", "yes, twice"})
	fixture.Equal(t, w.column(sheet, orphans), []string{"", "", "yes"})
}

func TestTheMarkOfUnlistedRowsIsHiddenUntilNeeded(t *testing.T) {
	old := export(t, review(t), nil)
	fixture.Equal(t, fixture.Must(old.GetColVisible(vulnerabilities, "B"))(t), false)
	fixture.Check(t, old.SetCellStr(vulnerabilities, "G2", "Labels"))
	w, _ := exportOver(t, old, fixture.Upgrade(t))
	fixture.Equal(t, fixture.Must(w.GetColVisible(vulnerabilities, "B"))(t), true)
}
