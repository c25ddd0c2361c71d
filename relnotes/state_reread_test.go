package relnotes_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// earlierState returns a state as the first release would have left it after reading c, and the ids that it gave.
func earlierState(t *testing.T, c *relnotes.Changelog) (*relnotes.State, []string) {
	t.Helper()
	var state relnotes.State
	linked := must(state.Link(t.Context(), c, time.Date(2024, 6, 1, 0, 0, 0, 0, time.UTC), nil))(t)
	stored := regexp.MustCompile(`,"reading":\d+`).ReplaceAll(must(state.MarshalJSON())(t), nil)
	equal(t, state.UnmarshalJSON(stored), nil)
	return &state, ids(linked)
}

// news says of each entry whether a feed knows it, leaves it out, or announces it. A release that is backlog is starred.
func news(t *testing.T, state *relnotes.State, c *relnotes.Changelog, known []string) string {
	t.Helper()
	var all []string
	for r, e := range must(state.Link(t.Context(), c, time.Time{}, nil))(t).Entries() {
		verdict := "new"
		if slices.Contains(known, e.ID) {
			verdict = "known"
		} else if e.Backlog {
			verdict = "backlog"
		}
		if r.Backlog {
			verdict += "*"
		}
		all = append(all, verdict)
	}
	return strings.Join(all, " ")
}

func TestABetterReadingAnnouncesNothingOld(t *testing.T) {
	const oil, sand, wax = "\n- Oil the wheel\n", "\n- Sand the axle\n", "\n- Wax the belt\n"
	for _, tc := range []struct{ name, before, after, want string }{
		{"a heading was missed", "## 1.2.0" + oil + sand, "## 1.2.0" + oil + "## 1.1.0" + sand, "known known*"},
		{"the newest heading was missed", "### Fixed" + oil + "## 1.0.0" + sand, "## 1.1.0" + oil + "## 1.0.0" + sand, "known* known"},
		{"a version was misread", "## 0.43.0" + oil, "## 1.21.0" + oil, "known*"},
		{"a note was dropped", "## 1.0.0" + oil, "## 1.0.0" + oil + sand, "known backlog"},
		{"a release was dropped", "## 1.2.0" + oil, "## 1.2.0" + oil + "## 1.1.0" + sand, "known backlog*"},
		{"a dated release was dropped", "## 1.0.0" + oil, "## 1.1.0 (2024-01-01)" + sand + "## 1.0.0" + oil, "backlog* known"},
		{"a note was split", "- One point nought: Oil the wheel. Sand the axle. Many more things besides", "## 1.0.0" + oil + sand, "backlog* backlog*"},
		{"a draft was taken for a release", "## 1.0.0" + oil, "## 1.0.0 - Unreleased" + oil, "known"},
		{"a version was spelled otherwise", "## 1.2" + oil, "## 1.2.0" + oil, "known*"},
		{"a new release", "## 1.0.0" + oil, "## 1.1.0 (2024-06-02)" + sand + "## 1.0.0" + oil, "new known"},
		{"a new patch of an old line", "## 1.1.0" + oil + "## 1.0.0" + wax, "## 1.1.0" + oil + "## 1.0.1" + sand + "## 1.0.0" + wax, "known new known"},
		{"a new unreleased note", "## Unreleased" + oil, "## Unreleased" + oil + sand, "known new"},
		{"one project was two", "## 1.1.0" + oil + "## 1.0.0" + sand, "## a@1.1.0" + oil + "## b@1.0.0" + sand + wax, "known* known* backlog*"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			state, known := earlierState(t, parseAs(t, "log.md", tc.before))
			for range 2 { // the second run must remember the verdicts of the first
				equal(t, news(t, state, parseAs(t, "log.md", tc.after), known), tc.want)
			}
		})
	}
}

func TestOnlyTheFirstRunRereads(t *testing.T) {
	const candidate = "## 1.1.0-rc.1\n- Oil the wheel\n"
	state, known := earlierState(t, parse(t, candidate))
	equal(t, news(t, state, parse(t, candidate+"- Sand the axle (#5)"), known), "known backlog")
	later := parse(t, "## 1.1.0\n- Sand the axle (#5)\n"+candidate+"- Sand the axle (#5)\n- Wax the belt")
	equal(t, news(t, state, later, known), "new known new new")
}
