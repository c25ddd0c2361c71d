package relnotes_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func TestDocumentedStyles(t *testing.T) {
	var got strings.Builder
	for _, rest := range strings.Split(string(must(os.ReadFile("../docs/styles.md"))(t)), "```markdown\n")[1:] {
		example, _, _ := strings.Cut(rest, "```")
		got.WriteString(outline(parse(t, example)) + "\n")
	}
	golden(t, "styles.txt", got.String())
}

func TestSmallHardCases(t *testing.T) {
	type release struct {
		Version, Date string
		Entries       int
	}
	for _, file := range must(filepath.Glob("../testdata/cases/*.md"))(t) {
		t.Run(filepath.Base(file), func(t *testing.T) {
			var want struct{ Releases []release }
			if err := json.Unmarshal(must(os.ReadFile(strings.TrimSuffix(file, "md")+"expect.json"))(t), &want); err != nil {
				t.Fatal(err)
			}
			c := parse(t, string(must(os.ReadFile(file))(t)))
			equal(t, len(c.Releases), len(want.Releases))
			for _, r := range c.Releases {
				if got := (release{r.Name(), string(r.Date), len(r.Entries)}); !slices.Contains(want.Releases, got) {
					t.Errorf("got %v, want one of %v", got, want.Releases)
				}
			}
		})
	}
}

func TestNotes(t *testing.T) {
	const byline = "([#7](https://github.com/example/mill/pull/7), [@team-a](https://github.com/team-a))"
	for note, want := range map[string]string{
		"- Oil it " + byline + " [SIG A, SIG B C, and SIG D]":                  `other "Oil it" pull#7 @team-a [A,B C,D]`,
		"- Oil it (#7,[ @team-a](https://github.com/team-a))":                  `other "Oil it" pull#7 @team-a`,
		"- Oil it\n" + byline + "\n(#8, @team-b)":                              `other "Oil it" pull#7,pull#8 @team-a,team-b`,
		"- Oil it:\n  - here\n  - there " + byline:                             `other "Oil it:\n- here\n- there" pull#7 @team-a`,
		"- Oil it\n\n```\n# oil\n```\n\n" + byline:                             `other "Oil it\n\n# oil" pull#7 @team-a`,
		"- Oil it\n  ```\n\n  #### More:\n  <!--\n  - x\n  --> " + byline:      `other "Oil it" pull#7 @team-a`,
		"- Oil `it " + byline:                                                  "other \"Oil `it\" pull#7 @team-a",
		"- Oil it by reverting [#3](https://example.org/a/b/pull/3) " + byline: `other "Oil it by reverting #3" pull#7 @team-a`,
		"- ## Oil\n  it " + byline:                                             `other "Oil\n\nit" pull#7 @team-a`,
		"- Oil <wheel-name> &amp; the\\_axle":                                  `other "Oil <wheel-name> & the_axle"`,
		"- Use oak@v1.1.1":                                                     `other "Use oak@v1.1.1"`,
		"- Add support for @media":                                             `feature inferred "Add support for @media"`,
		"- Fix a regression in #3":                                             `fix inferred "Fix a regression in #3"`,
		"- Fix the hatch issue #3":                                             `fix inferred "Fix the hatch issue #3" #3`,
		"- Oil it (closes #3) and the lid (#4). They were dry.":                `other "Oil it (closes #3) and the lid (#4). They were dry." issue#3,#4`,
		"- Reverting the oil (#3) helped":                                      `other "Reverting the oil (#3) helped"`,
		"- Oil it, #7 by @team-a":                                              `other "Oil it" #7 @team-a`,
		"- Oil it. PR #7 by @team-a. It was dry.":                              `other "Oil it. It was dry." pull#7 @team-a`,
		"- 加油。（by @team-a）":                                                    `other "加油。" @team-a`,
		"- Oil it (closes #4) (!9)":                                            `other "Oil it" issue#4,pull!9`,
		"- [x] [#7](https://github.com/example/mill/pull/7) Oil it":            `other "Oil it" pull#7`,
		"- " + byline:                              `other "No description" pull#7 @team-a`,
		"- ACTION REQUIRED: oil it":                `other urgent "ACTION REQUIRED: oil it"`,
		"- Oil it. No user action required.":       `other "Oil it. No user action required."`,
		"- Revert a breaking change to oil":        `change inferred "Revert a breaking change to oil"`,
		"- **Breaking:** oil it":                   `other urgent "Breaking: oil it"`,
		"- Millctl: resolve a jam":                 `fix inferred (millctl) "Millctl: resolve a jam"`,
		"- Patch CVE-2099-12345 and CVE-2099-0001": `security inferred "Patch CVE-2099-12345 and CVE-2099-0001" CVE-2099-0001,CVE-2099-12345`,
		"- The crank is deprecated.":               `deprecation inferred "The crank is deprecated."`,
		"* \\[[`1a2b3c4`](https://example.org/a/b/commit/1a2b3c4)] - **(SEMVER-MAJOR)** **sieve**: oil it": `other urgent (sieve) "(SEMVER-MAJOR) sieve: oil it" commit1a2b3c4`,
		"- Issue #90: Oil it":                                               `other "Oil it" issue#90`,
		"- Oil it in https://github.com/example/mill/pull/7":                `other "Oil it" pull#7`,
		"- Oil it. - 1a2b3c4":                                               `other "Oil it." commit1a2b3c4`,
		"- Oil it, fixes #3 reported by\n  a miller":                        `other "Oil it, fixes #3 reported by a miller"`,
		"- Oil it:\n  * well\n  * PR #7.":                                   `other "Oil it:\n- well" pull#7`,
		" - Oil it\n  every day:\n  - here " + byline:                       `other "Oil it every day:\n- here" pull#7 @team-a`,
		"- **More on this:**\n  <!-- x --> " + byline:                       `other "No description" pull#7 @team-a`,
		"- Oil it (*backwards incompatible*)":                               `other urgent "Oil it (backwards incompatible)"`,
		"### Dependencies\n- Update oak for CVE-2099-0001":                  `security inferred "Update oak for CVE-2099-0001" CVE-2099-0001`,
		"### Added\n- Fix: oil it":                                          `feature "Fix: oil it"`,
		"### Known issues\n#### It jams\nKick it.\n\n1. Hard":               `known-issue "It jams\n\nKick it.\n1. Hard"`,
		"### SIG Water\n- Oil it":                                           `other "Oil it" [Water]`,
		"| Commit | Type | Description |\n|-|-|-|\n| 1a2b3c4 | fix | oil |": `fix "fix: oil" commit1a2b3c4`,
	} {
		t.Run(note, func(t *testing.T) {
			equal(t, outline(withoutProject(parse(t, "## 1.0.0\n\n"+note))), "1.0.0\n  "+want+"\n")
		})
	}
}

