package relnotes_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// lines builds a project whose lines are maintained side by side, from pairs of a version and its notes.
func lines(t testing.TB, pairs ...string) *relnotes.Changelog {
	t.Helper()
	files := map[string]string{}
	for minor := 1; minor < 9; minor++ {
		files[fmt.Sprint("1.", minor)] = fmt.Sprintf("# v1.%d.0\n# v1.%[1]d.1\n# v1.%[1]d.2\n", minor)
	}
	for i := 0; i+1 < len(pairs); i += 2 {
		files[relnotes.Version(pairs[i]).Line()] += "# v" + pairs[i] + "\n" + pairs[i+1] + "\n"
	}
	var logs []*relnotes.Changelog
	for line, text := range files {
		logs = append(logs, parseAs(t, line+".md", text))
	}
	return relnotes.Merge(logs...)
}

func countChanges(t *testing.T, c *relnotes.Changelog, opts *relnotes.DedupOptions) (n int) {
	t.Helper()
	for range must(relnotes.Dedup(t.Context(), c, opts))(t).Entries() {
		n++
	}
	return n
}

func TestSameChange(t *testing.T) {
	const jam = "- Fix the hopper jamming on wet grain"
	for _, tc := range []struct {
		name    string
		changes int
		notes   []string
	}{
		{"one pull request, rewritten", 1, []string{"1.1.1", "- Guard the map (#5, @a)", "1.2.0", "- Resolve a crash (#5, @a)"}},
		{"pre-release and final without a ref", 1, []string{"1.2.0-rc.1", jam, "1.2.0", jam}},
		{"backport", 1, []string{"1.1.1", jam + " (#6, @a)", "1.2.0", "- Fixed the `hopper` jamming on wet grain. (#5, @b)"}},
		{"backport with a word more", 1, []string{"1.1.1", jam + " again and again (#6, @a)", "1.2.0", jam + " deliveries again and again (#5, @a)"}},
		{"backport that names its line", 1, []string{"1.1.1", "- Mill 1.1.x is now built with Oak 3.2 (#6, @a)", "1.2.1", "- Mill 1.2.x is now built with Oak 3.2 (#7, @a)"}},
		{"backport with a typo", 1, []string{"1.1.1", "- Fix the hopper jamming on unsatisfied wet grain (#6, @a)", "1.2.0", "- Fix the hopper jamming on unsatsfied wet grain (#5, @a)"}},
		{"cherry-pick that names its original", 1, []string{"1.1.1", "- Cherry-pick of #5, for hoppers (#6, @a)", "1.2.0", jam + " (#5, @a)"}},
		{"repeated under another heading", 1, []string{"1.2.0", "## Urgent\n" + jam + " in winter (#5, @a)\n## Fixed\n" + jam + " (#5, @a)"}},
		{"cut-off copy", 1, []string{"1.2.0", jam + " that comes in after the rain has st...\n" + jam + " that comes in after the rain has stopped."}},
		{"one pull request, two notes", 2, []string{"1.2.0", "## A\n- The crank flag is deprecated (#5, @a)\n## B\n- Add the motor flag, and a crank flag (#5, @a)"}},
		{"notes that differ in scope", 2, []string{"1.2.0", "- stone: Fix a crash at zero [GH-5]\n- sieve: Fix a crash at zero [GH-5]"}},
		{"unchanged", 2, []string{"1.1.1", "- Update the oak to 3.2 (#5, @a)", "1.2.0", "- The oak is unchanged at 3.2 (#5, @a)"}},
		{"mistyped number", 2, []string{"1.1.0", "- Fix a typo (#5, @a)", "1.2.0", "- Make scripts executable (#5, @b)"}},
		{"one issue, two fixes", 2, []string{"1.1.1", "- Oil the wheel (#5)", "1.2.0", "- Sand the axle (#5)"}},
		{"chore on one line", 2, []string{"1.1.1", jam + " (#5, @a)", "1.1.2", jam + " (#6, @a)"}},
		{"re-landed", 2, []string{"1.1.0", jam + " (#5, @a)", "1.2.0", jam + " (#6, @a)"}},
		{"lines far apart", 2, []string{"1.1.1", jam + " (#6, @a)", "1.8.0", jam + " (#5, @a)"}},
		{"too few words", 2, []string{"1.1.1", "- Fix typo (#6, @a)", "1.2.0", "- Fix typo (#5, @a)"}},
		{"another version", 2, []string{"1.1.1", "- Update the oak library to 3.2 (#6, @a)", "1.2.0", "- Update the oak library to 3.3 (#5, @a)"}},
		{"another word", 2, []string{"1.1.1", jam + " from the External chute (#6, @a)", "1.2.0", jam + " from the Internal chute (#5, @a)"}},
		{"a revert", 2, []string{"1.1.1", "- Revert: fix the hopper jamming on wet grain (#6, @a)", "1.2.0", jam + " (#5, @a)"}},
		{"a known issue and its fix", 2, []string{"1.1.1", jam + " (#5, @a)", "1.2.0", "## Known issues\n" + jam + " (#5, @a)"}},
		{"a note for several pull requests", 2, []string{
			"1.2.0-beta.1", "- Update Oak to 3.1 (#5, @a)", "1.2.0-rc.1", "- Update Oak to 3.2 (#6, @a)", "1.2.0", "- Update Oak to 3.2 (#5, #6, @a)",
		}},
	} {
		t.Run(tc.name, func(t *testing.T) { equal(t, countChanges(t, lines(t, tc.notes...), nil), tc.changes) })
	}
}

