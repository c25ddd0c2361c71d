package relnotes

import (
	"cmp"
	"slices"
	"strconv"
)

// Source is a place in an input.
type Source struct {
	// File is the input's name or address.
	File string `json:"file,omitempty"`
	// Line counts from 1.
	Line int `json:"line,omitempty"`
}

// String returns file:line, or as much of it as is known.
func (s Source) String() string {
	switch {
	case s.Line == 0:
		return s.File
	case s.File == "":
		return "line " + strconv.Itoa(s.Line)
	}
	return s.File + ":" + strconv.Itoa(s.Line)
}

func (s Source) compare(other Source) int {
	return cmp.Or(cmp.Compare(s.File, other.File), cmp.Compare(s.Line, other.Line))
}

// prefix puts the place, if there is one, before a message.
func (s Source) prefix(message string) string {
	if s == (Source{}) {
		return message
	}
	return s.String() + ": " + message
}

// Diagnostic tells of something odd that did not stop the work.
type Diagnostic struct {
	// Code names the kind of problem, and never changes its meaning.
	Code Code `json:"code"`
	// Message explains the problem to a person.
	Message string `json:"message"`
	// Source is where the problem is.
	Source Source `json:"source,omitzero"`
	// Version is the release that a place that was not understood may be about, if it names one.
	Version Version `json:"version,omitempty"`
}

// String returns "file:line: message".
func (d Diagnostic) String() string { return d.Source.prefix(d.Message) }

// Code is the stable name of a kind of diagnostic. Later releases may add codes.
type Code string

// The diagnostic codes.
const (
	// CodeUnclosed is a code fence or comment with no end.
	CodeUnclosed Code = "unclosed"
	// CodeRepeatedVersion is a version with two headings in one file.
	CodeRepeatedVersion Code = "repeated-version"
	// CodeBadDate is a date that is ambiguous or not in the calendar.
	CodeBadDate Code = "bad-date"
	// CodeTruncated is a note that is cut off in the source.
	CodeTruncated Code = "truncated"
	// CodeIntricate is a note with too much markup to parse, kept as it was written.
	CodeIntricate Code = "intricate"
	// CodeSkipped is a file or a list that was left out.
	CodeSkipped Code = "skipped"
	// CodeForeignMarkup is a file that was read as Markdown but looks like another markup.
	CodeForeignMarkup Code = "foreign-markup"
	// CodeUnread is a place that was not understood, such as a line that looks
	// like a release's heading and was not taken for one.
	CodeUnread Code = "unread"
	// CodeNoVersion is a set of notes whose version the input does not give.
	CodeNoVersion Code = "no-version"
	// CodeConflict is a fact on which two inputs disagree.
	CodeConflict Code = "conflict"
	// CodeGap is a release that may be missing from an upgrade's path.
	CodeGap Code = "gap"
	// CodeFiltered is an upgrade that was made from only a selection of the notes.
	CodeFiltered Code = "filtered"
	// CodeFromCommits is a set of releases for which commit subjects stand in for notes.
	CodeFromCommits Code = "from-commits"
	// CodeNotCovered is a row of a plan that has no notes, in a merge or a search that was made of its report.
	CodeNotCovered Code = "not-covered"
	// CodeStale is an input that could not be refreshed, such as a repository whose cached copy was read instead.
	CodeStale Code = "stale"
	// CodeShallow is a clone that lacks older commits, and with them tags and notes.
	CodeShallow Code = "shallow"
	// CodeUndated is a release or a feed item that needed a date and has none.
	CodeUndated Code = "undated"
	// CodeCut is a text that a format could hold only in part, or a note with more deadlines than a report lists.
	CodeCut Code = "cut"
	// CodeUnlisted is an annotated row of a workbook whose change left the export.
	CodeUnlisted Code = "unlisted"
	// CodeDisplaced is something of a team's in a workbook that could not stay as it was.
	CodeDisplaced Code = "displaced"
)

func sortDiagnostics(all []Diagnostic) []Diagnostic {
	slices.SortFunc(all, func(a, b Diagnostic) int {
		return cmp.Or(a.Source.compare(b.Source), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(all)
}
