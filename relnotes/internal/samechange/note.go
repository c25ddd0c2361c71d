package samechange

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// Release is the release that a note stands under.
type Release struct {
	history.Point
	// Key is equal for two spellings of the release's name.
	Key string
	// Repository is the address of the project's repository, if it is known.
	Repository string
}

// Note is what the rules may know of an entry.
type Note struct {
	// Release is needed by Link only.
	Release *Release
	// ID is the id that the note came with, if any.
	ID                             string
	Text, Markdown, Section, Scope string
	// Kind is the kind that a heading or a tag states, or empty.
	Kind string
	// File is the input that the note came from.
	File    string
	Refs    []Ref
	Authors []string
	// Advisory marks a security advisory, and CutOff a note whose end is missing.
	Advisory, CutOff, KnownIssue bool
	// Gone marks a remembered note that had already left its release.
	Gone bool
}

// note is a Note with what the rules ask about it again and again.
type note struct {
	*Note
	// Release repeats the Note's, since most pairs are settled by it and the key alone.
	Release *Release
	// index is the note's position in the list that Link was given.
	index int32
	key   textkey.Key
	refs  []RefKey
	// pull is the number of the note's first pull request, or 0.
	pull int
	// advisory identifies the vulnerability that the note is the advisory for, or is 0.
	advisory uint64
	// opening is that of the note's subject, by which a revert that quotes it finds it.
	opening opening
	// revert is nil unless the note says that it undoes something.
	revert *revert
}

// mostRefs is more than any one change has, and few enough to compare all pairs.
const mostRefs = 32

func newNote(n *Note, index int) note {
	prepared := note{Note: n, Release: n.Release, index: int32(index), key: textkey.New(n.Text), advisory: advisoryKey(n)}
	prepared.revert = readRevert(n, prepared.key)
	prepared.opening = subjectOf(n.Text).opening()
	for _, ref := range n.Refs[:min(len(n.Refs), mostRefs)] {
		prepared.refs = append(prepared.refs, ref.Key(n.Release.Repository))
		if prepared.pull == 0 {
			prepared.pull = ref.OwnPull(n.Release.Repository)
		}
	}
	if original := cherryPicked(n.Text); original > 0 {
		prepared.refs = append(prepared.refs, Ref{Type: pull, ID: strconv.Itoa(original)}.Key(""))
	}
	return prepared
}

// advisoryKey identifies the vulnerability whose id titles an advisory.
func advisoryKey(n *Note) uint64 {
	title, _, _ := strings.Cut(n.Text, " ")
	title = strings.TrimRight(title, ":,")
	if !n.Advisory || !wording.StartsWithCVE(title) {
		return 0
	}
	return hashString(title)
}

// cherryPicked returns the number in "Cherry-pick of #12" or "(backport #12)", or 0.
func cherryPicked(text string) int {
	before, after, found := strings.Cut(text, "#")
	if !found || !endsInPickVerb(before) {
		return 0
	}
	if strings.Contains(strings.ToLower(before), "revert") {
		return 0 // the revert of a backport is not that change
	}
	rest := strings.TrimLeft(after, "0123456789")
	number, _ := strconv.Atoi(strings.TrimSuffix(after, rest)) // 0 if no number follows
	return number
}

func endsInPickVerb(text string) bool {
	const longest = len("cherry-picked from PR ")
	end := strings.ToLower(text[max(0, len(text)-longest):])
	end = strings.TrimRight(end, " :")
	for _, filler := range []string{" pr", " of", " from", "ed", "s"} {
		end = strings.TrimSuffix(end, filler)
	}
	verbs := []string{"backport", "cherrypick", "cherry-pick", "cherry pick"}
	return slices.ContainsFunc(verbs, func(verb string) bool { return strings.HasSuffix(end, verb) })
}

// SaysUnchanged recognises "X is unchanged", which cites the pull request that last changed X.
func SaysUnchanged(text string) bool {
	first, _, _ := strings.Cut(text, ". ")
	phrases := []string{"unchanged", "not changed", " remains "}
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(first, phrase) })
}

func sameAuthor(a, b *Note) bool {
	return slices.ContainsFunc(a.Authors, func(login string) bool { return slices.Contains(b.Authors, login) })
}

func authorsDiffer(a, b *Note) bool {
	return len(a.Authors) > 0 && len(b.Authors) > 0 && !sameAuthor(a, b)
}

// scopesConflict reports whether two notes open with different components.
// A scope that only a heading gave says too little to keep them apart.
func scopesConflict(a, b *Note) bool {
	return !strings.EqualFold(a.Scope, b.Scope) && opensWithScope(a) && opensWithScope(b)
}

func opensWithScope(n *Note) bool {
	const roomForType = 16 // as in "refactor(lid): "
	opening := n.Text[:min(len(n.Text), len(n.Scope)+roomForType)]
	return n.Scope != "" && strings.Contains(strings.ToLower(opening), strings.ToLower(n.Scope))
}
