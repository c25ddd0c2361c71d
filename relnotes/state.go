package relnotes

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"
)

// State remembers the id of each change and when each release was first seen,
// so that a feed never announces a change twice. The zero value is an empty
// state; hold it by pointer. Store it between runs with MarshalJSON and UnmarshalJSON; package
// render/feed keeps it in a locked file.
type State struct {
	mu       sync.Mutex
	projects []stateProject
}

// Link is the package's Link with a memory. A change keeps its ID when its note
// is reworded, when a backport arrives, and when an input vanishes and comes
// back. Link also sets each release's FirstSeen and each entry's FirstSeen and
// Published, and records what is new as seen at now, or by the clock if
// that is zero. On an error the state is unchanged.
func (s *State) Link(ctx context.Context, c *Changelog, now time.Time, opts *DedupOptions) (*Changelog, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if now.IsZero() {
		now = time.Now()
	}
	c = Merge(c) // a release must not stand twice
	releases := c.Releases
	projects := slices.Clone(s.projects)
	for current := range projectRuns(releases) {
		at := findProject(projects, current, c.Projects())
		if at < 0 {
			at, projects = len(projects), append(projects, stateProject{})
		}
		next, err := projects[at].advance(ctx, current, now.UTC().Truncate(time.Second), opts)
		if err != nil {
			return nil, err
		}
		projects[at] = next
	}
	slices.SortFunc(projects, func(a, b stateProject) int { return cmp.Compare(a.Name, b.Name) })
	s.projects = projects
	return c.with(releases), nil
}

// findProject returns the index of a project's memory, or -1. A project that
// left the input and shares most of its notes with this one was renamed.
func findProject(projects []stateProject, current []Release, present []string) int {
	if at := slices.IndexFunc(projects, func(p stateProject) bool { return p.Name == current[0].Project }); at >= 0 {
		return at
	}
	const fewestShared = 3
	type noteKey struct {
		version Version
		text    string
	}
	texts := map[noteKey]bool{}
	for r, e := range (&Changelog{Releases: current}).Entries() {
		texts[noteKey{r.Version, e.Text}] = true
	}
	return slices.IndexFunc(projects, func(p stateProject) bool {
		known, shared := 0, 0
		for _, r := range p.Releases {
			for _, n := range r.Notes {
				if known++; texts[noteKey{r.Version, n.Text}] {
					shared++
				}
			}
		}
		return !slices.Contains(present, p.Name) && shared >= fewestShared && 2*shared > min(known, len(texts))
	})
}

// advance links the current releases in place, and returns the memory after them.
// What is remembered and no longer in the input takes part in linking as a
// ghost, so that the usual rules recognise its backports.
func (p stateProject) advance(ctx context.Context, current []Release, now time.Time, opts *DedupOptions) (stateProject, error) {
	remembered := map[stateKey]stateRelease{}
	for _, r := range p.Releases {
		remembered[r.key()] = r
	}
	for i := range current {
		current[i].Entries = slices.Clone(current[i].Entries)
	}
	expand(current)
	haunted := slices.Clone(current)
	ghosts := make([][]stateNote, len(current))
	var fresh []*Release
	var pending []stateNote
	for i := range haunted {
		r := &haunted[i]
		key := memoryOf(r).key()
		before, known := remembered[key]
		delete(remembered, key)
		if r.FirstSeen = before.FirstSeen; !known {
			r.FirstSeen, fresh = now, append(fresh, r)
		} else if ghosts[i] = recognise(r, before.Notes, r.Version != "" && !r.Unreleased); r.Unreleased {
			pending = append(pending, unclaimed(ghosts[i], r)...)
		}
	}
	for _, r := range p.Releases {
		if _, vanished := remembered[r.key()]; vanished && r.Unreleased {
			pending = append(pending, r.Notes...)
		}
	}
	// A note that left the unreleased section has moved to one new release.
	for _, r := range slices.Backward(fresh) {
		recognise(r, pending, false)
		pending = unclaimed(pending, r)
	}
	for i := range haunted {
		haunted[i].Entries = append(slices.Clip(haunted[i].Entries), ghostEntries(ghosts[i])...)
	}
	next := stateProject{Name: current[0].Project}
	for _, r := range p.Releases {
		if _, vanished := remembered[r.key()]; vanished {
			next.Releases = append(next.Releases, r)
			haunted = append(haunted, r.ghost(next.Name))
		}
	}
	sortReleases(haunted[len(current):])
	all, err := link(ctx, &Changelog{Releases: haunted}, opts, func(l *linker) { l.pinned = true })
	if err != nil {
		return p, err
	}
	byKey := map[stateKey]*Release{}
	for i := range all.Releases {
		byKey[memoryOf(&all.Releases[i]).key()] = &all.Releases[i]
	}
	next.Changes = announce(p.Changes, all, now)
	for i := range current {
		count := len(current[i].Entries)
		current[i] = *byKey[memoryOf(&current[i]).key()]
		current[i].Entries = current[i].Entries[:count:count]
		memory := memoryOf(&current[i])
		for j := range current[i].Entries {
			e := &current[i].Entries[j]
			e.FirstSeen, e.Published = next.Changes[e.ID].FirstSeen, next.Changes[e.ID].Published
			memory.Notes = append(memory.Notes, noteOf(e))
		}
		memory.Notes = append(memory.Notes, ghosts[i]...)
		next.Releases = append(next.Releases, memory)
	}
	next.tidy()
	return next, nil
}

// announce fixes, for each change, the release by which it first came out. Its
// time follows that release, so a date that arrives later still corrects it.
func announce(before map[string]stateChange, all *Changelog, now time.Time) map[string]stateChange {
	changes := make(map[string]stateChange, len(before))
	for key, notes := range byChange(all.Releases) {
		change, known := before[key.id]
		var first *Release
		for _, n := range notes {
			r := n.Release
			if !known && !r.Unreleased {
				change.FirstSeen = earliest(change.FirstSeen, r.Time())
			}
			switch {
			case r.Prerelease || r.Unreleased:
			case !change.Published.IsZero():
				if r.Version.Compare(change.Release) == 0 {
					first = r
				}
			case first == nil || r.Time().Before(first.Time()):
				first = r
			}
		}
		if change.FirstSeen.IsZero() {
			change.FirstSeen = now
		}
		if first != nil {
			change.Release, change.Published = first.Version, first.Time()
		}
		changes[key.id] = change
	}
	return changes
}
