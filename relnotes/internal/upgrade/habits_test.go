package upgrade_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/upgrade"
)

// findings lists the changes of a route, each with its release and status.
func findings(releases []upgrade.Release, r *upgrade.Route) string {
	var all []string
	for _, f := range r.Classify().Findings {
		line := fmt.Sprint(releases[f.Under].Version, " ", releases[f.Release].Notes[f.Note].ID, " ", f.Status, " ", f.At)
		all = append(all, strings.TrimSpace(line))
	}
	return strings.Join(all, "; ")
}

func names(points []*history.Point) string {
	var all []string
	for _, p := range points {
		all = append(all, p.Version)
	}
	return strings.Join(all, " ")
}

func at(releases []upgrade.Release, v string) *upgrade.Release {
	return &releases[slices.IndexFunc(releases, func(r upgrade.Release) bool { return r.Version == v })]
}

func TestWhetherAPrereleaseStands(t *testing.T) {
	repeating := []string{"1.3.0-rc.1: k, l, m, n, o, p, q, r, s", "1.3.0: k, l, m, n, o, p, q, r, s"}
	omitting := []string{repeating[0], "1.3.0: z"}
	for _, tc := range []struct {
		name, candidate, final string
		others                 []string
		stands                 bool
	}{
		{"a project that repeats", "a, b", "z", repeating, false},
		{"a project that omits", "a, b", "b", omitting, true},
		{"one change shows no habit", "a", "z", nil, false},
		{"two do", "a, b", "z", nil, true},
		{"a final that repeats none of three", "a, b, c", "z", repeating, true},
		{"a final that repeats one of three", "a, b, c", "c", repeating, false},
		{"a final without notes", "a", "", repeating, true},
		{"a final that repeats few of many", "a, b, c, d, e, f, g, h", "f, g, h", repeating, true},
		{"a final that repeats half of many", "a, b, c, d, e, f, g, h", "e, f, g, h", omitting, false},
	} {
		releases := project(append([]string{"1.2.0-rc.1: " + tc.candidate, "1.2.0: " + tc.final}, tc.others...)...)
		r := route(t, releases, "1.1.0", "1.2.1")
		if got := findings(releases, r); strings.Contains(got, "rc.1 a new") != tc.stands {
			t.Errorf("%s: got %s", tc.name, got)
		}
		equal(t, names(r.Path()), "1.2.0 1.2.1")
	}
}

func TestAStandingPrereleaseIsEvidence(t *testing.T) {
	releases := project("1.1.1-rc.1: oil, wax, tar", "1.2.0: oil", "1.2.1: wax")
	want := "1.2.0 oil already-have 1.1.1-rc.1; 1.1.1-rc.1 wax lost 1.2.1; 1.1.1-rc.1 tar unconfirmed"
	equal(t, findings(releases, route(t, releases, "1.1.1", "1.2.0")), want)
}

// dated is a project in which each line's .1 comes before the next line, and its .2 after.
func dated(notes ...string) []upgrade.Release {
	releases := project(notes...)
	days := map[string]int{
		"1.1.0": 1, "1.1.1": 2, "1.2.0": 3, "1.1.2": 4, "1.2.1": 5, "1.3.0": 5, "1.2.2": 7, "1.3.1": 8, "1.3.2": 9,
	}
	for v, day := range days {
		at(releases, v).Date = fmt.Sprint("2024-03-0", day)
	}
	return releases
}

func TestBeside(t *testing.T) {
	for _, tc := range []struct {
		name, from   string
		notes        []string
		beside, want string
	}{
		{"early patches", "1.1.0", []string{"1.1.1: oil", "1.1.2: tar", "1.2.1: wax"}, "1.1.1 1.2.1", "1.2.1 wax new; 1.1.1 oil new"},
		{"not below FROM", "1.2.0", []string{"1.1.1: oil"}, "1.2.1", ""},
		{"a project that repeats", "1.1.0", []string{"1.2.1: oil, wax", "1.3.0: oil"}, "", "1.3.0 oil new"},
		{"the path lists it", "1.2.0", []string{"1.2.1: oil, wax, jam known", "1.3.0: oil"}, "1.2.1", "1.3.0 oil new; 1.2.1 wax new"},
		{"FROM has it", "1.1.2", []string{"1.1.2: oil", "1.2.1: oil"}, "1.2.1", ""},
		{"TO's line fixes it later", "1.2.0", []string{"1.1.1: a, b", "1.2.1: oil", "1.3.1: oil"}, "1.2.1", ""},
		{"an early patch is not in doubt", "1.1.2", []string{"1.1.1: oil", "1.1.2: tar"}, "1.2.1", "1.1.2 tar unconfirmed"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			releases := dated(tc.notes...)
			r := route(t, releases, tc.from, "1.3.0")
			equal(t, names(r.Beside()), tc.beside)
			equal(t, findings(releases, r), tc.want)
		})
	}
}

func TestProbablyInTargetByPullRequests(t *testing.T) {
	releases := project("1.1.1: oil")
	for v, pull := range map[string]int{"1.1.1": 5, "1.2.0": 7, "1.1.2": 7} {
		at(releases, v).LastPull = pull
	}
	r := route(t, releases, "1.2.0", "1.3.0")
	var got []*history.Point
	for i := range releases {
		if r.ProbablyInTarget(r.Point(i)) {
			got = append(got, r.Point(i))
		}
	}
	equal(t, names(got), "1.3.0 1.2.0 1.1.1 1.1.0")
}

func TestStops(t *testing.T) {
	equal(t, names(route(t, project(), "1.1.0", "1.3.1").Stops()), "1.2.2")
	equal(t, names(route(t, project("1.2.2 yanked"), "1.1.0", "1.3.1").Stops()), "1.2.1")
	equal(t, names(route(t, project(), "1.1.0", "1.2.1").Stops()), "")
	equal(t, names(route(t, project(), "1.2.0", "1.3.0").Stops()), "")
}

func TestALineThatIsMergedForward(t *testing.T) {
	releases := dated("1.1.2: oil, chore")
	at(releases, "1.1.2").Notes[1].Merge = true
	at(releases, "1.2.2").Merged = []string{"1.1"}

	equal(t, names(route(t, releases, "1.1.1", "1.2.2").Path()), "1.1.2 1.2.0 1.2.1 1.2.2")
	equal(t, findings(releases, route(t, releases, "1.1.2", "1.2.0")), "1.1.2 oil lost 1.2.2")
	// 1.2.1 is the newer of the two, so it may have the fix without a word.
	equal(t, findings(releases, route(t, releases, "1.1.2", "1.2.1")), "1.1.2 oil unconfirmed")

	fromAbove := route(t, releases, "1.2.1", "1.2.2")
	equal(t, names(fromAbove.Path()), "1.2.2")
	equal(t, names(fromAbove.Beside()), "1.1.1 1.1.2")
	equal(t, findings(releases, fromAbove), "1.1.2 oil new; 1.1.2 chore new")
}
