package plaintext

import (
	"strings"
	"testing"
)

func TestALabelInsideANoteHeadsNoOthers(t *testing.T) {
	lines := strings.Split("* a\n\n  Two ways:\n  - b\n* c", "\n")
	Rewrite(lines)
	if got, want := strings.Join(lines, "\n"), "- a\n\n  Two ways:\n  - b\n- c"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestIssueNumbersStartItems(t *testing.T) {
	for text, want := range map[string]string{
		"#1: a\n (by b)\n#2, #3: c\n- d":             "- #1: a\n  (by b)\n- #2, #3: c\n- d",
		"- a, see\n  #1: b":                          "- a, see\n  #1: b",
		"- a\n#1: b":                                 "- a\n- #1: b",
		"- Lid:\n  #1: a":                            "- **Lid:**\n  - #1: a",
		"Fixes:\n#1 #2  a\n         b\n   #3  c":     "#### Fixes\n- #1 #2  a\n  b\n- #3  c",
		"#1  a\n      b\n    c":                      "- #1  a\n  b\n- c",
		"#1  a\n    b\n    C":                        "- #1  a\n  b\n- C",
		"#1 #2 ..\n      #3  a\n      #4  b":         "- #1 #2\n  #3  a\n- #4  b",
		"  #1    a\n  #2  b\n  #3  c\n[x]   d\nmore": "- #1    a\n- #2  b\n- #3  c\n- [x]   d\n  more",
		"#1 ..\n\n   #2  a\n   #3  b":                "- #1\n\n- #2  a\n- #3  b",
		"\n-\n":                                      "\n\n",
	} {
		lines := strings.Split(text, "\n")
		Rewrite(lines)
		if got := strings.Join(lines, "\n"); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
