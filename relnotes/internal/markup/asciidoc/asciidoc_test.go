package asciidoc

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/markuptest"
)

var conversions = []struct{ name, text, want string }{
	{
		"titles and attributes",
		"= Mill\n:v: 1.2\n:w: v{v}\n\n== {w} ==\n{none} \\{v}",
		"# Mill\n\n\n\n## v1.2\n{none} {v}",
	},
	{
		"underlined titles",
		"Mill 1.2\n--------\n\nFixes\n~~~~~",
		"## Mill 1.2\n\n\n### Fixes\n",
	},
	{
		"nested lists",
		"* a\nmore\n** b\n. c\n.. d\n\n* e\n\nProse",
		"- a\n  more\n  - b\n    1. c\n       1. d\n\n- e\n\nProse",
	},
	{
		"numbers",
		"1. a\n2. b",
		"1. a\n1. b",
	},
	{
		"attached blocks",
		"* a\n+\n[source,sh]\n----\n* b\n----\n+\nMore\n\n....\nc\n....",
		"- a\n\n\n  ```sh\n  * b\n  ```\n\n  More\n\n```\nc\n```",
	},
	{
		"an open block",
		"* a\n+\n--\nb\n\n* c\n--\n* d",
		"- a\n\n\n  b\n\n  - c\n\n- d",
	},
	{
		"alerts",
		"a\n\nNOTE: b\nc\n\nTIP: d\n\n[WARNING]\ne",
		"a\n> [!NOTE]\n> b\n> c\n\n> TIP: d\n\n> [!WARNING]\n> e",
	},
	{
		"an alert as a block",
		"[CAUTION]\n.Hot\n====\na\n\nb\n====\nc",
		"> [!CAUTION]\n> **Hot**\n>\n> a\n>\n> b\n\nc",
	},
	{
		"a quote",
		"____\na\n____",
		">\n> a\n",
	},
	{
		"comments and anchors",
		"// a\n////\n* b\n////\n[[c]]\n* [[d]]e",
		"\n\n\n\n\n- e",
	},
	{
		"brackets in prose",
		"[fix] Oil the [lid]",
		"[fix] Oil the [lid]",
	},
	{
		"labels",
		"Bug Fixes::\n\n  * a\n\nOther::\n* b\n\n.Added\n* c",
		"**Bug Fixes**\n\n- a\n\n**Other**\n- b\n\n**Added**\n- c",
	},
	{
		"descriptions",
		"lid:: Shuts.\nsail::\n\nTurns.\n\nUse `a:: b`",
		"- lid: Shuts.\n- sail:\n\n  Turns.\n\nUse `a:: b`",
	},
	{
		"conditions",
		"ifdef::a[]\nb\nendif::[]\nifdef::a[c]\ntoc::[]",
		"\nb\n\nc\n",
	},
	{
		"links",
		"https://example.org[a^] link:b.html[b,window=_blank] https://example.org/c[] https://example.org [d]",
		"[a](https://example.org) [b](b.html) [https://example.org/c](https://example.org/c) https://example.org [d]",
	},
	{
		"cross references",
		"<<a,The lid>> <<b>> xref:c.adoc[Sails] xref:d[]",
		"The lid b Sails d",
	},
	{
		"macros",
		"kbd:[F1] menu:File[Save] image:a.png[A]issue:1[] pr:2[] footnote:[Hot]",
		"`F1` File > Save issue #1 PR #2  (Hot)",
	},
	{
		"quoted text",
		"*a* **b** `+c*+` ``d`` +e+ [.path]_f_ 2 * 3 * 4 C++ +",
		"**a** **b** `c*` `d` `e` _f_ 2 * 3 * 4 C++",
	},
	{
		"a table",
		"|===\n|a |b\n\n|c\n|d\ne\n|===",
		"| a | b |\n| --- | --- |\n| c | d e |\n\n\n\n",
	},
	{
		"marks that are never closed",
		"a [.b] c [.d `e <<f link:g[h",
		"a [.b] c [.d `e <<f link:g[h",
	},
	{
		"a word before brackets is no macro",
		"issue[1] sails[2] link: a[b]",
		"issue[1] sails[2] link: a[b]",
	},
	{
		"marks within words",
		"a*b* *c*d",
		"a*b* *c*d",
	},
	{
		"an alert on the first line",
		"NOTE: a",
		"> NOTE: a",
	},
	{
		"an alert below a title",
		"== Mill\nNOTE: a",
		"## Mill\n> NOTE: a",
	},
	{
		"a table that starts without a bar",
		"|===\na\n|b |c\n|===",
		"| a | b | c |\n| --- | --- | --- |\n\n",
	},
	{
		"a description after a list",
		"* a\n\nlid:: Shuts.",
		"- a\n\n- lid: Shuts.",
	},
	{
		"a label that belongs to an item",
		"* a\n+\n.Lids\nb",
		"- a\n\n  **Lids**\n  b",
	},
	{
		"an anchor keeps the style above it",
		"[source,sh]\n[[a]]\n----\nb\n----",
		"\n\n```sh\nb\n```",
	},
	{
		"an option is no language",
		"[source,subs=quotes]\n----\na\n----",
		"\n```\na\n```",
	},
	{
		"a fence as in Markdown",
		"```sh\n* a\n```",
		"```sh\n* a\n```",
	},
	{
		"code below a line of prose",
		"a\nmill\n----\nb\n----",
		"a\nmill\n```\nb\n```",
	},
	{
		"numbers of one list",
		"9. a\n10. b",
		"1. a\n1. b",
	},
}

