package upgrade_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/upgrade"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// project builds releases from lines such as "1.1.1 yanked: oil, sand #5", with
// a file for each release line. Every line has a .0, a .1 and a .2.
func project(lines ...string) []upgrade.Release {
	byVersion := map[string]*upgrade.Release{}
	at := func(v string) *upgrade.Release {
		if byVersion[v] == nil {
			parsed, _ := version.Parse(v)
			byVersion[v] = &upgrade.Release{Facts: history.Facts{Version: v, File: parsed.Line().String()}}
		}
		return byVersion[v]
	}
	for i := range 9 {
		at(fmt.Sprintf("1.%d.%d", 1+i/3, i%3))
	}
	for _, line := range lines {
		head, notes, _ := strings.Cut(line, ": ")
		v, mark, _ := strings.Cut(head, " ")
		r := at(v)
		r.Yanked = mark == "yanked"
		for text := range strings.SplitSeq(notes, ", ") {
			if text != "" {
				r.Notes = append(r.Notes, note(text))
			}
		}
	}
	var releases []upgrade.Release
	for _, r := range byVersion {
		releases = append(releases, *r)
	}
	slices.SortFunc(releases, func(a, b upgrade.Release) int {
		x, _ := version.Parse(a.Version)
		y, _ := version.Parse(b.Version)
		return version.Compare(y, x)
	})
	return releases
}

// note reads an id, then any of "#5" (its pull request), "+5" (one that it sums
// up), a CVE, "=1.2.1" (a version named as fixed) and "known".
func note(text string) upgrade.Note {
	words := strings.Fields(text)
	n := upgrade.Note{ID: words[0]}
	for _, word := range words[1:] {
		number, _ := strconv.ParseUint(word[1:], 10, 64)
		switch word[0] {
		case '#':
			n.Pull = number
		case '+':
			n.SumsUp = append(n.SumsUp, number)
		case '=':
			n.FixedIn = append(n.FixedIn, word[1:])
		case 'C':
			n.CVEs = append(n.CVEs, word)
		default:
			n.KnownIssue = true
		}
	}
	return n
}

func linear(versions ...string) []upgrade.Release {
	var releases []upgrade.Release
	for _, text := range versions {
		v, date, _ := strings.Cut(text, " ")
		releases = append(releases, upgrade.Release{Facts: history.Facts{Version: v, Date: date}})
	}
	return releases
}