func withoutProject(c *relnotes.Changelog) *relnotes.Changelog {
	for i := range c.Releases {
		c.Releases[i].Project = ""
	}
	return c
}

func TestReleaseHeadings(t *testing.T) {
	for heading, want := range map[string]string{
		"## v1":                                  "1",
		"## Version 21.12b0":                     "21.12b0 prerelease",
		"## 2022.06.22.1":                        "2022.06.22.1",
		"## 2024.01.15 (2024-01-16)":             "2024.01.15 2024-01-16",
		"## 2024-03-05":                          "2024-03-05 2024-03-05",
		"## 2024-03-05, Version 1.2.0 (Current)": "1.2.0 2024-03-05",
		"## 1.2.0 - 2023-05-3":                   "1.2.0 2023-05-03",
		"## 1.2.0 (Sept 30, 2022)":               "1.2.0 2022-09-30",
		"## 1.2.0 (September 23nd, 2020)":        "1.2.0 2020-09-23",
		"## 1.2.0 (25/03/2024)":                  "1.2.0 2024-03-25",
		"## 1.2.0\n\nReleased 2020-06-16":        "1.2.0 2020-06-16",
		"## 2.0 RC 1":                            "2.0-rc.1 prerelease",
		"## Changes between Mill 3.0.1 and Mill 3.0.2 [27 Jan 2024]": "3.0.2 2024-01-27 since 3.0.1",
		"Changes from 1.8.0 to 1.8.1:\n---":                          "1.8.1 since 1.8.0",
		"## 1.1.1b":                                                  "1.1.1b",
		"## 20160726":                                                "20160726",
		"## v0.5.0 Beta":                                             "0.5.0",
		"## v3.5.34 (TBC)":                                           "3.5.34 unreleased",
		"## 1.2.0 - \"Brass Hinge\"":                                 "1.2.0",
		"## :tada: `sails@2.0.0` :tada:":                             "sails 2.0.0",
		"## @mill/sails 2.0.0 (2024-03-05)":                          "@mill/sails 2.0.0 2024-03-05",
		"<a name=\"1.2.0\"></a>\n## 1.2.0":                           "1.2.0",
		"# v1.4.0\n# Mill v1.4 Release Notes":                        "1.4.0",
		"# v1.4.0\n# Changelog since v1.3.0":                         "1.4.0 since 1.3.0",
		"# v1.4.0\n### Oak 3.9 support":                              "1.4.0",
		"# v1.4.0\n## Upgrading to v2.0.0":                           "1.4.0",
		"# 1.x\n## 1.4.0":                                            "1.4.0",
		"## 1.4.0 (2024-03-05)\n### 1.4.0 (2024-03-05) Changes":      "1.4.0 2024-03-05",
	} {
		t.Run(heading, func(t *testing.T) {
			c := parse(t, heading+"\n\n- Oil it")
			got, _, _ := strings.Cut(outline(c), "\n")
			equal(t, got, want)
			equal(t, len(c.Releases), 1)
			equal(t, codes(c), nil)
		})
	}
}

