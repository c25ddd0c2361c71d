package relnotes_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

const backported = `## [1.3.1] - 2024-07-01
- Revert "Add a press for pears" (#30)
## [1.3.0] - 2024-06-01
- Fix the cellar door that sticks in winter (#20)
- Add a press for pears (#21)
## [1.2.2] - 2024-06-20
- Weigh empty crates as nothing (#25)
## [1.2.1] - 2024-05-01
- Fix the cellar door that sticks in winter (#22)
- Keep wasps out of the cider (#23)
## [1.2.0] - 2024-01-01
- First harvest (#1)
`

func parseBackported(t *testing.T) *relnotes.Changelog {
	t.Helper()
	c, err := relnotes.Parse(t.Context(), strings.NewReader(backported), nil)
	if err != nil {
		t.Fatal(err)
	}
	// The tags show that 1.2.1 was made on a branch.
	for _, r := range []*relnotes.Release{&c.Releases[1], &c.Releases[3]} {
		r.Tag, r.BuiltOn = "v"+r.Name(), []relnotes.Version{"1.2.0"}
	}
	return c
}

func TestFindSaysWhetherAVersionHasAChange(t *testing.T) {
	c := parseBackported(t)
	for _, test := range []struct {
		query, in string
		want      relnotes.Presence
	}{
		{"20", "1.2.2", relnotes.Presence{Version: "1.2.2", Since: "1.2.1"}},
		{"22", "v1.3.1", relnotes.Presence{Version: "1.3.1", Since: "1.3.0"}},
		{"20", "1.2", relnotes.Presence{Version: "1.2.0", Next: "1.2.1"}},
		{"wasps", "1.3.0", relnotes.Presence{Version: "1.3.0", Likely: "1.2.1"}},
		{"empty crates", "1.3.1", relnotes.Presence{Version: "1.3.1"}},
		{"21", "1.3.0", relnotes.Presence{Version: "1.3.0", Since: "1.3.0"}},
		{"21", "1.3.1", relnotes.Presence{Version: "1.3.1", RevertedIn: "1.3.1"}},
	} {
		found, err := relnotes.Find(t.Context(), c, test.query, &relnotes.FindOptions{In: test.in})
		if err != nil {
			t.Fatal(err)
		}
		matches := found.Search.Matches
		if got := *matches[len(matches)-1].In; got != test.want {
			t.Errorf("%s in %s: got %+v, want %+v", test.query, test.in, got, test.want)
		}
	}
	_, err := relnotes.Find(t.Context(), c, "20", &relnotes.FindOptions{In: "1.9.0"})
	if _, isUnknown := errors.AsType[*relnotes.VersionError](err); !isUnknown {
		t.Errorf("an unknown version gave %v", err)
	}
}

func TestAnUpgradeIsSearchedByABackportsNumber(t *testing.T) {
	filter := relnotes.Filter{Search: "#22", Statuses: []relnotes.Status{"NEW"}}
	report, err := relnotes.Upgrade(t.Context(), parseBackported(t), "1.2.0", "1.3.0", &relnotes.UpgradeOptions{Filter: filter})
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for r, e := range report.Entries() {
		texts = append(texts, r.Name()+" "+e.Text)
	}
	if got := strings.Join(texts, "; "); got != "1.3.0 Fix the cellar door that sticks in winter" || !report.Filtered {
		t.Errorf("got %q", got)
	}
}
