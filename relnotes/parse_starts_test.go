package relnotes_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// sketch writes each release as "version date: line text, line text", and marks the stated kinds and urgency.
func sketch(c *relnotes.Changelog) string {
	var releases []string
	for _, r := range c.Releases {
		var notes []string
		for _, e := range r.Entries {
			note := fmt.Sprint(e.Source.Line, " ", e.Text)
			if !e.KindInferred && e.Kind != relnotes.KindOther {
				note += " =" + string(e.Kind)
			}
			if e.ActionRequired {
				note += " !"
			}
			notes = append(notes, note)
		}
		title := strings.TrimSpace(string(r.Version) + " " + string(r.Date))
		if r.Unreleased {
			title += "?"
		}
		releases = append(releases, strings.TrimSpace(title+": "+strings.Join(notes, ", ")))
	}
	return strings.Join(releases, " | ")
}

var startCases = []struct{ name, markdown, want string }{
	{"bold line with a title", "**2024-03-05 - Mill 1.2.0 - \"The wheel turns at last, and so on.\"**\n- Oil", "1.2.0 2024-03-05: 2 Oil"},
	{"bold sentence", "## 2.0.0\n**Mill 1.2.0 gets no more oil after the day 2024-03-05.**\n- Oil", "2.0.0: 3 Oil"},
	{"bold link", "**[1.2.0](https://example.org/a)** (2024-03-05)\n- Oil", "1.2.0 2024-03-05: 2 Oil"},
	{"bold version before its note", "**1.2.0**: Oil\n\n**1.1.0** - Sweep", "1.2.0: 1 Oil | 1.1.0: 3 Sweep"},
	{"bold version in a sentence", "**1.2.0**: Oil\n\n**1.1.0** is old", "1.2.0: 1 Oil"},

	{"HTML headings", "<h2>\n<a href=\"#a\">1.2.0</a> <small>2024-03-05</small>\n</h2>\n<h3>Fixed</h3>\n- Oil\n<H2>1.1.0</H2>\n- Sweep", "1.2.0 2024-03-05: 5 Oil =fix | 1.1.0: 7 Sweep"},
	{"HTML list", "<h2>1.2.0</h2>\n<ul>\n    <li>Oil <code>it</code>\n  well</li>\n    <li>Sweep</li>\n</ul>", "1.2.0: 3 Oil it well, 5 Sweep"},
	{"HTML in code", "## 1.2.0\n```\n<h2>1.1.0</h2>\n```\n\n    <h2>1.0.0</h2>\n\n- Oil", "1.2.0: 8 Oil"},
	{"HTML in a table", "## 1.2.0\n<table>\n<h2>1.1.0</h2>\n</table>\n\n- Oil\n<h2>1.0.0</h2>", "1.2.0: 6 Oil | 1.0.0:"},
	{"anchors and closing tags", "## 1.2.0\n- Oil\n</div>\n<a id=\"b\"></a>\n1.1.0\n- Sweep\n<a name=\"c\"></a> ## 1.0.0", "1.2.0: 2 Oil | 1.1.0: 6 Sweep | 1.0.0:"},
	{"overline", "=====\nMill 1.2.0\n=====\n- Oil\n=====\nMill 1.1.0\n=====\n- Sweep", "1.2.0: 4 Oil | 1.1.0: 8 Sweep"},

	{"summary as a release", "## 1.2\n- Oil\n<details>\n  <summary>\n    <b>1.1</b>\n  </summary>\n\n    - Sweep\n  </details>", "1.2: 2 Oil | 1.1: 8 Sweep"},
	{"summary with a heading", "<details open><summary><h2>1.2.0</h2></summary>\n\n- Oil</details>", "1.2.0: 3 Oil"},
	{"folds in a fold", "## 1.2.0\n- Oil\n<details><summary>Older</summary>\n<details><summary>1.1.0</summary>\n\n- Sweep\n</details>\n</details>", "1.2.0: 2 Oil | 1.1.0: 6 Sweep"},
	{"section ends with its fold", "## 1.2.0\n### Fixed\n- Oil\n<details><summary>Breaking</summary>\n\n### Hoe\n- Dig\n</details>\n\n- Sweep", "1.2.0: 3 Oil =fix, 7 Dig !, 10 Sweep =fix"},
	{"fold that counts", "## 1.2.0\n### Fixed\n<details>\n<summary>2 changes</summary>\n\n- Oil\n</details>", "1.2.0: 6 Oil =fix"},
	{"fold that repeats the release", "## 1.2.0\n<details><summary>1.2.0</summary>\n\n- Oil\n</details>", "1.2.0: 4 Oil"},
	{"fold of a dependency", "## 1.2.0\n\n<details><summary>oak 0.3.0</summary>\n\n- Oil\n</details>", "1.2.0: 5 Oil"},

	{"nested notes", "- Unreleased\n  - Dig\n- **v1.2.0** (2024-03-05) - Harvest\n  - Fixed:\n    - Oil\n- 1.1.0\n  - Sweep", "?: 2 Dig | 1.2.0 2024-03-05: 5 Oil =fix | 1.1.0: 7 Sweep"},
	{"notes beside versions", "- 1.2.0: Release the\n  brake\n- 1.1.0 - --coarse works\n- 1.0.0 Sweep", "1.2.0: 1 Release the brake | 1.1.0: 3 --coarse works | 1.0.0: 4 Sweep"},
	{"older releases in a list", "## 1.2.0\n- Oil\n### Older releases\n- 1.1.0: Sweep", "1.2.0: 2 Oil | 1.1.0: 4 Sweep"},
	{"patches under their line", "## 1.2\n- 1.2.2: Oil\n- 1.2.1: Sweep", "1.2.2: 2 Oil | 1.2.1: 3 Sweep | 1.2:"},
	{"versions in a release's notes", "## 1.2.0\n- 1.1.0: Oil\n- 1.0.0: Sweep", "1.2.0: 2 1.1.0: Oil, 3 1.0.0: Sweep"},
	{"a release's own pre-releases", "## 1.2.0\n- 1.2.0-rc.1 (2024-03-05): Oil", "1.2.0: 2 1.2.0-rc.1 (2024-03-05): Oil"},
	{"numbers that start sentences", "- 1.2.0 is needed\n- 2.5.0 is faster", ": 1 1.2.0 is needed, 2 2.5.0 is faster"},
	{"index", "- 1.2.0: Harvest\n\n## 1.2.0\n- Oil", "1.2.0: 4 Oil"},

	{"rows", "| Version | Date | PR | Changes |\n|-|-|-|-|\n| 1.2.0 | 2024-03-05 | 12 | Oil<br>- Dig |\n| 1.2.0 | | | Rake |\n| | | | Hoe |\n| 1.1.0 | TBD | | Sweep |", "1.2.0 2024-03-05: 3 Oil, 3 Dig, 4 Rake, 5 Hoe | 1.1.0?: 6 Sweep"},
	{"table in a release", "## 1.2.0\n- Oil\n\n| Version | Notes |\n|-|-|\n| 1.1.0 | Affected |", "1.2.0: 2 Oil"},

	{"YAML", "---\n# a comment\nversion: \"1.2.0\" # new\ndate: 2023-01-01\nrelease_date: 2024-03-05\n---\n- Oil", "1.2.0 2024-03-05: 7 Oil"},
	{"TOML title", "+++\ntitle = 'Mill 1.2.0 is out'\ndate = 2024-03-05T10:00:00Z\n+++\nIt turns.", "1.2.0 2024-03-05:"},
	{"front matter and its heading", "---\nrelease: v1.2.0\ndate: 2024-03-05\n---\n- Oil\n# 1.2.0\n- Dig", "1.2.0 2024-03-05: 5 Oil, 7 Dig"},
	{"front matter of a whole changelog", "---\nversion: 3.0\ndate: 2024-03-05\n---\nHello.\n## 1.2.0\n- Oil", "1.2.0: 7 Oil"},

	{"series after 1.0", "## 1.2.0/0.31.0/0.2.0\n## 1.1.1\n## 1.1.0/0.30.0\n## 0.29.0\n## 0.28.0", "1.2.0: | 1.1.1: | 1.1.0: | 0.29.0: | 0.28.0:"},
	{"second series", "## 1.2.0/0.31.0\n## 1.1.0/0.30.0\n## 0.29.0", "0.31.0: | 0.30.0: | 0.29.0:"},
	{"next patch", "## 1.5.1 / 1.5.0\n- Oil", "1.5.1: | 1.5.0: 2 Oil"},
	{"backport", "## 2.0.1, 1.9.1\n- Oil\n## 2.0.0\n## 1.9.0\n## 1.8.0", "2.0.1: 2 Oil | 2.0.0: | 1.9.1: 2 Oil | 1.9.0: | 1.8.0:"},

	{"unreleased below", "## 1.3.0\nUnreleased\n- Dig\n## 1.2.0\n### Unreleased\n- Oil\n## 1.1.0\n*Release date: TBD*", "1.3.0?: 3 Dig | 1.2.0?: 6 Oil | 1.1.0?:"},
	{"words after the date", "## 1.2.0\n*Released on March 5, 2024, codename Harvest*", "1.2.0 2024-03-05:"},
	{"date among fields", "## 1.2.0\nMiller: none\n**Release date:** 2024-03-05", "1.2.0 2024-03-05:"},
	{"quoted date", "## 1.2.0\n> 5 March 2024\n\n- Oil", "1.2.0 2024-03-05: 4 Oil"},
	{"date as a bullet", "## 1.2.0\n* Release Mar 5, 2024\n  * Oil\n## 1.1.0\n* 2024-01-16\n* Dig", "1.2.0 2024-03-05: 3 Oil | 1.1.0 2024-01-16: 6 Dig"},
	{"other dates", "## 1.2.0\nSupport ends on 2024-03-05.\n## 1.1.0\n2024-03-05 is the last day.", "1.2.0: | 1.1.0:"},

	{"sections with asides", "## 1.2.0\n### Fixed (2 changes)\n- Oil\n### Security fixes for v1.2.0\n- Lock", "1.2.0: 3 Oil =fix, 5 Lock =security"},
}

