package relnotes

// expand returns collapsed entries to the releases that they list. What names
// a release that is not here stays on the entry.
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
	byKey, present := indexReleases(releases)
	arrivals := map[*Release][]Entry{}
	for _, n := range collapsed {
		occurrences := n.Entry.Occurrences
		n.Entry.Occurrences = nil
		var elsewhere []Occurrence
		for _, o := range occurrences {
			listed := Release{Project: n.Release.Project, Version: o.Version}
			r := byKey[listed.key()]
			if listed.Unreleased = true; r == nil {
				r = byKey[listed.key()]
			}
			switch {
			case r == nil:
				elsewhere = append(elsewhere, o)
			case r == n.Release && o.Source == n.Entry.Source:
				n.Entry.Refs = o.Refs // collapsing may have lent it another's
			case !present[linePlace{r, o.Source.Line, ""}] && !present[linePlace{r, o.Source.Line, n.Entry.ID}]:
				copied := *n.Entry
				copied.Refs, copied.Source = o.Refs, o.Source
				arrivals[r] = append(arrivals[r], copied)
			}
		}
		n.Entry.Occurrences = elsewhere
	}
	for r, entries := range arrivals {
		r.Entries = append(r.Entries, entries...)
	}
}

type linePlace struct {
	release *Release
	line    int
	id      string
}

// indexReleases also returns the places of the entries that are not collapsed.
// A changelog that was merged with its own document has those already.
func indexReleases(releases []Release) (byKey map[releaseKey]*Release, present map[linePlace]bool) {
	byKey, present = map[releaseKey]*Release{}, map[linePlace]bool{}
	for i := range releases {
		r := &releases[i]
		byKey[r.key()] = r
		for j := range r.Entries {
			if e := &r.Entries[j]; len(e.Occurrences) == 0 {
				present[linePlace{r, e.Source.Line, e.ID}] = true
			}
		}
	}
	return byKey, present
}
