package repeats

import (
	"cmp"
	"strings"
	"testing"
)

func owner(v string) Owner {
	listed := func(v string) bool { return v == "1.3.0" }
	return Owner{Name: "orchard", Version: v, Listed: listed, MaxDepth: 64}
}

// bullets returns the bullets of text, which are single letters here.
func bullets(text string) string {
	var letters string
	for line := range strings.SplitSeq(text, "\n") {
		if letter, ok := strings.CutPrefix(line, "- "); ok {
			letters += letter
		}
	}
	return letters
}

func TestSplit(t *testing.T) {
	for _, tc := range []struct{ name, version, body, want string }{
		{name: "a whole changelog", body: "# Changelog|## 1.2.0|- a|## [1.1.0] - 2024-02-01|### Fixed|- b|## v1.0|- c", want: "a 1.1.0(2024-02-01)b 1.0()c"},
		{name: "oldest first", body: "## 1.1.0|- a|### What's new in 1.2.0|- b", want: "b 1.1.0()a"},
		{name: "with its name", body: "- a|## Orchard 1.1.0|- b", want: "a 1.1.0()b"},
		{name: "bold lines", body: "**1.2.0**|- a|**1.1.0**|- b|**Fixed**|- c", want: "a 1.1.0()bc"},
		{name: "a section after the history", body: "## 1.1.0|- a|## Security|- b", want: "b 1.1.0()a"},
		{name: "sections at the version's level", body: "- a|### 1.1.0|2024-02-01|### Added|- b|### Fixed|- c|## Thanks|- d", want: "ad 1.1.0()bc"},
		{name: "a topic in the history", body: "## 1.1.0|- a|### Dependencies|- b|## 1.0.0|- c", want: " 1.1.0()ab 1.0.0()c"},
		{name: "the compare link", body: "## 1.1.0|- a|**Full Changelog**: v1.1.0...v1.2.0|- b", want: "b 1.1.0()a"},
		{name: "a listed newer version", body: "## 1.3.0|- a|## 1.2.0|- b", want: "b 1.3.0()a"},
		{name: "an earlier candidate", version: "1.2.0-rc.2", body: "## 1.2.0|- a|## 1.2.0-rc.1|- b", want: "a 1.2.0-rc.1()b"},
		{name: "after a topic", body: "## Upgrading|### 1.0.0|- a|## 1.1.0|- b", want: "a 1.1.0()b"},
		{name: "a dated heading with words", body: "- a|## 1.1.0 harvest edition 2024-02-01|- b", want: "a 1.1.0(2024-02-01)b"},
		{name: "a plan", body: "## 2.0.0|- a", want: "a"},
		{name: "mentions", body: "## 1.1.0 is history|- a|## Upgrading from 1.1|- b|## 1.1.0 → 1.2.0|- c", want: "abc"},
		{name: "its own betas", body: "## 1.2.0-beta.1|- a", want: "a"},
		{name: "a dependency", body: "## oak 1.1.0|- a|### 1.0.0|- b|## Dependencies|### 0.9.0|- c", want: "abc"},
		{name: "a lone number", body: "## v1|- a", want: "a"},
		{name: "a fence", body: "```|## 1.1.0|```|- a", want: "a"},
	} {
		body := strings.ReplaceAll(tc.body, "|", "\r\n\r\n")
		own, others := Split(t.Context(), body, owner(cmp.Or(tc.version, "1.2.0")))
		got := bullets(strings.ReplaceAll(own, "\r", ""))
		for _, part := range others {
			got += " " + part.Version + "(" + part.Date + ")" + bullets(part.Text)
		}
		if got != tc.want {
			t.Errorf("%s: got %q, want %q", tc.name, got, tc.want)
		}
	}
}

func TestEachPartKeepsItsLinks(t *testing.T) {
	const body = "- a [Door] [door]\n## 1.1.0\n- b [gate]\n\n[door]: https://example.org/door"
	own, others := Split(t.Context(), "[gate]: https://example.org/gate\n"+body, owner("1.2.0"))
	if strings.Count(own, "example.org/door") != 1 || !strings.Contains(others[0].Text, "example.org/gate") {
		t.Errorf("got %q and %q", own, others)
	}
	if strings.Contains(others[0].Text, "1.1.0") {
		t.Errorf("the heading is in %q", others[0].Text)
	}
}

func TestABodyWithoutRepeatsIsUnchanged(t *testing.T) {
	for _, body := range []string{"## 1.2.0\r\n- a", "\x01\x02", strings.Repeat(">", 100) + " a"} {
		own, others := Split(t.Context(), body, owner("1.2.0"))
		if own != body || others != nil {
			t.Errorf("%q became %q and %q", body, own, others)
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("## 1.2.0\n- a\n\n1.1.0\n---\n- [b]\n## Thanks\n[b]: c")
	f.Fuzz(func(t *testing.T, body string) {
		own, others := Split(t.Context(), body, owner("1.2.0"))
		if len(others) == 0 && own != body {
			t.Errorf("the body became %q", own)
		}
	})
}
