package relnotes

import (
	"cmp"
	"iter"
	"slices"
)

// changeKey identifies a change among several projects.
type changeKey struct{ project, id string }

// Collapse keeps each change of a linked changelog once, in the lowest final
// release that has it, or in a pre-release if no final does. The entry keeps its
// own refs, takes the fullest text and the surest kind, and lists its occurrences.
//
// If c was filtered, pass the changelog from before the filter as whole, so
// that the occurrences include those filtered out. Otherwise whole may be nil.
// Entries without an ID are left as they are.
func Collapse(c, whole *Changelog) *Changelog {
	releases := slices.Clone(c.releases())
	sortReleases(releases)
	copies := byChange(releases)
	everywhere := copies
	if whole != nil && whole != c {
		everywhere = make(map[changeKey][]Note, len(copies))
		for key, n := range oldestFirst(whole.Releases) {
			if copies[key] != nil {
				everywhere[key] = append(everywhere[key], n)
			}
		}
	}
	holders := make(map[*Entry]bool, len(copies))
	for _, notes := range copies {
		holders[holderOf(notes).Entry] = true
	}
	out := slices.Clone(releases)
	for i := range releases {
		r := &releases[i]
		kept := 0
		for j := range r.Entries {
			if e := &r.Entries[j]; e.ID == "" || holders[e] {
				kept++
			}
		}
		out[i].Entries = slices.Grow([]Entry(nil), kept)
		for j := range r.Entries {
			switch e := &r.Entries[j]; {
			case e.ID == "":
				out[i].Entries = append(out[i].Entries, *e)
			case holders[e]:
				key := changeKey{r.Project, e.ID}
				all := everywhere[key]
				if len(all) == 0 {
					all = copies[key]
				}
				out[i].Entries = append(out[i].Entries, collapsed(e, copies[key], all))
			}
		}
	}
	return c.with(out)
}

// byChange lists the notes of each change, from the oldest release to the newest.
func byChange(releases []Release) map[changeKey][]Note {
	changes := map[changeKey][]Note{}
	for key, n := range oldestFirst(releases) {
		changes[key] = append(changes[key], n)
	}
	return changes
}

// oldestFirst yields the notes that have an id.
func oldestFirst(releases []Release) iter.Seq2[changeKey, Note] {
	return func(yield func(changeKey, Note) bool) {
		for i := len(releases) - 1; i >= 0; i-- {
			r := &releases[i]
			for j := range r.Entries {
				if e := &r.Entries[j]; e.ID != "" && !yield(changeKey{r.Project, e.ID}, Note{r, e}) {
					return
				}
			}
		}
	}
}

func holderOf(notes []Note) Note {
	return notes[max(0, slices.IndexFunc(notes, func(n Note) bool { return n.Release.Final() }))]
}

// collapsed returns holder with what its copies add, and the places of all.
func collapsed(holder *Entry, copies, all []Note) Entry {
	e := *holder
	for _, n := range copies {
		if other := n.Entry; other != holder {
			e.absorb(other)
			if len(e.Refs) == 0 {
				e.Refs = other.Refs
			}
			if len(e.Authors) == 0 {
				e.Authors = other.Authors
			}
			if len(e.Groups) == 0 {
				e.Groups = other.Groups
			}
		}
	}
	if len(all) == 1 && len(all[0].Entry.Occurrences) == 0 {
		return e
	}
	e.Occurrences = make([]Occurrence, 0, len(all))
	var listed []Occurrence
	for _, n := range all {
		if e.Truncated && !n.Entry.Truncated {
			e.takeText(n.Entry)
		}
		e.Occurrences = append(e.Occurrences, Occurrence{n.Release.Version, n.Release.day(), n.Entry.Refs, n.Entry.Source})
		listed = append(listed, n.Entry.Occurrences...)
	}
	if len(listed) > 0 {
		type place struct {
			version Version
			source  Source
		}
		e.Occurrences = unionFunc(e.Occurrences, listed, func(o Occurrence) place { return place{o.Version, o.Source} })
		slices.SortStableFunc(e.Occurrences, func(a, b Occurrence) int {
			return cmp.Or(compareBool(a.Version == "", b.Version == ""), a.Version.Compare(b.Version))
		})
	}
	return e
}
