package unread

import (
	"fmt"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
)

// Release is a release that the reader found.
type Release struct {
	// Version is empty for unreleased notes, and for a second heading of one version.
	Version string
	// Line is that of its heading, counted from 0.
	Line int
	// NeedsDate marks a release that is out, and for which the reader met no date.
	NeedsDate bool
}

// File is a file with what the reader made of it.
type File struct {
	*block.Document
	// Releases are in the order of the file.
	Releases []Release
	// Notes are the lines on which the reader's notes start, sorted.
	Notes []int
}

// Place is a place that may have been misread.
type Place struct {
	// Line counts from 0.
	Line int
	// Version is the release that the place may be about, if it names one.
	Version string
	Message string
}

// Find returns the places of a file that may have been misread.
func Find(f File) []Place {
	places := missedReleases(f)
	flagged := map[int]bool{}
	for _, p := range places {
		flagged[p.Line] = true
	}
	for _, p := range strangeHeadings(f) {
		if !flagged[p.Line] {
			places = append(places, p)
		}
	}
	places = append(places, missedDates(f)...)
	return append(places, longPreamble(f)...)
}

// longPreamble reports more text before the first release than an introduction has.
func longPreamble(f File) []Place {
	const longestIntroduction = 40 // lines
	if len(f.Releases) == 0 {
		return nil // an excerpt or a draft, whose notes are all kept
	}
	first, lines := -1, 0
	for _, b := range f.Blocks {
		if b.Kind != block.Paragraph && b.Kind != block.List {
			continue
		}
		for at := b.Start; at < min(b.End, f.Releases[0].Line); at++ {
			if !isProse(f.Lines[at]) {
				continue
			}
			if lines == 0 {
				first = at
			}
			lines++
		}
	}
	if lines <= longestIntroduction {
		return nil
	}
	message := fmt.Sprintf("%d lines stand before the first release, so no upgrade lists them", lines)
	return []Place{{Line: first, Message: message}}
}

// isProse leaves out blank lines, and the links, badges and tags that a table of contents is made of.
func isProse(line string) bool {
	line = strings.TrimLeft(line, " -*+|")
	return line != "" && !strings.ContainsAny(line[:1], "[!<:")
}
