package source_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/document"
	"github.com/gorelnotes/go-relnotes/relnotes/source"
)

func loadRepository(t testing.TB, script, inside string) *relnotes.Changelog {
	t.Helper()
	c, err := source.Load(t.Context(), nil, "git:"+makeRepository(t, script)+inside)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// notesOf writes each release as "VERSION: texts". A star marks one from commits.
func notesOf(c *relnotes.Changelog) string {
	var releases []string
	for _, r := range c.Releases {
		var texts []string
		for _, e := range r.Entries {
			texts = append(texts, strings.TrimPrefix(e.Scope+" "+e.Text, " "))
		}
		name := strings.TrimPrefix(r.Project+" "+r.Name(), "orchard ")
		if r.FromCommits {
			name += "*"
		}
		releases = append(releases, strings.TrimSpace(name+": "+strings.Join(texts, ", ")))
	}
	return strings.Join(releases, "; ")
}

func TestGitFindsTheNotes(t *testing.T) {
	const monorepo = `
		file packages/press/CHANGELOG.md ## 1.0.0|- Press
		file packages/plum-press/CHANGELOG.md ## 3.0.0|- Plums
		tag @farm/press@1.0.0 @farm/plum-press@3.0.0
		file packages/plum-press/stone.go package stone
		commit Stone them
		file packages/press/screw.go package screw
		commit Turn the screw
		tag @farm/press@1.1.0`
	for _, test := range []struct{ name, script, inside, want string }{
		{"a file at the top, without tags", "file NEWS.md ## 1.0.0|- One", "", "1.0.0: One"},
		{"a folder", `
			file CHANGELOG/CHANGELOG-1.0.md ## 1.0.0|- One
			file CHANGELOG/CHANGELOG-1.1.md ## 1.1.0|- Two
			file CHANGELOG/README.md ## 9.0.0|- No`, "", "1.1.0: Two; 1.0.0: One"},
		{"a file for each release in the manual, where the top file only points", `
			file CHANGELOG.md ## 1.0.0|See [the manual](https://example.com).
			file docs/releases/1.0.0.md # Orchard 1.0.0|- One
			file docs/releases/1.0.0.zh.md # Orchard 1.0.0|- Yi
			tag v1.0.0`, "", "1.0.0: One"},
		{"notes that await a release, and other projects' notes", `
			file changelog/12.bugfix.md - Soon
			file vendor/mill/CHANGELOG.md ## 1.0.0|- Mill
			commit Plant
			tag v1.0.0`, "", "1.0.0*: Plant"},
		{"a policy is no changelog", `
			file RELEASES.md ## 7.0.0|- Is planned
			commit Plant
			tag v1.0.0`, "", "1.0.0*: Plant"},
		{"English first", `
			file CHANGELOG.de.md ## 1.0.0|- Eins
			file CHANGELOG.en-US.md ## 1.0.0|- One
			tag v1.0.0`, "", "1.0.0: One"},
		{"a link", `
			file press/log.md ## 1.0.0|- One
			link CHANGELOG.md press/log.md`, "", "1.0.0: One"},
		{"an archive, without what only looks like a release", `
			commit Plant
			tag v1.0.0
			file CHANGELOG.md ## 1.1.0|- Two
			file docs/history.md ## 3.13.0|- Python|## 1.0.0|- One
			tag v1.1.0`, "", "1.1.0: Two; 1.0.0: One"},
		{"a named file", `
			file CHANGELOG.md ## 1.0.0|- No
			file docs/log.md ## 1.0.0|- One
			tag v1.0.0`, "#docs/log.md", "1.0.0: One"},
		{"a named folder", "file harvests/1.0.0.md - One\ntag v1.0.0", "#harvests/", "1.0.0: One"},
		{"a patch that only its branch describes, and a file begun afresh", `
			file CHANGELOG.md ## 1.0.0|- One
			tag v1.0.0
			on old main
			file CHANGELOG.md ## 1.0.1|- Mend|## 1.0.0|- One
			tag v1.0.1
			on main
			file CHANGELOG.md ## Unreleased|- Soon|## 1.1.0|- Two
			tag v1.1.0`, "", "Unreleased: Soon; 1.1.0: Two; 1.0.1: Mend; 1.0.0: One"},
		{"the branch finishes a draft", `
			file CHANGELOG.md ## 1.0.0 (Unreleased)|- One
			on old main
			file CHANGELOG.md ## 1.0.0|- One|- And more
			tag v1.0.0`, "", "1.0.0: One, And more"},
		{"a file that holds only the latest release", `
			file CHANGES.md ## 1.0.0|- One
			tag v1.0.0
			file CHANGES.md ## 1.0.1|- Mend
			tag v1.0.1
			file CHANGES.md ## 1.0.2|- Mend again
			tag v1.0.2`, "", "1.0.2: Mend again; 1.0.1: Mend; 1.0.0: One"},
		{"the same, without a version", `
			file RELEASE_NOTES.md - One
			tag v1.0.0
			file RELEASE_NOTES.md - Mend
			tag v1.0.1`, "", "1.0.1: Mend; 1.0.0: One"},
		{"a file without a version that stays the same", `
			file CHANGELOG.md - See the blog
			commit Plant
			tag v1.0.0
			commit Mend
			tag v1.0.1`, "", "1.0.1*: Mend; 1.0.0*: Plant"},
		{"a release that the notes skip, and one without a tag", `
			file CHANGELOG.md ## 1.0.0|- One
			tag v1.0.0
			commit Mend
			tag v1.0.1
			file CHANGELOG.md ## 1.1.0|- Two|## 1.0.0|- One`, "", "1.1.0: Two; 1.0.1*: Mend; 1.0.0: One"},
		{"a heading with only a link", `
			commit Plant
			tag v1.0.0
			file CHANGELOG.md ## 1.1.0|See https://example.com/blog|## 1.0.0
			commit Graft
			tag v1.1.0`, "", "1.1.0*: Graft; 1.0.0:"},
		{"tags that are no releases", `
			file CHANGELOG.md ## 2.1.0|- One
			tag v2.1.0-rc.1 v2.1.0 v2 v0.201.0 v2.1.0+ent nightly
			commit Start
			tag v2.2.0.dev0`, "", "2.1.0: One"},
		{"an old tag that would be the latest", `
			commit Plant
			tag v9.0.0
			commit One
			tag v0.9.0
			commit Two
			tag v0.10.0`, "", "0.10.0*: Two; 0.9.0*: One, Plant"},
		{"a package by its folder", monorepo, "#packages/press",
			"orchard/packages/press 1.1.0*: Turn the screw; orchard/packages/press 1.0.0: Press"},
		{"a package by the name in its tags", monorepo, "#@farm/press",
			"orchard/packages/press 1.1.0*: Turn the screw; orchard/packages/press 1.0.0: Press"},
		{"a removed package by its name", monorepo + "\nremove packages/press", "#press",
			"orchard/packages/press 1.1.0*: Turn the screw; orchard/packages/press 1.0.0: Press"},
		{"a workspace whose main package has the repository's name and tags", `
			file crates/orchard/CHANGELOG.md ## 1.0.0|- One
			file crates/press/CHANGELOG.md ## 0.2.0|- Press
			tag orchard-v1.0.0 press-v0.2.0
			file crates/press/screw.rs mod screw;
			commit Turn the screw
			file crates/orchard/lid.rs mod lid;
			commit Fit a lid
			tag orchard-v1.0.1`, "", "1.0.1*: Fit a lid; 1.0.0: One"},
		{"a package whose folder has its scope in the name", `
			file packages/farm-press/CHANGELOG.md ## 0.2.0|- Press
			tag v1.0.0 @farm/press@0.2.0`, "#@farm/press", "orchard/packages/farm-press 0.2.0: Press"},
		{"a changelog that moved into the main package", `
			file CHANGELOG.md ## 0.1.0|- Old
			tag orchard-v0.1.0
			remove CHANGELOG.md
			file orchard/CHANGELOG.md ## 1.0.0|- One
			tag orchard-v1.0.0 press-v0.2.0`, "", "1.0.0: One; 0.1.0: Old"},
		{"the top's notes come before the main package's", `
			file CHANGELOG.md ## 0.1.0|- All
			file orchard/CHANGELOG.md ## 1.0.0|- One|## 0.1.0|- Part
			tag v0.1.0
			commit Graft
			tag v1.0.0`, "", "1.0.0: One; 0.1.0: All"},
		{"a folder v1 that counts on its own", `
			file v1/CHANGELOG.md ## 1.7.0|- Seven|## 1.6.0|- Six|## 1.0.0|- Its own first
			commit Plant
			tag v1.0.0`, "", "1.0.0*: Plant"},
		{"a changelog that was split among subfolders", `
			file CHANGELOG.md ## 0.1.0|- Old
			tag v0.1.0
			file press/CHANGELOG.md ## 1.0.0|- Squeeze harder
			file scale/CHANGELOG.md ## 1.0.0|- Weigh in grams
			tag v1.0.0`, "", "1.0.0: press Squeeze harder, scale Weigh in grams; 0.1.0: Old"},
		{"a package whose changelog moved to the top", `
			file press/CHANGELOG.md ## 0.1.0|- Old
			tag press/v0.1.0
			file CHANGELOG.md ## 1.4.0|- One
			tag v1.4.0 press/v0.2.0`, "#press", "orchard/press 0.2.0: One; orchard/press 0.1.0: Old"},
		{"a major version in a folder of its own", `
			file CHANGELOG.md ## 1.0.0|- One
			tag v1.0.0
			file v2/CHANGES.md ## 2.0.0|- Two
			tag v2.0.0`, "", "2.0.0: Two; 1.0.0: One"},
		{"warnings that only the manual has", `
			file CHANGELOG.md ## 1.0.0|- One|- Fix CVE-2024-1111
			file docs/releases/1.0.0.md # Orchard 1.0.0|- Uno|- Fix CVE-2024-1111|- Fix CVE-2024-2222|- Remove the lid option
			tag v1.0.0`, "", "1.0.0: One, Fix CVE-2024-1111, Fix CVE-2024-2222, Remove the lid option"},
		{"a monorepo without releases of its own", monorepo, "", "orchard/packages/plum-press 3.0.0: Plums; " +
			"orchard/packages/press 1.1.0*: Turn the screw; orchard/packages/press 1.0.0: Press"},
		{"a package that is released with the repository", `
			file CHANGELOG.md ## 1.4.0|- One
			file press/press.go package press
			tag v1.4.0 press/v0.2.0`, "#press", "orchard/press 0.2.0: One"},
		{"a subfolder that counts on its own", `
			file chart/CHANGELOG.md ## 0.3.0|- Three|## 0.2.0|- Two|## 0.1.0|- One
			tag v0.1.0 v5.0.0`, "#chart", "orchard/chart 0.3.0: Three; orchard/chart 0.2.0: Two; orchard/chart 0.1.0: One"},
		{"subfolders that share the tags", `
			file press/CHANGELOG.md ## 1.0.0|- Squeeze harder
			file scale/CHANGELOG.md ## 1.0.0|- Weigh in grams
			file cart/CHANGELOG.md ## 4.0.0|- Roll|## 1.0.0|- Its own first
			tag v1.0.0`, "", "1.0.0: press Squeeze harder, scale Weigh in grams"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := notesOf(loadRepository(t, test.script, test.inside)); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestGitListsCommits(t *testing.T) {
	const start = "commit Plant\ntag v1.0.0\n"
	for _, test := range []struct{ name, script, want string }{
		{"a pull request by its title", `
			on lid main
			commit wip
			on main
			merge lid Merge pull request #9 from cellar/lid||Add a lid
			tag v1.1.0`, "1.1.0*: Add a lid"},
		{"a merge without a title by its commits", `
			on lid main
			commit Cut a lid
			commit Fit the lid
			on main
			merge lid Merge branch 'lid'
			tag v1.1.0`, "1.1.0*: Fit the lid, Cut a lid"},
		{"a branch that gathered pull requests", `
			on develop main
			commit Cut a lid (#3)
			commit Oil the wheel (#4)
			on main
			merge develop Merge pull request #5 from cellar/develop||Ship it
			tag v1.1.0`, "1.1.0*: Oil the wheel, Cut a lid"},
		{"a patch that was merged forward is not repeated", `
			on old main
			commit Mend
			tag v1.0.1
			on main
			commit Graft
			merge old Merge branch 'old'
			tag v1.1.0`, "1.1.0*: Graft; 1.0.1*: Mend"},
		{"a final release repeats its pre-releases", `
			commit Graft
			tag v1.1.0-rc.1
			commit Prune
			tag v1.1.0-rc.2 v1.1.0`, "1.1.0*: Prune, Graft; 1.1.0-rc.2*: Prune; 1.1.0-rc.1*: Graft"},
		{"but not those with notes", `
			file CHANGELOG.md ## 1.1.0-rc.1|- Grafted
			tag v1.1.0-rc.1
			commit Prune
			tag v1.1.0`, "1.1.0*: Prune; 1.1.0-rc.1: Grafted"},
	} {
		t.Run(test.name, func(t *testing.T) {
			got := notesOf(loadRepository(t, start+test.script, ""))
			if want := test.want + "; 1.0.0*: Plant"; got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
}

// throughJSON returns what a stored export of c holds.
func throughJSON(t *testing.T, c *relnotes.Changelog) *relnotes.Changelog {
	t.Helper()
	var stored bytes.Buffer
	if err := document.Write(t.Context(), &stored, c, nil); err != nil {
		t.Fatal(err)
	}
	back, err := source.Load(t.Context(), &source.Options{Stdin: &stored}, "-")
	if err != nil {
		t.Fatal(err)
	}
	return back
}

func TestGitGivesThePath(t *testing.T) {
	const start = "commit Plant\ntag v1.0.0\n"
	const branched = start + "on old main\ncommit Mend\ntag v1.0.1\non main\n"
	for _, test := range []struct{ name, script, from, to, want string }{
		{"a patch on a branch", branched + "commit Graft\ntag v1.1.0", "1.0.0", "1.1.0", "1.1.0"},
		{"a patch on main", start + "commit Mend\ntag v1.0.1\ncommit Graft\ntag v1.1.0", "1.0.0", "1.1.0", "1.0.1 1.1.0"},
		{"tags outrank a note of a merge", branched + `
			file CHANGELOG.md ## 1.1.0|- Merge v1.0.1 into v1.1|## 1.0.1|- Mend
			tag v1.1.0`, "1.0.0", "1.1.0", "1.1.0"},
		{"merged after the pre-release", branched + `
			commit Graft
			tag v1.1.0-rc.1
			merge old Merge branch 'old'
			day 2024-01-02
			commit Prune
			tag v1.1.0`, "1.0.0", "1.1.0-rc.1", "1.1.0-rc.1"},
		{"first releases that were made off the branch", `
			commit Plant
			on a main
			commit Stamp it
			tag v1.0.0
			on main
			commit Graft
			on b main
			commit Stamp it
			tag v1.1.0
			on c main
			commit Mend
			tag v1.1.1
			on main
			commit Prune
			tag v1.2.0`, "1.0.0", "1.2.0", "1.1.0 1.2.0"},
		{"a patch that lacks only its chore", start + `
			commit Mend
			on a main
			commit Release 1.0.1
			tag v1.0.1
			on main
			commit Graft
			tag v1.1.0`, "1.0.0", "1.1.0", "1.0.1 1.1.0"},
		{"a patch that lacks a fix", start + `
			commit Mend
			on a main
			commit Mend the lid too
			tag v1.0.1
			on main
			commit Graft
			tag v1.1.0`, "1.0.0", "1.1.0", "1.1.0"},
		{"a major version that was developed apart", start + `
			on next main
			commit Replant
			on main
			commit Graft
			tag v1.1.0
			on next
			commit Prune
			tag v2.0.0`, "1.0.0", "2.0.0", "2.0.0"},
		{"a major version that shares most of the line before", start + `
			commit Graft
			on a main
			commit Stamp it
			tag v1.1.0
			on main
			commit Replant
			tag v2.0.0`, "1.0.0", "2.0.0", "1.1.0 2.0.0"},
		{"a line without a tag", start + `
			file CHANGELOG.md ## 1.2.0|- Three|## 1.1.0|- Two|## 1.0.0|- One
			tag v1.2.0`, "1.0.0", "1.2.0", "1.1.0 1.2.0, untagged 1.1.0"},
		{"a patch without a tag after one that is off the path", branched + `
			file CHANGELOG.md ## 1.1.0|- Two|## 1.0.2|- Mend more|## 1.0.1|- Mend
			tag v1.1.0`, "1.0.0", "1.1.0", "1.1.0"},
		{"numbers that were never used are no gap", start + "commit Graft\ntag v1.4.2", "1.0.0", "1.4.2", "1.4.2"},
	} {
		t.Run(test.name, func(t *testing.T) {
			report, err := relnotes.Upgrade(t.Context(), throughJSON(t, loadRepository(t, test.script, "")), test.from, test.to, nil)
			if err != nil {
				t.Fatal(err)
			}
			u := report.Upgrade
			got := strings.Trim(fmt.Sprint(u.Path), "[]")
			if len(u.Untagged) > 0 {
				got += ", untagged " + strings.Trim(fmt.Sprint(u.Untagged), "[]")
			}
			if got != test.want || !u.ByTags || hasCode(report, relnotes.CodeGap) {
				t.Errorf("got %s, by tags %t, %v; want %s", got, u.ByTags, report.Diagnostics, test.want)
			}
		})
	}
}

func hasCode(c *relnotes.Changelog, code relnotes.Code) bool {
	return slices.ContainsFunc(c.Diagnostics, func(d relnotes.Diagnostic) bool { return d.Code == code })
}

func TestATaggedReleaseThatTheInputLacksIsAGap(t *testing.T) {
	c := loadRepository(t, "commit Plant\ntag v1.0.0\ncommit Graft\ntag v1.1.0\ncommit Prune\ntag v1.2.0", "")
	c.Releases = slices.Delete(c.Releases, 1, 2)
	_, err := relnotes.Upgrade(t.Context(), c, "1.0.0", "1.2.0", nil)
	if gap, ok := errors.AsType[*relnotes.GapError](err); !ok || !slices.Equal(gap.Missing, []string{"1.1.0"}) {
		t.Errorf("got %v, want a gap at 1.1.0", err)
	}
}

func TestOnlyARangeWithCommitsSaysSo(t *testing.T) {
	c := loadRepository(t, `
		commit Plant
		tag v1.0.0
		commit Mend
		tag v1.0.1
		file CHANGELOG.md ## 1.1.0|- Two
		tag v1.1.0`, "")
	for from, want := range map[string]bool{"1.0.0": true, "1.0.1": false} {
		report, err := relnotes.Upgrade(t.Context(), c, from, "1.1.0", nil)
		if err != nil {
			t.Fatal(err)
		}
		if hasCode(report, relnotes.CodeFromCommits) != want || (len(report.Upgrade.FromCommits) > 0) != want {
			t.Errorf("from %s: got %v and %v, want %t", from, report.Diagnostics, report.Upgrade.FromCommits, want)
		}
	}
	if !hasCode(c, relnotes.CodeFromCommits) {
		t.Errorf("the export does not tell of its commits: %v", c.Diagnostics)
	}
}

func TestGitGivesDates(t *testing.T) {
	for _, test := range []struct{ name, noted, tag, want string }{
		{"the commit's", "", "tag v1.0.0", "2024-03-01"},
		{"the tag's", "", "annotate v1.0.0 3", "2024-03-04"},
		{"a tag that was added much later", "", "annotate v1.0.0 400", "2024-03-01"},
		{"the notes', between commit and tag", "2024-03-02", "annotate v1.0.0 3", "2024-03-02"},
		{"the notes', soon after a lightweight tag's commit", "2024-03-09", "tag v1.0.0", "2024-03-09"},
		{"a slip in the notes' year", "2023-03-01", "tag v1.0.0", "2024-03-01"},
		{"notes that are later than the tag", "2024-03-09", "annotate v1.0.0 3", "2024-03-04"},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := loadRepository(t, "day 2024-03-01\nfile CHANGELOG.md ## 1.0.0 "+test.noted+"|- One\n"+test.tag, "")
			if got := string(c.Releases[0].Date); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestGitSourcesAndLinks(t *testing.T) {
	dir := makeRepository(t, "file docs/NEWS.md ## 1.0.0|- One\ntag v1.0.0\nfile docs/NEWS.md ## 1.1.0|- Two\ntag v1.1.0")
	runGit(t, "", "-C", dir, "remote", "add", "origin", "git@github.com:farm/grove.git")
	c, err := source.Load(t.Context(), nil, "git:"+dir)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for r, e := range c.Entries() {
		got = append(got, r.Project, r.Folder, r.Link(), strings.TrimPrefix(e.Source.String(), dir))
	}
	want := []string{
		"farm/grove", "docs", "https://github.com/farm/grove/releases/tag/v1.1.0", "#docs/NEWS.md:2",
		"farm/grove", "docs", "https://github.com/farm/grove/releases/tag/v1.0.0", "@v1.0.0#docs/NEWS.md:2",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestCommitsNameReleasesWithoutATag(t *testing.T) {
	dir := makeRepository(t, "commit Plant\ntag v1.0.0\ncommit Mend\ncommit Graft\ncommit Prune")
	const from, to = "1.0.1-0.20240102120000-aaaaaaaaaaaa", "1.0.1-0.20240103120000-bbbbbbbbbbbb"
	opts := &source.Options{Commits: map[relnotes.Version]string{
		from: runGit(t, "", "-C", dir, "rev-parse", "--short=12", "main~2"),
		to:   runGit(t, "", "-C", dir, "rev-parse", "--short=12", "main~1"),
	}}
	c, err := source.Load(t.Context(), opts, "git:"+dir)
	if err != nil {
		t.Fatal(err)
	}
	report, err := relnotes.Upgrade(t.Context(), c, from, to, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := notesOf(report), to+"*: Graft"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for hash, want := range map[string]string{"0123456789ab": "no branch or tag has", "--all": "is not the hash"} {
		opts.Commits[to] = hash
		if _, err := source.Load(t.Context(), opts, "git:"+dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", hash, err, want)
		}
	}
}

func TestAWantedTagIsARelease(t *testing.T) {
	dir := makeRepository(t, `
		commit Plant
		tag v2.0.0 v0.200.0
		commit Graft
		tag v2.1.0-rc.1
		file CHANGELOG.md ## 2.1.0|- Two|## 2.0.0|- One
		tag v2.1.0 v0.201.0`)
	for wanted, want := range map[string]string{
		"2.0.0":       "2.1.0: Two; 2.0.0: One",
		"v2.1.0-rc.1": "2.1.0: Two; 2.1.0-rc.1*: Graft; 2.0.0: One",
		"v0.200.0":    "0.201.0: Two; 0.200.0: One",
	} {
		c, err := source.Load(t.Context(), &source.Options{Wanted: []string{wanted}}, "git:"+dir)
		if err != nil {
			t.Fatal(err)
		}
		if got := notesOf(c); got != want {
			t.Errorf("for %s: got %s, want %s", wanted, got, want)
		}
	}
}

func TestTheMainPackageIsFoundUnderAnOwnersName(t *testing.T) {
	dir := makeRepository(t, `
		file orchard/CHANGELOG.md ## 1.0.0|- One
		tag orchard-v1.0.0 press-v0.2.0`)
	runGit(t, "", "-C", dir, "remote", "add", "origin", "https://github.com/example/orchard")
	c, err := source.Load(t.Context(), nil, "git:"+dir)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := notesOf(c), "example/orchard 1.0.0: One"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAProjectsNameSelectsItsPackage(t *testing.T) {
	dir := makeRepository(t, `
		file CHANGELOG.md ## 3.0.0|- Three|## 1.0.0|- One
		file packages/press/CHANGELOG.md ## 1.0.0|- Press
		tag v1.0.0 @farm/press@1.0.0
		commit Graft
		tag v3.0.0`)
	for _, test := range []struct{ name, wanted, want string }{
		{"@farm/press", "1.0.0", "@farm/press 1.0.0: Press"},
		{"@farm/press", "3.0.0", "@farm/press 3.0.0: Three; @farm/press 1.0.0: One"},
		{"trees", "1.0.0", "trees 3.0.0: Three; trees 1.0.0: One"},
	} {
		opts := &source.Options{Wanted: []string{test.wanted}}
		opts.Project = test.name
		c, err := source.Load(t.Context(), opts, "git:"+dir)
		if err != nil {
			t.Fatal(err)
		}
		if got := notesOf(c); got != test.want {
			t.Errorf("%s at %s: got %s, want %s", test.name, test.wanted, got, test.want)
		}
	}
}

func TestHeldSparesTheCommitsOfEarlierLines(t *testing.T) {
	dir := makeRepository(t, `
		commit Plant
		tag v1.0.0
		on old main
		commit Mend
		tag v1.0.1
		on main
		commit Graft
		tag v1.1.0
		commit Prune
		tag v1.1.1`)
	c, err := source.Load(t.Context(), &source.Options{Held: "v1.1.1"}, "git:"+dir)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := notesOf(c), "1.1.1*: Prune; 1.1.0*: Graft; 1.0.1*: Mend; 1.0.0*:"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAShallowCloneIsNamed(t *testing.T) {
	dir := makeRepository(t, "commit Plant\ntag v1.0.0\ncommit Graft\ntag v1.1.0\ncommit Prune")
	for depth, from := range map[string]string{"1": "", "2": "1.0.0"} {
		clone := filepath.Join(t.TempDir(), "clone")
		runGit(t, "", "clone", "-q", "--depth", depth, "file://"+filepath.ToSlash(dir), clone)
		c, err := source.Load(t.Context(), nil, "git:"+clone)
		if from != "" && err == nil {
			_, err = relnotes.Upgrade(t.Context(), c, from, "latest", nil)
		}
		if err == nil || !strings.Contains(err.Error(), "the clone is shallow") {
			t.Errorf("depth %s: got %v", depth, err)
		}
	}
}

func TestGitRefusals(t *testing.T) {
	long := "file CHANGELOG.md ## 1.0.0|- " + strings.Repeat("long ", 100)
	for _, test := range []struct{ script, inside, want string }{
		{"commit Plant", "", "neither release notes nor tags"},
		{"", "", "it has no commits"},
		{"file NEWS ## 1.0.0|- One", "#press", "press: the default branch has no such file or folder"},
		{long, "#CHANGELOG.md", "the limit is 400"},
		{long + "\ntag v1.0.0", "", "this file could not be read"},
	} {
		opts := &source.Options{ParseOptions: relnotes.ParseOptions{MaxMarkdownBytes: 400}}
		c, err := source.Load(t.Context(), opts, "git:"+makeRepository(t, test.script)+test.inside)
		if got := fmt.Sprint(err, cmp.Or(c, &relnotes.Changelog{}).Diagnostics); !strings.Contains(got, test.want) {
			t.Errorf("got %s, want %q", got, test.want)
		}
	}
}

func BenchmarkGitWith400Tags(b *testing.B) {
	var script strings.Builder
	for minor := range 40 {
		notes := ""
		for patch := range 10 {
			notes = fmt.Sprintf("## 1.%d.%d|- Mend crate %d of row %d|", minor, patch, patch, minor) + notes
			fmt.Fprintf(&script, "commit Mend\nfile CHANGELOG.md %s\ntag v1.%d.%d\n", notes, minor, patch)
		}
	}
	dir := makeRepository(b, script.String())
	for b.Loop() {
		c, err := source.Load(b.Context(), nil, "git:"+dir)
		if err != nil || len(c.Releases) != 400 {
			b.Fatal(err)
		}
	}
}

func TestGitGuardsTheNotesOfAWorkTree(t *testing.T) {
	bare := makeRepository(t, `
		file CHANGELOG.md ## 1.0.0|- One
		file README.md Orchard
		file log.md ## 1.0.0|- One
		file docs/releases/1.0.0.md - One`)
	clone := filepath.Join(t.TempDir(), "clone")
	runGit(t, "", "clone", "-q", bare, clone)
	loader, err := source.New(nil, "git:"+clone+"#log.md")
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	for _, name := range []string{"CHANGELOG.md", "docs/releases/1.0.0.md", "log.md"} {
		want = append(want, filepath.Join(clone, name))
	}
	if got := slices.Sorted(slices.Values(loader.Others(t.Context()))); !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}
