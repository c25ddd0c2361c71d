package history

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestMergedBy(t *testing.T) {
	for note, want := range map[string]string{
		"Merge v2.11 into v3.0":                                  "v2.11",
		"Merge current v2.11 branch into master":                 "v2.11",
		"Merge back v2.10.5 into v3.0":                           "v2.10.5",
		"Merged branch '1.4.x'":                                  "1.4.x",
		"Merge 1.2.3":                                            "1.2.3",
		"Includes all fixes from 1.2.3":                          "1.2.3",
		"Includes bug fixes from releases 1.2.3 and 1.2.4.":      "1.2.3 1.2.4",
		"This incorporates all changes after 1.1.0 up to 1.2.3.": "1.2.3",
		"(all fixes up until 1.2.3)":                             "1.2.3",
		"Merge 2.0 settings with the defaults":                   "",
		"Merge the sieves":                                       "",
		"Do not merge 1.2 into master":                           "",
		"Includes security fixes from 1.2.3":                     "",
		"Includes fixes from Oak 1.2.3":                          "",
		"Includes all fixes from 1.2.3, except the latch":        "",
		"": "",
	} {
		if got := strings.Join(MergedBy(note), " "); got != want {
			t.Errorf("%q merges %q, want %q", note, got, want)
		}
	}
	const prose = "Thanks.\n\nA big one. **This release also contains the changes in 1.2.3.**\n"
	if got := fmt.Sprint(MergedByProse(prose)); got != "[1.2.3]" {
		t.Errorf("the prose merges %s", got)
	}
}

func TestWhatAMergeBringsIn(t *testing.T) {
	for _, test := range []struct{ name, merged, date, want string }{
		{"a line, up to the day", "v1.0", "2024-04-01", "1.0.0 1.0.1 1.0.2"},
		{"a line, the day before", "1.0.x", "2024-03-31", "1.0.0 1.0.1"},
		{"a line, without a date", "1.0", "", "1.0.0"},
		{"a version", "1.0.1", "", "1.0.0 1.0.1"},
		{"a pre-release", "1.0-rc1", "2024-04-01", "1.0.0"},
		{"an unknown version", "1.0.9", "2024-04-01", "1.0.0"},
		{"a higher line", "3.0", "2024-04-01", "1.0.0"},
		{"its own line", "2.0", "2024-04-01", "1.0.0"},
	} {
		points, _ := Locate([]Facts{
			{Version: "2.0.1", Date: test.date, Merged: []string{test.merged, test.merged}},
			{Version: "2.0.0", Date: "2024-02-01"},
			{Version: "1.0.0", Date: "2024-01-01"}, {Version: "1.0.1", Date: "2024-03-01"},
			{Version: "1.0.2", Date: "2024-04-01"}, {Version: "1.0.3", Date: "2024-05-01"},
			{Version: "1.0.4", Date: "2024-02-15"}, // a slip in the month
			{Version: "3.0.0", Date: "2024-03-01"},
		})
		var got []string
		for _, p := range points[2:] {
			if points[0].Includes(p) {
				got = append(got, p.Version)
			}
		}
		if strings.Join(got, " ") != test.want || len(points[0].Node.BuiltOn) > 2 {
			t.Errorf("%s: includes %s, want %s", test.name, got, test.want)
		}
	}
}

func TestAPrereleaseLacksWhatCameOutAfterIt(t *testing.T) {
	points, _ := Locate([]Facts{
		{Version: "2.0.0", Date: "2024-04-01"}, {Version: "2.0.0-rc.1", Date: "2024-02-01"},
		{Version: "1.0.2", Date: "2024-04-01"}, {Version: "1.0.1", Date: "2024-02-01"},
		{Version: "1.0.0", Date: "2042-01-01"}, // a slip, which must hide nothing
	})
	final, candidate := points[0], points[1]
	got := [4]bool{
		final.Includes(points[2]), candidate.Includes(points[2]), candidate.Includes(points[3]), candidate.Includes(points[4]),
	}
	if want := [4]bool{true, false, true, true}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestIncludesFollowsEveryMerge(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // the histories must be the same in every run
	for range 50 {
		var releases []Facts
		for i := range 40 {
			r := Facts{Version: fmt.Sprintf("1.%d.%d", i/5, i%5), File: fmt.Sprint(i / 5)}
			if i > 0 && random.IntN(3) == 0 {
				r.Merged = []string{releases[random.IntN(i)].Version}
			}
			releases = append(releases, r)
		}
		_, h := Locate(releases)
		ancestors := map[[2]*Node]bool{}
		for _, n := range h.Nodes {
			for _, other := range h.Nodes {
				want := n == other
				for _, base := range n.BuiltOn {
					want = want || ancestors[[2]*Node{base, other}]
				}
				ancestors[[2]*Node{n, other}] = want
				if n.Includes(other) != want {
					t.Fatalf("%s includes %s: want %v", n.Version.Key(), other.Version.Key(), want)
				}
			}
		}
	}
}

func TestManyMergesKeepTheListsShort(t *testing.T) {
	var releases []Facts
	for i := range 50_000 {
		r := Facts{Version: fmt.Sprintf("1.%d.%d", i/5, i%5), File: fmt.Sprint(i / 5)}
		if i >= 5 {
			r.Merged = []string{releases[i-5].Version}
		}
		if i >= 5 && i%5 == 0 {
			r.Merged = append(r.Merged, releases[max(0, i-6)].Version)
		}
		releases = append(releases, r)
	}
	_, h := Locate(releases)
	for _, n := range h.Nodes {
		if len(n.reachedByMerges) > 2 {
			t.Fatalf("%s has %d spans", n.Version.Key(), len(n.reachedByMerges))
		}
	}
}
