package relnotes_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func repeatNumbered(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

// slowShapes are inputs of about size bytes that take goldmark, or a careless scanner, quadratic time.
func slowShapes(size int) map[string]string {
	shapes := map[string]string{"definitions": repeatNumbered("[a%d]: /b\n", size/13)}
	var deep strings.Builder
	for depth := 0; deep.Len() < size; depth++ {
		deep.WriteString(strings.Repeat("  ", depth) + "- a\n")
	}
	shapes["deep lists"] = deep.String()
	for _, unit := range []string{">", "- ", "- a\n", "```\n", "```a\n## 1.0.0\n", "<!--\n", "|a|\n|-|\n", "## a\n", "**a**\n", "a\n===\n", "\n"} {
		shapes[fmt.Sprintf("lines of %q", unit)] = strings.Repeat(unit, size/len(unit)) + "a"
	}
	for _, unit := range []string{
		"[a](", "*a_ ", "[a](https://example.org/b) ", "[", "`a``", "<a ", "<!--", "(#1, @a) ", "(", "#1 ", "@a ", "![[", "~~a ", "a@b.", "\n  a",
		"\n  - a (#1, @a)", "\n  ```", "\n\n  > a", "[FIX] ", "CVE-2099-0001 ", ". PR #1", "http://a.b/", "&#", "\n  - [a](",
	} {
		shapes[fmt.Sprintf("a note of %q", unit)] = "- a " + strings.Repeat(unit, size/len(unit))
		shapes[fmt.Sprintf("a heading of %q", unit)] = "### " + strings.Repeat(strings.TrimSpace(unit), size/len(unit)) + "\n- a"
	}
	shapes["many intricate notes"] = strings.Repeat("- "+strings.Repeat("[a](", 490)+"\n", size/1963)
	for name, body := range shapes {
		shapes[name] = "## 1.0.0\n\n" + body
	}
	return shapes
}

// digest does all that a shape could make slow, and accepts a refusal for its depth.
func digest(tb testing.TB, markdown string) {
	tb.Helper()
	c, err := relnotes.Parse(tb.Context(), strings.NewReader(markdown), nil)
	if limit, ok := errors.AsType[*relnotes.LimitError](err); ok && limit.Limit == "MaxDepth" {
		return
	}
	c = must(relnotes.Dedup(tb.Context(), must(c, err)(tb), nil))(tb)
	if len(c.Releases) == 0 {
		tb.Error("the release was lost")
	}
	for _, r := range c.Releases {
		relnotes.HTML(r.Notes, "")
		for _, e := range r.Entries {
			relnotes.HTML(e.Markdown, "")
		}
	}
}

func TestSlowShapesEndInAResultOrARefusal(t *testing.T) {
	for name, markdown := range slowShapes(20 << 10) {
		t.Run(name, func(t *testing.T) { digest(t, markdown) })
	}
}

func BenchmarkSlowShapes(b *testing.B) {
	for name, markdown := range slowShapes(1 << 20) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				digest(b, markdown)
			}
		})
	}
}

// BenchmarkGrowth runs the worst shapes for linking at a size and at ten times that.
func BenchmarkGrowth(b *testing.B) {
	for name, shape := range map[string]func(n int) string{
		"same text": func(n int) string { return "## 1.0.0\n" + repeatNumbered("- Oil the wheel bearing (#1%d, @a)\n", n) },
		"same note": func(n int) string { return "## 1.0.0\n" + strings.Repeat("- Oil the wheel bearing\n", n) },
		"same pull": func(n int) string { return "## 1.0.0\n" + repeatNumbered("- Oil wheel number %d (#1, @a)\n", n) },
		"releases":  func(n int) string { return repeatNumbered("## 1.%d.1\n- Oil the wheel bearing (#1, @a)\n", n/2) },
	} {
		for _, n := range []int{10_000, 100_000} {
			markdown := shape(n)
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					must(relnotes.Dedup(b.Context(), parse(b, markdown), nil))(b)
				}
			})
		}
	}
}

func BenchmarkParse(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		fromCorpus(b, "kubernetes")
	}
}

func BenchmarkDedup(b *testing.B) {
	c := fromCorpus(b, "kubernetes")
	b.ReportAllocs()
	for b.Loop() {
		must(relnotes.Dedup(b.Context(), c, nil))(b)
	}
}
