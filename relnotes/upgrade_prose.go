package relnotes

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// onlyInProse reports whether a release tells of its changes in prose that no entry covers.
func (r *Release) onlyInProse() bool {
	isListed := func(e Entry) bool { return !e.FromProse }
	if slices.ContainsFunc(r.Entries, isListed) {
		return false
	}
	return slices.ContainsFunc(strings.Split(r.Notes, "\n"), isWorthReading)
}

// stockProse matches a sentence that only points elsewhere, or says that nothing changed.
var stockProse = lazy.Regexp(`(?i)^(?:https?://\S+|the notes of \S+ also cover this release|` +
	`(?:there (?:are|were) )?no (?:[a-z-]+ )?changes(?: (?:since|from) \S+| in this (?:release|version))?)\.?$`)

// isWorthReading reports whether a line of prose may tell of a change.
func isWorthReading(line string) bool {
	line = strings.Trim(line, "> \t")
	afterHashes := strings.TrimLeft(line, "#")
	if afterHashes != line && (afterHashes == "" || afterHashes[0] == ' ') {
		return false // a heading only says what the next lines are about
	}
	if strings.HasPrefix(line, "[!") && strings.HasSuffix(line, "]") {
		return false // the mark of a callout
	}
	if strings.HasPrefix(line, "[") {
		_, _, size := inline.Link(line)
		if size > 0 && strings.Trim(line[size:], ".") == "" {
			return false
		}
	}
	text := inline.Text(line)
	return !wording.Placeholder(text) && !stockProse().MatchString(text)
}
