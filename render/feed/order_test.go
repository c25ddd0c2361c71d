package feed_test

import (
	"strings"
	"testing"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/feed"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
)

// without returns c as a filter leaves it: the releases that stay know of the hidden one by their occurrences.
func without(t *testing.T, c *relnotes.Changelog, hidden relnotes.Version) *relnotes.Changelog {
	t.Helper()
	whole := fixture.Must(relnotes.Link(t.Context(), c, nil))(t)
	var selection relnotes.Changelog
	for _, r := range whole.Releases {
		if r.Version != hidden {
			selection.Releases = append(selection.Releases, r)
		}
	}
	return relnotes.Collapse(&selection, whole)
}

// withDays lists the items, each with its day.
func withDays(all []jsonItem) string {
	var got []string
	for _, it := range all {
		day, _, _ := strings.Cut(it.Date, "T")
		got = append(got, strings.TrimSpace(it.Title+" "+day))
	}
	return strings.Join(got, " | ")
}

func TestAFilterMovesNoChange(t *testing.T) {
	for _, tc := range []struct {
		name     string
		markdown string
		hidden   relnotes.Version
		want     string
	}{
		{
			name: "a hidden release still gives its date",
			markdown: "## 1.2.0 (2024-03-01)\n- Fix the belt (#20)\n## 1.1.2 (2024-02-01)\n- Fix the lid (#25)\n" +
				"## 1.1.1 (2024-01-01)\n- Fix the belt (#20)",
			hidden: "1.1.1",
			want:   "1.1.2: Fix the lid 2024-02-01 | 1.2.0: Fix the belt 2024-01-01",
		},
		{
			name: "a hidden release is placed by the pull requests that it cites",
			markdown: "## 2.0.0\n- Fix the belt (#20)\n- Add a bell (#30)\n## 1.5.0\n- Add a lid (#10)\n" +
				"## 1.0.1\n- Fix the belt (#20)",
			hidden: "1.0.1",
			want:   "2.0.0: Add a bell | 2.0.0: Fix the belt | 1.5.0: Add a lid",
		},
		{
			name:     "a hidden pre-release gives no date",
			markdown: "## 1.2.0 (2024-03-01)\n- Fix the belt (#20)\n## 1.2.0-rc.1 (2024-01-01)\n- Fix the belt (#20)",
			hidden:   "1.2.0-rc.1",
			want:     "1.2.0: Fix the belt 2024-03-01",
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c := without(t, fixture.Parse(t, tc.markdown), tc.hidden)
			fixture.Equal(t, withDays(items(t, feed.Renderer{}, c)), tc.want)
		})
	}
}

func TestOrderOfUndatedReleases(t *testing.T) {
	for _, tc := range []struct{ name, markdown, want string }{
		{
			name:     "a dated release dates a change rather than an older, undated one",
			markdown: "## 1.2.0 (2024-03-01)\n- Fix the belt (#20)\n## 1.1.1\n- Fix the belt (#20)",
			want:     "1.2.0: Fix the belt 2024-03-01",
		},
		{
			name:     "a release that cites nothing follows the version below it",
			markdown: "## 1.1.0\n- Add a bell\n## 1.0.0\n- Add a lid (#10)",
			want:     "1.1.0: Add a bell | 1.0.0: Add a lid",
		},
		{
			name:     "notes that name no version are announced",
			markdown: "### Added\n- Add a bell",
			want:     "Unversioned: Add a bell",
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			fixture.Equal(t, withDays(items(t, feed.Renderer{}, fixture.Parse(t, tc.markdown))), tc.want)
		})
	}
}

func TestAStatedDateIsNeverMovedBack(t *testing.T) {
	c := fixture.Parse(t, "## 1.0.1 (2024-01-01)\n- Fix the lid\n## 1.0.0 (2024-02-01)\n- Add a bell")
	fixture.Equal(t, titles(items(t, feed.Renderer{}, c)), "1.0.0: Add a bell | 1.0.1: Fix the lid")
}

func TestALimitCountsAChangeOfAHiddenRelease(t *testing.T) {
	const markdown = "## 1.2.0 (2024-03-01)\n- Fix the belt (#20)\n- Add a bell (#30)\n" +
		"## 1.1.1 (2024-02-01)\n- Fix the belt (#20)\n## 1.1.0 (2024-01-01)\n- Add a lid (#10)"
	c := without(t, fixture.Parse(t, markdown), "1.1.1")
	fixture.Equal(t, titles(items(t, feed.Renderer{Limit: 1}, c)), "1.2.0: Add a bell")
	fixture.Equal(t, titles(items(t, feed.Renderer{Limit: 2}, c)), "1.2.0: Add a bell | 1.2.0: Fix the belt")
}

func TestAStateDatesAChangeByWhenTheFeedFirstHadIt(t *testing.T) {
	const candidate = "## 1.0.0-rc.1\n- Fix the belt (#20)\n"
	var state relnotes.State
	january := time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)
	fixture.Must(state.Link(t.Context(), fixture.Parse(t, candidate), january, nil))(t)
	final := fixture.Parse(t, "## 1.0.0\n- Fix the belt (#20)\n"+candidate)
	c := fixture.Must(state.Link(t.Context(), final, january.AddDate(0, 1, 0), nil))(t)
	fixture.Equal(t, withDays(items(t, feed.Renderer{}, c)), "1.0.0: Fix the belt 2024-02-01")
	fixture.Equal(t, withDays(items(t, feed.Renderer{Prereleases: true}, c)), "1.0.0-rc.1 (pre-release): Fix the belt 2024-01-01")
}

func TestNotesWithoutAVersionKeepOneOrder(t *testing.T) {
	c := relnotes.Merge(fixture.Parse(t, "## Unreleased\n- Add a bell"), fixture.Parse(t, "### Fixed\n- Fix the lid"))
	// Releases pass through a map, so a tie would fall differently from run to run.
	for range 100 {
		got := titles(items(t, feed.Renderer{Prereleases: true}, c))
		if want := "Unversioned: Fix the lid | Unreleased: Add a bell"; got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}
