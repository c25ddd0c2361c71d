package relnotes

// expand undoes Collapse in place: it returns the collapsed entries of one
// project to the releases that they list. What names a release that is not
// here stays on the entry.
func expand(releases []Release) {
	var collapsed []Note
	for r, e := range (&Changelog{Releases: releases}).Entries() {
		if len(e.Occurrences) > 0 {
			collapsed = append(collapsed, Note{r, e})
		}
	}
	if len(collapsed) == 0 {
		return
	}
	index := indexReleases(releases)
	arrivals := map[*Release][]Entry{}
	for _, n := range collapsed {
		occurrences := n.Entry.Occurrences
		n.Entry.Occurrences = nil
		var elsewhere []Occurrence
		for _, o := range occurrences {
			r := index.release(n.Release.Project, o.Version)
			switch {
			case r == nil:
				elsewhere = append(elsewhere, o)
			case r == n.Release && o.Source == n.Entry.Source:
				n.Entry.Refs = o.Refs // collapsing may have lent it another's
			case !index.has(r, o.Source.Line, n.Entry.ID):
				copied := *n.Entry
				copied.Refs, copied.Source = o.Refs, o.Source
				if !r.mayBeRevertedIn(copied.RevertedIn) {
					copied.RevertedIn = ""
				}
				arrivals[r] = append(arrivals[r], copied)
			}
		}
		n.Entry.Occurrences = elsewhere
	}
	for r, entries := range arrivals {
		r.Entries = append(r.Entries, entries...)
	}
	remarkReverts(releases)
}

// releaseIndex finds a project's releases, and the entries in them that are not collapsed.
type releaseIndex struct {
	byKey   map[releaseKey]*Release
	entries map[entryPlace]bool
}

type entryPlace struct {
	release *Release
	line    int
	id      string
}

func indexReleases(releases []Release) releaseIndex {
	index := releaseIndex{byKey: map[releaseKey]*Release{}, entries: map[entryPlace]bool{}}
	for i := range releases {
		r := &releases[i]
		index.byKey[r.textKey()] = r
		for j := range r.Entries {
			e := &r.Entries[j]
			if len(e.Occurrences) == 0 {
				index.entries[entryPlace{r, e.Source.Line, e.ID}] = true
			}
		}
	}
	return index
}

// release returns the release that an occurrence names, or nil. One without a
// version does not say whether it was unreleased.
func (x releaseIndex) release(project string, v Version) *Release {
	named := Release{Project: project, Version: v}
	if r := x.byKey[named.key()]; r != nil {
		return r
	}
	named.Unreleased = true
	return x.byKey[named.key()]
}

// has reports whether an occurrence stands in its release already, with its id
// or with none yet. So it does in a changelog that was merged with its own document.
func (x releaseIndex) has(r *Release, line int, id string) bool {
	return x.entries[entryPlace{r, line, id}] || x.entries[entryPlace{r, line, ""}]
}