func TestWhereAReleaseStarts(t *testing.T) {
	for _, test := range startCases {
		t.Run(test.name, func(t *testing.T) {
			equal(t, sketch(parse(t, test.markdown)), test.want)
		})
	}
}

func TestDetailsOfANoteStayInIt(t *testing.T) {
	for _, indent := range []string{"", "  "} {
		details := "<details><summary>Example</summary>\n\n- sack\n\n</details>"
		nested := indent + strings.ReplaceAll(details, "\n", "\n"+indent)
		entries := parse(t, "## 1.2.0\n- Oil\n"+nested+"\n\n- Sweep").Releases[0].Entries
		if len(entries) != 2 || !strings.HasSuffix(entries[0].Markdown, details) {
			t.Errorf("with the indent %q, the notes are %+v", indent, entries)
		}
	}
}

func TestDetailsWithoutNotesStayWhole(t *testing.T) {
	const details = "<details>\n<summary>Screenshot</summary>\n\nA wheel.\n\n</details>"
	equal(t, parse(t, "## 1.2.0\n\n"+details).Releases[0].Notes, details)
}

func TestRowWithoutVersionIsReported(t *testing.T) {
	c := parse(t, "| Version | Changes |\n|-|-|\n| 1.2.0 | Oil |\n| long ago | Dig |")
	equal(t, codes(c), []string{"skipped:4"})
}

func TestEveryUpdatedDependenciesLineIsADependency(t *testing.T) {
	c := parse(t, "## 1.2.0\n- Updated dependencies [6a64b83]\n- Updated dependencies [2d10a48]\n  - oak@0.7.0")
	for _, e := range c.Releases[0].Entries {
		equal(t, e.Kind, relnotes.KindDependency)
	}
}

func FuzzStarts(f *testing.F) {
	for _, test := range startCases {
		f.Add(test.markdown)
	}
	f.Fuzz(func(t *testing.T, markdown string) {
		_, err := relnotes.Parse(t.Context(), strings.NewReader(markdown), nil)
		if err != nil && strings.Contains(err.Error(), "a fault in the parser") {
			t.Fatal(err)
		}
	})
}
