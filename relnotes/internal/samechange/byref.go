package samechange

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// sameByRef decides about two notes that cite one ref.
func sameByRef(older, newer *note, shared RefKey) bool {
	if older.key.Sequence == newer.key.Sequence || isCutOffCopy(older, newer) {
		return true
	}
	from, to := older.Release, newer.Release
	if !shared.isPull() {
		// Several changes can settle one issue, so the words must agree as well.
		return from != to && textkey.Similarity(older.key, newer.key) >= mostlyAlike && !contradict(older, newer)
	}
	if from == to {
		return sameInOneRelease(older, newer)
	}
	if from.Node != to.Node && SaysUnchanged(older.Text) != SaysUnchanged(newer.Text) {
		return false
	}
	overlap := textkey.Overlap(older.key, newer.key)
	if from.Final() && to.Final() && to.Node.Includes(from.Node) {
		// The newer release already had the change, so its note is more likely a follow-up or a mistyped number.
		return overlap >= halfAlike && !contradict(older, newer)
	}
	// Notes are often rewritten for a final release. Only another author as well shows a mistyped number.
	return overlap >= somewhatAlike || !authorsDiffer(older.Note, newer.Note)
}

// sameInOneRelease tells a note that is repeated under another heading from two
// notes for one pull request.
func sameInOneRelease(a, b *note) bool {
	if scopesConflict(a.Note, b.Note) {
		return false
	}
	overlap, similarity := textkey.Overlap(a.key, b.key), textkey.Similarity(a.key, b.key)
	if overlap < nearlyAll && !slices.EqualFunc(a.refs, b.refs, RefKey.is) {
		return false
	}
	// Nobody repeats a note under one heading, except in an excerpt that was pasted together.
	if a.Section == b.Section && a.Release.Node != nil {
		return overlap == 1 && !contradict(a, b)
	}
	// A pull request that adds one thing often deprecates or removes another.
	if similarity < mostlyAlike && retirement(a) != retirement(b) {
		return false
	}
	if overlap >= nearlyAll {
		return true
	}
	return overlap >= halfAlike && similarity > somewhatAlike && !contradict(a, b)
}

// retirement returns the kind that a note's words give, if that is removal or deprecation.
func retirement(n *note) string {
	kind := wording.InferKind(n.Text)
	if kind != wording.Removal && kind != wording.Deprecation {
		return ""
	}
	return kind
}

var revertWord = textkey.New("revert").Words[0]

// contradict reports whether only one note reverts, or each has a turning word
// or a number that the other lacks, as "removed" against "deprecated".
func contradict(a, b *note) bool {
	if a.key.Has(revertWord) != b.key.Has(revertWord) {
		return true
	}
	onlyA, onlyB := a.key.Only(b.key), b.key.Only(a.key)
	bothHave := func(class textkey.Class) bool { return hasClass(onlyA, class) && hasClass(onlyB, class) }
	return bothHave(textkey.Pivot) || bothHave(textkey.Number)
}

func hasClass(words []textkey.Word, class textkey.Class) bool {
	return slices.ContainsFunc(words, func(w textkey.Word) bool { return w.Class() == class })
}
