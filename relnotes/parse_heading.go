package relnotes

import (
	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
)

// readings reads each heading of a file once. A file repeats a few
// of them in every release, and several rules ask about each.
type readings struct {
	// plain gives the text of a heading or a stock line.
	plain func(markdown string) string
	// release gives the release that a heading's text may name, or nil.
	release func(text string) *heading.Candidate
	// section gives what a heading's cleaned text says of the notes under it.
	section func(text string) heading.Section
}

func newReadings() readings {
	return readings{
		plain:   remembered(inline.Text),
		release: remembered(candidateIn),
		section: remembered(heading.ReadSection),
	}
}

// remembered returns a function that calls read once for each text.
func remembered[T any](read func(string) T) func(string) T {
	known := map[string]T{}
	return func(text string) T {
		result, seen := known[text]
		if !seen {
			result = read(text)
			known[text] = result
		}
		return result
	}
}

func candidateIn(text string) *heading.Candidate {
	c, named := heading.ReadRelease(heading.Clean(text))
	if !named {
		return nil
	}
	return new(c)
}

// headings returns a Heading for each block, which is zero where the block is no heading.
func (r *reader) headings() []Heading {
	headings := make([]Heading, len(r.doc.Blocks))
	for i, b := range r.doc.Blocks {
		if b.Kind == block.Heading {
			headings[i] = r.headingOf(b)
		}
	}
	return headings
}

func (r *reader) headingOf(b block.Block) Heading {
	markdown := r.resolveLinks(b.Title, b.Start)
	return Heading{Text: r.read.plain(markdown), Markdown: markdown, Level: b.Level}
}