func route(t *testing.T, releases []upgrade.Release, from, to string) *upgrade.Route {
	t.Helper()
	r, err := upgrade.NewRoute(releases, from, to)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestClassify(t *testing.T) {
	for _, tc := range []struct {
		name, to string
		notes    []string
		want     string
	}{
		{"new", "1.2.0", []string{"1.2.0: oil"}, "1.2.0 oil new"},
		{"off the path", "1.3.0", []string{"1.1.0: oil", "1.1.2: sand", "1.2.1: wax"}, ""},
		{"already have", "1.2.0", []string{"1.1.1: oil", "1.2.0: oil"}, "1.2.0 oil already-have 1.1.1"},
		{
			"a pre-release gave nothing for sure", "1.2.0",
			[]string{"1.1.1-rc.1: oil, wax", "1.1.1: jam known", "1.2.0: oil", "1.3.0-rc.1: a, b", "1.3.0: a, b"},
			"1.2.0 oil new",
		},
		{"only in a pre-release", "1.2.0", []string{"1.2.0-rc.1: oil", "1.2.0: wax"}, "1.2.0 wax new; 1.2.0-rc.1 oil prerelease-only"},
		{"in a pre-release and its final", "1.2.0", []string{"1.2.0-rc.1: oil", "1.2.0: oil"}, "1.2.0 oil new; 1.2.0-rc.1 oil new"},
		{"a pre-release as the target", "1.2.0-rc.1", []string{"1.2.0-rc.1: oil", "1.2.0-rc.2: wax"}, "1.2.0-rc.1 oil new"},
		{"summed up by the final", "1.2.0", []string{"1.2.0-rc.1: oil #5", "1.2.0: both +5 +6"}, "1.2.0 both new; 1.2.0 oil new"},
		{"lost", "1.2.0", []string{"1.1.1: oil", "1.2.1: oil"}, "1.1.1 oil lost 1.2.1; target 1.2.1"},
		{"the target is not yanked", "1.2.0", []string{"1.1.1: oil", "1.2.1 yanked: oil"}, "1.1.1 oil lost 1.2.1; target 1.2.2"},
		{"the target is final", "1.2.0", []string{"1.1.1: oil", "1.2.1-rc.1: oil"}, "1.1.1 oil lost 1.2.1-rc.1; target 1.2.1"},
		{
			"the target has every lost fix", "1.2.0", []string{"1.1.1: oil, wax, tar", "1.2.1: oil", "1.2.2: wax"},
			"1.1.1 oil lost 1.2.1; 1.1.1 wax lost 1.2.2; 1.1.1 tar unconfirmed; target 1.2.2",
		},
		{"no target will do", "1.2.0", []string{"1.1.1: oil", "1.3.2 yanked: oil"}, "1.1.1 oil lost 1.3.2"},
		{"a line in between proves nothing", "1.3.0", []string{"1.1.1: oil", "1.2.1: oil"}, "1.1.1 oil unconfirmed"},
		{"a known issue is never lost", "1.2.0", []string{"1.1.1: jam known", "1.2.1: jam known"}, ""},
		{"a known issue fixes nothing", "1.2.0", []string{"1.1.1: oil CVE-1", "1.2.1: jam known CVE-1"}, "1.1.1 oil unconfirmed"},
		{"a summing-up clears a backport", "1.2.0", []string{"1.1.1: oil #5", "1.2.0: both +5 +6"}, "1.2.0 both new"},
		{"a note for its CVE clears a backport", "1.2.0", []string{"1.1.1: oil CVE-1", "1.2.0: wax CVE-1"}, "1.2.0 wax new"},
		{
			"but not one for only some of its CVEs", "1.2.0", []string{"1.1.1: oil CVE-1 CVE-2", "1.2.0: wax CVE-1"},
			"1.2.0 wax new; 1.1.1 oil unconfirmed",
		},
		{"fixed versions show a loss", "1.2.0", []string{"1.1.1: hole =1.1.1 =1.2.1 =9.9"}, "1.1.1 hole lost 1.2.1; target 1.2.1"},
		{"fixed versions clear a backport", "1.2.1", []string{"1.1.1: hole =1.1.1 =1.2.1"}, ""},
		{"fixed versions count for the CVE", "1.2.1", []string{"1.1.1: oil CVE-1", "1.3.1: hole CVE-1 =1.2.1"}, ""},
		{"fixed versions show what FROM has", "1.2.1", []string{"1.2.1: hole =1.1.1 =1.2.1"}, "1.2.1 hole already-have 1.1.1"},
		{"another component's version", "1.2.1", []string{"1.2.1: hole =1.1.0 =1.2.1"}, "1.2.1 hole new"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			releases := project(tc.notes...)
			classified := route(t, releases, "1.1.1", tc.to).Classify()
			var got []string
			for _, f := range classified.Findings {
				line := fmt.Sprint(releases[f.Under].Version, " ", releases[f.Release].Notes[f.Note].ID, " ", f.Status, " ", f.At)
				got = append(got, strings.TrimSpace(line))
			}
			if classified.LosslessTarget != "" {
				got = append(got, "target "+classified.LosslessTarget)
			}
			equal(t, strings.Join(got, "; "), tc.want)
		})
	}
}

func TestPathSkipsPatchesAndPrereleases(t *testing.T) {
	var got []string
	for _, p := range route(t, project("1.3.0-rc.1"), "1.1.1", "1.3.1").Path() {
		got = append(got, p.Version)
	}
	equal(t, got, []string{"1.2.0", "1.3.0", "1.3.1"})
}

func TestARouteInvolvesThePathAndThePatchesLeftBehind(t *testing.T) {
	releases := project()
	r := route(t, releases, "1.1.1", "1.2.1")
	var got []string
	for i := range releases {
		if r.Involves(i) {
			got = append(got, releases[i].Version)
		}
	}
	equal(t, got, []string{"1.2.1", "1.2.0", "1.1.1"})
}

