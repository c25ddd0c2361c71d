package relnotes

import (
	"cmp"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/dates"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
)

// readReleaseDetail takes a line that only gives the release's date or its previous version, or says "Unreleased".
func (r *reader) readReleaseDetail(text string, line int) bool {
	if r.readPending(text) {
		return true
	}
	if !strings.ContainsAny(text, "0123456789") {
		return false
	}
	const longestSince = 5 // in words; a longer line says more than "Changes since v1.2.3"
	previous := heading.Since(text)
	if previous != "" && strings.Count(text, " ") < longestSince {
		d := r.draft(line)
		d.Previous = cmp.Or(d.Previous, Version(previous))
		return true
	}
	if !r.awaitsDate() {
		return false
	}
	date, ok := heading.DateOnly(heading.Clean(text))
	if ok {
		r.setDate(date, line)
	}
	return ok
}

// awaitsDate reports whether a date here would be the release's, as only one before its notes can be.
func (r *reader) awaitsDate() bool {
	return len(r.current) > 0 && r.current[0].date == nil && len(r.current[0].Entries) == 0
}

func (r *reader) setDate(date dates.Match, line int) {
	for _, d := range r.current {
		d.date, d.dateLine = &date, line
	}
}

// readPending takes "Unreleased" where it stands for the date of the version above it.
func (r *reader) readPending(text string) bool {
	isBelowVersion := r.awaitsDate() && len(r.sections) == 0 && r.current[0].Version != ""
	if !isBelowVersion || len(r.current[0].notes) > 0 || !heading.Pending(heading.Clean(text)) {
		return false
	}
	for _, d := range r.current {
		d.Unreleased = true
	}
	return true
}

// readDateItem takes a first bullet such as "Released 2024-03-01", and returns the bullets that are left.
func (r *reader) readDateItem(items []block.Block) []block.Block {
	first := items[0]
	openingEnd := first.End
	var nested []block.Block
	for i, b := range first.Children {
		switch {
		case i == 0:
			openingEnd = b.End
		case b.Kind != block.List:
			return items
		default:
			nested = append(nested, b.Children...)
		}
	}
	text := inline.Text(r.doc.ItemText(first, openingEnd))
	_, isDate := heading.DateOnly(text)
	if (isDate || heading.LabelsDate(text)) && r.readReleaseDetail(text, first.Start) {
		return append(nested, items[1:]...)
	}
	return items
}

// readOpening looks for the release's date in the first lines of a block below its heading,
// and returns the block without a first line that said nothing else.
func (r *reader) readOpening(b block.Block) (rest block.Block, isLeft bool) {
	if r.exact || len(r.sections) > 0 || !r.awaitsDate() || r.current[0].preamble {
		return b, true
	}
	switch b.Kind {
	case block.List:
		b.Children = r.readDateItem(b.Children)
		return b, len(b.Children) > 0
	case block.Paragraph, block.Quote:
		const mostLines = 4 // of fields such as "Author: …" and "Date: …"
		for line := b.Start; line < min(b.End, b.Start+mostLines) && r.awaitsDate(); line++ {
			text := heading.Clean(inline.Text(strings.TrimLeft(r.doc.Lines[line], "> ")))
			date, dated := heading.DateBelow(text)
			switch {
			case line == b.Start && r.readReleaseDetail(text, line):
				b.Start++
				return b, b.Start < b.End
			case dated && (line == b.Start || heading.LabelsDate(text)):
				r.setDate(date, line)
			}
		}
	}
	return b, true
}
