package unread_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/unread"
)

// find takes each line that starts with "## R" for a release, dated if it ends
// in a bracket, and each bullet for a note. It writes a place as line:version.
func find(tb testing.TB, text string) string {
	tb.Helper()
	doc, err := block.Parse(tb.Context(), []byte(strings.ReplaceAll(text, "## R", "## ")), block.Options{
		MaxDepth:  64,
		IsRelease: func(string) bool { return false },
		IsLabel:   func(string, bool) bool { return false },
	})
	if err != nil {
		tb.Skip(err)
	}
	file := unread.File{Document: doc}
	for at, line := range strings.Split(text, "\n") {
		if title, ok := strings.CutPrefix(line, "## R"); ok {
			v, _, _ := strings.Cut(strings.TrimPrefix(title, "Mill "), " ")
			file.Releases = append(file.Releases, unread.Release{Version: v, Line: at, NeedsDate: !strings.HasSuffix(line, "]")})
		} else if strings.HasPrefix(line, "- ") {
			file.Notes = append(file.Notes, at)
		}
	}
	var places []string
	for _, p := range unread.Find(file) {
		places = append(places, fmt.Sprint(p.Line, ":", p.Version))
	}
	return strings.Join(places, " ")
}

func TestLinesBetweenTwoReleases(t *testing.T) {
	for line, want := range map[string]string{
		"h2. 1.2.0":                                      "3:1.2.0",
		"=== 1.2.0 ===":                                  "3:1.2.0",
		"### Mill 1.2.0 has a new wheel":                 "3:1.2.0",
		"### Downloads for 1.2.0":                        "",
		"<h2 id=\"see\">1.2.0</h2>":                      "3:1.2.0",
		"### [Mill](https://example.org/download) 1.2.0": "3:1.2.0",
		"### 1.2 wheels":                                 "",
		"### 1.3 wheels":                                 "",
		"### 1.3":                                        "",
		"### 1.3.0":                                      "",
		"### 1.3 Release Candidate 2":                    "3:1.3",
		"### 1.3 beta features are on for all":           "",
		"### 1.2.x":                                      "",
		"###### 1.7.1":                                   "",
		"###### 1.3.1":                                   "3:1.3.1",
		"Spring edition, 1.2.0 (2024-03-05)":             "3:1.2.0",
		"05.03.2024 | 1.2.0":                             "3:1.2.0",
		"7.0.0, 5 Thermidor 2024":                        "3:7.0.0",
		"1.2.0: the wheel":                               "3:1.2.0",
		"1.2.0 has the wheel":                            "",
		"- 1.2.0 (2024-03-05)":                           "3:1.2.0",
		"- v1.2.0\n  - Oil":                              "3:1.2.0",
		"| 1.2.0 | 2024-03-05 | Oil |":                   "3:1.2.0",
		"- 1.2.0":                                        "",
		"- Oak 1.2.0 (2024-03-05)":                       "",
		"- 1.3.0-rc.1 (2024-03-05)":                      "",
		"### Upgrading from 1.2.0 (2024-03-05)":          "",
		"### Oak 1.2.0":                                  "",
		"### Oak 7.2.0 (2024-03-05)":                     "",
		"### 7.2.0":                                      "",
		"```\n== 1.2.0 (2024-03-05) ==\n```":             "",
		"<!--\n== 1.2.0 (2024-03-05) ==\n-->":            "",
		"Some words\n1.2.0 (2024-03-05)\nand more":       "",
		"Some words\n\n  1.2.0 (2024-03-05)":             "",
		"## Published 2024-03-05":                        "3:",
		"## Spring release":                              "3:",
		"## 2024-03-05":                                  "3:",
		"## Spring release\n## Bug fixes":                "",
		"## Bug fixes":                                   "",
		"## Upgrade notes for this release":              "",
		"## The wheel":                                   "",
		"## Oak 7.2 update":                              "",
		"### Spring release":                             "",
		"## 1.2.0 (2024-03-05)":                          "3:1.2.0",
	} {
		text := "## RMill 1.3.0 [x]\n- Oil\n\n" + line + "\n\n- Sand\n\n## R1.1.0 [x]\n- Wax\n## R1.0.0 [x]\n## R0.9.0 [x]"
		if got := find(t, text); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestWholeFiles(t *testing.T) {
	prose, links := strings.Repeat("Some words.\n", 41), strings.Repeat("- [Oil](oil.md)\n", 41)
	for text, want := range map[string]string{
		"Quern 1.1\n- Oil\n\nQuern 1.0\n- Wax":                       "0:1.1 3:1.0",
		"## RNext\n## R7.1.0 [x]\n- Oil\n\n### 2.0.0\n## R7.0.0 [x]": "",
		"## R2.0 Beta 1 [x]\n- Oil":                                  "",
		"## R1.0.0 [x]\n\n[Oil](https://example.org/1.2)":            "",
		"Quern 1.1\n- Oil":                                           "",
		"## R1.0.0 (5 Thermidor 2024)":                               "0:1.0.0",
		"## R1.0.0 (Thermidor 5th, 2024)":                            "0:1.0.0",
		"## R1.0.0 (20240305)":                                       "0:1.0.0",
		"## R1.0.0\n\nOut on 2024 03 05":                             "0:1.0.0",
		"## R1.0.0\n---\nOut on 5. 3. 2024":                          "0:1.0.0",
		"## R1.0.0 (5 Thermidor 2024) [x]":                           "",
		"## R1.0.0 (2024-03)":                                        "",
		"## R1.0.0 (March 2024)":                                     "",
		"## R1.0.0\n- Due on 2024-03-05":                             "",
		"## R1.1.0\n## R1.0.0 2024-03-05 [x]":                        "",
		"# Log\n\n" + prose + "## R1.0.0":                            "2:",
		"# Log\n\n" + prose[12:] + "## R1.0.0":                       "",
		links + "## R1.0.0":                                          "",
		"```\n" + prose + "```\n## R1.0.0":                           "",
		prose:                                                        "",
		"## Next release\n- Oil\n## R1.1\n## R1.0\n## R0.9\n## R0.8\n## Older releases\n- Wax\n## End": "",
	} {
		if got := find(t, text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("## R1.0.0\n---\n**1.2 beta** 5 March 2024\n- 1.1\n  - x")
	f.Fuzz(func(t *testing.T, text string) { find(t, strings.ToValidUTF8(text, "")) })
}
