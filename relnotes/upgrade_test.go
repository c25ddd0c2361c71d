package relnotes_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func statuses(c *relnotes.Changelog) (all []string) {
	for r, e := range c.Entries() {
		all = append(all, strings.TrimSpace(fmt.Sprint(r.Version, " ", e.Text[:min(len(e.Text), 13)], ": ", e.Status, " ", e.StatusVersion)))
	}
	return all
}

func TestUpgradeGivesEachChangeItsStatus(t *testing.T) {
	// A collapsed changelog, as a JSON document holds it, must give the same statuses.
	for _, c := range []*relnotes.Changelog{orchard(t), must(relnotes.Dedup(t.Context(), orchard(t), nil))(t)} {
		report := must(relnotes.Upgrade(t.Context(), c, "v2.3.2", "2.5.0", nil))(t)
		var got []string
		for r, e := range report.Entries() {
			got = append(got, strings.TrimSpace(fmt.Sprint(r.Version, " ", e.Refs, " ", e.Status, " ", e.StatusVersion)))
		}
		equal(t, slices.Sorted(slices.Values(got)), []string{
			"2.3.2 [#509] unconfirmed", "2.3.2 [#512] lost 2.5.1", "2.3.2 [] lost 2.5.1",
			"2.4.0 [#322] new", "2.4.0 [#331] new", "2.4.0 [#340] new", "2.4.0 [#350] already-have 2.3.1",
			"2.4.0-rc.1 [#335] prerelease-only", "2.5.0 [#430] new", "2.5.0 [#451] new", "2.5.0 [#462] new", "2.5.0 [] new",
		})
		equal(t, len(report.Upgrade.Vulnerabilities), 1)
		report.Upgrade.Vulnerabilities = nil // they have tests of their own
		equal(t, report.Upgrade, &relnotes.UpgradeInfo{
			Project: "example/orchard", From: "2.3.2", To: "2.5.0", Path: []relnotes.Version{"2.4.0", "2.5.0"}, LosslessTarget: "2.5.1",
			Stops: []relnotes.Version{"2.4.1"}, ProseOnly: []relnotes.Version{}, RecommendedTarget: "2.5.1",
			Dependencies: []relnotes.Dependency{
				{Name: "example.org/straw", Change: "removed", From: "v0.9.0"}, {Name: "example.org/twine", Change: "added", To: "v0.3.0"},
				{Name: "example.org/wicker", Change: "changed", From: "v1.2.1", To: "v1.4.0"},
			},
		})
	}
}

func TestUpgradeEvidence(t *testing.T) {
	const advisory = "### CVE-2099-0001: A hole\n**Fixed Versions**:\n- mill v1.1.1\n- mill v1.2.1"
	for _, tc := range []struct {
		name, to string
		notes    []string
		want     []string
	}{
		{"a known issue is never lost", "1.2.0", []string{"1.1.1", "## Known issues\n- It jams when wet", "1.2.1", "## Known issues\n- It jams when wet"}, nil},
		{"fixed versions show a loss", "1.2.0", []string{"1.1.1", advisory}, []string{"1.1.1 CVE-2099-0001: lost 1.2.1"}},
		{"fixed versions clear a backport", "1.2.1", []string{"1.1.1", advisory}, nil},
		{"fixed versions show what the user has", "1.2.1", []string{"1.2.1", advisory}, []string{"1.2.1 CVE-2099-0001: already-have 1.1.1"}},
		{"another component's version is no evidence", "1.2.1", []string{"1.2.1", "### CVE-2099-0001: A hole\n**Fixed Versions**:\n- mill v1.2.1\n- oak v1.1.0"}, []string{"1.2.1 CVE-2099-0001: new"}},
		{"a line in between proves nothing", "1.3.0", []string{"1.1.1", "- Oil (#5, @a)", "1.2.1", "- Oil (#5, @a)"}, []string{"1.1.1 Oil: unconfirmed"}},
		{"a pre-release as the target", "1.2.0-rc.1", []string{"1.2.0-rc.1", "- Oil", "1.2.0-rc.2", "- Sand"}, []string{"1.2.0-rc.1 Oil: new"}},
		{"a final release that only cites it", "1.2.0", []string{
			"1.2.0-beta.1", "- Oak 3.1 (#5, @a)", "1.2.0-rc.1", "- Oak 3.2 (#6, @a)", "1.2.0", "- Oak 3.2 (#5, #6, @a)",
		}, []string{"1.2.0 Oak 3.2: new", "1.2.0 Oak 3.1: new"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			equal(t, statuses(must(relnotes.Upgrade(t.Context(), lines(t, tc.notes...), "1.1.1", tc.to, nil))(t)), tc.want)
		})
	}
}

