package exposure

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
)

// mill has three lines side by side. Each starts from the first release of the one before.
var mill = []history.Facts{
	{Version: "1.2.2", Date: "2024-09-01"},
	{Version: "1.2.1", Date: "2024-08-01"},
	{Version: "1.2.0", Date: "2024-06-01", Previous: "1.1.0"},
	{Version: "1.2.0-rc.1", Date: "2024-05-20", Previous: "1.1.0"},
	{Version: "1.1.3", Date: "2024-08-01"},
	{Version: "1.1.2", Date: "2024-06-01"},
	{Version: "1.1.1", Date: "2024-04-01"},
	{Version: "1.1.0", Date: "2024-03-01", Previous: "1.0.0"},
	{Version: "1.0.2", Date: "2024-04-01"},
	{Version: "1.0.1", Date: "2024-02-01"},
	{Version: "1.0.0", Date: "2024-01-01"},
}

func at(v string) int {
	return slices.IndexFunc(mill, func(f history.Facts) bool { return f.Version == v })
}

func in(v string) Mention { return Mention{Release: at(v), CVEs: []string{"CVE-1"}} }

func (m Mention) but(change func(*Mention)) Mention {
	change(&m)
	return m
}

// project applies change to each release of the mill first, unless it is nil.
func project(change func(*history.Facts), mentions ...Mention) *Project {
	facts := slices.Clone(mill)
	for i := range facts {
		if change != nil {
			change(&facts[i])
		}
	}
	points, _ := history.Locate(facts)
	releases := make([]Release, len(points))
	for i, p := range points {
		releases[i] = Release{Point: p}
	}
	return New(releases, mentions)
}

func describe(findings []Finding) string {
	var parts []string
	for _, f := range findings {
		parts = append(parts, strings.TrimSpace(string(f.State)+" "+f.FixedIn))
	}
	return strings.Join(parts, "; ")
}

