package relnotes_test

import (
	"errors"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func TestASummaryAgreesWithTheConditions(t *testing.T) {
	c := lines(t,
		"1.1.1", "## Security\n- Lock the hatch (#1, @a)\n## Breaking changes\n- Drop the crank (#2, @a)\n- Bolt the lid (#3, @a)",
		"1.2.0-rc.1", "## Breaking changes\n- Drop the crank (#2, @a)\n- Remove the bell (#6, @a)\n"+
			"- Rename the sieve (#4, @a)\n## Security\n- Seal the chute (#5, @a)",
		"1.2.0", "## Breaking changes\n- Drop the crank (#2, @a)\n- Remove the bell (#6, @a)\n## API changes\n- Add a dial\n## Known issues\n- It hums",
		"1.2.1", "## Security\n- Lock the hatch (#1, @a)",
	)
	report := must(relnotes.Upgrade(t.Context(), c, "1.1.1", "1.2.0", nil))(t)
	summary := relnotes.Summarize(report)
	equal(t, summary, relnotes.Summary{
		ActionRequired: 2, Breaks: 2, Security: 2, Retirements: 1, APIChanges: 1, KnownIssues: 1,
		New: 3, Lost: 1, Unconfirmed: 1, PrereleaseOnly: 2, AlreadyHave: 1,
	})
	for name, want := range map[string]int{"action-required": 2, "breaks": 2, "security": 2, "lost": 1, "vulnerable": 0} {
		equal(t, must(relnotes.ParseCondition(name))(t).Count(report), want)
	}
	if _, err := relnotes.ParseCondition("rain"); !errors.Is(err, relnotes.ErrInvalid) {
		t.Errorf("got %v", err)
	}
}

func TestAnUpgradeFromASelectionWarns(t *testing.T) {
	whole := orchard(t)
	filtered := func(f relnotes.Filter) *relnotes.Changelog { return must(f.Apply(whole))(t) }
	found := must(relnotes.Find(t.Context(), whole, "the", nil))(t)
	for name, tc := range map[string]struct {
		input *relnotes.Changelog
		warns bool
	}{
		"whole":                       {whole, false},
		"a whole project":             {filtered(relnotes.Filter{Projects: []string{"orchard"}}), false},
		"a filter that drops nothing": {filtered(relnotes.Filter{Until: "9.0"}), false},
		"fewer releases":              {filtered(relnotes.Filter{Until: "2.5.0"}), true},
		"saved as Markdown":           {parse(t, "<!-- relnotes layout 1 -->\n<!-- a selection -->\n# mill\n## 2.5.0\n## 2.4.1"), true},
		"fewer entries":               {filtered(relnotes.Filter{Match: []string{"e"}}), true},
		"merged and collapsed":        {must(relnotes.Dedup(t.Context(), relnotes.Merge(filtered(relnotes.Filter{Until: "2.5.0"}), nil), nil))(t), true},
		"a search result":             {found, true},
		"a search result, merged":     {relnotes.Merge(found, filtered(relnotes.Filter{})), true},
	} {
		t.Run(name, func(t *testing.T) {
			equal(t, codes(tc.input), nil)
			report := must(relnotes.Upgrade(t.Context(), tc.input, "2.4.1", "2.5.0", &relnotes.UpgradeOptions{AllowGaps: true}))(t)
			warned := len(report.Diagnostics) > 0 && report.Diagnostics[0].Code == relnotes.CodeFiltered
			equal(t, warned, tc.warns)
		})
	}
	// A filter that Upgrade applies itself comes after the statuses, which are so right.
	opts := &relnotes.UpgradeOptions{Filter: relnotes.Filter{Security: true}}
	report := must(relnotes.Upgrade(t.Context(), whole, "2.3.2", "2.5.0", opts))(t)
	equal(t, []bool{report.Filtered, report.Diagnostics == nil}, []bool{true, true})
}