func TestUpgradePath(t *testing.T) {
	for _, tc := range []struct{ name, markdown, want string }{
		{"linear", "## 1.2.0\n## 1.1.2\n## 1.1.1\n## 1.1.0", "[1.1.2 1.2.0]"},
		{"parallel by previous", "## 1.2.0\n## Changes since 1.1.0\n## 1.1.2\n## 1.1.1\n## 1.1.0", "[1.2.0]"},
		{"parallel by dates", "## 1.2.0 (2024-03-01)\n## 1.1.3 (2024-04-01)\n## 1.1.2 (2024-02-01)\n## 1.1.1 (2024-01-01)", "[1.1.2 1.2.0]"},
		{"a stale link", "## 1.2.0 (2024-03-01)\n## Changes since 1.1.0\n## 1.1.2 (2024-02-01)\n## 1.1.1\n## 1.1.0", "[1.1.2 1.2.0]"},
		{"a missing pre-release is no gap", "## 1.2.0\n## Changes since 1.2.0-rc.1\n## 1.1.1", "[1.2.0]"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			report := must(relnotes.Upgrade(t.Context(), parse(t, tc.markdown), "1.1.1", "1.2.0", nil))(t)
			equal(t, fmt.Sprint(report.Upgrade.Path), tc.want)
			equal(t, codes(report), nil)
		})
	}
}

func TestUpgradePathAcrossFiles(t *testing.T) {
	upgrade := func(to, older, olderText, newer, newerText string) (*relnotes.Changelog, error) {
		return relnotes.Upgrade(t.Context(), relnotes.Merge(parseAs(t, older, olderText), parseAs(t, newer, newerText)), "1.0.0", to, nil)
	}
	path := func(c *relnotes.Changelog, err error) string { return fmt.Sprint(must(c, err)(t).Upgrade.Path) }
	equal(t, path(upgrade("1.1.0", "log-1.0.md", "## 1.0.1\n## 1.0.0", "log-1.1.md", "## 1.1.0")), "[1.1.0]")
	equal(t, path(upgrade("1.1.0", "old.md", "## 1.0.1\n## 1.0.0", "log.md", "## 1.1.0")), "[1.0.1 1.1.0]")
	equal(t, path(upgrade("1.1.0", "log-1.0.md", "## 1.0.1 (2024-01-01)\n## 1.0.0", "log-1.1.md", "## 1.1.0 (2024-02-01)")), "[1.0.1 1.1.0]")
	_, err := upgrade("3.0.0", "v1.md", "## 1.1.0\n## 1.0.0", "v3.md", "## 3.0.0")
	equal(t, err, error(&relnotes.GapError{Missing: []string{"2.x"}}))
	mistyped := parse(t, "## 2.0.0 (2023-01-10)\n## 1.1.0 (2023-06-01)\n## 1.0.0 (2023-01-01)")
	equal(t, codes(must(relnotes.Upgrade(t.Context(), mistyped, "1.0.0", "2.0.0", nil))(t)), []string{"gap:0"})
}

func TestUpgradeReadsVersionsAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[[2]string]string{
		{"2.3", "2.5"}: "2.3.0 2.5.1", {"V2.3.1", "latest"}: "2.3.1 2.5.1", {"v2.3.1-eks-2d98532", "v2.4.1+k3s1"}: "2.3.1 2.4.1",
		{"2.4.0-rc.1", "2.4.1-gke.900"}: "2.4.0-rc.1 2.4.1", {"2.4.1", "2.4.x"}: "2.4.1 2.4.1",
	} {
		info := must(relnotes.Upgrade(t.Context(), orchard(t), typed[0], typed[1], nil))(t).Upgrade
		equal(t, fmt.Sprint(info.From, " ", info.To), want)
	}
}

func TestUpgradeErrors(t *testing.T) {
	without := func(prefix string) *relnotes.Changelog {
		c := orchard(t)
		c.Releases = slices.DeleteFunc(c.Releases, func(r relnotes.Release) bool { return strings.HasPrefix(string(r.Version), prefix) })
		return c
	}
	_, err := relnotes.Upgrade(t.Context(), orchard(t), "2.3.7", "2.5.0", nil)
	equal(t, err, error(&relnotes.VersionError{Version: "2.3.7", Nearest: []relnotes.Version{"2.3.0", "2.3.1", "2.3.2", "2.4.0", "2.4.1", "2.5.0"}}))
	for prefix, missing := range map[string]string{"2.4": "2.4.x", "2.3.1": "2.3.1", "2.4.0": "2.4.0"} {
		_, err = relnotes.Upgrade(t.Context(), without(prefix), "2.3.2", "2.5.0", nil)
		equal(t, err, error(&relnotes.GapError{Missing: []string{missing}}))
		report := must(relnotes.Upgrade(t.Context(), without(prefix), "2.3.2", "2.5.0", &relnotes.UpgradeOptions{AllowGaps: true}))(t)
		equal(t, slices.Concat(report.Upgrade.Missing, codes(report)), []string{missing, "gap:0"})
	}
	// In one file a hole may be a number that was never used.
	equal(t, codes(must(relnotes.Upgrade(t.Context(), parse(t, "## 1.0.2\n## 1.0.0"), "1.0.0", "1.0.2", nil))(t)), []string{"gap:0"})
	if _, err = relnotes.Upgrade(t.Context(), orchard(t), "2.5.0", "2.4.0", nil); !errors.Is(err, relnotes.ErrInvalid) {
		t.Errorf("backwards: got %v", err)
	}
	both := relnotes.Merge(orchard(t), parse(t, "## 1.0.0"))
	if _, err = relnotes.Upgrade(t.Context(), both, "2.4.0", "2.5.0", nil); !errors.Is(err, relnotes.ErrSeveralProjects) {
		t.Errorf("two projects: got %v", err)
	}
	must(relnotes.Upgrade(t.Context(), both, "2.4.0", "2.5.0", &relnotes.UpgradeOptions{Filter: relnotes.Filter{Projects: []string{"orchard"}}}))(t)
}

func TestFind(t *testing.T) {
	const stall = "2.5.1 2.4.1 2.3.2 first [2.3.2 2.4.1 2.5.1] "
	for query, want := range map[string]string{
		"512": stall, "#510": stall, "https://github.com/example/orchard/pull/511/files": stall, "conveyor CLOCK": stall, "cve-2099-1001": stall,
		"322": "2.4.0 2.4.0-rc.1 first [2.4.0] 2.4.0", "scales zero": "2.5.0 first [] ",
		"`scales` zero": "2.5.0 first [] ", "``": "", "@nobody": "",
		"51": "", "https://github.com/example/mill/pull/511": "", "CVE-2099-10011": "",
	} {
		found := must(relnotes.Find(t.Context(), orchard(t), query, nil))(t)
		var got []string
		for _, r := range found.Releases {
			got = append(got, r.Name())
		}
		for _, m := range found.Search.Matches {
			got = append(got, fmt.Sprint("first ", m.FirstFixed, " ", m.InheritedFrom))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
}
