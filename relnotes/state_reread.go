package relnotes

import (
	"slices"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/samechange"
)

// currentReading counts the releases of this library that read old notes
// differently from the one before. Raise it with each further one.
//
// A better reading moves notes to other releases, splits them, and finds
// releases that were missed. None of that is news. So the first time that a
// state of an earlier reading is used, its notes are sought in the whole
// project, and whatever else turns up in an old release is marked as backlog.
const currentReading = 1

// oldNews is what was out when an earlier build last read the notes.
type oldNews struct {
	releases map[stateKey]bool
	// parts are the texts of the entries that were a part of another note.
	parts map[string]bool
}

func (old oldNews) hasRelease(r *Release) bool { return old.releases[memoryOf(r).key()] }

// hasChange reports whether every note of a change is old.
func (old oldNews) hasChange(notes []Note) bool {
	if old.releases == nil {
		return false
	}
	isNew := func(n Note) bool { return !old.hasRelease(n.Release) && !old.parts[n.Entry.Text] }
	return !slices.ContainsFunc(notes, isNew)
}

// withDrafts mends p where an earlier reading took a version that is still to come for a released one.
func (p stateProject) withDrafts(current []Release) stateProject {
	if p.Reading >= currentReading {
		return p
	}
	present := map[stateKey]bool{}
	for i := range current {
		present[memoryOf(&current[i]).key()] = true
	}
	p.Releases = slices.Clone(p.Releases)
	for i, r := range p.Releases {
		asDraft := stateKey{version: r.key().version, unreleased: true}
		if r.Version != "" && !present[r.key()] && present[asDraft] {
			p.Releases[i].Unreleased = true
		}
	}
	return p
}

// reread follows recall. If p is of an earlier reading, it gives the notes
// that have moved their ids, and returns what else is old.
func (p stateProject) reread(current []Release, former [][]stateNote, vanished []stateRelease) oldNews {
	if p.Reading >= currentReading || p.Changes == nil {
		return oldNews{}
	}
	changed := changedNotes(current, former, vanished)
	claimMoved(current, changed)
	old := oldNews{releases: map[stateKey]bool{}, parts: findParts(current, changed)}
	known, wasEarly := map[stateKey]bool{}, map[stateKey]bool{}
	names := map[Version]bool{}
	for _, r := range p.Releases {
		known[r.key()] = true
		wasEarly[r.key()] = r.Prerelease
		names[r.Version] = true
	}
	horizon := p.horizon()
	headings := map[Source]bool{}
	for i := range current {
		r := &current[i]
		if r.Version == "" || r.Unreleased {
			continue // these grow from day to day
		}
		if known[memoryOf(r).key()] || old.hasMostOf(r) || horizon.covers(r) {
			old.releases[memoryOf(r).key()] = true
			headings[r.Source] = r.Source.Line > 0
		}
	}
	for i := range current {
		r := &current[i]
		key := memoryOf(r).key()
		old.releases[key] = old.releases[key] || headings[r.Source] // "1.5.0 / 1.5.1" is two releases
		// A feed of releases knows them by their project's name and their own.
		isRenamed := !known[key] || !names[r.Version] || p.Name != r.Project
		// It has not shown one that passed for a pre-release by its number, as the patch 1.2b can.
		wasHidden := wasEarly[key] && r.Final() && r.Version.Prerelease()
		r.Backlog = (isRenamed || wasHidden) && (old.releases[key] || (r.Version == "" && old.hasMostOf(r)))
	}
	return old
}

// hasMostOf reports whether most of a release's notes were read before, under whatever release.
func (old oldNews) hasMostOf(r *Release) bool {
	count := 0
	for i := range r.Entries {
		if r.Entries[i].ID != "" || old.parts[r.Entries[i].Text] {
			count++
		}
	}
	return 2*count > len(r.Entries)
}

// changedNotes returns the remembered notes that their releases no longer have
// word for word, but for those of a file that has left the input.
func changedNotes(current []Release, former [][]stateNote, vanished []stateRelease) []stateNote {
	files := map[string]bool{}
	for i := range current {
		files[current[i].Source.File] = true
	}
	notes := slices.Concat(former...)
	for _, r := range vanished {
		if files[r.File] {
			notes = append(notes, r.Notes...)
		}
	}
	return notes
}

// claimMoved gives entries without an id those of the notes that they were, in whatever release.
func claimMoved(current []Release, changed []stateNote) {
	var unknown []*Entry
	var compared []samechange.Note
	claimed := map[string]bool{}
	for _, e := range (&Changelog{Releases: current}).Entries() {
		claimed[e.ID] = true
		if e.ID == "" {
			unknown = append(unknown, e)
			compared = append(compared, e.compared())
		}
	}
	free := slices.DeleteFunc(slices.Clone(changed), func(n stateNote) bool { return claimed[n.ID] })
	remembered := comparedNotes(restoreEntries(free))
	for i, at := range samechange.Recognise(current[0].Repository, remembered, compared, false) {
		if at != samechange.NoPartner {
			unknown[i].ID = free[at].ID
		}
	}
}

// findParts returns the texts of the entries without an id that were a part of a changed note.
func findParts(current []Release, changed []stateNote) map[string]bool {
	var phrases samechange.Phrases
	for _, n := range changed {
		phrases.Add(n.Text)
	}
	parts := map[string]bool{}
	for _, e := range (&Changelog{Releases: current}).Entries() {
		if e.ID == "" && phrases.Cover(e.Text) {
			parts[e.Text] = true
		}
	}
	return parts
}

// horizon is how far a project had come when a state last saw anything new.
type horizon struct {
	seen time.Time
	// highest is the highest version that was out, and onLine that of each line.
	highest Version
	onLine  map[string]Version
}

func (p stateProject) horizon() horizon {
	h := horizon{onLine: map[string]Version{}}
	for _, r := range p.Releases {
		if r.FirstSeen.After(h.seen) {
			h.seen = r.FirstSeen
		}
		if r.Unreleased {
			continue
		}
		line := r.Version.Line()
		h.onLine[line] = slices.MaxFunc([]Version{h.onLine[line], r.Version}, Version.Compare)
		h.highest = slices.MaxFunc([]Version{h.highest, r.Version}, Version.Compare)
	}
	return h
}

// covers reports whether a release that the state does not know was out all the same.
func (h horizon) covers(r *Release) bool {
	// Notes are often written some days before their release is published.
	const lag = 7 * 24 * time.Hour
	if r.Date != "" && r.Date.Time().Add(lag).Before(h.seen) {
		return true
	}
	// A new patch of an old line is lower than the highest version, and news all the same.
	last, lineKnown := h.onLine[r.Version.Line()]
	if !lineKnown {
		last = h.highest
	}
	return r.Version.Compare(last) < 0
}

// readEarlier indexes the projects of an earlier reading by their files.
func readEarlier(projects []stateProject) map[string]stateProject {
	byFile := map[string]stateProject{}
	for _, p := range projects {
		for _, r := range p.Releases {
			if p.Reading < currentReading && r.File != "" {
				byFile[r.File] = p
			}
		}
	}
	return byFile
}

// lend returns what p remembers of releases that a better reading gives to another project.
func (p stateProject) lend(releases []Release) stateProject {
	wanted := map[stateKey]bool{{}: true} // notes under no version may belong to any
	for i := range releases {
		wanted[memoryOf(&releases[i]).key()] = true
	}
	p.Releases = slices.DeleteFunc(slices.Clone(p.Releases), func(r stateRelease) bool { return !wanted[r.key()] })
	return p
}
