package relnotes_test

import (
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func TestUpgradeFollowsAMerge(t *testing.T) {
	for _, note := range []string{"- Merge v1.0 into v2.0 (#9)", "Includes all fixes from 1.0.1."} {
		c := parse(t, "## 2.0.1 - 2024-04-01\n\n"+note+"\n\n## 1.0.1 - 2024-03-01\n\n- Oil the wheel\n\n"+
			"## 2.0.0 - 2024-02-01\n\n- Add steam\n\n## 1.0.0 - 2024-01-01\n\n- Build the mill\n")
		report := must(relnotes.Upgrade(t.Context(), c, "1.0.0", "2.0.1", nil))(t)
		equal(t, report.Upgrade.Path, []relnotes.Version{"1.0.1", "2.0.0", "2.0.1"})
	}
}

func TestUpgradeKeepsTheProseOfAPrereleaseThatStands(t *testing.T) {
	c := parse(t, "## 2.0.0\n\n## 2.0.0-rc.1\n\nA season's work.\n\n- Add a press\n\n## 1.0.0\n\n- Plant trees\n")
	report := must(relnotes.Upgrade(t.Context(), c, "1.0.0", "2.0.0", nil))(t)
	equal(t, report.Releases[1].Notes, "A season's work.")
	equal(t, report.Releases[1].Entries[0].Status, relnotes.StatusNew)
}

func TestProseOnlyNamesWhatNoEntryCovers(t *testing.T) {
	const warning = "The crank\nis gone."
	for _, tc := range []struct {
		notes, entry string
		want         bool
	}{
		{"The wheel turns the other way.", "", true},
		{"[The wheel](https://mill.example) turns the other way.", "", true},
		{"Thanks for picking with us.", "Fix the door", false},
		{"", "", false},
		{"#### Links\n\n[Documentation](https://mill.example)", "", false},
		{"The notes of 1.5.0 also cover this release.", "", false},
		{"No user-facing changes since 1.1.0-rc.1.", "", false},
		{"", warning, false},
		{"The wheel turns the other way.", warning, true},
	} {
		release := relnotes.Release{Version: "1.1.0", Notes: tc.notes}
		if tc.entry != "" {
			release.Entries = []relnotes.Entry{{Text: tc.entry, Markdown: tc.entry, FromProse: tc.entry == warning}}
		}
		c := &relnotes.Changelog{Releases: []relnotes.Release{release, {Version: "1.0.0", Notes: "The first."}}}
		report := must(relnotes.Upgrade(t.Context(), c, "1.0.0", "1.1.0", nil))(t)
		if got := report.Upgrade.ProseOnly; (len(got) == 1) != tc.want || len(got) > 1 {
			t.Errorf("%q: only in prose are %v", tc.notes, got)
		}
	}
}
