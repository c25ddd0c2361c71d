package plaintext

import (
	"strings"
	"testing"
)

func TestRewrite(t *testing.T) {
	for text, want := range map[string]string{
		"* a\n  ```b```\n  * c\n  ```":                "- a\n  \\```b```\n  - c\n    \\`\\`\\`",
		"** The sails turn with the wind\n\na":        "### The sails turn with the wind\n\n- a",
		"** The sails turn with the west wind\n\na":   "- The sails turn with the west wind\n\n  a",
		"** Sails\n- a":                               "### Sails\n- a",
		"** Sails:\na":                                "### Sails\n- a",
		"The sails of the mill:\n* a":                 "#### The sails of the mill\n- a",
		"Bug fixes\n  a":                              "#### Bug fixes\n- a",
		"Bug fixes\na":                                "- Bug fixes\n  a",
		" *) a\n\tb\n\n    c\n   o d\n *) e":          "- a\n  b\n\n  c\n  - d\n- e",
		"One.\n\nTwo\n2. more":                        "- One.\n\n- Two\n  2\\. more",
		"Intro.\n\n* a":                               "Intro.\n\n- a",
		"Intro.\n\nSails\n-----\nOne.":                "Intro.\n\n#### Sails\n\n- One.",
		"One.\n--------------------":                  "- One.\n",
		"BUGS FIXED\n\n1. a\n\nb. c":                  "#### BUGS FIXED\n\n- a\n\n- c",
		"  * a\nSails:\n  * b":                        "- a\n#### Sails\n- b",
		"** Add a\n\n** Add b\nto it\n\nMore.\n*** c": "- Add a\n\n- Add b\n  to it\n\n  More.\n  - c",
		"** Sails\n\n*** a":                           "### Sails\n\n- a",
		"** Oil it.\n\nMore.":                         "- Oil it.\n\n  More.",
		"- Core:\n  . a\n- Lid:\n- a/b:\n  - c":       "- **Core:**\n  - a\n- Lid:\n- a/b:\n  - c",
		"Released 2024-03-05\n\nOne.":                 "Released 2024-03-05\n\n- One.",
		"* a\n    ```\n    * b\n     c\n    ```":      "- a\n  ```\n  * b\n   c\n  ```",
		"-----\na":                                    "\n- a",
		"* a\n\n-----\nb":                             "- a\n\n\nb",
		"* a\n-----":                                  "- a\n",
		"a\nb\n---":                                   "- a\n  b\n",
		"* a\n\n2024. b":                              "- a\n\n2024\\. b",
		"a\n\nb\n\n1.":                                "- a\n\n- b\n\n- 1.",
		"* a\n\nb\n\n  Sails:\n  * c":                 "- a\n\nb\n\n#### Sails\n- c",
		"Bug fixes\n\n* a":                            "#### Bug fixes\n\n- a",
		"Fixed the lid and sail\n\n* a":               "Fixed the lid and sail\n\n- a",
		"Fixes to the oak lid\n\n* a":                 "Fixes to the oak lid\n\n- a",
		"Bug fixes and other changes\n\n* a":          "Bug fixes and other changes\n\n- a",
		"Bug fixes and other changes:\n\na":           "#### Bug fixes and other changes\n\n- a",
		"All the sails of the mill:\n* a":             "All the sails of the mill:\n- a",
		"   * a\n\t* b":                               "- a\n  - b",
	} {
		lines := strings.Split(text, "\n")
		Rewrite(lines)
		if got := strings.Join(lines, "\n"); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		"a/*.b":         "a/\\*.b",
		"**a** `_` a_b": "**a** `_` a_b",
		"__a":           "\\_\\_a",
		"`a' `b'":       "\\`a' \\`b'",
		"# a":           "\\# a",
		"#12":           "#12",
		"> a":           "\\> a",
		"~~~ a":         "\\~~~ a",
		"~/a":           "~/a",
		"<!-- a":        "\\<!-- a",
		"":              "",
	} {
		if got := Escape(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestSplit(t *testing.T) {
	for line, want := range map[string]int{"a": 0, "  a": 2, "\ta": 8, "  \t a": 9} {
		if indent, text := Split(line); indent != want || text != "a" {
			t.Errorf("%q gives %d and %q, want %d", line, indent, text, want)
		}
	}
}

func TestAnIntroductionHasNoChanges(t *testing.T) {
	lines := strings.Split("One.\n\nSails\n-----\nTwo.", "\n")
	RewriteIntroduction(lines)
	if got, want := strings.Join(lines, "\n"), "One.\n\n#### Sails\n\nTwo."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTextWithoutMarkupIsNotCopied(t *testing.T) {
	if n := testing.AllocsPerRun(1, func() { Escape("Oil the lid") }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
