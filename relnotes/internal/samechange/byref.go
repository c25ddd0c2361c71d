package samechange

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// sameByRef decides about two notes that cite one ref.
func sameByRef(older, newer *note, shared RefKey) bool {
	if committedTwice(older, newer) {
		return false
	}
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
	if from.Node != to.Node && swapsName(older.Text, newer.Text) && textkey.Overlap(older.key, newer.key) < 1 {
		return false // one pull request did the same to two things, which shipped apart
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
	// What is filed once as a feature and once as a fix is two things, unless the words hardly differ.
	if a.Kind != "" && b.Kind != "" && a.Kind != b.Kind && similarity < mostlyAlike {
		return false
	}
	// Two notes of one pull request mostly share their component, so that is no sign of a repeat.
	if opensWithScope(a.Note) && opensWithScope(b.Note) {
		overlap = textkey.Overlap(keyAfterLabels(a), keyAfterLabels(b))
	}
	return overlap >= halfAlike && similarity > somewhatAlike && !contradict(a, b)
}

func keyAfterLabels(n *note) textkey.Key { return textkey.New(n.Text[len(subjectOf(n.Text).labels):]) }

// committedTwice reports whether two versions of one line credit different
// commits. The later one is then a follow-up, or lands the change again.
func committedTwice(older, newer *note) bool {
	from, to := older.Release.Node, newer.Release.Node
	if from == nil || to == nil || from == to || from.LineEnd != to.LineEnd {
		return false
	}
	before, after := commitsOf(older), commitsOf(newer)
	return len(before) > 0 && len(after) > 0 && !slices.ContainsFunc(before, newer.cites)
}

func commitsOf(n *note) []RefKey {
	var commits []RefKey
	for i, ref := range n.Refs[:min(len(n.Refs), mostRefs)] {
		if ref.Type == commit {
			commits = append(commits, n.refs[i])
		}
	}
	return commits
}

// swapsName reports whether two texts differ in nothing but names from code,
// as "Remove mill/wheel" and "Remove mill/stone" do.
func swapsName(a, b string) bool {
	if a == b || strings.Count(a, " ") != strings.Count(b, " ") {
		return false
	}
	isName := func(word string) bool { return strings.ContainsAny(word, "/_") || strings.Contains(word, "::") }
	others := strings.Split(b, " ")
	swapped := false
	for i, word := range strings.Split(a, " ") {
		word, other := strings.Trim(word, ".,:;"), strings.Trim(others[i], ".,:;")
		if strings.EqualFold(word, other) {
			continue
		}
		if !isName(word) || !isName(other) || strings.Contains(word, "://") {
			return false
		}
		swapped = true
	}
	return swapped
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
