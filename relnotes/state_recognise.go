package relnotes

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// recognise gives a release's entries the ids of the notes that they were, and
// returns the wordings that are gone. The notes of a settled release are only
// ever reworded, so less likeness is asked of them.
func recognise(r *Release, notes []stateNote, settled bool) (gone []stateNote) {
	partners := pairNotes(r.Repository, ghostEntries(notes), r.Entries, func(a, b keyedEntry) bool { return wasReworded(a, b, settled) })
	kept, replaced := make([]bool, len(notes)), make([]bool, len(notes))
	var unmatched, vacant []int
	for i, at := range partners {
		if at < 0 {
			unmatched = append(unmatched, i)
			continue
		}
		r.Entries[i].ID = notes[at].ID
		kept[at], replaced[at] = r.Entries[i].Text == notes[at].Text, true
	}
	for at, n := range notes {
		if !replaced[at] && !n.Gone {
			vacant = append(vacant, at)
		}
		if !kept[at] {
			n.Gone = true
			gone = append(gone, n)
		}
	}
	if settled && len(unmatched) == 1 && len(vacant) == 1 && replaces(&r.Entries[unmatched[0]], notes[vacant[0]]) {
		r.Entries[unmatched[0]].ID = notes[vacant[0]].ID
	}
	return gone
}

func wasReworded(a, b keyedEntry, settled bool) bool {
	similarity := textkey.Similarity(a.key, b.key)
	switch {
	case shareRef(a, b):
		return settled || similarity >= halfAlike
	case similarity == 1 && settled:
		return true
	case len(a.Refs) > 0 && len(b.Refs) > 0:
		return false
	}
	return similarity >= mostlyAlike || settled && similarity >= halfAlike && slices.Equal(wording.CVEs(a.Text), wording.CVEs(b.Text))
}

// replaces reports whether the one new note of a release is its one missing
// note: they have a word of substance in common, and name the same CVEs.
func replaces(e *Entry, was stateNote) bool {
	before := textkey.New(was.Text)
	return (len(e.Refs) == 0 || len(was.Refs) == 0) && slices.Equal(wording.CVEs(e.Text), wording.CVEs(was.Text)) &&
		slices.ContainsFunc(textkey.New(e.Text).Words, func(w textkey.Word) bool { return w.Class() == textkey.Plain && before.Has(w) })
}

// unclaimed returns the notes whose ids no entry of r has.
func unclaimed(notes []stateNote, r *Release) []stateNote {
	if len(notes) == 0 {
		return nil
	}
	claimed := map[string]bool{}
	for i := range r.Entries {
		claimed[r.Entries[i].ID] = true
	}
	return slices.DeleteFunc(slices.Clone(notes), func(n stateNote) bool { return claimed[n.ID] })
}
