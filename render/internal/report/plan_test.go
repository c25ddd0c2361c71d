package report_test

import (
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

func TestARowSaysHowFarItsCountsHold(t *testing.T) {
	const (
		quiet = "## 1.1.0\n- Oil"
		sound = "0 breaks; vulnerabilities: 0; "
		weak  = "0 breaks (weak); vulnerabilities: 0 (weak); trust: "
	)
	type plan = relnotes.Changelog
	last := []relnotes.Version{"1.1.0"}
	for _, tc := range []struct {
		name, notes string
		change      func(*plan)
		want        string
	}{
		{"notes", quiet, nil, sound + "trust: notes, guessed path"},
		{"tags", quiet, func(p *plan) { p.Upgrades[0].ByTags = true }, sound + "trust: notes, tags"},
		{"untagged", quiet, func(p *plan) { p.Upgrades[0].ByTags, p.Upgrades[0].Untagged = true, last },
			sound + "trust: notes, tags, 1 untagged"},
		{"commits", quiet, func(p *plan) { p.Upgrades[0].FromCommits = last }, weak + "commits, guessed path"},
		{"some commits", "## 1.2.0\n- Wax\n" + quiet, func(p *plan) { p.Upgrades[0].FromCommits = last },
			weak + "notes and commits, guessed path"},
		{"gap", quiet, func(p *plan) { p.Upgrades[0].Missing = []string{"1.0.1"} },
			weak + "notes, guessed path, 1 missing"},
		{"filter", quiet, func(p *plan) { p.Filtered = true }, weak + "notes, guessed path, filtered"},
		{"filtered input", quiet,
			func(p *plan) { p.Diagnostics = []relnotes.Diagnostic{{Code: relnotes.CodeFiltered}} },
			weak + "notes, guessed path, maybe filtered"},
		{"empty release", "## 1.1.0", nil, weak + "notes, guessed path, nothing listed"},
		{"major", "## 2.0.0\n- Oil", nil, "0 breaks (weak); vulnerabilities: 0; trust: notes, guessed path, new major"},
		{"break", "## 2.0.0\n### Breaking changes\n- Remove the crank", nil,
			"1 break; vulnerabilities: 0; trust: notes, guessed path"},
		{"security without an id", "## 1.1.0\n### Security\n- Lock the hopper", nil,
			"0 breaks; vulnerabilities: 1 security note; trust: notes, guessed path"},
		{"yanked", quiet, func(p *plan) { p.Releases[0].Yanked = true }, sound + "yanked; trust: notes, guessed path"},
		{"failed", quiet, func(p *plan) { p.Upgrades[0].Error = "no\nluck" }, "NOT COVERED: no luck (stack.csv:2)"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			p := fixture.PlanOf(fixture.Row(t, "mill", "1.0.0", "latest", tc.notes+"\n## 1.0.0\n- Grind"))
			if tc.change != nil {
				tc.change(p)
			}
			fixture.Equal(t, report.Overviews(p)[0].Summary(), tc.want)
		})
	}
}
