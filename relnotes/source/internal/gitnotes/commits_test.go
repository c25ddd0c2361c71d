package gitnotes

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/git"
)

const millOnGitHub = "https://github.com/example/mill"

// hashOf makes a hash whose short form is the digit seven times.
func hashOf(digit string) string { return strings.Repeat(digit, 7) + strings.Repeat("abc", 11) }

func entriesOfCommits(t *testing.T, repository string, commits ...git.Commit) []relnotes.Entry {
	t.Helper()
	entries, err := commitEntries(t.Context(), commits, relnotes.ParseOptions{File: "git:mill", Repository: repository})
	if err != nil {
		t.Fatal(err)
	}
	return entries
}

func TestCommitEntries(t *testing.T) {
	// Each entry is written as kind|scope|impact|text|refs and vulnerabilities.
	tests := []struct{ message, want string }{
		{"fix(lid): it sticks (#7)", "fix|lid||fix(lid): it sticks|#7 aaaaaaa"},
		{"Oil the wheel (GH-7)\r\n\r\nIt was loud.\r\n", "other|||Oil the wheel|#7 aaaaaaa"},
		{"feat!: a new lid", "feature||breaks|feat!: a new lid|aaaaaaa"},
		{"lid!: made of oak", "other|lid|breaks|lid!: made of oak|aaaaaaa"},
		{"[BUGFIX] The lid", "fix|||The lid|aaaaaaa"},
		{"Add a press that\nis for pears", "feature|||Add a press that is for pears|aaaaaaa"},
		{"Add a press\nSigned-off-by: Mill <mill@example.com>", "feature|||Add a press|aaaaaaa"},
		{"Add a press\n\nCloses #3, #4", "feature|||Add a press|aaaaaaa #3 #4"},
		{"[release-1.2] fix(lid): oak", "fix|lid||fix(lid): oak|aaaaaaa"},
		{"Oak\n\n(cherry picked from commit " + hashOf("b") + ")", "other|||Oak|bbbbbbb aaaaaaa"},
		{"", "other|||No description|aaaaaaa"},

		{"Merge pull request #9 from team/press\n\nAdd a press\n\nLong.", "feature|||Add a press|#9 aaaaaaa"},
		{
			"Merge branch 'p' into 'main'\n\nAdd a press\n\nCloses #3\n\nSee merge request farm/mill!9",
			"feature|||Add a press|!9 aaaaaaa #3",
		},
		{"Merged in p (pull request #9)\n\nAdd a press\n\nApproved-by: Mill", "feature|||Add a press|#9 aaaaaaa"},
		{"Pull request #9: Add a press\n\nMerge in F/mill from p to main", "feature|||Add a press|#9 aaaaaaa"},
		{"Merge pull request 'Add a press' (#9) from p into main", "feature|||Add a press|#9 aaaaaaa"},
		{
			"Merge pull request from GHSA-2222-3333-4444\n\nOak",
			"security|||Oak\n\nMerge pull request from GHSA-2222-3333-4444|aaaaaaa GHSA-2222-3333-4444",
		},
		{"Merged PR 9: Add a press", "feature|||Add a press|#9 aaaaaaa"},
		{`Merge "Add a press" into main`, "feature|||Add a press|aaaaaaa"},
		{"Auto merge of #9 - team:p, r=mill\n\nAdd a press", "feature|||Add a press|#9 aaaaaaa"},
		{
			"Merge #8 #9\n\n8: Add a press r=mill a=team\n\nText.\n\n9: Oak r=mill a=team\n\nBREAKING CHANGE: no pine",
			"feature|||Add a press|#8 aaaaaaa; other||breaks|Oak\n\nBREAKING CHANGE: no pine|#9 aaaaaaa",
		},

		{
			"fix: oak\n\nWhy.\n\nBREAKING CHANGE: pine is\ngone.\n\nUse oak.\nReviewed-by: Mill",
			"fix||breaks|fix: oak\n\nBREAKING CHANGE: pine is gone.\n\nUse oak.|aaaaaaa",
		},
		{
			"Oak (#7)\n\n* feat: oak\n\nBREAKING-CHANGE: no pine\n\n* chore: tidy",
			"other||breaks|Oak\n\nBREAKING-CHANGE: no pine|#7 aaaaaaa",
		},
		{"fix: oak\n\nDEPRECATED: pine", "fix||deprecates|fix: oak\n\nDEPRECATED: pine|aaaaaaa"},
		{"fix: oak\n\nBREAKING CHANGE: No pine", "fix||breaks|fix: oak\n\nBREAKING CHANGE: No pine|aaaaaaa"},
		{"fix: oak\n\nBREAKING CHANGE: none", "fix|||fix: oak|aaaaaaa"},
		{"fix: oak\n\n## Breaking changes\n\n## Tests\n\nSome.", "fix|||fix: oak|aaaaaaa"},
		{"fix: oak\n\n<!--\nBREAKING CHANGE: say what\n-->", "fix|||fix: oak|aaaaaaa"},
		{"fix: oak\n\n<details>\n\n### BREAKING CHANGES\n\n- pine\n</details>", "fix|||fix: oak|aaaaaaa"},
		{
			"fix: oak\n\nWhy.\n\nThis closes\nCVE-2024-1234.\n\nMore on CVE-2024-1234.",
			"fix|||fix: oak\n\nThis closes CVE-2024-1234.|aaaaaaa CVE-2024-1234",
		},
		{"Oak for GHSA-2222-3333-4444", "security|||Oak for GHSA-2222-3333-4444|aaaaaaa GHSA-2222-3333-4444"},
	}
	for _, test := range tests {
		var got []string
		for _, e := range entriesOfCommits(t, millOnGitHub, git.Commit{ID: hashOf("a"), Message: test.message}) {
			var cited []string
			for _, ref := range e.Refs {
				cited = append(cited, ref.String())
			}
			cited = append(cited, e.VulnerabilityIDs()...)
			list := strings.Join(cited, " ")
			got = append(got, fmt.Sprintf("%s|%s|%s|%s|%s", e.Kind, e.Scope, e.Impact, e.Text, list))
		}
		if got := strings.Join(got, "; "); got != test.want {
			t.Errorf("%q:\n got %q\nwant %q", test.message, got, test.want)
		}
	}
}

