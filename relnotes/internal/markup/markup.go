// Package markup is what the front ends for other markups have in common.
//
// A front end rewrites a file as the Markdown that the reader knows, line for
// line: line i of the result stands for line i of the file, so the source of
// every note stays true. A line that has no meaning in Markdown, such as an
// underline or a closing tag, becomes empty.
//
// Each front end is a package below this one, with two functions:
//
//	func Detect(file string, lines []string) bool
//	func Convert(lines []string) markup.Document
//
// The lines are valid UTF-8, and have no line ends and no trailing spaces.
// Detect leaves them unchanged; Convert may change and return them.
package markup

// Document is a file that was rewritten as Markdown.
type Document struct {
	// Lines are as many as the file's, and none holds a line feed.
	Lines []string
	// Project is the project's name, if the markup has a place for it.
	Project string
	// Releases, if not nil, holds by their text all headings that start a
	// release; any other is a section. It is for a markup that leaves no doubt
	// about them. If it is nil, the reader judges the headings as in Markdown.
	Releases map[string]Release
	// Problems are the places that were not understood.
	Problems []Problem
}

// Release is what a markup states about a release. A date in the heading need not be repeated here.
type Release struct {
	// Version is empty for notes that have none yet.
	Version string
	// Previous is the release that the notes are written against.
	Previous string
	// Date is written as YYYY-MM-DD.
	Date string
	// Scheme names the rules that order Version, if they are not the usual ones.
	Scheme string
	// Prerelease is needed only where the usual rules would not see it in Version.
	Prerelease bool
	// Unreleased marks a release that is not out yet.
	Unreleased bool
	// Yanked marks a release that was withdrawn.
	Yanked bool
	// Continues marks a heading that is meant to add to a release that has another heading too.
	Continues bool
}

// Problem is a place that a front end did not understand.
type Problem struct {
	// Line is an index into Lines, so it counts from 0.
	Line int
	// Message explains the problem to a person.
	Message string
}

// Report adds a problem at the line with this index.
func (d *Document) Report(line int, message string) {
	d.Problems = append(d.Problems, Problem{Line: line, Message: message})
}