func TestNamesBeforeVersions(t *testing.T) {
	equal(t, outline(parse(t, "## Mill 122\n## Mill 0.3\n## Mill 0.2\n## Mill 0.1")), "122\n0.3\n0.2\n0.1\n")
	equal(t, outline(parse(t, "## mill 2.0.0\n## quern 1.0.0")), "2.0.0\n1.0.0\n")
	equal(t, outline(parse(t, "## sails 1.0.0\n## stones 2.0.0\n## sails 0.9.0")), "sails 1.0.0\nsails 0.9.0\nstones 2.0.0\n")
}

func TestFilesAsSaved(t *testing.T) {
	const clean = "# Changelog\n\n## 1.2.0 - 2024-03-05\n\n### Fixed\n\n- The café’s lid shuts. (#3)\n  - Tightly.\n- The belt holds.\n\n## 1.1.0\n\n- Add gears.\n"
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	want := outline(parse(t, clean))
	for name, saved := range map[string]string{
		"BOM":               "\uFEFF" + clean,
		"CRLF":              replace("\n", "\r\n"),
		"bare CR":           replace("\n", "\r"),
		"UTF-16":            must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean))(t),
		"UTF-16, no mark":   must(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(clean))(t),
		"Windows-1252":      must(charmap.Windows1252.NewEncoder().String(clean))(t),
		"tabs":              replace("\n  - ", "\n\t-\t", "\n- ", "\n-\t"),
		"trailing spaces":   replace("\n", "  \n"),
		"no-break spaces":   replace(" ", "\u00A0"),
		"no space":          replace("## 1", "##1", "### ", "###"),
		"bold headings":     replace("## 1.2.0 - 2024-03-05", "**1.2.0** - 2024-03-05", "## 1.1.0", "**1.1.0**", "### Fixed", "**Fixed**"),
		"plain headings":    replace("## 1", "1", "### Fixed", "Fixed:"),
		"round bullets":     replace("\n- ", "\n• ", "  - ", "  ◦ "),
		"indented paste":    "    " + replace("\n", "\n    "),
		"indented bullets":  replace("\n- ", "\n    - ", "\n  - ", "\n      - "),
		"colour codes":      replace("### Fixed", "\x1b[32m### Fixed\x1b[0m"),
		"a fence around it": "```markdown\n" + clean + "```\n",
		"capitals":          replace("Fixed", "FIXED"),
		"front matter":      "---\ntitle: x\ntags:\n  - y\n---\n" + clean,
		"badges":            "[![ci](https://example.org/b.svg)](https://example.org)\n\n" + clean,
		"no blank lines":    replace("\n\n", "\n"),
		"no final newline":  strings.TrimSpace(clean),
		"stray underline":   replace("## 1.1.0", "  1.1.0\n\n---"),
	} {
		t.Run(name, func(t *testing.T) {
			c := parse(t, saved)
			equal(t, outline(c), want)
			equal(t, codes(c), nil)
		})
	}
}

