package inline

import (
	"strings"
	"testing"
)

func TestText(t *testing.T) {
	intricate := strings.Repeat("*a* ", 1001)
	check(t, Text, map[string]string{
		"**a** _b_ c_d &amp; \\* ![e](f)": "a b c_d & * e",
		"a <https://example.org>":         "a https://example.org",
		"a\nb  \nc\n\nd":                  "a b\nc\n\nd",
		"a ` b ` `c\nd` `e``":             "a b c d `e``",
		"a `&amp;` *b*":                   "a &amp; b",
		"[*a*](b) [c](<d) [e](f 'g')":     "a [c](<d) e",
		"a\n- b\n  - c\n- d":              "a\n- b\n  - c\n- d",
		"3) a\n3) b":                      "3. a\n4. b",
		"1) a":                            "1. a",
		"> a":                             "a",
		"a\n\n***\n```\n*b*\n```":         "a\n\n---\n\n*b*",
		intricate:                         intricate,
	})
}

func TestSimpleTextTakesCommonNotes(t *testing.T) {
	for _, markdown := range []string{"1.2 fits `a` to [b](/c)", "a_b [c] <d> & e * f\ng", "**A b:** c\n`d`\n(e) **f**."} {
		if _, ok := simpleText(markdown); !ok {
			t.Errorf("%q is left to goldmark", markdown)
		}
	}
}

func TestLiveURL(t *testing.T) {
	check(t, func(target string) string { return LiveURL(target, "https://example.org/r/") }, map[string]string{
		"a":                       "https://example.org/r/a",
		"mailto:mill@example.org": "mailto:mill@example.org",
		"https:a":                 "",
		"ftp://example.org":       "",
		"%":                       "",
	})
}

func FuzzSimpleTextAgreesWithGoldmark(f *testing.F) {
	for _, seed := range []string{
		"a `b_c` [d](https://e/f) g_h", "a [b] <c> & d * e\nf", "1.2 a", "[a][b] `c`` ![d](e)", "a <b@c.d> &amp;",
		"a ` b `", "[*a*](b)", "[a](<b)", "![a](b)",
		"**a**", "**a **", "** a**", "**a.**b", "a**.b**", "**a** **b**", "**a***", "**`a`**", "**a\u2003**", "**a**:**b**",
		"**a `b` c**", "**a", "****", "1. a", "12", "a <b>c</b>",
		"a\n`b`", "a\n```b", "a\n[b](c)", "a\n\"b\"", "a\n[b]: c", "a\n# b",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, markdown string) {
		if got, ok := simpleText(markdown); ok && plainBytes(markdown) && got != parsedText(markdown) {
			t.Errorf("%q gives %q, but goldmark %q", markdown, got, parsedText(markdown))
		}
	})
}

// plainBytes rules out what decoding removes before any note is read.
func plainBytes(s string) bool {
	for _, r := range s {
		if r == '\r' || r == '\f' || r == '\v' || r == 0 || r == '\uFFFD' {
			return false
		}
	}
	return true
}

func TestHTML(t *testing.T) {
	for markdown, want := range map[string]string{
		"Name it <pod-name> & <b>go</b>":                        "<p>Name it &lt;pod-name&gt; &amp; <b>go</b></p>",
		"[a](javascript:x) [b](java&#115;cript:x) <vbscript:x>": "<p>a b vbscript:x</p>",
		"[a](docs/a.md?x=1&amp;lt=2) [b](#top)":                 `<p><a href="https://example.org/r/docs/a.md?x=1&amp;lt=2">a</a> b</p>`,
		"![a](https://example.org/p.png)":                       `<p><a href="https://example.org/p.png">a</a></p>`,
		"[![](p.png)](a)":                                       `<p><a href="https://example.org/r/a">image</a></p>`,
		"# a\nsee https://example.org/b":                        "<h4>a</h4>\n<p>see <a href=\"https://example.org/b\">https://example.org/b</a></p>",
	} {
		if got := HTML(markdown, func(target string) string { return LiveURL(target, "https://example.org/r/") }); got != want {
			t.Errorf("%q gives %s, want %s", markdown, got, want)
		}
	}
}
