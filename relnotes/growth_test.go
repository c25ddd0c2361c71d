package relnotes_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/document"
)

// multiplier is a small input in which one part stands for many copies.
type multiplier struct {
	name, file, text string
	// said is a diagnostic's code, or the limit of a refusal, or "" for a plain result.
	said string
}

func multipliers() []multiplier {
	const newer, older = "## 2.0.0\n\n", "\n## 1.0.0\n\n- Build the mill\n"
	long := strings.Repeat("a", 200_000)
	words := strings.Repeat("oil wheel ", 20_000)
	definition := "\n[a]: https://example.org/" + long + "\n"
	notes := repeatNumbered("- Oil wheel %d\n", 2000)
	ids := repeatNumbered("CVE-2099-1%04d ", 4000)
	rst := func(use, definition string) string {
		return "2.0.0\n=====\n\n" + repeatNumbered("- Oil %d "+use+"\n", 2000) + "\n1.0.0\n=====\n\n- Build\n\n" + definition
	}
	collapsed := `{"schema_version":1,"releases":[{"version":"2.0.0","entries":[{"id":"a","kind":"fix","text":"` + words +
		`","occurrences":[` + repeatNumbered(`{"version":"2.0.0","source":{"line":1%d}},`, 2000) + `{}]}]}]}`
	return []multiplier{
		{"a definition in many notes", "a.md", newer + repeatNumbered("- Oil %d [a]\n", 15_000) + older + definition, "unread"},
		{"a definition in one note", "a.md", newer + "- " + strings.Repeat("[a] ", 15_000) + older + definition, "unread"},
		{"a definition in headings", "a.md", newer + repeatNumbered("### [a]\n- Oil %d\n", 2000) + older + definition, "unread"},
		{"a definition in prose", "a.md", newer + repeatNumbered("See %d [a].\n\n", 2000) + older + definition, "unread"},
		{"a definition used thrice", "a.md", newer + repeatNumbered("- Oil %d [a]\n", 3) + older + definition, ""},
		{"a footnote", "a.md", newer + repeatNumbered("- Oil %d [^a]\n", 2000) + older + "\n[^a]: " + words, ""},
		{"a target", "a.rst", rst("a_", ".. _a: https://example.org/"+long), "unread"},
		{"a substitution", "a.rst", rst("|a|", ".. |a| replace:: "+words), "unread"},
		{"an attribute", "a.adoc", ":a: " + words + "\n\n== 2.0.0\n\n" + repeatNumbered("* Oil %d {a}\n", 2000) + "\n== 1.0.0\n\n* Build\n", "unread"},
		{"a heading", "a.md", newer + "### " + words + "\n" + notes + older, ""},
		{"a group", "a.md", newer + "### SIG " + long + "\n" + notes + older, "bytes written out"},
		{"occurrences", "a.json", collapsed, "bytes written out"},
		{"a shared heading", "a.md", "## " + repeatNumbered("p%d@2.0.0, ", 24) + "q@2.0.0\n" + notes, "copies of notes"},
		{"ids in one note", "a.md", newer + "- Fix " + ids + older, ""},
		{"ids of an advisory", "a.md", newer + "### " + ids + "\n\nOil.\n\n**Affected Versions**:\n" + repeatNumbered("  - mill v1.%d.0\n", 1000) + older, ""},
		{"ids of a repeated note", "a.md", newer + "- Oil the wheel bearing " + repeatNumbered("[](https://example.org/CVE-2099-1%04d)", 400) +
			" (#1)\n" + repeatNumbered("## 1.0.1%d\n- Oil the wheel bearing (#1)\n", 400) + older, "copies of ids"},
		{"deadlines in one note", "a.md", newer + older + "- " + repeatNumbered("The flag will be removed in v1.1%d.0. ", 4000), "cut"},
		{"deadlines in a long note", "a.md", newer + older + "- " + repeatNumbered("The flag will be removed in v1.1%d.0. ", 60) + words, "cut"},
		{"deadlines in a heading", "a.md", newer + older + "### " + repeatNumbered("To be removed in 1.1%d. ", 18) + "\n- Oil", "cut"},
		{"a lead-in", "a.md", newer + older + "- These " + words + " are deprecated and will be removed in v2.0.0:\n" + notes, ""},
	}
}