func TestVersionsAsPeopleTypeThem(t *testing.T) {
	branching := project("1.3.2 yanked", "1.2.0-rc.1", "1.4.0-rc.1")
	for _, tc := range []struct {
		releases       []upgrade.Release
		from, to, want string
	}{
		{branching, "1.1", "1.2", "1.1.0 1.2.2"},
		{branching, " v1.1.1 ", "Latest", "1.1.1 1.3.1"},
		{branching, "1.1.x", "1.3.x", "1.1.0 1.3.1"},
		{branching, "1.1.1-eks-2d9", "1.2.1+k3s1", "1.1.1 1.2.1"},
		{branching, "1.2.0-rc.1", "1", "1.2.0-rc.1 1.3.1"},
		{linear("", "12.1", "12", "11"), "11", "12", "11 12"},
		{linear("2.0-rc.1", "1.0"), "1.0", "2.0-rc.1", "1.0 2.0-rc.1"},
		{linear("", "0.1", "0.0"), "0.0", "0.1", "0.0 0.1"},
	} {
		r := route(t, tc.releases, tc.from, tc.to)
		equal(t, r.From.Version+" "+r.To.Version, tc.want)
	}
}

func TestAnUnknownVersionNamesItsNeighbours(t *testing.T) {
	releases := project("1.2.1-rc.1", "1.3.1-rc.1")
	for typed, want := range map[string]string{
		"1.1.7":      "1.1.0 1.1.1 1.1.2 1.2.0 1.2.1 1.2.2",
		"1.2.1-rc.2": "1.1.2 1.2.0 1.2.1-rc.1 1.2.1 1.2.2 1.3.0",
		"soon":       "1.3.0 1.3.1 1.3.2",
	} {
		_, err := upgrade.NewRoute(releases, "1.1.0", typed)
		unknown, ok := errors.AsType[*upgrade.UnknownError](err)
		if !ok {
			t.Fatalf("%s: got %v", typed, err)
		}
		equal(t, strings.Join(unknown.Nearest, " "), want)
	}
	_, err := upgrade.NewRoute(releases, "1.2.0", "1.1.0")
	equal(t, err, error(&upgrade.BackwardsError{From: "1.2.0", To: "1.1.0"}))
}

func TestGapsCountOnlyWithinTheRange(t *testing.T) {
	holed := slices.DeleteFunc(project(), func(r upgrade.Release) bool { return r.Version == "1.2.1" })
	equal(t, route(t, holed, "1.1.0", "1.2.2").Gaps().Missing, []string{"1.2.1"})
	equal(t, route(t, holed, "1.2.2", "1.3.0").Gaps().Missing, []string{"1.2.1"})
	equal(t, route(t, holed, "1.1.0", "1.3.0").Gaps().Missing, nil)
	equal(t, route(t, linear("1.0.2", "1.0.0"), "1.0.0", "1.0.2").Gaps().Skipped, []string{"1.0.1"})
	misdated := linear("2.0.0 2023-01-10", "1.1.0 2023-06-01", "1.0.0 2023-01-01")
	equal(t, len(route(t, misdated, "1.0.0", "2.0.0").Gaps().Misdated), 1)
}

func TestNetDependencies(t *testing.T) {
	dependency := func(text string) upgrade.Dependency {
		f := strings.Split(text, ",")
		return upgrade.Dependency{Name: f[0], Change: f[1], From: f[2], To: f[3]}
	}
	releases := project()
	for i, r := range releases {
		var all []upgrade.Dependency
		for text := range strings.FieldsSeq(map[string]string{
			"1.1.1": "oak,changed,1,2 elm,changed,1,2",
			"1.1.2": "ash,added,,1",
			"1.2.0": "oak,changed,1,3 elm,changed,1,2 fir,added,,1 yew,removed,1, box,added,,1",
			"1.3.0": "oak,changed,3,4 fir,changed,1,2 box,removed,1,",
		}[r.Version]) {
			all = append(all, dependency(text))
		}
		releases[i].Dependencies = slices.Values(all)
	}
	equal(t, route(t, releases, "1.1.1", "1.3.0").NetDependencies(), []upgrade.Dependency{
		dependency("fir,added,,2"), dependency("oak,changed,2,4"), dependency("yew,removed,1,"),
	})
}
