package relnotes_test

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func TestMain(m *testing.M) {
	// A fixed seed keeps the property tests repeatable; -rapid.seed still overrides it.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// drawLogs draws files from so small a vocabulary that they often overlap.
func drawLogs(t *testing.T, rt *rapid.T) []*relnotes.Changelog {
	t.Helper()
	pick := func(from ...string) string { return rapid.SampledFrom(from).Draw(rt, "part") }
	logs := make([]*relnotes.Changelog, rapid.IntRange(1, 4).Draw(rt, "files"))
	for i := range logs {
		var text strings.Builder
		for range rapid.IntRange(1, 3).Draw(rt, "releases") {
			text.WriteString("\n## " + pick("1.0.0", "1.0.1", "1.1.0-rc.1", "1.1.0", "Unreleased") + pick("", " (2024-01-01)", " (2024-02-02)") + "\n" + pick("", "Hello.\n\n", "Bye.\n\n"))
			for range rapid.IntRange(0, 4).Draw(rt, "notes") {
				text.WriteString(pick("", "### Fixed\n", "### Breaking\n") + "- " + pick("Oil the wheel bearing", "Oiled the wheel bearing.", "Oil the wheel bearing well", "Sand the axle") +
					pick("", " (#1, @a)", " (#2, @b)", " (#1, #3, @c) [SIG A]") + "\n")
			}
		}
		logs[i] = parseAs(t, fmt.Sprint(i, ".md"), text.String())
	}
	return logs
}

func refsOf(logs ...*relnotes.Changelog) (refs []string) {
	for _, c := range logs {
		for r, e := range c.Entries() {
			for _, o := range append([]relnotes.Occurrence{{Version: r.Version, Refs: e.Refs}}, e.Occurrences...) {
				for _, ref := range o.Refs {
					if len(e.Occurrences) == 0 || o.Source.Line > 0 {
						refs = append(refs, string(o.Version)+ref.String())
					}
				}
			}
		}
	}
	slices.Sort(refs)
	return slices.Compact(refs)
}

func TestMergeProperties(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		logs := drawLogs(t, rt)
		before := fmt.Sprint(outline(logs[0]), outline(logs[len(logs)-1]))
		merged := relnotes.Merge(logs...)
		same := func(property string, got, want *relnotes.Changelog) {
			if !reflect.DeepEqual(got, want) {
				rt.Fatalf("%s:\n%+v\nwant\n%+v", property, got, want)
			}
		}
		same("independent of order", relnotes.Merge(rapid.Permutation(logs).Draw(rt, "order")...), merged)
		same("a file with itself", relnotes.Merge(logs[0], logs[0]), logs[0])
		same("the result with itself", relnotes.Merge(merged, merged), merged)
		deduped := must(relnotes.Dedup(t.Context(), merged, nil))(t)
		if want := refsOf(logs...); !slices.Equal(refsOf(merged), want) || !slices.Equal(refsOf(deduped), want) {
			rt.Fatalf("refs %v, then %v, want %v", refsOf(merged), refsOf(deduped), want)
		}
		if fmt.Sprint(outline(logs[0]), outline(logs[len(logs)-1])) != before {
			rt.Fatal("an input was changed")
		}
	})
}

func TestMergeJoinsFieldsAndReportsConflicts(t *testing.T) {
	merged := relnotes.Merge(
		parseAs(t, "a.md", "## 1.0.0 (2024-01-01)\n- Oil the wheel (#1, @a)\n- Sweep\n- Sweep"),
		parseAs(t, "b.md", "## v1.0 (2024-02-02)\n### Breaking fixes\n- Oil the wheel well (#1, @b) [SIG A]\n- Sweep"),
	)
	equal(t, outline(merged), "1.0.0 2024-01-01\n  fix urgent \"Oil the wheel well\" pull#1 @a,b [A]\n  fix urgent \"Sweep\"\n  other \"Sweep\"\n")
	equal(t, codes(merged), []string{"conflict:1"})
}

func TestMergeKeepsDifferentNotes(t *testing.T) {
	merged := relnotes.Merge(
		parseAs(t, "a.md", "## 1.0.0\n- Enable the cache by default (#1)"), parseAs(t, "b.md", "## 1.0.0\n- Do not enable the cache by default (#1)"))
	equal(t, len(merged.Releases[0].Entries), 2)
	linked := must(relnotes.Link(t.Context(), orchard(t), nil))(t)
	equal(t, len(ids(must(relnotes.Link(t.Context(), relnotes.Merge(relnotes.Collapse(linked, nil), linked), nil))(t))), len(ids(linked)))
}

func ids(c *relnotes.Changelog) (all []string) {
	for _, e := range c.Entries() {
		all = append(all, e.ID)
	}
	return all
}

func TestIDsDependOnNeitherFileNamesNorCores(t *testing.T) {
	c := fromCorpus(t, "kubernetes", "fastapi.md")
	want := ids(must(relnotes.Link(t.Context(), c, nil))(t))
	for r, e := range c.Entries() {
		r.Source.File, e.Source.File = "x"+r.Version.Line(), "y"
		if r.Project != "kubernetes/kubernetes" {
			r.Source.File = "z"
		}
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if !slices.Equal(ids(must(relnotes.Link(t.Context(), c, nil))(t)), want) {
		t.Error("the ids differ")
	}
}

func TestDedupTwiceChangesNothing(t *testing.T) {
	once := must(relnotes.Dedup(t.Context(), fromCorpus(t, "kubernetes", "fastapi.md", "fragments", "wild"), nil))(t)
	twice := must(relnotes.Dedup(t.Context(), once, nil))(t)
	equal(t, ids(twice), ids(once))
	equal(t, refsOf(twice), refsOf(once))
}
