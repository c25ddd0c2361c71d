package inline

import (
	"regexp"
	"strings"
	"testing"
)

func asWritten(target string) string { return target }

func TestTextOfMarkup(t *testing.T) {
	check(t, Text, map[string]string{
		"Oil it\n\n> [!WARNING]\n> Stop it\n> first.":  "Oil it\n\nWarning: Stop it first.",
		"> [!tip] Use *oil*":                           "Tip: Use oil",
		"> [!NOTE]\n> - a\n> - b":                      "Note:\n- a\n- b",
		"> **Warning**\n> Stop it":                     "Warning: Stop it",
		"> **Note:** stop it":                          "Note: stop it",
		"> **Note**: stop it":                          "Note: stop it",
		"> **Note** that it rains":                     "Note that it rains",
		"> **Oil** It":                                 "Oil It",
		"> a\n> [!NOTE]":                               "a [!NOTE]",
		"> [!a](b)":                                    "!a",
		"[!NOTE] a":                                    "[!NOTE] a",
		":::danger Hot `oil`\n\nStop it\n\n:::\n\nGo":  "Danger: Hot oil\n\nStop it\n\nGo",
		"a\n:::tip[Oil]\nb\n:::":                       "a\n\nTip: Oil\n\nb",
		":::{note}\n```\n:::\n```\n:::":                "Note: :::",
		"::::note\n:::tip\na\n:::\nb\n::::":            "Note: Tip: a\n\nb",
		"::: details More\na\n:::":                     "More\n\na",
		"!!! warning \"Hot\"\n\n    Stop *it*\n\nGo":   "Warning: Hot\n\nStop it\n\nGo",
		"???+ example\nStop it":                        "Example: Stop it",
		"!!! note \"Note\"\n    a":                     "Note: a",
		"!!! Stop it":                                  "!!! Stop it",
		"!!! WARNING !!!":                              "!!! WARNING !!!",
		"- a\n  !!! note\n      b\n- c":                "- a\n  Note: b\n- c",
		"a <details><summary>b</summary>c</details> d": "a\n\nb\n\nc\n\nd",
		"<details>\n    <summary>\nb\n</summary>\n\n- c\n</details>": "b\n- c",
		"- a <details><summary>b</summary>c</details>":               "- a\n  b\n  c",
		"Allow <details> and `</details>`":                           "Allow <details> and </details>",
		"Allow <details> here":                                       "Allow <details> here",
		"<details>":                                                  "<details>",
		"a\n| b | c |\n|---|:-:|\n| `d\\|e` | f<br>g |":              "a\n\nb | c\nd|e | f g",
		"a | b\n--|--\nc | d | e":                                    "a | b --|-- c | d | e",
		"<kbd>a</kbd> <code> <pod-name> b<br>c<br/>\nd":              "a <code> <pod-name> b\nc\nd",
		"Allow <br> here":                                            "Allow <br> here",
	})
}

func TestHTMLOfMarkup(t *testing.T) {
	oneLine := func(markdown string) string { return strings.ReplaceAll(HTML(markdown, asWritten), "\n", "") }
	check(t, oneLine, map[string]string{
		"> [!WARNING]\n> a":                          `<blockquote class="callout warning"><p><strong>Warning</strong></p><p>a</p></blockquote>`,
		":::tip <x>\na\n:::\nb":                      `<blockquote class="callout tip"><p><strong>Tip: &lt;x&gt;</strong></p><p>a</p></blockquote><p>b</p>`,
		"<details open><summary><b>a</b></summary>b": "<details><summary><b>a</b></summary><p>b</p></details>",
		"<details id=a>b</details>":                  "<p>&lt;details id=a&gt;b&lt;/details&gt;</p>",
		"<b id=a>b</b> *<i>c*</i>":                   "<p>&lt;b id=a&gt;b&lt;/b&gt; <em>&lt;i&gt;c</em>&lt;/i&gt;</p>",
		"| a |\n|--:|\n| [b](javascript:c) |":        `<table><thead><tr><th align="right">a</th></tr></thead><tbody><tr><td align="right">b</td></tr></tbody></table>`,
	})
}

func TestCallout(t *testing.T) {
	describe := func(markdown string) string {
		kind, inner, ok := Callout(markdown)
		if !ok {
			return "none"
		}
		return kind + "=" + inner
	}
	check(t, describe, map[string]string{
		"> [!WARNING]\n> **Hot:** a\n>\n> - b":       "warning=**Hot:** a\n\n- b",
		"> **Note:** a\n> b":                         "note=a\nb",
		":::danger Hot\n\na\n\n:::\n":                "danger=Hot\n\na",
		":::danger\na":                               "danger=a",
		"!!! tip \"Oil\"\n\n    - a\n      - b\n\tc": "tip=Oil\n\n- a\n  - b\nc",
		"!!! tip\n    a\n\nb":                        "none",
		":::tip\na\n:::\nb":                          "none",
		"<details>\na\n</details>":                   "none",
		"> a":                                        "none",
		">":                                          "none",
		"":                                           "none",
	})
}

func TestTablesHaveABudget(t *testing.T) {
	head := strings.Repeat("|a", 500) + "\n" + strings.Repeat("|-", 500) + "\n"
	for markdown, want := range map[string]bool{
		head + strings.Repeat("b\n", 200):        true,
		head + "\n" + strings.Repeat("b\n", 200): false,
		strings.Repeat("a\\|b\n\n", 401):         true,
	} {
		if TooIntricate(markdown) != want {
			t.Errorf("%d bytes: too intricate is not %t", len(markdown), want)
		}
	}
}

var allowedTag = regexp.MustCompile(`<(/?(p|a|b|i|em|strong|code|kbd|del|pre|ul|ol|li|h[4-6r]|blockquote|details|summary|` +
	`table|thead|tbody|tr|th|td)( (href|class|align|start)="[^"<>]*")?|br ?/?)>`)

func FuzzMarkupIsSafeAndBalanced(f *testing.F) {
	for _, seed := range []string{
		"> [!NOTE] a\n> b", ":::tip[a]\nb\n:::", "!!! note \"a\"\n\tb", "- <details><summary>a</summary>b</details>",
		"a|b\n-|-\n`c\\|`|<b>d</b><br>", ">\t:::a b", "> **Note**\n> - a",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, markdown string) {
		Text(markdown)
		Callout(markdown)
		got := HTML(markdown, asWritten)
		if strings.Contains(allowedTag.ReplaceAllString(got, ""), "<") {
			t.Errorf("%q gives a tag that is not allowed: %s", markdown, got)
		}
		for _, name := range []string{"details>", "summary>", "strong>", "b>", "p>"} {
			if strings.Count(got, "<"+name) != strings.Count(got, "</"+name) {
				t.Errorf("%q leaves <%s open: %s", markdown, name, got)
			}
		}
	})
}
