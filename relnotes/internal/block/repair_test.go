package block

import (
	"strings"
	"testing"
)

func repaired(source string) (text string, changed bool) {
	lines := strings.Split(source, "\n")
	r := &run{doc: &Document{Lines: lines}, opts: testOptions}
	changed = r.repair()
	return strings.Join(lines, "\n"), changed
}

func TestRepair(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"bullets", "•a\n– b\n*\tc", "- a\n- b\n* c"},
		{"headings", "##a\n#Mill\n#v1", "## a\n# Mill\n# v1"},
		{"tabs", "- a\n \t - b\n- c", "- a\n     - b\n- c"},
		{"indented paste", "  # a\n\n  - b\n    c", "# a\n\n- b\n  c"},
		{"paste from the first letter", "# a\n  ## b", "# a\n## b"},
		{"front matter", "---\ntitle: a\n---\nb", "\n\n\nb"},
		{"outer fence", "```\n- a\n```\n", "\n- a\n\n"},
		{"outer fence around code", "```md\n```\n```\n```", "\n```\n```\n"},
		{"tildes", "Mill\n~~~~\n    - a", "Mill\n---\n- a"},
		{"list that would be code", "- a\n\nb\n    - c\n      ```\n      d", "- a\n\nb\n- c\n  ```\n  d"},
		{"bullet off the margin", "a\n - b\n\n  c\nd", "a\n- b\n\n  c\nd"},
		{"release in a list", "- a\n\n  v1\n---", "- a\n\nv1\n---"},
		{"after a fence", "```\n• a\n```\n• b", "```\n• a\n```\n- b"},
		{"after an unclosed fence", "```\n## v1\n• a", "```\n## v1\n- a"},
	} {
		if got, changed := repaired(c.source); got != c.want || !changed {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, changed, c.want)
		}
	}
}

func TestRepairLeavesAlone(t *testing.T) {
	for _, source := range []string{
		"",
		"#12\n#todo\n#######A\n#",
		"- a\n  - b",
		"1. a\nb\n    - c",
		"- a\n\n  v1\nb",
		"a\n\n~~~~\nb\n~~~\nc",
		"A long title\n~~~~",
		"Mill\n====\n```a`b",
		"---\nsee this: a\n---",
		"---\ntitle: a\nb",
		"a\ntitle: b\na",
		"```\na\n```\nb\n```\nc\n```",
	} {
		if got, changed := repaired(source); got != source || changed {
			t.Errorf("%q gives %q, %v", source, got, changed)
		}
	}
}

func TestFence(t *testing.T) {
	for _, c := range []struct{ line, marker, info string }{
		{"  ```` go ", "````", "go"},
		{"~~~ `a`", "~~~", "`a`"},
		{"```a```", "", ""},
		{"``a", "", ""},
	} {
		if marker, info := Fence(c.line); marker != c.marker || info != c.info {
			t.Errorf("%q gives %q and %q", c.line, marker, info)
		}
	}
}
