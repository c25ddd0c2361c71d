package relnotes

import (
	"slices"
	"strings"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// A wrong merge hides a change from someone who upgrades, so every rule here
// would rather miss than guess.

// How much of the shorter note's words the longer one must have.
const (
	somewhatAlike = 0.3
	halfAlike     = 0.5
	mostlyAlike   = 0.8
	nearlyAll     = 0.9
)

// How many words make a text too specific to recur by chance.
const (
	fewestWords    = 3
	specificWords  = 5
	fewestReworded = 4
)

// closeNumbers is how far apart the numbers of a pull request and its prompt backport lie.
const closeNumbers = 300

// Joins are made tier by tier.
const (
	tierForced = iota
	tierRef
	tierText
)

// verdict is a rule's answer; the zero value means "different".
type verdict struct {
	reason     Reason
	tier       uint8
	similarity float32
}

// judge decides about two notes; a's release is not newer than b's.
func (l *linker) judge(a, b *note) verdict {
	v := builtinVerdict(a, b)
	if l.opts.Same == nil {
		return v
	}
	reason := l.opts.Same(a.public(), b.public(), v.reason)
	if v.reason == "" {
		v.tier = tierForced
	}
	v.reason = reason
	return v
}

func builtinVerdict(a, b *note) verdict {
	v := verdict{tier: tierText}
	switch shared := sharedRef(a, b); {
	case a.knownIssue != b.knownIssue: // a known issue is not its fix
	case a.advisory != 0 && b.advisory != 0:
		if a.advisory == b.advisory {
			v.reason, v.tier = ReasonAdvisory, tierRef
		}
	case shared != 0:
		if sameByRef(a, b, shared) {
			v.reason, v.tier = ReasonRef, tierRef
		}
	default:
		v.reason = sameByText(a, b)
	}
	if v.reason != "" {
		v.similarity = float32(textkey.Similarity(a.key, b.key))
	}
	return v
}

// sharedRef returns a ref that both notes cite, a pull request if there is one, or 0.
func sharedRef(a, b *note) refKey {
	var shared refKey
	for _, x := range a.refs {
		for _, y := range b.refs {
			if x.is(y) && !shared.isPull() {
				shared = x | y
			}
		}
	}
	return shared
}

func sameByRef(a, b *note, shared refKey) bool {
	if a.key.Sequence == b.key.Sequence || isCutOffCopy(a, b) {
		return true
	}
	overlap := textkey.Overlap(a.key, b.key)
	switch {
	case !shared.isPull():
		// Several changes can settle one issue.
		return a.release != b.release && textkey.Similarity(a.key, b.key) >= mostlyAlike && !contradict(a, b)
	case a.release == b.release:
		return sameInOneRelease(a, b, overlap)
	case a.release.node != b.release.node && saysUnchanged(a.Entry) != saysUnchanged(b.Entry):
		return false
	case a.release.Final() && b.release.Final() && a.release.node != nil && b.release.node != nil && b.release.node.Includes(a.release.node):
		// b already had the change, so a new note is more likely a follow-up or a mistyped number.
		return overlap >= halfAlike && !contradict(a, b)
	}
	return overlap >= somewhatAlike || !authorsDiffer(a.Entry, b.Entry)
}

// sameInOneRelease tells a note that is repeated under another heading from two
// notes for one pull request.
func sameInOneRelease(a, b *note, overlap float64) bool {
	if scopesConflict(a.Entry, b.Entry) || !slices.EqualFunc(a.refs, b.refs, refKey.is) && overlap < nearlyAll {
		return false
	}
	if a.Entry.Section == b.Entry.Section && a.release.node != nil {
		return overlap == 1 && !contradict(a, b)
	}
	// A pull request that adds one thing often deprecates or removes another.
	similarity := textkey.Similarity(a.key, b.key)
	if retirement(a.Entry) != retirement(b.Entry) && similarity < mostlyAlike {
		return false
	}
	return overlap >= nearlyAll || overlap >= halfAlike && similarity > somewhatAlike && !contradict(a, b)
}

// retirement returns the kind that a note's words give, if that is removal or deprecation.
func retirement(e *Entry) Kind {
	if kind := Kind(wording.InferKind(e.Text)); kind == KindRemoval || kind == KindDeprecation {
		return kind
	}
	return ""
}

// contradict reports whether only one note reverts, or each has a turning word
// or a number that the other lacks, as "removed" against "deprecated".
func contradict(a, b *note) bool {
	if a.key.Has(revertWord) != b.key.Has(revertWord) {
		return true
	}
	onlyA, onlyB := a.key.Only(b.key), b.key.Only(a.key)
	for _, class := range []textkey.Class{textkey.Pivot, textkey.Number} {
		of := func(w textkey.Word) bool { return w.Class() == class }
		if slices.ContainsFunc(onlyA, of) && slices.ContainsFunc(onlyB, of) {
			return true
		}
	}
	return false
}

var revertWord = textkey.New("revert").Words[0]

// saysUnchanged recognises "X is unchanged", which cites the pull request that last changed X.
func saysUnchanged(e *Entry) bool {
	first, _, _ := strings.Cut(e.Text, ". ")
	return strings.Contains(first, "unchanged") || strings.Contains(first, "not changed") || strings.Contains(first, " remains ")
}

func authorsDiffer(a, b *Entry) bool {
	return len(a.Authors) > 0 && len(b.Authors) > 0 && !sameAuthor(a, b)
}

func sameAuthor(a, b *Entry) bool {
	return slices.ContainsFunc(a.Authors, func(login string) bool { return slices.Contains(b.Authors, login) })
}

// scopesConflict reports whether two notes open with different components.
func scopesConflict(a, b *Entry) bool {
	written := func(e *Entry) bool {
		return e.Scope != "" && strings.Contains(strings.ToLower(e.Text[:min(len(e.Text), len(e.Scope)+16)]), strings.ToLower(e.Scope))
	}
	return !strings.EqualFold(a.Scope, b.Scope) && written(a) && written(b)
}

// isCutOffCopy reports whether one note is cut off and the other starts with its words.
func isCutOffCopy(a, b *note) bool {
	if !a.cutOff || b.cutOff && len(b.Entry.Text) < len(a.Entry.Text) {
		a, b = b, a
	}
	if !a.cutOff || a.key.Opening == 0 || a.key.Opening != b.key.Opening {
		return false
	}
	cut, whole := textkey.Tokens(a.Entry.Text), textkey.Tokens(b.Entry.Text)
	cut = cut[:len(cut)-1] // the last word may be half of one
	return len(cut) < len(whole) && sameWords(cut, whole[:len(cut)])
}

// sameByText decides about notes that share no ref.
func sameByText(a, b *note) Reason {
	equal, words := a.key.Sequence == b.key.Sequence, len(a.key.Words)
	uncited := len(a.refs) == 0 || len(b.refs) == 0
	switch {
	case uncited && isCutOffCopy(a, b):
		return ReasonCutOff
	case equal && words >= fewestWords && uncited && isRepeat(a, b):
		return ReasonRepeat
	case !mayBeBackport(a, b):
	case equal && words >= fewestWords && (!uncited || words >= fewestReworded):
		return ReasonBackport
	case !equal && isRewording(a, b):
		return ReasonRewordedBackport
	}
	return ""
}

// isRepeat reports whether the same words without a pull request are one note
// here. In two releases of one line they are a recurring chore.
func isRepeat(a, b *note) bool {
	excerpt := func(n *note) bool { return n.release.Version == "" && !n.release.Unreleased }
	specific := len(a.key.Words) >= specificWords
	switch {
	case a.release == b.release:
		return specific && a.Entry.Section != b.Entry.Section && (a.Entry.Scope == "" || b.Entry.Scope == "") || a.Entry.Scope == b.Entry.Scope
	case a.knownIssue:
		return true
	case excerpt(a) || excerpt(b):
		return specific
	}
	return a.release.node != nil && a.release.node == b.release.node && (b.release.Final() || specific)
}

// mayBeBackport reports whether a stands on an older line that was maintained beside b's.
func mayBeBackport(a, b *note) bool {
	const mostLinesApart, mostTimeApart = 4, 400 * 24 * time.Hour
	older, newer := a.release, b.release
	if older.node == nil || newer.node == nil || older.node.LineEnd == newer.node.LineEnd || b.includesLine(older) {
		return false
	}
	// Before its first release, a line takes backports only as cherry-picks, whose numbers closely follow the original's.
	if !older.parsed.Patch() && (b.pull == 0 || a.pull <= b.pull || a.pull > b.pull+closeNumbers) {
		return false
	}
	if older.Date != "" && newer.Date != "" {
		return newer.Date.Time().Sub(older.Date.Time()).Abs() <= mostTimeApart
	}
	from, to := older.parsed.Line(), newer.parsed.Line()
	return from.Major != to.Major || to.Minor-from.Minor <= mostLinesApart
}