func TestConvert(t *testing.T) {
	for _, c := range conversions {
		doc := Convert(markuptest.Lines(c.text))
		if diff := cmp.Diff(strings.Split(c.want, "\n"), doc.Lines); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.name, diff)
		}
		if len(doc.Problems) > 0 {
			t.Errorf("%s: problems %v", c.name, doc.Problems)
		}
	}
}

func TestProblems(t *testing.T) {
	tests := []struct {
		text string
		want []int
	}{
		{"\ninclude::1.2.adoc[]", []int{1}},
		{"include::_attributes.adoc[]", nil},
		{"a\n\n----\nb", []int{2}},
	}
	for _, c := range tests {
		var got []int
		for _, p := range Convert(markuptest.Lines(c.text)).Problems {
			got = append(got, p.Line)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q: problems on lines %v, want %v", c.text, got, c.want)
		}
	}
}

func TestDetect(t *testing.T) {
	tests := []struct {
		file, text string
		want       bool
	}{
		{"NEWS.adoc", "* Oil", true},
		{"NEWS.md", "== 1.2", false},
		{"", "== 1.2\n* Oil", true},
		{"", "== 1.2 ==\n* Oil", false},
		{"", "1.2\n===\n* Oil", false},
		{"", "## 1.2\n== a", false},
		{"", "== 1.2\n[a](b)\nlink:a[b]", true},
	}
	for _, c := range tests {
		if got := Detect(c.file, markuptest.Lines(c.text)); got != c.want {
			t.Errorf("Detect(%q, %q) = %v", c.file, c.text, got)
		}
	}
}

func TestNamesExpandWithinBounds(t *testing.T) {
	long := strings.Repeat("x", 20_000)
	text := ":a: " + long + "\n" + strings.Repeat("{a} ", 2000)
	size := len(strings.Join(Convert(markuptest.Lines(text)).Lines, "\n"))
	if size > 20*len(text) {
		t.Errorf("%d bytes became %d", len(text), size)
	}
}

func TestNestingIsBounded(t *testing.T) {
	var lines []string
	for i := range 2 * deepest {
		lines = append(lines, "____"+strings.Repeat("_", i))
	}
	got := Convert(append(lines, "a")).Lines
	if last := got[len(got)-1]; last != strings.Repeat("> ", deepest)+"a" {
		t.Errorf("the innermost line is %q", last)
	}
}

func TestTextWithoutAttributesIsNotCopied(t *testing.T) {
	var c converter
	if n := testing.AllocsPerRun(1, func() { c.expand("Oil the lid") }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func FuzzConvert(f *testing.F) {
	for _, c := range conversions {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lines := markuptest.Lines(strings.ToValidUTF8(text, "?"))
		Detect("", lines)
		got := Convert(lines).Lines
		if len(got) != len(lines) || strings.Contains(strings.Join(got, ""), "\n") {
			t.Errorf("%d lines became %q", len(lines), got)
		}
	})
}
