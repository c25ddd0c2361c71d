package samechange

import (
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"
)

// sameByText decides about two notes that share no ref.
func sameByText(older, newer *note) Reason {
	// Two notes that cite different pull requests are one change only as a backport.
	uncited := len(older.refs) == 0 || len(newer.refs) == 0
	if uncited && isCutOffCopy(older, newer) {
		return ReasonCutOff
	}
	if older.key.Sequence != newer.key.Sequence {
		reworded := mayBeBackport(older, newer) && isRewording(older, newer)
		return reasonIf(reworded && !isChore(older.Text), ReasonRewordedBackport)
	}
	words := len(older.key.Words)
	if words < fewestWords {
		return ""
	}
	if uncited && isRepeat(older, newer) {
		return ReasonRepeat
	}
	if uncited && words < fewestUnaided {
		return ""
	}
	return reasonIf(mayBeBackport(older, newer) && !isChore(older.Text), ReasonBackport)
}

// isCutOffCopy reports whether one note is cut off and the other starts with its words.
func isCutOffCopy(a, b *note) bool {
	part, whole := a, b
	if !a.CutOff || (b.CutOff && len(b.Text) < len(a.Text)) {
		part, whole = b, a
	}
	if !part.CutOff || part.key.Opening == 0 || part.key.Opening != whole.key.Opening {
		return false
	}
	start, all := textkey.Tokens(part.Text), textkey.Tokens(whole.Text)
	start = start[:len(start)-1] // the last word may be half of one
	return len(start) < len(all) && sameWords(start, all[:len(start)])
}

// isRepeat reports whether the same words without a pull request are one note
// here. In two releases of one line they are a recurring chore.
func isRepeat(older, newer *note) bool {
	specific := len(older.key.Words) >= specificWords
	from, to := older.Release, newer.Release
	if from == to {
		if swapsName(older.Text, newer.Text) {
			return false // add_crate and add_crates have one key
		}
		// A highlight that is repeated under its component's heading gains a scope there.
		highlighted := older.Section != newer.Section && (older.Scope == "" || newer.Scope == "")
		return older.Scope == newer.Scope || (specific && highlighted)
	}
	if older.KnownIssue {
		return true // it is listed in every release until it is fixed
	}
	if from.isExcerpt() || to.isExcerpt() {
		return specific
	}
	sameVersion := from.Node != nil && from.Node == to.Node
	return sameVersion && (to.Final() || specific)
}

// isExcerpt reports whether the notes were pasted without their release's heading.
func (r *Release) isExcerpt() bool { return r.Version == "" && !r.Unreleased }

// closeNumbers is how far apart the numbers of a pull request and its prompt backport lie.
const closeNumbers = 300

// mayBeBackport reports whether a note stands on an older line that was maintained beside the newer one's.
func mayBeBackport(older, newer *note) bool {
	from, to := older.Release, newer.Release
	if from.Node == nil || to.Node == nil {
		return false
	}
	if from.Node.LineEnd == to.Node.LineEnd || includesLine(to, from) {
		return false
	}
	// Before its first release, a line takes backports only as cherry-picks,
	// whose numbers closely follow the original's.
	cherryPick := newer.pull > 0 && older.pull > newer.pull && older.pull <= newer.pull+closeNumbers
	if !from.Parsed.Patch() && !cherryPick {
		return false
	}
	return supportedTogether(from, to)
}

// chore matches the upkeep that each line needs for itself, again and again.
var chore = lazy.Regexp(`(?i)^(?:` +
	`merged? (?:back |current |branch |remote-tracking )*\S*(?:\d|main|master)\S* (?:branch )?(?:back )?into ` +
	`|prepared? (?:for )?(?:the )?(?:next )?release\b` +
	`|(?:updated?|bump(?:ed)?) (?:the )?(?:changelog|version|dependencies)\W*$)`)

func isChore(text string) bool { return chore().MatchString(subjectOf(text).words) }

// includesLine reports whether a release was built on the whole of another's line.
func includesLine(r, other *Release) bool {
	return r.Node != nil && r.Node.Includes(other.Node.LineEnd)
}

// supportedTogether reports whether two releases are close enough for a
// backport: projects support a line for about a year, or for a few more lines.
func supportedTogether(older, newer *Release) bool {
	const mostLinesApart, mostTimeApart = 4, 400 * 24 * time.Hour
	if older.Date != "" && newer.Date != "" {
		return day(newer.Date).Sub(day(older.Date)).Abs() <= mostTimeApart
	}
	from, to := older.Parsed.Line(), newer.Parsed.Line()
	return from.Major != to.Major || to.Minor-from.Minor <= mostLinesApart
}

func day(date string) time.Time {
	t, _ := time.Parse(time.DateOnly, date) // the zero time is far from every date
	return t
}