func TestCommitRefsHaveTheirForgesAddresses(t *testing.T) {
	const gitLab = "https://gitlab.com/farm/mill"
	tests := []struct{ repository, message, want string }{
		{millOnGitHub, "Oak (#7)", millOnGitHub + "/pull/7"},
		{millOnGitHub, "Oak", millOnGitHub + "/commit/" + hashOf("a")},
		{gitLab, "Oak (!7)", gitLab + "/-/merge_requests/7"},
		{gitLab, "Oak (#7)", gitLab + "/-/commit/" + hashOf("a")},
		{"https://codeberg.org/farm/mill", "Oak (#7)", "https://codeberg.org/farm/mill/pulls/7"},
		{"", "Oak (#7)", ""},
	}
	for _, test := range tests {
		e := entriesOfCommits(t, test.repository, git.Commit{ID: hashOf("a"), Message: test.message})[0]
		if e.Refs[0].URL != test.want || e.Source != (relnotes.Source{File: "git:mill"}) {
			t.Errorf("%q in %q: got %+v from %v, want %s", test.message, test.repository, e.Refs, e.Source, test.want)
		}
	}
}

func TestCommitTextStaysText(t *testing.T) {
	subjects := []string{
		"# 9.9.9", "## [2.0.0] - 2024-01-01", "```", "---", "> oak", "1. oak", "None", "<!-- oak", "<!-- a --> oak",
		"[oak]: https://example.com", "see [oak](https://example.com)", "![oak](x.png)", "<b>oak</b> for Vec<T>",
		`C:\*.oak &amp; ~~pine~~`, "__init__ and *args*", "example.org/mill:v1", "| a | b |",
	}
	for _, subject := range subjects {
		entries := entriesOfCommits(t, "", git.Commit{ID: hashOf("a"), Message: subject})
		if len(entries) != 1 || entries[0].Text != subject {
			t.Errorf("%q became %+v", subject, entries)
		}
	}
}

func TestEveryCommitGivesAnEntry(t *testing.T) {
	parts := []string{
		"\n", "\n\n", " ", "oak", "## 1.0.0", "```", "- ", "<!--", "-->", "BREAKING CHANGE: ", "CVE-2024-1234", "(#7)",
		"Merge pull request #9 from a/b", "Merge #1", "\x00", "\xff", "\r", "[", "]", "`", "<details>", "Revert \"",
	}
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // the test must repeat
	commits := make([]git.Commit, 2000)
	for i := range commits {
		commits[i].ID = fmt.Sprintf("%07xabc", i)
		for range random.IntN(12) {
			commits[i].Message += parts[random.IntN(len(parts))]
		}
	}
	entries := entriesOfCommits(t, "", commits...)
	if len(entries) != len(commits) {
		t.Fatalf("%d commits gave %d entries", len(commits), len(entries))
	}
	for i, e := range entries {
		if e.Text == "" || !strings.Contains(fmt.Sprint(e.Refs), commits[i].ID[:7]) {
			t.Errorf("%q became %+v", commits[i].Message, e)
		}
	}
}

