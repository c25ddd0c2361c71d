package render_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/json"
	"github.com/gorelnotes/go-relnotes/render/markdown"
)

func TestMain(m *testing.M) {
	// A fixed seed keeps the property tests repeatable; -rapid.seed still overrides it.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// promised lists what parsing the Markdown again must give, in no order.
func promised(c *relnotes.Changelog) []string {
	var facts []string
	for _, r := range c.Releases {
		name := fmt.Sprintln(r.Project, r.Version, r.Date, r.Previous, r.Prerelease, r.Unreleased, r.Yanked)
		facts = append(facts, fmt.Sprint(name, r.Dependencies, r.Downloads, r.Images))
		for _, e := range r.Entries {
			facts = append(facts, fmt.Sprintf("%s %q %s %q %q %q %t", name, e.Text, e.Kind, refFields(e.Refs), e.Authors, e.Groups, e.ActionRequired))
		}
	}
	slices.Sort(facts)
	return facts
}

func refFields(refs []relnotes.Ref) (fields []string) {
	for _, ref := range refs {
		fields = append(fields, string(ref.Type), ref.Repo, ref.ID, ref.URL)
	}
	return fields
}

// roundTrip describes the first thing that JSON or Markdown loses, or returns "".
func roundTrip(t *testing.T, c *relnotes.Changelog) string {
	t.Helper()
	back, err := json.Read(t.Context(), bytes.NewReader(fixture.Render(t, json.Renderer{}, c)), nil)
	if err != nil || !reflect.DeepEqual(back, c) {
		return fmt.Sprintf("JSON does not read back equal (%v)", err)
	}
	want, got := promised(c), promised(fixture.Parse(t, string(fixture.Render(t, markdown.Renderer{}, c))))
	for i := range max(len(want), len(got)) {
		if i >= min(len(want), len(got)) || got[i] != want[i] {
			return fmt.Sprintf("Markdown gives\n%q\nwant\n%q", got[min(i, len(got)):min(i+1, len(got))], want[min(i, len(want)):min(i+1, len(want))])
		}
	}
	return ""
}

func TestRoundTripProperty(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		pick := func(from ...string) string { return rapid.SampledFrom(from).Draw(rt, "part") }
		var text strings.Builder
		for range rapid.IntRange(1, 3).Draw(rt, "releases") {
			text.WriteString("\n## " + pick("1.0.0", "v2.0-rc.1 (2024-03-05)", "Unreleased", "3.1 [YANKED]", "a@1.0.0", "4.0.0 (TBC)") + "\n\n" +
				pick("", "Hello.\n\n", "```\n## x\n```\n\n", "### Thanks\n\n- @a\n\n### Changes\n"))
			for range rapid.IntRange(0, 4).Draw(rt, "notes") {
				text.WriteString(pick("", "### Fixed\n", "### Breaking\n", "### SIG A\n", "### Known issues\n", "### Odd things\n") + "- " +
					pick("Oil <it>", "[FEATURE] fix: `a<b>`", "Revert #9", "Sand:\n  - a (#8)\n  - b", "Run\n  ```\n  x\n  ```\n ", "CVE-2099-0001 *now*", "Fix [it](https://github.com/a/b/pull/4)") +
					pick("", " (#1, @a)", " by @b[bot] in https://github.com/a/b/pull/2", " (a/c#3) (1a2b3c4d5e)", " (closes #5) [SIG B and C D]") + "\n")
			}
		}
		c := fixture.Parse(t, text.String())
		if fault := roundTrip(t, c) + roundTrip(t, fixture.Dedup(t, c)); fault != "" {
			rt.Fatalf("%s\nfrom\n%s", fault, &text)
		}
	})
}

func TestRoundTripOfRealChangelogs(t *testing.T) {
	names := []string{"kubernetes", "fastapi.md", "fragments"}
	for _, file := range fixture.Must(filepath.Glob(fixture.Root("../shared/corpus/[wd]*/*.md")))(t) {
		names = append(names, filepath.Base(filepath.Dir(file))+"/"+filepath.Base(file))
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			if fault := roundTrip(t, fixture.Dedup(t, fixture.Corpus(t, name))); fault != "" {
				t.Error(fault)
			}
		})
	}
}
