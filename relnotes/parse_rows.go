package relnotes

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// The names of the columns in a table of releases.
var (
	versionColumn = lazy.Regexp(`^(?:(?:\w+ )?version|ver\.?|release|tag|revision)$`)
	dateColumn    = lazy.Regexp(`\bdate\b|^(?:released|published)`)
	changesColumn = lazy.Regexp(
		`change|description|subject|summary|notes?$|comments?$|details|highlights|remarks|features|what.s new`)
	typeColumn = lazy.Regexp(`^(?:(?:change )?type|kind|category)$`)
	// noteBreak parts the notes that share a cell.
	noteBreak = lazy.Regexp(`(?i)(?:^|<br ?/?>|</?(?:li|ul|ol)>)\s*(?:[-*•] )?`)
)

// releaseColumns are the indexes of the columns of a table of releases. A missing one is -1.
type releaseColumns struct {
	header                       []string
	version, date, kind, changes int
}

func findReleaseColumns(line string) releaseColumns {
	c := releaseColumns{header: cells(strings.ToLower(line), nil)}
	for i, name := range c.header {
		c.header[i] = strings.Trim(name, "*_` ")
	}
	c.version = slices.IndexFunc(c.header, versionColumn().MatchString)
	c.date = slices.IndexFunc(c.header, dateColumn().MatchString)
	c.kind = slices.IndexFunc(c.header, typeColumn().MatchString)
	c.changes = slices.IndexFunc(c.header, func(name string) bool {
		return changesColumn().MatchString(name) && !typeColumn().MatchString(name) && !dateColumn().MatchString(name)
	})
	return c
}

// release reads the version and date of a row. title is its cell of versions, with its links resolved.
func (c releaseColumns) release(row []string, title string) (heading.Listed, bool) {
	read, ok := heading.ReadRelease(heading.Clean(inline.Text(title)))
	date := cellAt(row, c.date)
	read.Unreleased = read.Unreleased || heading.Pending(date)
	read.Dated = read.Dated || strings.ContainsAny(date, "0123456789")
	return heading.Listed{Candidate: read, Title: title + " " + date}, ok
}

// notes writes the changes of a row as the bullets that they stand for.
func (c releaseColumns) notes(row []string) []string {
	const longestRepeated = 1000 // more, for every note of a cell, would let a small file grow large
	prefix, suffix := "", c.asides(row)
	if kind := cellAt(row, c.kind); kind != "" {
		prefix = kind + ": "
	}
	var notes []string
	for _, note := range noteBreak().Split(cellAt(row, c.changes), -1) {
		note = strings.TrimSpace(note)
		if note == "" || note == "-" || wording.Placeholder(note) {
			continue
		}
		notes = append(notes, prefix+note+suffix)
		if len(prefix)+len(suffix) > longestRepeated {
			prefix, suffix = "", ""
		}
	}
	return notes
}

// asides returns the other cells of a row in brackets, as a bullet would end with its credit.
func (c releaseColumns) asides(row []string) string {
	var asides strings.Builder
	for i, cell := range row {
		isRead := i == c.version || i == c.date || i == c.kind || i == c.changes
		if isRead || strings.Trim(cell, "-") == "" {
			continue
		}
		if isCreditColumn(cellAt(c.header, i)) {
			cell = bareNumber().ReplaceAllString(cell, "$1#$2")
		}
		asides.WriteString(" (" + cell + ")")
	}
	return asides.String()
}

// bareNumber is a cell that gives a pull request's number without its sign.
var bareNumber = lazy.Regexp(`^(\[?)(\d{1,6}\b)`)

func cellAt(row []string, i int) string {
	if i < 0 || i >= len(row) {
		return ""
	}
	return row[i]
}

// readReleaseRows reads a table that has a column of versions and one of changes.
func (r *reader) readReleaseRows(b block.Block) bool {
	firstRow := b.Start + 2 // after the header and its rule
	if firstRow >= b.End || !mayNameVersions(r.doc.Lines[b.Start]) {
		return false
	}
	columns := findReleaseColumns(r.doc.Lines[b.Start])
	if columns.version < 0 || columns.changes < 0 {
		return false
	}
	releaseOf := func(row []string, line int) (heading.Listed, bool) {
		return columns.release(row, r.resolveLinks(cellAt(row, columns.version), line))
	}
	first, ok := releaseOf(cells(r.doc.Lines[firstRow], nil), firstRow)
	if !ok || !r.mayList(first) {
		return false
	}
	for line := firstRow; line < b.End; line++ {
		row := cells(r.doc.Lines[line], nil)
		l, ok := releaseOf(row, line)
		switch {
		case ok:
			r.startListed(l, line)
		case cellAt(row, columns.version) != "": // an empty cell continues the row above
			r.report(CodeSkipped, line, "this row names no version, so it was left out")
			continue
		}
		for _, note := range columns.notes(row) {
			r.addEntry(note, line)
		}
	}
	return true
}

// mayNameVersions spares the many tables of downloads a closer look.
func mayNameVersions(header string) bool {
	header = strings.ToLower(header)
	return slices.ContainsFunc([]string{"ver", "release", "revision", "tag"}, func(word string) bool {
		return strings.Contains(header, word)
	})
}
