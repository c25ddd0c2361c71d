package block

import (
	"fmt"
	"testing"
)

func TestRepairHTML(t *testing.T) {
	for source, want := range map[string]string{
		"<h3 id=\"a\"><a href=\"b\">c</a> <T></h3>":        "### [c](b) <T>",
		"<h2>\n<code>a</code>\n</h2>\nb":                   "## `a`\n\n\nb",
		"<h2></h2>\n<h3>a":                                 "<h2></h2>\n<h3>a",
		"<h2>a</h2><ul><li>b</li></ul>":                    "<h2>a</h2><ul><li>b</li></ul>",
		"- a\n  <h2>b</h2>\n  </div>\n</div>":              "- a\n  <h2>b</h2>\n  </div>\n",
		"a\n</div>\n<a name=\"b\"></a>":                    "a\n</div>\n",
		"<a id=\"a\"></a>**b**":                            "**b**",
		"<table>\n<h2>a</h2>\n</table>\n<h2>b</h2>":        "<table>\n<h2>a</h2>\n</table>\n## b",
		"<ul>\n<li>a\nb<ol>\n<li>c</li></ol>\n</ul>\n<b>d": "\n- a\n  b\n  - c\n\n<b>d",
		"<ul><li>a\n## b\nc":                               "- a\n## b\nc",
		"<details>\n\n- a </details>":                      "<details>\n\n- a",
		"===\na\n===\nb\n===":                              "\na\n===\nb\n===",
	} {
		if got, _ := repaired(source); got != want {
			t.Errorf("%q gives %q, want %q", source, got, want)
		}
	}
}

func TestFolds(t *testing.T) {
	const source = "<details>\n<summary>a</summary> b\n\n- c `</details>`\n  <details>\n  </details>\n</details>\n" +
		"<details>\nd\n<details><summary>## e</summary></details>"
	doc, err := Parse(t.Context(), []byte(source), testOptions)
	if err != nil {
		t.Fatal(err)
	}
	got := ""
	for _, b := range doc.Blocks {
		if b.Kind == Fold {
			d := doc.Details[b.Start]
			got += fmt.Sprintf("%d-%d %q %q %d; ", b.Start, b.End, d.Summary, d.Text, d.End)
		}
	}
	const want = `0-2 "a" "b" 7; 7-8 "" "" 0; 9-10 "e" "" 10; `
	if got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestFrontMatter(t *testing.T) {
	for source, want := range map[string]string{
		"\n---\n# a\nRelease_Date: b # c\n  d: e\n---": "map[releasedate:{b 3}]",
		"+++\na = 'b # c'\na = 2\n+++":                 "map[a:{b # c 1}]",
		"---\nsome words: a\n---":                      "map[]",
		"---\na: b":                                    "map[]",
		"---\n---":                                     "map[]",
	} {
		doc, err := Parse(t.Context(), []byte(source), testOptions)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(doc.Front); got != want {
			t.Errorf("%q gives %s, want %s", source, got, want)
		}
	}
}
