package layout

import (
	"path"
	"slices"
	"strings"
	"testing"
)

func TestRankOf(t *testing.T) {
	for want, files := range map[Rank]string{
		RankTop:     "CHANGELOG.md NEWS 00-RELEASENOTES RELEASE.md CHANGELOG-old.md History.rst",
		RankFolder:  "CHANGELOG/CHANGELOG-1.2.md notes/mill-1.2.0.md releases/1.2/notes.md changelogs/v12.md",
		RankManual:  "docs/releases/1.2.txt doc/en/changelog.rst website/content/release-notes/2-0-0.mdx",
		RankPackage: "press/CHANGELOG.md packages/press/CHANGELOG.md",
		RankNone: "README.md changes.go releases.json changelog/1234.bugfix.rst changelog/12.txt docs/1.2.md " +
			"vendor/mill/CHANGELOG.md deps/mill/NEWS .github/release.md debian/changelog src/press/screw/NEWS",
	} {
		for file := range strings.FieldsSeq(files) {
			if got := RankOf(file); got != want {
				t.Errorf("%s: got %d, want %d", file, got, want)
			}
			for folder := path.Dir(file); want != RankNone && folder != "."; folder = path.Dir(folder) {
				if !MayLeadToNotes(folder) {
					t.Errorf("%s would not be found, since %s is not entered", file, folder)
				}
			}
		}
	}
}

func TestCompare(t *testing.T) {
	want := strings.Fields("CHANGELOG.md CHANGELOG-old.md NEWS ChangeLog CHANGELOG.ja.md")
	got := slices.Clone(want)
	slices.Reverse(got)
	slices.SortFunc(got, Compare)
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
