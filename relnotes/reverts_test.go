package relnotes_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// millNotes reads releases such as "1.1.0 02-01|Oil the wheel (#10)|### Reverts|…", oldest first, with days of 2024.
func millNotes(t *testing.T, releases ...string) *relnotes.Changelog {
	t.Helper()
	var text strings.Builder
	for _, release := range slices.Backward(releases) {
		lines := strings.Split(release, "|")
		text.WriteString("\n## " + strings.Replace(lines[0], " ", " - 2024-", 1) + "\n")
		for _, line := range lines[1:] {
			if !strings.HasPrefix(line, "#") {
				line = "- " + line
			}
			text.WriteString("\n" + line + "\n")
		}
	}
	c, err := relnotes.Parse(t.Context(), strings.NewReader(text.String()), nil)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// wantWheel compares what c says of the notes about the wheel, newest first.
func wantWheel(t *testing.T, c *relnotes.Changelog, err error, want ...string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for r, e := range c.Entries() {
		if !strings.Contains(e.Text, "wheel") {
			continue
		}
		line := fmt.Sprint(r.Version, " ", e.Status)
		if e.Reverts != "" {
			line += " reverts"
		}
		if e.RevertedIn != "" {
			line += " until " + string(e.RevertedIn)
		}
		got = append(got, strings.Join(strings.Fields(line), " "))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

const (
	oilWheel    = "|Oil the big water wheel weekly (#10)"
	revertWheel = "|### Reverts" + oilWheel
	firstFlour  = "1.0.0 01-01|Grind the first flour (#1)"
)

var (
	landedAgain = []string{firstFlour, "1.0.1 02-01" + oilWheel, "1.0.2 03-01" + revertWheel, "1.0.3 04-01" + oilWheel}
	// Only the older line takes its backport back.
	revertedBackport = []string{
		firstFlour, "1.0.1 03-01" + oilWheel, "1.0.2 04-01" + revertWheel,
		"1.1.0 02-01|Sweep the loft (#2)", "1.1.1 03-01" + oilWheel,
	}
	revertedOnTarget = []string{
		firstFlour, "1.0.1 03-01" + oilWheel,
		"1.1.0 02-01|Sweep the loft (#2)", "1.1.1 03-01" + oilWheel, "1.1.2 04-01" + revertWheel,
	}
	revertedTwice = []string{
		firstFlour, "1.1.0 02-01" + oilWheel, `1.2.0 03-01|Revert "Oil the big water wheel weekly" (#11)`,
		`1.3.0 04-01|Revert "Revert "Oil the big water wheel weekly"" (#12)`,
	}
	revertedOnOneLine = []string{
		firstFlour, "1.1.0 02-01" + oilWheel, "1.1.1 04-01" + revertWheel, "1.2.0 03-01|Sweep the loft (#12)",
	}
)

func TestRevertsSurviveCollapsingAndLinkingAgain(t *testing.T) {
	for name, tc := range map[string]struct{ releases, want []string }{
		"landed again":  {landedAgain, []string{"1.0.3", "1.0.2 reverts", "1.0.1 until 1.0.2"}},
		"backport":      {revertedBackport, []string{"1.1.1", "1.0.2 reverts", "1.0.1 until 1.0.2"}},
		"original":      {revertedOnTarget, []string{"1.1.2 reverts", "1.1.1 until 1.1.2", "1.0.1"}},
		"revert undone": {revertedTwice, []string{"1.3.0 reverts", "1.2.0 reverts until 1.3.0", "1.1.0 until 1.2.0"}},
		"two changes": {
			[]string{"1.0.0 01-01" + oilWheel + "|Paint the wheel (#11)", "1.1.0 02-01|Reverts #10 and #11 to spare the wheel"},
			[]string{"1.1.0 reverts", "1.0.0 until 1.1.0", "1.0.0 until 1.1.0"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := millNotes(t, tc.releases...)
			linked, err := relnotes.Link(t.Context(), c, nil)
			wantWheel(t, linked, err, tc.want...)

			data, err := json.Marshal(relnotes.Collapse(linked, nil))
			if err != nil {
				t.Fatal(err)
			}
			var stored relnotes.Changelog
			if err := json.Unmarshal(data, &stored); err != nil {
				t.Fatal(err)
			}
			again, err := relnotes.Link(t.Context(), &stored, nil)
			wantWheel(t, again, err, tc.want...)
			again, err = relnotes.EnsureLinked(t.Context(), &stored)
			wantWheel(t, again, err, tc.want...)

			var state relnotes.State
			for range 2 {
				again, err = state.Link(t.Context(), c, time.Time{}, nil)
				wantWheel(t, again, err, tc.want...)
			}
		})
	}
}

func TestUpgradeAcrossReverts(t *testing.T) {
	for _, tc := range []struct {
		releases []string
		from, to string
		want     []string
	}{
		{landedAgain, "1.0.1", "1.0.2", []string{"1.0.2 new reverts"}},
		{landedAgain, "1.0.0", "1.0.2", []string{"1.0.2 new reverts", "1.0.1 new until 1.0.2"}},
		{landedAgain, "1.0.0", "1.0.1", []string{"1.0.1 new until 1.0.2"}},
		{landedAgain, "1.0.2", "1.0.3", []string{"1.0.3 new"}},
		{landedAgain, "1.0.0", "1.0.3", []string{"1.0.2 new reverts", "1.0.1 new"}},
		{revertedBackport, "1.0.2", "1.1.0", nil},
		{revertedBackport, "1.0.2", "1.1.1", []string{"1.1.1 new", "1.0.2 unconfirmed reverts"}},
		{revertedOnTarget, "1.0.1", "1.1.0", []string{"1.0.1 unconfirmed until 1.1.2"}},
		{revertedOnTarget, "1.0.1", "1.1.2", []string{"1.1.2 new reverts", "1.1.1 already-have until 1.1.2"}},
		{revertedOnOneLine, "1.0.0", "1.2.0", []string{"1.1.0 new"}},
		{revertedTwice, "1.0.0", "1.3.0", []string{"1.3.0 new reverts", "1.2.0 new reverts until 1.3.0", "1.1.0 new"}},
	} {
		t.Run(tc.from+" to "+tc.to, func(t *testing.T) {
			report, err := relnotes.Upgrade(t.Context(), millNotes(t, tc.releases...), tc.from, tc.to, nil)
			wantWheel(t, report, err, tc.want...)
		})
	}
}

func TestRevertBesideThePathCounts(t *testing.T) {
	c := millNotes(t, firstFlour, "1.1.0 02-01"+oilWheel, "1.1.1 03-01"+revertWheel, "1.2.0 04-01|Sweep the loft (#12)")
	c.Releases[0].Previous = "1.1.0"
	for i := range c.Releases {
		c.Releases[i].Source.File = string(c.Releases[i].Version[:len("1.0")]) // a file for each line
	}
	report, err := relnotes.Upgrade(t.Context(), c, "1.0.0", "1.2.0", nil)
	wantWheel(t, report, err, "1.1.1 new reverts", "1.1.0 new until 1.1.1")
	if got := report.Upgrade.Beside; len(got) != 1 {
		t.Errorf("beside the path: %v, want 1.1.1", got)
	}
}

func TestFilterDoesNotHideARevert(t *testing.T) {
	opts := &relnotes.UpgradeOptions{Filter: relnotes.Filter{Releases: []string{"1.0.1"}}}
	report, err := relnotes.Upgrade(t.Context(), millNotes(t, landedAgain...), "1.0.0", "1.0.2", opts)
	wantWheel(t, report, err, "1.0.1 new until 1.0.2")
}

func TestFindShowsAChangeWithItsRevert(t *testing.T) {
	for _, query := range []string{"10", "11"} {
		found, err := relnotes.Find(t.Context(), millNotes(t, revertedTwice[:3]...), query, nil)
		wantWheel(t, found, err, "1.2.0 reverts", "1.1.0 until 1.2.0")
		for _, m := range found.Search.Matches {
			if m.InheritedFrom != "" {
				t.Errorf("later lines are said to have a reverted change from %s", m.InheritedFrom)
			}
		}
	}
	found, err := relnotes.Find(t.Context(), millNotes(t, revertedOnOneLine...), "10", nil)
	wantWheel(t, found, err, "1.1.1 reverts", "1.1.0 until 1.1.1")
	if got := found.Search.Matches[1].InheritedFrom; got != "1.1.0" {
		t.Errorf("a revert on the change's own line left later lines with it from %q", got)
	}
}

func TestStateTellsARevertFromTheDraftNoteThatItReplaces(t *testing.T) {
	var state relnotes.State
	if _, err := state.Link(t.Context(), millNotes(t, firstFlour, "Unreleased"+oilWheel), time.Time{}, nil); err != nil {
		t.Fatal(err)
	}
	later := millNotes(t, firstFlour, "1.0.1 02-01"+oilWheel, "Unreleased"+revertWheel)
	linked, err := state.Link(t.Context(), later, time.Time{}, nil)
	wantWheel(t, linked, err, "reverts", "1.0.1")
}

func TestCollapseKeepsTheWordsOfItsRelease(t *testing.T) {
	const beta = "Remove the --ladders flag. Crates go to the new cellar."
	for final, want := range map[string]string{
		"Crates go to the new cellar.": "Crates go to the new cellar.",
		"See the release notes":        beta,
	} {
		const pull = " ([#20](https://github.com/example/orchard/pull/20))"
		c, err := relnotes.Dedup(t.Context(), millNotes(t, "1.0.0-beta.1 01-01|"+beta+pull, "1.0.0 02-01|"+final+pull), nil)
		if err != nil {
			t.Fatal(err)
		}
		if e := c.Releases[0].Entries[0]; e.Text != want || len(e.Occurrences) != 2 {
			t.Errorf("got %q in %d places, want %q in 2", e.Text, len(e.Occurrences), want)
		}
		if got := c.Releases[0].Entries[0].Impact; (got == relnotes.ImpactBreaks) != (want == beta) {
			t.Errorf("%q has the impact %q", want, got)
		}
	}
}