func TestNoBackportsInALinearHistoryOrAcrossProjects(t *testing.T) {
	const note = "\n- Update the sponsors on the front page "
	equal(t, countChanges(t, parse(t, "## 1.2.0"+note+"(#6, @a)\n## 1.1.1"+note+"(#5, @a)\n## 1.1.0"), nil), 2)
	equal(t, countChanges(t, parse(t, "## a@1.0.0"+note+"(#5, @a)\n## b@1.0.0"+note+"(#5, @a)"), nil), 2)
}

func TestCollapse(t *testing.T) {
	linked := must(relnotes.Link(t.Context(), lines(t,
		"1.1.1", "- Fix the jam ([#5](https://exam...",
		"1.2.0-rc.1", "## Urgent\n- Fix the jam for CVE-2099-0001 (#5, @a)",
		"1.2.0", "## Added\n- Fix the jam (#5, @b)",
	), nil))(t)
	only := func(c *relnotes.Changelog) (got string) {
		for r, e := range c.Entries() {
			got += fmt.Sprint(r.Version, " ", describe(e), " ", len(e.Occurrences))
		}
		return got
	}
	equal(t, only(relnotes.Collapse(linked, nil)), `1.1.1 feature urgent "Fix the jam" #5 @a CVE-2099-0001 3`)
	filtered := must(relnotes.Filter{Releases: []string{"1.2.0"}}.Apply(linked))(t)
	equal(t, only(relnotes.Collapse(filtered, linked)), `1.2.0 feature urgent "Fix the jam" pull#5 @b CVE-2099-0001 3`)
}

func TestTheRuleCanBeReplaced(t *testing.T) {
	c := lines(t, "1.1.1", "- OPS-1 oil (#5, @a)\n- Sand the axle (#7, @a)", "1.2.0", "- OPS-1 grease (#6, @a)\n- Sand the axle (#7, @a)")
	never := &relnotes.DedupOptions{Same: func(_, _ relnotes.Note, _ relnotes.Reason) relnotes.Reason { return "" }}
	ticket := func(n relnotes.Note) []string { return strings.Fields(n.Entry.Text)[:1] }
	byTicket := &relnotes.DedupOptions{Keys: ticket, Same: func(a, b relnotes.Note, builtin relnotes.Reason) relnotes.Reason {
		if builtin == "" && ticket(a)[0] == ticket(b)[0] {
			return "ticket"
		}
		return builtin
	}}
	equal(t, []int{countChanges(t, c, never), countChanges(t, c, nil), countChanges(t, c, byTicket)}, []int{4, 3, 2})
}

func TestExplain(t *testing.T) {
	c := lines(t, "1.1.1", "- Fix the hopper jamming (#6, @a)", "1.2.0-rc.1", "- Fix the hopper jamming (#5, @a)", "1.2.0", "- No more jams (#5, @a)\n- Oil it")
	backport, candidate := relnotes.Source{File: "1.1.md", Line: 5}, relnotes.Source{File: "1.2.md", Line: 5}
	final, other := relnotes.Source{File: "1.2.md", Line: 7}, relnotes.Source{File: "1.2.md", Line: 8}
	equal(t, must(relnotes.Explain(t.Context(), c, backport, final, nil))(t), []relnotes.Join{
		{A: backport, B: candidate, Reason: relnotes.ReasonBackport}, {A: candidate, B: final, Reason: relnotes.ReasonRef},
	})
	equal(t, must(relnotes.Explain(t.Context(), c, backport, other, nil))(t), nil)
	if _, err := relnotes.Explain(t.Context(), c, backport, relnotes.Source{Line: 99}, nil); !errors.Is(err, relnotes.ErrInvalid) {
		t.Errorf("got %v", err)
	}
}

func TestFilter(t *testing.T) {
	dates := must(relnotes.ReadDates(t.Context(), strings.NewReader("2.5.0 2024-08-28\n2.4.1 2024-09-12"), nil))(t)
	c := dates.Apply(orchard(t))
	list := func(items ...string) []string { return items }
	for want, filter := range map[string]relnotes.Filter{
		"2.5.1:2":                      {Latest: true},
		"2.4.1:3 2.4.0:5 2.4.0-rc.1:2": {Releases: list("2.4")},
		"2.4.0:5":                      {Releases: list("v2.4.0"), Projects: list("Orchard")},
		"2.5.1:2 2.5.0:4":              {Since: "2.4.1", Until: "2.5"},
		"2.4.1:3":                      {Since: "2024-08-28"},
		"2.4.0:2":                      {Kinds: []relnotes.Kind{"Removal"}},
		"2.4.0:2 2.4.0-rc.1:1":         {Groups: list("sig/api-machinery")},
		"2.5.0:1 2.4.1:1":              {Scopes: list("GATE"), Authors: list("@team-gate", "nobody")},
		"2.4.0:1 2.3.1:1":              {Match: list("basket LEAK", "nothing")},
		"2.4.0:1":                      {ActionRequired: true},
		"2.5.1:1 2.4.1:1 2.3.2:1":      {Security: true},
		"":                             {Security: true, ActionRequired: true},
	} {
		var got []string
		for _, r := range must(filter.Apply(c))(t).Releases {
			got = append(got, fmt.Sprint(r.Version, ":", len(r.Entries)))
		}
		equal(t, strings.Join(got, " "), want)
	}
	for _, filter := range []relnotes.Filter{{Kinds: []relnotes.Kind{"bugs"}}, {Projects: list("mill")}, {Since: "soon"}, {Until: "2024-13-01"}} {
		if _, err := filter.Apply(c); !errors.Is(err, relnotes.ErrInvalid) {
			t.Errorf("%+v: got %v", filter, err)
		}
	}
}
