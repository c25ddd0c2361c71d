// Package markuptest runs the tables and the fuzz targets of the front ends.
package markuptest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup"
)

// Case is a text and what a front end makes of it.
type Case struct {
	// Text is the input, and Want the Markdown.
	Text, Want string
	// Facts lists the project, the releases in sorted order, and the lines of the problems.
	Facts string
}

// Run checks each case.
func Run(t *testing.T, convert func([]string) markup.Document, cases []Case) {
	t.Helper()
	for _, c := range cases {
		doc := convert(strings.Split(c.Text, "\n"))
		if got := strings.Join(doc.Lines, "\n"); got != c.Want {
			t.Errorf("%q gives\n%q, want\n%q", c.Text, got, c.Want)
		}
		if got := facts(&doc); got != c.Facts {
			t.Errorf("%q gives the facts %q, want %q", c.Text, got, c.Facts)
		}
	}
}

// Detection is a file's name and text, and whether a front end should take it.
type Detection struct {
	File, Text string
	Want       bool
}

// Detect checks each detection.
func Detect(t *testing.T, detect func(string, []string) bool, cases []Detection) {
	t.Helper()
	for _, c := range cases {
		if got := detect(c.File, strings.Split(c.Text, "\n")); got != c.Want {
			t.Errorf("%s %q: got %t", c.File, c.Text, got)
		}
	}
}

// Lines splits a text as a front end gets it, without spaces at the ends of its lines.
func Lines(text string) []string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t")
	}
	return lines
}

func facts(doc *markup.Document) string {
	var all []string
	for _, r := range doc.Releases {
		all = append(all, describe(r))
	}
	slices.Sort(all)
	if doc.Project != "" {
		all = slices.Insert(all, 0, doc.Project)
	}
	for _, p := range doc.Problems {
		all = append(all, fmt.Sprint("problem ", p.Line))
	}
	return strings.Join(all, "; ")
}

func describe(r markup.Release) string {
	words := []string{r.Version, r.Date, r.Scheme}
	add := func(holds bool, word string) {
		if holds {
			words = append(words, word)
		}
	}
	add(r.Previous != "", "after "+r.Previous)
	add(r.Prerelease, "prerelease")
	add(r.Unreleased, "unreleased")
	add(r.Yanked, "yanked")
	add(r.Continues, "continues")
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

// Fuzz checks that a front end keeps every line in its place, whatever the text.
func Fuzz(f *testing.F, detect func(string, []string) bool, convert func([]string) markup.Document, seeds []Case) {
	for _, c := range seeds {
		f.Add(c.Text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		lines := Lines(text)
		detect("", lines)
		doc := convert(lines)
		if strings.Count(strings.Join(doc.Lines, "\n"), "\n") != strings.Count(text, "\n") {
			t.Errorf("the number of lines changed: %q", doc.Lines)
		}
		for _, p := range doc.Problems {
			if p.Line < 0 || p.Line >= len(lines) {
				t.Errorf("%q is on no line of the text", p.Message)
			}
		}
	})
}
