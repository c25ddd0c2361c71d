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
