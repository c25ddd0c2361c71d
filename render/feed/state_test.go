package feed_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/feed"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
)

// publish is one scheduled run: it opens the state, and returns the feed's items.
func publish(t *testing.T, path string, c *relnotes.Changelog, now time.Time, r feed.Renderer) []jsonItem {
	t.Helper()
	state := fixture.Must(feed.OpenState(path))(t)
	c = fixture.Must(state.Link(t.Context(), c, now, nil))(t)
	fixture.Check(t, errors.Join(state.Save(), state.Close()))
	return items(t, r, c)
}

func TestReplayAnnouncesEachFixOnce(t *testing.T) {
	files := map[string]string{}
	release := func(file, notes string) func() { return func() { files[file] = notes + "\n" + files[file] } }
	reword := func(file, from, to string) func() {
		return func() { files[file] = strings.Replace(files[file], from, to, 1) }
	}
	move := func(from, to string) func() {
		return func() { files[to] = files[from]; delete(files, from) }
	}
	path, now := filepath.Join(t.TempDir(), "state.json"), time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)
	announced := map[string]jsonItem{}
	for _, step := range []struct {
		name string
		do   func()
		want string
	}{
		{"a first release", release("1.md", "# v1.1.0\n- Fix the lid rattling in wind (#10, @a)\n- Fix the squeaky hinge pin"), "mill 1.1.0: Fix the lid rattling in wind | mill 1.1.0: Fix the squeaky hinge pin"},
		{"a pre-release", release("2.md", "# v1.2.0-rc.1\n- Fix the belt slipping when wet (#20, @a)"), ""},
		{"its backport ships first", release("1.md", "# v1.1.1\n- Fix the belt slipping when wet (#21, @a)"), "mill 1.1.1: Fix the belt slipping when wet"},
		{"then the original", release("2.md", "# v1.2.0\n- Fixed the belt slipping when wet. (#20, @a)\n- Fix the hopper jamming on stones (#22, @a)"), "mill 1.2.0: Fix the hopper jamming on stones"},
		{"a note is rewritten", reword("2.md", "Fix the hopper jamming on stones", "Pebbles pass through"), ""},
		{"a note without a ref is reworded", reword("1.md", "Fix the squeaky hinge pin", "Silence the hinge"), ""},
		{"a note gains a ref", reword("1.md", "Silence the hinge", "Silence the hinge (#11, @a)"), ""},
		{"a file vanishes", move("2.md", "2.bak"), ""},
		{"a backport in the old words arrives meanwhile", release("1.md", "# v1.1.2\n- Fix the hopper jamming on stones (#25, @a)"), ""},
		{"the file returns under another name", move("2.bak", "0.md"), ""},
		{"the same words are another fix", release("1.md", "# v1.1.3\n- Fix the lid rattling in wind (#30, @a)"), "mill 1.1.3: Fix the lid rattling in wind"},
		{"a note is added late", reword("1.md", "# v1.1.3\n", "# v1.1.3\n- Fix the crank (#29, @a)\n"), "mill 1.1.3: Fix the crank"},
		{"nothing changes", func() {}, ""},
	} {
		step.do()
		fsys := fstest.MapFS{}
		for name, text := range files {
			fsys["mill/"+name] = &fstest.MapFile{Data: []byte(text)}
		}
		now = now.AddDate(0, 0, 7)
		var fresh []jsonItem
		for _, it := range publish(t, path, fixture.Must(relnotes.ParseFS(t.Context(), fsys, nil, "mill"))(t), now, feed.Renderer{}) {
			if before, seen := announced[it.ID]; !seen {
				announced[it.ID], fresh = it, append(fresh, it)
			} else if before.Date != it.Date {
				t.Errorf("%s: %q moved from %s to %s", step.name, it.Title, before.Date, it.Date)
			}
		}
		if titles(fresh) != step.want {
			t.Errorf("%s: announced %q, want %q", step.name, titles(fresh), step.want)
		}
	}
}