func TestDiagnostics(t *testing.T) {
	for _, tc := range []struct{ name, markdown, want, code string }{
		{"unclosed fence", "## 1.2.0\n- a\n\n```\nx\n\n## 1.1.0\n- b", "1.2.0 1.1.0", "unclosed:4"},
		{"unclosed fence before a closed one", "## 1.2.0\n```\nx\n## 1.1.0\n- b\n\n```\ny\n```\n## 1.0.0\n- c", "1.2.0 1.1.0 1.0.0", "unclosed:2"},
		{"unclosed comment", "## 1.2.0\n<!-- x\n\n## 1.1.0\n<!-- y -->\n- b", "1.2.0 1.1.0", "unclosed:2"},
		{"repeated version", "## 1.2.0\n- a\n## v1.2\n- b", "1.2.0", "repeated-version:3"},
		{"ambiguous date", "## 1.2.0 (03/04/2024)\n- a", "1.2.0", "bad-date:1"},
		{"impossible date", "## 1.2.0 (2024-02-30)\n- a", "1.2.0", "bad-date:1"},
		{"settled date", "## 1.2.0 (03/04/2024)\n- a\n## 1.1.0 (25/01/2024)\n- b", "1.2.0@2024-04-03 1.1.0@2024-01-25", ""},
		{"settled month first", "## 1.2.0 (03/04/2024)\n- a\n## 1.1.0 (01/25/2024)\n- b", "1.2.0@2024-03-04 1.1.0@2024-01-25", ""},
		{"list in the introduction", "# Log\n- We try.\n## 1.2.0\n- a", "1.2.0", "skipped:2"},
		{"reStructuredText", "1.2.0\n~~~~~\n\n- a :issue:`3`\n\n1.1.0\n~~~~~\n\n- b", "1.2.0 1.1.0", ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c := parse(t, tc.markdown)
			var got []string
			for _, r := range c.Releases {
				got = append(got, strings.TrimSuffix(r.Name()+"@"+string(r.Date), "@"))
			}
			equal(t, strings.Join(got, " "), tc.want)
			equal(t, strings.Join(codes(c), " "), tc.code)
		})
	}
}

func TestTablesNotesAndAdvisory(t *testing.T) {
	c := orchard(t)
	r := c.Releases[0]
	equal(t, r.Repository, "https://github.com/example/orchard")
	equal(t, r.Images, []relnotes.Image{{Name: "images.example.org/orchard/picker:v2.5.1", Architectures: []string{"amd64", "arm64"}}})
	equal(t, r.Downloads[1].URL+" "+r.Downloads[1].Algorithm, "https://dl.example.org/v2.5.1/orchard-linux-arm64.tar.gz sha256")
	equal(t, r.Entries[0].Advisory, &relnotes.Advisory{
		Severity: "High", Score: 7.7, Vector: "CVSS:3.1/AV:N/AC:L/PR:L/UI:N/S:C/C:H/I:N/A:N",
		Affected: []string{"picker v2.5.0", "picker <= v2.4.0"}, Fixed: []string{"picker v2.5.1", "picker v2.4.1", "picker v2.3.2"},
	})
	equal(t, r.Entries[0].Source, relnotes.Source{File: "orchard/CHANGELOG-2.5.md", Line: 29})
	equal(t, parse(t, "## 1.0.0\nHello.\n### Thanks\n- @team-a\n\n| a | b |\n|---|---|\n| 1 | 2 |").Releases[0].Notes,
		"Hello.\n\n#### Thanks\n\n- @team-a\n\n| a | b |\n|---|---|\n| 1 | 2 |")
}

func TestProjectOfAFileWithBareNumbers(t *testing.T) {
	notes := strings.Repeat("- Oil it #1\n", 30) + "- Update oak https://github.com/example/oak/pull/2\n"
	equal(t, parse(t, "## 1.0.0\n"+notes).Projects(), []string{""})
}

