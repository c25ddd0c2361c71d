package relnotes_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func linkedOn(t *testing.T, repository, text string, state *relnotes.State) *relnotes.Changelog {
	t.Helper()
	c, err := relnotes.Parse(t.Context(), strings.NewReader(text), &relnotes.ParseOptions{Repository: repository})
	if err != nil {
		t.Fatal(err)
	}
	if state == nil {
		state = &relnotes.State{}
	}
	c, err = state.Link(t.Context(), c, time.Date(2024, 3, 5, 0, 0, 0, 0, time.UTC), nil)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestCreditsFollowTheForge(t *testing.T) {
	const mill, lab = "https://example.org/acme/farm/mill", "https://gitlab.com/acme/farm/mill"
	const berg = "https://example.org/acme/mill"
	for _, c := range []struct{ repository, note, want string }{
		{lab, "Oil it (!12, #12)", "Oil it: !12 ~/-/merge_requests/12 #12 ~/-/issues/12"},
		{lab, "Oil it (#12, @ada)", "Oil it: #12 ~/-/issues/12"},
		{lab, "Oil it (PR #12, @ada)", "Oil it: #12 ~/-/merge_requests/12"},
		{lab, "Oil it. !12 (Ada Miller)", "Oil it. (Ada Miller): !12 ~/-/merge_requests/12"},
		{lab, "Oil it. !12 (the lid) broke", "Oil it. !12 (the lid) broke:"},
		{lab, "Oil it (MR #12)", "Oil it: !12 ~/-/merge_requests/12"},
		{lab, `Oil it \[#12\]`, "Oil it: #12 ~/-/issues/12"},
		{lab, "Oil it (acme/press!3)", "Oil it: !3 https://gitlab.com/acme/press/-/merge_requests/3"},
		{lab, "[Oil it](acme/farm/mill@a1b2c3d)", "Oil it: a1b2c3d ~/-/commit/a1b2c3d"},
		{lab, "[Oil](acme/farm/mill@a1b2c3d) it", "Oil it:"},
		{
			lab, "[Oil it](acme/farm/mill@a1b2c3d) by @ada ([merge request](acme/farm/mill!12))",
			"Oil it: !12 ~/-/merge_requests/12 a1b2c3d ~/-/commit/a1b2c3d",
		},
		{mill, "Oil [it](" + mill + "/-/tags) (#12)", "Oil it: #12 ~/-/issues/12"},
		{mill, "Oil it (!12) (#3)", "Oil it: !12 ~/-/merge_requests/12 #3 ~/-/issues/3"},
		{berg, "Oil [it](" + berg + "/src/branch/main/a) (PR #12)", "Oil it: #12 ~/pulls/12"},
		{"https://github.com/acme/mill", "Oil it (#12, @ada)", "Oil it: #12 ~/pull/12"},
	} {
		r := &linkedOn(t, c.repository, "## 1.0.0\n\n- "+c.note, nil).Releases[0]
		got := r.Entries[0].Text + ":"
		for _, ref := range r.Entries[0].Refs {
			got += " " + ref.String() + " " + strings.Replace(r.RefLink(ref), c.repository, "~", 1)
		}
		if got != c.want || !strings.HasSuffix(c.repository, r.Project) {
			t.Errorf("%s gives %s in %s, want %s", c.note, got, r.Project, c.want)
		}
	}
}

func TestAMergeRequestIsNotTheIssue(t *testing.T) {
	c := linkedOn(t, "", "## 1.2.0\n\n- Fix the mill door (!12)\n\n## 1.1.0\n\n- Fix the mill gate (#12)\n", nil)
	if c.Releases[0].Entries[0].ID == c.Releases[1].Entries[0].ID {
		t.Error("!12 and #12 are one change")
	}
	for query, want := range map[string]string{"!12": "[1.2.0]", "#12": "[1.1.0]", "12": "[1.2.0 1.1.0]"} {
		found, err := relnotes.Find(t.Context(), c, query, nil)
		if err != nil {
			t.Fatal(err)
		}
		var versions []relnotes.Version
		for r := range found.Entries() {
			versions = append(versions, r.Version)
		}
		if got := fmt.Sprint(versions); got != want {
			t.Errorf("%s is found in %s, want %s", query, got, want)
		}
	}
}

func TestAnIDDoesNotDependOnTheSign(t *testing.T) {
	id := func(credit string) string {
		return linkedOn(t, "", "## 1.0.0\n\n- Oil it "+credit, nil).Releases[0].Entries[0].ID
	}
	if id("(!12)") != id("(PR #12)") {
		t.Error("the ids differ")
	}
}

func TestAStateWithoutMarksKnowsMergeRequests(t *testing.T) {
	const stored = `{"state_version":1,"projects":[{"name":"acme/mill","releases":[
		{"version":"1.0.0","first_seen":"2024-01-01T00:00:00Z","notes":[
			{"id":"c1","text":"Oil the wheel","refs":[{"type":"pull","id":"12"}]},
			{"id":"c2","text":"Sand by @ada (merge request)"},
			{"id":"c3","text":"Prune by @ada (merge request)"}]}],
		"changes":{"c1":{"first_seen":"2024-01-01T00:00:00Z"},"c2":{"first_seen":"2024-01-01T00:00:00Z"},
			"c3":{"first_seen":"2024-01-01T00:00:00Z"}}}]}`
	var state relnotes.State
	if err := json.Unmarshal([]byte(stored), &state); err != nil {
		t.Fatal(err)
	}
	c := linkedOn(t, "https://gitlab.com/acme/mill", `## 1.0.0

- Grease every axle (!12)
- [Sand](acme/mill@a1b2c3d) by @ada ([merge request](acme/mill!13))
- [Prune](acme/mill@b1b2c3d) by @ada ([merge request](acme/mill!14))
`, &state)
	var ids []string
	for _, e := range c.Entries() {
		ids = append(ids, e.ID)
	}
	if got := fmt.Sprint(ids); got != "[c1 c2 c3]" {
		t.Errorf("the ids are %s", got)
	}
}

func TestFolderStartsAtTheRepository(t *testing.T) {
	const notes = "## 1.0.0\n\n- Oil it ([#1](https://github.com/acme/mill/pull/1))\n"
	for _, c := range []struct{ git, config, file, want string }{
		{".git/config", "", "parts/wheel/CHANGELOG.md", "parts/wheel"},
		{"parts/.git", "", "parts/wheel/CHANGELOG.md", "wheel"},
		{".git/config", "", "CHANGELOG.md", ""},
		{"other", "", "parts/CHANGELOG.md", ""},
		{".git/config", "", "node_modules/mill/CHANGELOG.md", ""},
		{".git/config", "\turl = git@github.com:ada/Mill.git\n", "docs/CHANGELOG.md", "docs"},
		{".git/config", "\turl = git@github.com:acme/orchard.git\n", "docs/CHANGELOG.md", ""},
	} {
		fsys := fstest.MapFS{c.git: {Data: []byte(c.config)}, c.file: {Data: []byte(notes)}}
		log, err := relnotes.ParseFS(t.Context(), fsys, nil, c.file)
		if err != nil {
			t.Fatal(err)
		}
		if got := log.Releases[0].Folder; got != c.want {
			t.Errorf("%+v: the folder is %q", c, got)
		}
	}
}

func ExampleRelease_HTML() {
	r := relnotes.Release{Repository: "https://gitlab.com/acme/mill", Folder: "wheel"}
	fmt.Println(r.HTML("See [the guide](docs/oil.md)."))
	// Output: <p>See <a href="https://gitlab.com/acme/mill/-/blob/HEAD/wheel/docs/oil.md">the guide</a>.</p>
}
