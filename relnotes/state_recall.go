package relnotes

import (
	"slices"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/samechange"
)

// recall gives the current releases their first-seen times, and their entries
// the ids of the notes that they were. It returns the wordings that each of
// them no longer has, and the remembered releases that the input lacks.
func (p stateProject) recall(current []Release, now time.Time) (former [][]stateNote, vanished []stateRelease) {
	remembered := map[stateKey]stateRelease{}
	for _, r := range p.Releases {
		remembered[r.key()] = r
	}
	former = make([][]stateNote, len(current))
	var fresh []*Release
	var departed []stateNote // from the unreleased section
	for i := range current {
		r := &current[i]
		key := memoryOf(r).key()
		before, known := remembered[key]
		delete(remembered, key)
		if !known {
			r.FirstSeen = now
			fresh = append(fresh, r)
			continue
		}
		r.FirstSeen = before.FirstSeen
		r.Backlog = before.Backlog
		former[i] = r.recognise(before.Notes, r.Version != "" && !r.Unreleased)
		if r.Unreleased {
			departed = append(departed, unclaimed(former[i], r)...)
		}
	}
	for _, r := range p.Releases {
		if _, left := remembered[r.key()]; !left {
			continue
		}
		vanished = append(vanished, r)
		if r.Unreleased {
			departed = append(departed, r.Notes...)
		}
	}
	// A note that left the unreleased section has moved to one new release, most likely the oldest.
	for _, r := range slices.Backward(fresh) {
		if len(departed) == 0 {
			break
		}
		r.recognise(departed, false)
		departed = unclaimed(departed, r)
	}
	return former, vanished
}

// recognise gives r's entries the ids of the notes that they were, and returns the wordings that are gone.
func (r *Release) recognise(notes []stateNote, shipped bool) (gone []stateNote) {
	remembered := comparedNotes(restoreEntries(notes))
	for i, n := range notes {
		remembered[i].Gone = n.Gone
	}
	unchanged := make([]bool, len(notes))
	for i, at := range samechange.Recognise(r.Repository, remembered, comparedNotes(r.Entries), shipped) {
		if at != samechange.NoPartner {
			r.Entries[i].ID = notes[at].ID
			unchanged[at] = r.Entries[i].Text == notes[at].Text
		}
	}
	for at, n := range notes {
		if !unchanged[at] {
			n.Gone = true
			gone = append(gone, n)
		}
	}
	return gone
}

// unclaimed returns the notes whose ids no entry of r has.
func unclaimed(notes []stateNote, r *Release) []stateNote {
	claimed := map[string]bool{}
	for i := range r.Entries {
		claimed[r.Entries[i].ID] = true
	}
	return slices.DeleteFunc(slices.Clone(notes), func(n stateNote) bool { return claimed[n.ID] })
}
