package inline

import (
	"strings"
	"testing"
)

// check holds a function to a table of inputs and their results.
func check(t *testing.T, f func(string) string, table map[string]string) {
	t.Helper()
	for input, want := range table {
		if got := f(input); got != want {
			t.Errorf("%q gives %q, want %q", input, got, want)
		}
	}
}

func TestLink(t *testing.T) {
	for _, c := range []struct {
		s, label, target string
		size             int
	}{
		{"[a [b]](c(d) 'e') f", "a [b]", "c(d)", 17},
		{`[a\]](b)`, `a\]`, "b", 8},
		{"[[[a]]](b)", "", "", 0},
		{"[a] (b)", "", "", 0},
		{"(a)", "", "", 0},
	} {
		if label, target, size := Link(c.s); label != c.label || target != c.target || size != c.size {
			t.Errorf("%q gives %q, %q, %d", c.s, label, target, size)
		}
	}
}

func TestResolveLinks(t *testing.T) {
	resolve := func(s string) string { return NewLinks(map[string]string{"lid": "/l"}, len(s)).Resolve(s) }
	check(t, resolve, map[string]string{
		"[Lid], [lid][] and [a][lid]": "[Lid](/l), [lid](/l) and [a](/l)",
		`[lid](/m) [a] \[lid] [`:      `[lid](/m) [a] \[lid] [`,
		"``a ` [lid]`` ~ [lid] ~":     "``a ` [lid]`` ~ [lid](/l) ~",
		"`a\n\n[lid]`":                "`a\n\n[lid](/l)`",
		"~~~\n[lid]\n~~~\n[lid]":      "~~~\n[lid]\n~~~\n[lid](/l)",
		"~~~\n[lid]\n~~~go\n":         "~~~\n[lid](/l)\n~~~go\n",
	})
}

func TestStripComments(t *testing.T) {
	check(t, StripComments, map[string]string{
		"<!-- a --> b<!--> <c>":  "b <c>",
		"`<!-- a -->` <!-- open": "`<!-- a -->` <!-- open",
	})
}

func TestTrimDangling(t *testing.T) {
	check(t, TrimDangling, map[string]string{
		"a\n\n**Docs:**\n#### Links": "a",
		"a\n```":                     "a",
		"```\na\n```":                "```\na\n```",
		"**a** and **b**:":           "**a** and **b**:",
	})
}

func TestTooIntricate(t *testing.T) {
	for _, c := range []struct {
		piece string
		times int
		want  bool
	}{
		{"[a b ", 101, true},
		{"[a](b ", 101, true},
		{"[a](b) [c] ", 101, false},
		{"*a ", 2001, true},
		{"*a\n\n", 2001, false},
		{"*a\n- ", 2001, false},
		{"@", 401, true},
		{"@\n", 401, false},
	} {
		markdown := strings.Repeat(c.piece, c.times)
		if got := TooIntricate(markdown); got != c.want {
			t.Errorf("%q %d times gives %v", c.piece, c.times, got)
		}
	}
}
