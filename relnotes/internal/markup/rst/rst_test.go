package rst

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/markuptest"
)

var conversions = []struct{ name, text, want string }{
	{
		"levels follow first appearance",
		"####\nMill\n####\n\n1.2\n~~~\nFixes\n#####\n\n1.1\n~~~",
		"\n# Mill\n\n\n## 1.2\n\n### Fixes\n\n\n## 1.1\n",
	},
	{
		"an inset title and a short underline",
		"======\n Mill\n======\n\nVersion 1.2\n---",
		"\n# Mill\n\n\n## Version 1.2\n",
	},
	{
		"a transition",
		"Oil\n\n-----\n\nit",
		"Oil\n\n\n\nit",
	},
	{
		"an indented paste",
		"  1.2\n  ~~~\n  - Oil",
		"# 1.2\n\n- Oil",
	},
	{
		"a date goes to its heading",
		"1.2\n===\n:release-by: Mill\n:release-date: 2024-03-05 (a Tuesday)\n:orphan:",
		"# 1.2 (2024-03-05)\n\nrelease by: Mill\n\n",
	},
	{
		"a date after a note is not the release's",
		"1.2\n===\n- Oil\n\n:date: 2024-03-05",
		"# 1.2\n\n- Oil\n\ndate: 2024-03-05",
	},
	{
		"nested and numbered lists",
		"*   Oil\n    it\n\n    #. now\n    (2) later",
		"- Oil\n  it\n\n  1. now\n  2. later",
	},
	{
		"tabs",
		"-\tOil\n\n\t- it",
		"- Oil\n\n  - it",
	},
	{
		"a wrapped line without an indent",
		"- Oil\nit\n- Sweep",
		"- Oil\n  it\n- Sweep",
	},
	{
		"a year is no marker",
		"- Oil in\n  2024. Then rest",
		"- Oil in\n  2024. Then rest",
	},
	{
		"a definition is a note",
		"``mill``\n    Turns.",
		"- `mill`:\n  Turns.",
	},
	{
		"a term over a list is a label",
		"Fixes\n  - Oil",
		"Fixes\n- Oil",
	},
	{
		"a version is no term",
		"1.2\n  Turns.",
		"1.2\nTurns.",
	},
	{
		"a literal block",
		"- Run::\n\n    - a *b*\n      c\n\n- Rest",
		"- Run:\n  ```\n  - a *b*\n    c\n  ```\n- Rest",
	},
	{
		"code at the end of the file",
		"Run ::\n\n  mill",
		"Run\n\n    mill",
	},
	{
		"a code directive",
		"- Run\n\n  .. code-block:: sh\n     :linenos:\n\n     mill\n",
		"- Run\n\n\n\n  ```sh\n  mill\n  ```",
	},
	{
		"a fence",
		"```\n:pr:`1`\n```\n:pr:`1` x",
		"```\n:pr:`1`\n```\nPR #1 x",
	},
	{
		"an alert",
		".. warning::\n\n   Hot.\n\n   Very.\n\nCold.",
		"> [!WARNING]\n>\n> Hot.\n>\n> Very.\n\nCold.",
	},
	{
		"an alert with text beside its name",
		"- Oil\n\n  .. deprecated:: 1.2\n     Use wax.",
		"- Oil\n  > [!WARNING]\n  > Deprecated since version 1.2\n  > Use wax.",
	},
	{
		"two alerts stay apart",
		".. note:: A\n\n.. tip:: B",
		"> [!NOTE] A\n\n> [!TIP] B",
	},
	{
		"comments and targets",
		".. hide\n   - this\n.. _a:\n.. contents:: Topics\n..\n\n  Shown",
		"\n\n\n\n\n\nShown",
	},
	{
		"other directives",
		".. only:: html\n\n   - Oil\n.. rubric:: Fixes\n.. sidebar:: Wax\n\n   It shines.",
		"\n\n- Oil\n**Fixes**\nWax\n\nIt shines.",
	},
	{
		"a footnote",
		"Oil [1]_\n\n.. [1] Or wax.",
		"Oil \\[1]\n\n\\[1] Or wax.",
	},
	{
		"prose that looks like Markdown",
		"- a\n  > b\n  # c __init__ a__b",
		"- a\n  \\> b\n  \\# c \\_\\_init\\_\\_ a\\_\\_b",
	},
	{
		"a wrapped link",
		"`the\nguide <https://example.org/(a)>`_ says\nso",
		"[the guide](https://example.org/%28a%29) says\nso\n",
	},
	{
		"named links",
		"`The Guide`_, wax_, oil_ `b <wax_>`_\n\n.. _the guide:\n   https://example.org/g\n.. _wax: `the guide`_",
		"[The Guide](https://example.org/g), [wax](https://example.org/g), oil_ [b](https://example.org/g)\n\n\n\n",
	},
	{
		"a link defines its name",
		"`a <https://example.org/a_>`_ a_ `gone`_",
		"[a](https://example.org/a_) [a](https://example.org/a_) gone",
	},
	{
		"anonymous links",
		"`a`__ b__\n\n__ https://example.org/a\n.. __: https://example.org/b",
		"[a](https://example.org/a) [b](https://example.org/b)\n\n\n",
	},
	{
		"substitutions",
		"|m|_ |b| |x|\n\n.. |m| replace:: ``mill`` |m|\n.. |b| image:: b.svg\n.. _m: https://example.org",
		"[`mill` |m|](https://example.org)  |x|\n\n\n\n",
	},
	{
		"literals",
		"``a`b``\\ s ``c``` `~a.b` `t <a.b>` `List<int>`",
		"`` a`b ``s `` c` `` `b` `t` `List<int>`",
	},
	{
		"roles of code",
		":py:meth:`~a.B.c` :class:`.B` :func:`!f` :own:`t <a>` :file:`a <b>`",
		"`c` `B` `f` `t` `a <b>`",
	},
	{
		"roles of prose",
		":ref:`the guide <g>` :doc:`intro` :pep:`8#names` :bpo:`3`",
		"the guide intro PEP 8 bpo-3",
	},
	{
		"roles that cite nothing",
		":-:`1` :user:`the mill` :issue:`lid` `a <b c>` `<d>` `ab.c`",
		"`1` `the mill` `lid` `a <b c>` `<d>` `ab.c`",
	},
	{
		"advisories",
		":cve:`2099-1` :cve:`CVE-2099-2` :ghsa:`aaaa-bbbb-cccc`",
		"CVE-2099-1 CVE-2099-2 GHSA-aaaa-bbbb-cccc",
	},
	{
		"credits",
		"Oil (:issue:`1, #2`, :ghpull:`3`, :gh:`4`, :pr:`a/b#5`, :commit:`a1b2c3d`, :user:`Mill <team-mill>`)",
		"Oil (issue #1, issue #2, PR #3, #4, PR a/b#5, commit a1b2c3d, @team-mill)",
	},
	{
		"credits apart from the prose",
		":issue:`1`, :pr:`2`: Oil it :ticket:`3`",
		"issue#1, PR#2: Oil it issue#3",
	},
	{
		"credits in the prose",
		"Oil :issue:`the lid <1>` as in :pr:`2`",
		"Oil the lid (issue #1) as in PR #2",
	},
	{
		"a grid table",
		"+---+---+\n| a | b |\n+===+===+\n| c | d |\n|   | e |\n+---+---+\n\nOil",
		"| a | b |\n| --- | --- |\n| c | d e |\n\n\n\n\nOil",
	},
	{
		"a simple table",
		"== ==\na  b\n== ==\nc  d\n\n   e\n== ==\n\nOil",
		"| a | b |\n| --- | --- |\n| c | d e |\n\n\n\n\n\nOil",
	},
	{
		"a list table",
		".. list-table::\n\n   * - a\n     - b\n   * - ``c``\n     - d\n       e",
		"| a | b |\n| --- | --- |\n| `c` | d e |\n\n\n\n",
	},
	{
		"the changelog extension",
		".. changelog::\n  :version: 1.2\n  :released: March 5, 2024\n\n  .. change::\n    :tags: lid, usecase\n    :tickets: 1, 2\n    :pullreq: 3\n\n    Oil\n    it.\n\n    Twice.\n.. changelog::\n  :version: 1.3",
		"# 1.2 (March 5, 2024)\n\n\n\n\n\n\n\n\n- [feature] lid: Oil\n  it. (issue #1, issue #2, PR #3)\n\n  Twice.\n# 1.3 (unreleased)\n",
	},
	{
		"the releases extension",
		"\n- :feature:`-` Wax\n- :release:`1.2.0 <2024-03-05>`\n- :bug:`7 major` Oil\n- :support:`0` Sweep\n- Rest",
		"# Unreleased\n- [feature] Wax\n# 1.2.0 (2024-03-05)\n- [bug] Oil (issue #7)\n- Sweep\n- Rest",
	},
	{
		"an address at the end",
		"See https://example.org/a__b",
		"See https://example.org/a__b",
	},
	{
		"marks that are never closed",
		"a | b [c ``d\n\n`e :pr:`1 f: g",
		"a | b [c ``d\n\n`e :pr:`1 f: g",
	},
	{
		"dashes and dots are no names",
		"a -- b ...",
		"a -- b ...",
	},
	{
		"brackets that are no footnote",
		"[a b]_ [1]_",
		"[a b]\\_ \\[1]",
	},
	{
		"roles that cite nothing",
		":pr:`1, lid` :user:`The Mill` :-:`a` :issue:`b`",
		"`1, lid` `The Mill` `a` `b`",
	},
	{
		"a role's name has no space",
		":a b:`c`",
		":a b:`c`",
	},
	{
		"angle brackets that hold no target",
		":class:`List<int>` :class:`a <b` :ref:`Lids <lid>` :ref:`lid`",
		"`List<int>` `a <b` Lids lid",
	},
	{
		"names of objects",
		":meth:`~mill.Wheel.turn` :meth:`.stop` :meth:`go <mill.run>`",
		"`turn` `stop` `go`",
	},
	{
		"links without an address",
		"`the lid`_ `a`__ b__",
		"the lid a b\\_\\_",
	},
	{
		"a link to a link",
		"a_\n\n.. _a: b_\n.. _b:\n   https://example.org",
		"[a](https://example.org)\n\n\n\n",
	},
	{
		"substitutions",
		"|a|_ |b| |c|\n\n.. |a| replace:: lid\n.. |b| image:: b.png\n.. _a: https://example.org",
		"[lid](https://example.org)  |c|\n\n\n\n",
	},
	{
		"a plain item among releases",
		"- :release:`1.2.1`\n- Oil it\n- :pr:`3` Reef it",
		"# 1.2.1\n- Oil it\n- PR #3 Reef it",
	},
	{
		"notes above the first release",
		"\n- :support:`0` Oil it\n- :release:`1.2.0 <2024-03-05>`",
		"# Unreleased\n- Oil it\n# 1.2.0 (2024-03-05)",
	},
	{
		"a change without text",
		".. change::\n   :tickets: 1",
		"\n",
	},
	{
		"a change without tags",
		".. change::\n\n   Oil it",
		"\n\n- Oil it",
	},
	{
		"a release that is not out",
		".. changelog::\n   :version: 1.2",
		"# 1.2 (unreleased)\n",
	},
	{
		"two dots that part blocks",
		"..\n\n   Oil it",
		"\n\nOil it",
	},
	{
		"code without lines",
		"Run::\n\nOil it",
		"Run:\n\nOil it",
	},
	{
		"code without spare lines",
		".. code::\n   mill\nOil it",
		"\n    mill\nOil it",
	},
	{
		"a fence that is closed",
		"```\n* a\n```\n* b",
		"```\n* a\n```\n- b",
	},
	{
		"a fence that is never closed",
		"```\na\n\n1.2\n~~~",
		"```\na\n\n# 1.2\n",
	},
	{
		"prose that looks like a quote",
		"> a",
		"\\> a",
	},
	{
		"a term that is a sentence",
		"Oil it.\n  Twice.",
		"- Oil it.\n  Twice.",
	},
	{
		"a colon that starts no field",
		":a b\n\n: c: d",
		":a b\n\n: c: d",
	},
	{
		"a bullet over a rule",
		"- a\n----",
		"- a\n  ----",
	},
	{
		"tabs",
		"-\ta\n\n\tb",
		"- a\n\n  b",
	},
	{
		"a grid without its last border",
		"+---+---+\n| a | b |\n\nc",
		"| a | b |\n| --- | --- |\n\nc",
	},
	{
		"a table that a title ends",
		"=== ===\na   b\nc\n1.2\n~~~",
		"| a | b |\n| --- | --- |\n| c |\n# 1.2\n",
	},
	{
		"a short last line of code is no title",
		"```go\nfunc oil() {\n}\n```\n* b",
		"```go\nfunc oil() {\n}\n```\n- b",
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
		{"\n.. include:: ../NEWS.rst", []int{1}},
		{".. toctree::\n   :maxdepth: 1\n\n   1.2", []int{0}},
		{".. release-notes::", []int{0}},
		{".. include:: links.txt", nil},
		{".. include:: _changelog_draft.rst", nil},
		{".. changelog::", []int{0}},
		{".. changelog::\n  :version: 1.2\n  :include_notes_from: next", []int{0}},
		{"- :release:`1.2.1`\n- :feature:`1` a\n- :bug:`2` b\n- :bug:`3 major` c\n- :support:`4 backported` d", []int{1, 3}},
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
		{"NEWS.RST", "- Oil", true},
		{"NEWS.rst", "## 1.2\n- Oil", false},
		{"NEWS.rst", "1.2\n===\n# a comment", true},
		{"NEWS", "Mill\n~~~~\n** Bug fixes", false},
		{"NEWS.md", "1.2\n~~~~", false},
		{"", "1.2\n===\n- Oil", false},
		{"", "Mill 1.2\n~~~~~~~~", true},
		{"", "Run this\n~~~\nmill\n~~~", false},
		{"", "====\nMill\n====", true},
		{"", "============\nMill\n============", false},
		{"NEWS.txt", "- Oil :pr:`1`", true},
		{"", ".. _a:", true},
		{"", ":release-date: 2024-03-05", true},
		{"", "`a <https://example.org>`_", true},
		{"", "1.2\n===\n- Read :pr:`1`\n- [a](b)", false},
		{"", "```\n.. note::\n```", false},
	}
	for _, c := range tests {
		if got := Detect(c.file, markuptest.Lines(c.text)); got != c.want {
			t.Errorf("Detect(%q, %q) = %v", c.file, c.text, got)
		}
	}
}

func TestNamesExpandWithinBounds(t *testing.T) {
	long := strings.Repeat("x", 20_000)
	text := strings.Repeat("a_ |b| ", 2000) + "\n\n.. _a: " + long + "\n.. |b| replace:: " + long
	size := len(strings.Join(Convert(markuptest.Lines(text)).Lines, "\n"))
	if size > 20*len(text) {
		t.Errorf("%d bytes became %d", len(text), size)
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
