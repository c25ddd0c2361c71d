package relnotes_test

import (
	"slices"
	"testing"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func TestStateTellsANewNoteFromAnOldOne(t *testing.T) {
	for _, tc := range []struct {
		name, before, after string
		// known says of each later note whether it has an earlier one's id.
		known []bool
	}{
		{"a pending note ships once", "## Unreleased\n- Update the oak", "## 1.2.0\n- Update the oak\n## 1.1.0\n- Update the oak", []bool{false, true}},
		{"a pending note stays pending", "## Unreleased\n- Add the sieve (#7)", "## Unreleased\n- Add the sieve (#7)\n## 1.0.1\n- Remove the crank (#7)", []bool{true, false}},
		{"a note is replaced by another", "## 1.0.0\n- Fix a typo in the docs", "## 1.0.0\n- Fix the docs server for CVE-2099-0001", []bool{false}},
		{"a draft's notes change", "- Fix a crash in the sieve", "- Fix a leak in the sieve", []bool{false}},
		{"a number is corrected", "## 1.0.0\n- Oil the wheel (#7)", "## 1.0.0\n- Oil the wheel (#8)", []bool{true}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var state relnotes.State
			before := ids(must(state.Link(t.Context(), parse(t, tc.before), time.Unix(1, 0), nil))(t))
			var known []bool
			for _, id := range ids(must(state.Link(t.Context(), parse(t, tc.after), time.Unix(2, 0), nil))(t)) {
				known = append(known, slices.Contains(before, id))
			}
			equal(t, known, tc.known)
		})
	}
}

func TestStateTakesAHandMadeChangelogAndTheClock(t *testing.T) {
	var state, loaded relnotes.State
	twice := &relnotes.Changelog{Releases: []relnotes.Release{
		{Version: "1.1.0", Entries: []relnotes.Entry{{Text: "Oil"}, {Text: "Sand"}}}, {Version: "1.1.0", Entries: []relnotes.Entry{{Text: "Wax"}}},
	}}
	equal(t, len(ids(must(state.Link(t.Context(), twice, time.Time{}, nil))(t))), 3)
	equal(t, loaded.UnmarshalJSON(must(state.MarshalJSON())(t)), nil)
}
