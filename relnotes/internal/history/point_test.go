package history_test

import (
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
)

// pointsByName locates a linear history with a pre-release, a draft and notes under no version.
func pointsByName() map[string]*history.Point {
	points, _ := history.Locate([]history.Facts{
		{}, {Version: "1.2.0", Unreleased: true}, {Version: "1.1.1", Prerelease: true}, {Version: "1.1.0"},
		{Version: "1.1.0-rc.2"}, {Version: "1.1.0-rc.1"}, {Version: "1.0.0"}, {Version: "1.3.0"},
	})
	byName := map[string]*history.Point{}
	for _, p := range points {
		byName[p.Version] = p
	}
	return byName
}

func TestPointRelations(t *testing.T) {
	at := pointsByName()
	for _, tc := range []struct {
		a, b                           string
		includes, hasChanges, precedes bool
	}{
		{"1.1.0", "1.0.0", true, true, false},
		{"1.0.0", "1.1.0", false, false, true},
		{"1.1.0", "1.1.0", true, true, false},
		{"1.1.0", "1.1.0-rc.1", true, false, false},
		{"1.1.0-rc.2", "1.1.0-rc.1", true, true, false},
		{"1.1.0-rc.1", "1.1.0-rc.2", false, false, true},
		{"1.3.0", "1.2.0", false, false, false},
		{"1.2.0", "1.2.0", true, true, false},
		{"1.1.0", "", false, false, false},
	} {
		a, b := at[tc.a], at[tc.b]
		got := [3]bool{a.Includes(b), a.HasChangesOf(b), a.Precedes(b)}
		if want := [3]bool{tc.includes, tc.hasChanges, tc.precedes}; got != want {
			t.Errorf("%q and %q: includes, has the changes of, precedes = %v, want %v", tc.a, tc.b, got, want)
		}
	}
}

func TestFirstPrefersAFinalRelease(t *testing.T) {
	at := pointsByName()
	for names, want := range map[string]string{
		"1.3.0 1.1.0":            "1.1.0",
		"1.1.0-rc.1 1.3.0 1.1.1": "1.3.0",
		"1.1.0-rc.2 1.1.0-rc.1":  "1.1.0-rc.1",
		"1.2.0 1.3.0":            "1.3.0",
		"1.0.0":                  "",
	} {
		var points []*history.Point
		for name := range strings.FieldsSeq(names) {
			points = append(points, at[name])
		}
		got := ""
		if p := history.First(points, at["1.0.0"].Precedes); p != nil {
			got = p.Version
		}
		if got != want {
			t.Errorf("the first of %s after 1.0.0 is %q, want %q", names, got, want)
		}
	}
}
