package relnotes_test

import (
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// textsByRelease writes a line such as "1.0.0: a, b" for each release.
func textsByRelease(c *relnotes.Changelog) []string {
	var all []string
	for _, r := range c.Releases {
		var texts []string
		for _, e := range r.Entries {
			texts = append(texts, e.Text)
		}
		all = append(all, string(r.Version)+": "+strings.Join(texts, ", "))
	}
	return all
}

func TestReleasesDoNotOverwriteEachOthersEntries(t *testing.T) {
	const warning = "The --lid flag has been removed."
	for _, c := range []struct {
		name, markdown string
		want           []string
	}{
		{"in a row", "## 2.0.0\n- a\n- b\n## 1.1.0\n## 1.0.0\n- c", []string{"2.0.0: a, b", "1.1.0: ", "1.0.0: c"}},
		{
			"a release that comes twice", "## 2.0.0\n- a\n## 1.0.0\n- b\n## 2.0.0\n- c\n## 0.9.0\n- d",
			[]string{"2.0.0: a, c", "1.0.0: b", "0.9.0: d"},
		},
		{
			"a warning in prose", "## 2.0.0\n" + warning + "\n\n### Fixed\n- a\n## 1.0.0\n- b\n- c",
			[]string{"2.0.0: " + warning + ", a", "1.0.0: b, c"},
		},
		{
			"more notes than bullets", "## 2.0.0\n- Fixes:\n  - a (#1)\n  - b (#2)\n  - c (#3)\n## 1.0.0\n- d",
			[]string{"2.0.0: a, b, c", "1.0.0: d"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			log := parse(t, c.markdown)
			for _, r := range log.Releases {
				_ = append(r.Entries, relnotes.Entry{Text: "a caller's"})
				equal(t, r.Entries == nil, len(r.Entries) == 0)
			}
			equal(t, textsByRelease(log), c.want)
		})
	}
}