type endless struct{ text string }

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.text[i%len(e.text)]
	}
	return len(p), nil
}

func TestParseErrors(t *testing.T) {
	text := strings.NewReader
	for want, input := range map[string]io.Reader{
		"x.md: not a changelog: the input is empty": text(" \n"),
		"binary data":                       text("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01"),
		"found no release heading":          text("# Mill\n\nIt grinds."),
		"this looks like HTML":              text("<html><h2>1.0.0</h2><ul><li>x</li></ul></html>"),
		"it is JSON":                        text(`{"name": "mill"}`),
		"limit of 10000 (MaxMarkdownBytes)": endless{"- oil\n"},
		"limit of 20000 (MaxJSONBytes)":     endless{`{"a":`},
		"x.md:2: lists or quotes nest":      text("## 1.0.0\n" + strings.Repeat("> ", 65) + "x"),
		"x.md: timeout":                     iotest.TimeoutReader(endless{"- oil\n"}),
	} {
		t.Run(want, func(t *testing.T) {
			_, err := relnotes.Parse(t.Context(), input, &relnotes.ParseOptions{File: "x.md", MaxMarkdownBytes: 10000, MaxJSONBytes: 20000})
			if _, placed := errors.AsType[*relnotes.InputError](err); !placed || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v", err)
			}
			_, limited := errors.AsType[*relnotes.LimitError](err)
			equal(t, limited, strings.Contains(want, "limit") || strings.Contains(want, "nest"))
		})
	}
}

func TestEveryLongCallStopsWithItsContext(t *testing.T) {
	c := orchard(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for name, call := range map[string]func() (*relnotes.Changelog, error){
		"Parse": func() (*relnotes.Changelog, error) { return relnotes.Parse(ctx, endless{"- oil\n"}, nil) },
		"ParseFS": func() (*relnotes.Changelog, error) {
			return relnotes.ParseFS(ctx, os.DirFS("../testdata"), nil, "orchard")
		},
		"Dedup":   func() (*relnotes.Changelog, error) { return relnotes.Dedup(ctx, c, nil) },
		"Upgrade": func() (*relnotes.Changelog, error) { return relnotes.Upgrade(ctx, c, "2.3", "2.5", nil) },
		"Find":    func() (*relnotes.Changelog, error) { return relnotes.Find(ctx, c, "350", nil) },
	} {
		if _, err := call(); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestDialectComesBeforeTheBuiltInRules(t *testing.T) {
	dialect := relnotes.Dialect{
		Release: func(h relnotes.Heading) ([]relnotes.Release, bool) {
			number, ok := strings.CutPrefix(h.Text, "Batch ")
			return []relnotes.Release{{Version: relnotes.Version(number)}}, ok
		},
		Section: func(h relnotes.Heading, s *relnotes.Section) bool {
			if h.Text == "Fixed" {
				s.Kind = "mend"
			}
			return h.Text == "Fixed"
		},
		Entry: func(e *relnotes.Entry) bool {
			e.Markdown, e.ActionRequired = strings.CutPrefix(e.Markdown, "!! ")
			return false
		},
	}
	c := must(relnotes.Parse(t.Context(), strings.NewReader("Batch 7\n\n### Fixed\n- !! Oil *it* (#3)\n### Added\n- A lid"),
		&relnotes.ParseOptions{Dialects: []relnotes.Dialect{dialect}}))(t)
	equal(t, outline(c), "7\n  mend urgent \"Oil it\" #3\n  feature \"A lid\"\n")
}

func TestAPanicInAHookIsAnErrorThatNamesTheFile(t *testing.T) {
	faulty := relnotes.Dialect{Entry: func(*relnotes.Entry) bool { panic("no flour") }}
	_, err := relnotes.Parse(t.Context(), strings.NewReader("## 1.0.0\n- Oil the wheel\n"),
		&relnotes.ParseOptions{File: "mill.md", Dialects: []relnotes.Dialect{faulty}})
	equal(t, fmt.Sprint(err), "mill.md: a fault in the parser or a hook: no flour")
}
