package relnotes

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/prose"
)

// calloutAt returns the callout that starts with b, unless it holds notes with credits of their own.
func (r *reader) calloutAt(b block.Block, after []block.Block) (passage, bool) {
	if b.Kind != block.Quote && !r.startsCallout(b) {
		return passage{}, false
	}
	blocks := slices.Concat([]block.Block{b}, after[:r.calloutLength(b, after)])
	holdsNotes := func(b block.Block) bool {
		return b.Kind == block.List && slices.ContainsFunc(b.Children, r.credited)
	}
	if slices.ContainsFunc(blocks, holdsNotes) {
		return passage{}, false
	}
	kind, inner, ok := inline.Callout(r.text(blocks))
	return passage{blocks: blocks, markdown: inner, callout: kind, line: b.Start}, ok
}

// startsCallout reports whether b opens a callout that may go on in the blocks after it.
func (r *reader) startsCallout(b block.Block) bool {
	line := r.doc.Lines[b.Start]
	isIndented := strings.HasPrefix(line, "!!! ") || strings.HasPrefix(line, "???")
	return b.Kind == block.Paragraph && (isIndented || prose.Opens(line))
}

// calloutLength counts the blocks after b that stand within the callout that b opens.
func (r *reader) calloutLength(b block.Block, after []block.Block) int {
	if b.Kind == block.Quote || r.endsCallout(b) {
		return 0
	}
	isFenced := prose.Opens(r.doc.Lines[b.Start])
	for i, next := range after {
		line := r.doc.Lines[next.Start]
		isIndented := strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "\t")
		switch {
		case !isFenced && !isIndented:
			return i
		case isFenced && prose.Opens(line):
			return 0 // the first was never closed, or holds others, which are read one by one
		case isFenced && r.endsCallout(next):
			return i + 1
		}
	}
	if isFenced {
		return 0
	}
	return len(after)
}

func (r *reader) endsCallout(b block.Block) bool {
	text := r.text([]block.Block{b})
	return prose.Closes(text[strings.LastIndexByte(text, '\n')+1:])
}

// unquoted returns what a quote holds.
func unquoted(markdown string) string {
	lines := strings.Split(markdown, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(strings.TrimPrefix(strings.TrimLeft(line, " "), ">"), " ")
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