// report upgrades across m.
func (m multiplier) report(tb testing.TB) (*relnotes.Changelog, error) {
	opts := &relnotes.ParseOptions{File: m.file, Importers: []relnotes.Importer{document.Importer()}}
	c, err := relnotes.Parse(tb.Context(), strings.NewReader(m.text), opts)
	if err != nil {
		return nil, err
	}
	return relnotes.Upgrade(tb.Context(), c, "1.0.0", "2.0.0", &relnotes.UpgradeOptions{AllowGaps: true})
}

func TestWhatIsMultipliedGivesASmallResultOrARefusal(t *testing.T) {
	for _, m := range multipliers() {
		t.Run(m.name, func(t *testing.T) {
			report, err := m.report(t)
			if limit, refused := errors.AsType[*relnotes.LimitError](err); refused {
				equal(t, limit.Limit, m.said)
				equal(t, strings.HasPrefix(err.Error(), m.file+":"), true)
				return
			}
			said := ""
			for _, d := range must(report, err)(t).Diagnostics {
				if d.Source.Line > 0 && (d.Code == relnotes.CodeUnread || d.Code == relnotes.CodeCut) {
					said = string(d.Code)
				}
			}
			equal(t, said, m.said)
			if size := len(must(json.Marshal(report))(t)); size > 16<<20 {
				t.Errorf("%d bytes became %d", len(m.text), size)
			}
		})
	}
}

func TestALongDefinitionCostsNoNoteAndNoOtherLink(t *testing.T) {
	c := parse(t, "## 1.0.0\n"+strings.Repeat("- Oil [a]\n", 100)+"- Mend [a] and [b]\n\n"+
		"[b]: https://example.org/b\n[a]: https://example.org/"+strings.Repeat("a", 100_000))
	entries := c.Releases[0].Entries
	equal(t, len(entries), 101)
	equal(t, entries[100].Markdown, "Mend [a] and [b](https://example.org/b)")
	first := slices.IndexFunc(entries, func(e relnotes.Entry) bool { return e.Markdown == "Oil [a]" })
	equal(t, slices.Contains(codes(c), fmt.Sprint("unread:", entries[first].Source.Line)), true)
}

func TestEachOfThousandsOfIDsKeepsItsOwnTitle(t *testing.T) {
	c := parse(t, "## 2.0.0\n- Fixes:\n"+repeatNumbered("  - CVE-2099-1%04[1]d: Wheel %[1]d leaks\n", 2000)+"## 1.0.0\n- Build\n")
	found := must(relnotes.Upgrade(t.Context(), c, "1.0.0", "2.0.0", nil))(t).Upgrade.Vulnerabilities
	equal(t, len(found), 2000)
	equal(t, found[0].Title, "Wheel 1999 leaks")
}

func BenchmarkMultiplied(b *testing.B) {
	for _, m := range multipliers() {
		b.Run(m.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				report, err := m.report(b)
				if _, refused := errors.AsType[*relnotes.LimitError](err); !refused {
					must(json.Marshal(must(report, err)(b)))(b)
				}
			}
		})
	}
}

// BenchmarkStateGrowth runs a new state, and one that was saved, on some projects and on ten times as many.
func BenchmarkStateGrowth(b *testing.B) {
	now := time.Date(2025, 3, 1, 0, 0, 0, 0, time.UTC)
	for _, n := range []int{200, 2000} {
		logs := make([]*relnotes.Changelog, n)
		for i := range logs {
			name := fmt.Sprint("mill", i)
			text := repeatNumbered("## 1.%[1]d.0\n- Oil wheel %[1]d of "+name+"\n- Update the dependencies\n", 5)
			opts := &relnotes.ParseOptions{File: name + "/CHANGELOG.md", Project: name}
			logs[i] = must(relnotes.Parse(b.Context(), strings.NewReader(text), opts))(b)
		}
		c := relnotes.Merge(logs...)
		run := func(b *testing.B, state *relnotes.State) []byte {
			must(state.Link(b.Context(), c, now, nil))(b)
			return must(json.Marshal(state))(b)
		}
		b.Run(fmt.Sprint("first/", n), func(b *testing.B) {
			for b.Loop() {
				run(b, &relnotes.State{})
			}
		})
		saved := run(b, &relnotes.State{})
		others := bytes.ReplaceAll(saved, []byte("mill"), []byte("orchard"))
		for name, before := range map[string][]byte{"second": saved, "after other projects": others} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					var state relnotes.State
					if err := json.Unmarshal(before, &state); err != nil {
						b.Fatal(err)
					}
					run(b, &state)
				}
			})
		}
	}
}
