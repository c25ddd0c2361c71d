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
// is reworded, when a backport arrives, when an input vanishes and comes
// back, and when a later build reads it differently. Link also sets each
// release's FirstSeen and each entry's FirstSeen and Published, and records
// what is new as seen at now, or by the clock if that is zero. On an error the
// state is unchanged.
func (s *State) Link(ctx context.Context, c *Changelog, now time.Time, opts *DedupOptions) (*Changelog, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if now.IsZero() {
		now = time.Now()
	}
	now = now.UTC().Truncate(time.Second)
	c = Merge(c) // a release must not stand twice
	c.ownEntries()
	memories := newMemories(s.projects, c.Projects())
	var projects []stateProject
	for releases := range projectRuns(c.Releases) {
		next, err := memories.take(releases).advance(ctx, releases, now, opts)
		if err != nil {
			return nil, err
		}
		projects = append(projects, next)
	}
	projects = append(projects, memories.rest()...)
	slices.SortFunc(projects, func(a, b stateProject) int { return cmp.Compare(a.Name, b.Name) })
	s.projects = projects
	return c, nil
}

// memories hands each project of an input what a state remembers of it.
type memories struct {
	present map[string]stateProject
	// absent are the projects that the input no longer has, under that name at least.
	absent []stateProject
	// byFile finds the projects that an earlier build read, by their files; lent marks those that were found so.
	byFile map[string]stateProject
	lent   map[string]bool
	// byNote and noteCounts index absent, once a project is new; renamed marks those that were found so.
	byNote     map[wordedNote][]int
	noteCounts []int
	renamed    map[string]bool
}

func newMemories(remembered []stateProject, sortedNames []string) *memories {
	m := &memories{present: map[string]stateProject{}, byFile: readEarlier(remembered), lent: map[string]bool{}}
	for _, p := range remembered {
		if _, found := slices.BinarySearch(sortedNames, p.Name); found {
			m.present[p.Name] = p
		} else {
			m.absent = append(m.absent, p)
		}
	}
	return m
}

// take returns the memory of a project's releases, which is empty for a new project.
func (m *memories) take(releases []Release) stateProject {
	if p, known := m.present[releases[0].Project]; known {
		return p
	}
	if p, found := m.takeRenamed(releases); found {
		return p
	}
	// An earlier build may have taken this file for another project, or for one where it holds several.
	lender, found := m.byFile[releases[0].Source.File]
	if !found {
		return stateProject{}
	}
	m.lent[lender.Name] = true
	return lender.lend(releases)
}

// rest returns the memories that no project of the input took. One that was lent has served its turn.
func (m *memories) rest() []stateProject {
	for i := range m.absent {
		if m.lent[m.absent[i].Name] {
			m.absent[i].Reading = currentReading
		}
	}
	return slices.DeleteFunc(m.absent, func(p stateProject) bool { return m.renamed[p.Name] })
}

// takeRenamed finds the first absent project that shares most of its notes with one of another name.
func (m *memories) takeRenamed(releases []Release) (stateProject, bool) {
	const fewestShared = 3
	if len(m.absent) == 0 {
		return stateProject{}, false
	}
	if m.byNote == nil {
		m.indexAbsent()
	}
	current := map[wordedNote]bool{}
	for r, e := range (&Changelog{Releases: releases}).Entries() {
		current[wordedNote{r.Version, e.Text}] = true
	}
	shared := make([]int, len(m.absent))
	for note := range current {
		for _, i := range m.byNote[note] {
			shared[i]++
		}
	}
	for i, count := range shared {
		if count >= fewestShared && 2*count > min(m.noteCounts[i], len(current)) && !m.renamed[m.absent[i].Name] {
			m.renamed[m.absent[i].Name] = true
			return m.absent[i], true
		}
	}
	return stateProject{}, false
}

// wordedNote is a note, word for word, in its release.
type wordedNote struct {
	version Version
	text    string
}

// indexAbsent spares each new project a reading of every absent one.
func (m *memories) indexAbsent() {
	m.byNote = map[wordedNote][]int{}
	m.noteCounts = make([]int, len(m.absent))
	m.renamed = map[string]bool{}
	for i, p := range m.absent {
		for _, r := range p.Releases {
			m.noteCounts[i] += len(r.Notes)
			for _, n := range r.Notes {
				note := wordedNote{r.Version, n.Text}
				m.byNote[note] = append(m.byNote[note], i)
			}
		}
	}
}