func TestAssess(t *testing.T) {
	affects := func(line string) func(*Mention) { return func(m *Mention) { m.Affected = []string{line} } }
	fixedIn := func(versions ...string) func(*Mention) { return func(m *Mention) { m.Fixed = versions } }
	lost := func(m *Mention) { m.Lost = true }
	known := func(m *Mention) { m.KnownIssue = true }
	for _, c := range []struct {
		name, from, to string
		mentions       []Mention
		want           string
	}{
		{"on the path", "1.0.0", "1.1.1", []Mention{in("1.1.1")}, "closed"},
		{"had already", "1.1.1", "1.1.3", []Mention{in("1.1.1")}, ""},
		{"in a patch before the line began", "1.0.0", "1.2.0", []Mention{in("1.1.1")}, "closed"},
		{"before FROM's line began", "1.1.0", "1.2.0", []Mention{in("1.0.1")}, ""},
		{"on the day that the line began", "1.0.0", "1.2.0", []Mention{in("1.1.2")}, "unconfirmed"},
		{"a pre-release is no start of a line", "1.0.0", "1.2.0-rc.1", []Mention{in("1.1.1")}, "unconfirmed 1.2.0"},
		{"a pre-release has what its base began with", "1.2.0-rc.1", "1.2.0", []Mention{in("1.0.1")}, ""},
		{"unless that lacked it", "1.0.0", "1.2.0-rc.1", []Mention{in("1.0.1"), in("1.1.3")}, "unconfirmed 1.2.0"},
		{"later on TO's line", "1.0.0", "1.2.0", []Mention{in("1.2.2")}, "open 1.2.2"},
		{"later on another line", "1.0.0", "1.1.3", []Mention{in("1.2.2")}, "unconfirmed 1.2.2"},
		{"a later fix outranks the dates", "1.0.0", "1.2.0", []Mention{in("1.1.1"), in("1.2.1")}, "open 1.2.1"},
		{"backported to FROM", "1.1.3", "1.2.0", []Mention{in("1.1.3"), in("1.2.1")}, "reopened 1.2.1"},
		{"a lost note", "1.0.2", "1.2.0", []Mention{in("1.0.2").but(lost), in("1.1.1")}, "reopened 1.2.1"},
		{"a lost note whose fix TO lists", "1.0.2", "1.1.1", []Mention{in("1.0.2").but(lost), in("1.1.1")}, ""},
		{"named as affected", "1.0.0", "1.1.3", []Mention{in("1.2.2").but(affects("<= 1.2.1"))}, "open 1.2.2"},
		{"named as fixed", "1.0.0", "1.1.3", []Mention{in("1.2.2").but(fixedIn("v1.1.3", "1.2.2", "7.0"))}, "closed"},
		{"another component's number", "1.0.0", "1.2.0", []Mention{in("1.2.2").but(fixedIn("1.0.0", "1.2.2"))}, "open 1.2.2"},
		{"a known issue", "1.0.0", "1.2.2", []Mention{in("1.2.2").but(known)}, "open"},
	} {
		got := describe(project(nil, c.mentions...).Assess(at(c.from), at(c.to)))
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestALineThatOpensWithAPatch(t *testing.T) {
	for _, c := range []struct {
		name, fixedIn string
		tagged        bool
		want          string
	}{
		{"before the line below began", "1.0.1", false, ""},
		{"git shows the start", "1.1.1", true, ""},
	} {
		facts := []history.Facts{
			{Version: "1.3.0", Date: "2024-09-01", BuiltOn: []string{"1.2.1"}, Previous: "1.2.1"},
			{Version: "1.2.1", Date: "2024-06-01", BuiltOn: []string{"1.1.0"}, Previous: "1.1.0"},
			{Version: "1.1.1", Date: "2024-04-01", BuiltOn: []string{"1.1.0"}},
			{Version: "1.1.0", Date: "2024-03-01", BuiltOn: []string{"1.0.0"}, Previous: "1.0.0"},
			{Version: "1.0.1", Date: "2024-02-01", BuiltOn: []string{"1.0.0"}},
			{Version: "1.0.0", Date: "2024-01-01"},
		}
		fix := Mention{CVEs: []string{"CVE-1"}}
		for i := range facts {
			if facts[i].Tagged = c.tagged; !c.tagged {
				facts[i].BuiltOn = nil
			}
			if facts[i].Version == c.fixedIn {
				fix.Release = i
			}
		}
		points, _ := history.Locate(facts)
		var releases []Release
		for _, p := range points {
			releases = append(releases, Release{Point: p})
		}
		if got := describe(New(releases, []Mention{fix}).Assess(1, 0)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestPullRequestsStandInForDates(t *testing.T) {
	for lastPull, want := range map[int]string{0: "unconfirmed", 49: "closed", 50: "unconfirmed"} {
		p := project(func(f *history.Facts) { f.Date = "" }, in("1.1.1"))
		p.releases[at("1.1.1")].LastPull = lastPull
		p.releases[at("1.2.0")].LastPull = 50
		if got := describe(p.Assess(at("1.0.0"), at("1.2.0"))); got != want {
			t.Errorf("after #%d: got %q, want %q", lastPull, got, want)
		}
	}
}

func TestIDsOfOneVulnerability(t *testing.T) {
	note := func(cves, others string) Mention {
		return Mention{Release: at("1.0.1"), CVEs: strings.Fields(cves), Others: strings.Fields(others)}
	}
	for _, c := range []struct {
		mentions []Mention
		want     string
	}{
		{[]Mention{note("", "GHSA-a"), note("CVE-1", "GHSA-a")}, "[CVE-1 GHSA-a][0 1]"},
		{[]Mention{note("", "GHSA-a GO-1"), note("CVE-1", "GO-1")}, "[GHSA-a][0][CVE-1 GO-1][0 1]"},
		{[]Mention{note("CVE-1", "GO-1"), note("", "GHSA-a GO-1")}, "[CVE-1 GO-1][0 1][GHSA-a][1]"},
		{[]Mention{note("CVE-1 CVE-2", "GHSA-a")}, "[CVE-1][0][CVE-2][0][GHSA-a][0]"},
	} {
		got := ""
		for _, f := range project(nil, c.mentions...).Assess(at("1.0.0"), at("1.0.1")) {
			got += fmt.Sprintf("%v%v", f.IDs, f.Mentions)
		}
		if got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestRecommend(t *testing.T) {
	for _, c := range []struct{ name, fixedIn, to, floor, yanked, want string }{
		{"TO has all", "1.1.1", "1.1.2", "1.1.2", "", "1.1.2"},
		{"a later patch", "1.1.2", "1.1.0", "1.1.0", "", "1.1.2"},
		{"another line's fix", "1.2.1", "1.1.0", "1.1.0", "", "1.1.0"},
		{"the floor", "1.1.1", "1.1.0", "1.1.3", "", "1.1.3"},
		{"the fix was yanked", "1.1.2", "1.1.0", "1.1.0", "1.1.2", "1.1.3"},
		{"TO was yanked", "1.0.1", "1.1.3", "1.1.3", "1.1.3", "1.2.0"},
		{"the newest", "1.2.2", "1.2.0", "1.2.0", "", "1.2.2"},
		{"none will do", "1.2.2", "1.2.0", "1.2.0", "1.2.2", ""},
	} {
		p := project(func(f *history.Facts) { f.Yanked = f.Version == c.yanked }, in(c.fixedIn))
		if got := p.Recommend(at(c.to), at(c.floor)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