func TestCommitsLinkAsBackportsAndReverts(t *testing.T) {
	commit := func(digit, message string) git.Commit { return git.Commit{ID: hashOf(digit), Message: message} }
	release := func(v relnotes.Version, commits ...git.Commit) relnotes.Release {
		return relnotes.Release{Project: "mill", Version: v, Entries: entriesOfCommits(t, millOnGitHub, commits...)}
	}
	c, err := relnotes.Link(t.Context(), &relnotes.Changelog{Releases: []relnotes.Release{
		release("1.2.0", commit("d", "Go back to pine\n\nThis reverts commit "+hashOf("c")+".")),
		release("1.1.0", commit("c", "Use oak (#8)"), commit("a", "Oil it (#7)")),
		release("1.0.1", commit("b", "[1.0] Oil it (#9)\n\n(cherry picked from commit "+hashOf("a")+")")),
		release("1.0.0"),
	}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	revert, oak, oil := c.Releases[0].Entries[0], c.Releases[1].Entries[0], c.Releases[1].Entries[1]
	if backport := c.Releases[2].Entries[0]; backport.ID != oil.ID || oil.ID == "" {
		t.Errorf("the backport has the id %q, and its original %q", backport.ID, oil.ID)
	}
	if revert.Reverts != oak.ID || oak.RevertedIn != "1.2.0" {
		t.Errorf("%+v does not revert %+v", revert, oak)
	}
}

func TestCommitEntriesHonourTheOptions(t *testing.T) {
	commits := []git.Commit{{ID: hashOf("a"), Message: "!! Oak"}}
	parse := relnotes.ParseOptions{File: "git:mill", Dialects: []relnotes.Dialect{{Entry: func(e *relnotes.Entry) bool {
		e.Markdown, e.ActionRequired = strings.CutPrefix(e.Markdown, "!! ")
		return false
	}}}}
	entries, err := commitEntries(t.Context(), commits, parse)
	if err != nil || entries[0].Text != "Oak" || !entries[0].ActionRequired {
		t.Errorf("with a dialect: got %+v, %v", entries, err)
	}
	parse.MaxMarkdownBytes = 4
	_, err = commitEntries(t.Context(), commits, parse)
	_, limited := errors.AsType[*relnotes.LimitError](err)
	if !limited || !strings.HasPrefix(err.Error(), "git:mill: ") {
		t.Errorf("past the limit: got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := commitEntries(ctx, commits, parse); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}

func TestIsBareMerge(t *testing.T) {
	tests := map[string]bool{
		"Merge branch 'press'":                                           true,
		"Merge branch 'press'\n\n* press:\n  Add a press":                true,
		"Merge remote-tracking branch 'origin/main' into press":          true,
		"Merge tag 'v1.0.1'":                                             true,
		"Merge 1.0.x into main":                                          true,
		"merge #9 into example/mill:main":                                true,
		"Merge pull request #9 from team/press":                          true,
		"Merge pull request #9 from team/1.0\n\nMerge v1.0 into v2.0":    true,
		"Merge pull request #9 in F/mill from p to main\n\n* commit 'a'": true,
		"Merge branch 'p' into 'main'\n\nSee merge request farm/mill!9":  true,
		"Auto merge of #9 - a:b, r=c\n\nRollup of 3 pull requests":       true,
		"Merge #8 #9\n\n8: Oak r=mill a=team":                            true,
		"":                                                               true,
		"Merge pull request #9 from team/press\n\nAdd a press":           false,
		"Merge pull request #9 from team/lids\n\nMerge lids into one":    false,
		"Merge lids into one (#9)":                                       false,
		"Merge branch 'p' into 'main'\n\nOak\n\nSee merge request f/m!9": false,
		"Add a press": false,
	}
	for message, want := range tests {
		if got := isBareMerge(git.Commit{Merge: true, Message: message}); got != want {
			t.Errorf("%q: got %t", message, got)
		}
	}
	if isBareMerge(git.Commit{Message: "Merge branch 'press'"}) {
		t.Error("a commit with one parent is a bare merge")
	}
}