func TestIDsHoldAcrossAReleaseAndARename(t *testing.T) {
	path, r := filepath.Join(t.TempDir(), "state.json"), feed.Renderer{Prereleases: true}
	pending := publish(t, path, fixture.Parse(t, "## Unreleased\n- Oil the wheel\n## a@1.0.0\n- Sand it\n- Wax it\n- Dust it\n"), time.Unix(1e9, 0), r)
	released := publish(t, path, fixture.Parse(t, "## Unreleased\n## 1.1.0\n- Oil the wheel\n## b@1.0.0\n- Sand it\n- Wax it\n- Dust it\n"), time.Unix(2e9, 0), r)
	for i := range pending {
		fixture.Equal(t, []string{released[i].ID, released[i].Date}, []string{pending[i].ID, pending[i].Date})
	}
}

func TestABacklogWithoutDatesHidesNoNews(t *testing.T) {
	const backlog = "## a@1.1.0\n- A\n## a@1.0.0\n- B\n## b@1.0.1 (2020-01-01)\n- C\n## b@1.0.0\n- D\n"
	path, morning := filepath.Join(t.TempDir(), "state.json"), time.Date(2024, 3, 5, 9, 0, 0, 0, time.UTC)
	fixture.Equal(t, titles(publish(t, path, fixture.Parse(t, backlog), morning, feed.Renderer{})), "a 1.1.0: A | a 1.0.0: B | b 1.0.1: C | b 1.0.0: D")
	later := fixture.Parse(t, backlog+"## b@1.1.0 (2024-03-05)\n- E")
	fixture.Equal(t, titles(publish(t, path, later, morning.Add(time.Hour), feed.Renderer{Limit: 1})), "a 1.1.0: A | b 1.1.0: E")
}

func TestUnchangedInputsGiveIdenticalBytes(t *testing.T) {
	c, path := fixture.Corpus(t, "kubernetes", "fastapi.md"), filepath.Join(t.TempDir(), "state.json")
	first := publish(t, path, c, time.Unix(1e9, 0), feed.Renderer{Limit: 2000})
	saved := fixture.Must(os.ReadFile(path))(t)
	fixture.Equal(t, slices.Equal(publish(t, path, c, time.Unix(2e9, 0), feed.Renderer{Limit: 2000}), first), true)
	fixture.Equal(t, bytes.Equal(fixture.Must(os.ReadFile(path))(t), saved), true)
}

func TestASecondWriterIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "state.json")
	first := fixture.Must(feed.OpenState(path))(t)
	_, err := feed.OpenState(path)
	fixture.Equal(t, errors.Is(err, feed.ErrLocked), true)
	fixture.Check(t, first.Close())
	fixture.Equal(t, errors.Is(first.Save(), os.ErrClosed), true)
	fixture.Check(t, fixture.Must(feed.OpenState(path))(t).Close())
}

func TestABadStateIsLeftUntouched(t *testing.T) {
	for content, want := range map[string]string{
		"": "damaged", `{"state_version":1,"proj`: "damaged", `{"a":1}`: "not a state", `{"state_version":2,"projects":7}`: "format version 2",
		`{"state_version":1,"projects":[{"releases":[{}]}]}`: "damaged",
	} {
		path := filepath.Join(t.TempDir(), "state.json")
		fixture.Check(t, os.WriteFile(path, []byte(content), 0o600))
		if _, err := feed.OpenState(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", content, err)
		}
		fixture.Equal(t, string(fixture.Must(os.ReadFile(path))(t)), content)
	}
}

func TestFormatVersion1OpensWhole(t *testing.T) {
	frozen := fixture.Must(os.ReadFile(fixture.Root("testdata/format-1/state.json")))(t)
	var state relnotes.State
	fixture.Check(t, state.UnmarshalJSON(frozen))
	fixture.Equal(t, string(fixture.Must(state.MarshalJSON())(t))+"\n", string(frozen))

	c := fixture.Must(relnotes.ParseFS(t.Context(), os.DirFS(fixture.Root("testdata")), nil, "orchard"))(t)
	var got []string
	for _, it := range items(t, feed.Renderer{}, fixture.Must(state.Link(t.Context(), c, time.Unix(2e9, 0), nil))(t)) {
		got = append(got, it.ID+" "+it.Date+"\n")
	}
	slices.Sort(got)
	fixture.Equal(t, strings.Join(got, ""), string(fixture.Must(os.ReadFile(fixture.Root("testdata/format-1/feed-items.txt")))(t)))
}
