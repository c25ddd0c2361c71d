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

// oldReleases are those that were out when an earlier build last read the notes.
type oldReleases map[stateKey]bool

func (old oldReleases) holdAll(notes []Note) bool {
	if len(old) == 0 {
		return false
	}
	return !slices.ContainsFunc(notes, func(n Note) bool { return !old[memoryOf(n.Release).key()] })
}

// reread follows recall. If p is of an earlier reading, it gives the notes
// that have moved their ids, and returns the old releases.
func (p stateProject) reread(current []Release, former [][]stateNote, vanished []stateRelease) oldReleases {
	if p.Reading >= currentReading || p.Changes == nil {
		return nil
	}
	moved := claimMoved(current, strays(current, former, vanished))
	known := map[stateKey]bool{}
	for _, r := range p.Releases {
		known[r.key()] = true
	}
	horizon := p.horizon()
	old := oldReleases{}
	for i := range current {
		r := &current[i]
		key := memoryOf(r).key()
		if r.Version == "" || r.Unreleased {
			continue // these grow from day to day
		}
		old[key] = known[key] || 2*moved[r] > len(r.Entries) || horizon.covers(r)
		// A feed of releases knows them by their project's name and their own.
		r.Backlog = old[key] && (!known[key] || p.Name != r.Project)
	}
	return old
}

// strays returns the remembered notes that no entry has claimed, but for those of a file that has left the input.
func strays(current []Release, former [][]stateNote, vanished []stateRelease) []stateNote {
	files, claimed := map[string]bool{}, map[string]bool{}
	for i := range current {
		files[current[i].Source.File] = true
		for j := range current[i].Entries {
			claimed[current[i].Entries[j].ID] = true
		}
	}
	notes := slices.Concat(former...)
	for _, r := range vanished {
		if files[r.File] {
			notes = append(notes, r.Notes...)
		}
	}
	return slices.DeleteFunc(notes, func(n stateNote) bool { return claimed[n.ID] })
}

// claimMoved gives entries without an id those of the notes that they were, and counts them by release.
func claimMoved(current []Release, strays []stateNote) map[*Release]int {
	var unknown []Note
	var compared []samechange.Note
	for r, e := range (&Changelog{Releases: current}).Entries() {
		if e.ID == "" {
			unknown = append(unknown, Note{r, e})
			compared = append(compared, e.compared())
		}
	}
	moved := map[*Release]int{}
	remembered := comparedNotes(restoreEntries(strays))
	for i, at := range samechange.Recognise(current[0].Repository, remembered, compared, false) {
		if at != samechange.NoPartner {
			unknown[i].Entry.ID = strays[at].ID
			moved[unknown[i].Release]++
		}
	}
	return moved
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
