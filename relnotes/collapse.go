package relnotes

import (
	"cmp"
	"iter"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/samechange"
)

// changeKey identifies a change among several projects.
type changeKey struct{ project, id string }

// Collapse keeps each change of a linked changelog once, in the lowest final
// release that has it, or in a pre-release if no final does. The entry keeps its
// own refs and that release's words, unless they are cut off or say nothing. It
// takes the surest kind, and lists its occurrences.
//
// If c was filtered, pass the changelog from before the filter as whole, so
// that the occurrences include those filtered out. Otherwise whole may be nil.
// Entries without an ID are left as they are.
func Collapse(c, whole *Changelog) *Changelog {
	releases := c.Judged().sorted().Releases
	copies := byChange(releases)
	everywhere := copies
	if whole != nil && whole != c {
		everywhere = map[changeKey][]Note{}
		for key, n := range oldestFirst(whole.Releases) {
			if copies[key] != nil {
				everywhere[key] = append(everywhere[key], n)
			}
		}
	}
	holders := make(map[*Entry]bool, len(copies))
	held := make(map[*Release]int, len(releases))
	for _, notes := range copies {
		holder := holderOf(notes)
		holders[holder.Entry] = true
		held[holder.Release]++
	}
	out := slices.Clone(releases)
	for i := range releases {
		r := &releases[i]
		kept := slices.Grow([]Entry(nil), held[r])
		for j := range r.Entries {
			e := &r.Entries[j]
			key := changeKey{r.Project, e.ID}
			if e.ID == "" {
				kept = append(kept, *e)
			} else if holders[e] {
				kept = append(kept, collapsed(Note{r, e}, copies[key], orElse(everywhere[key], copies[key])))
			}
		}
		out[i].Entries = kept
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
				e := &r.Entries[j]
				if e.ID != "" && !yield(changeKey{r.Project, e.ID}, Note{r, e}) {
					return
				}
			}
		}
	}
}

// holderOf returns the note that a change stands under: the first in a final release, or else the first.
func holderOf(notes []Note) Note {
	at := slices.IndexFunc(notes, func(n Note) bool { return n.Release.Final() })
	return notes[max(0, at)]
}

// collapsed returns holder with what its copies add, and the places of all.
func collapsed(holder Note, copies, all []Note) Entry {
	e := *holder.Entry
	for _, n := range copies {
		if n.Entry == holder.Entry {
			continue
		}
		if n.Release == holder.Release {
			e.absorbText(n.Entry)
		}
		e.absorbFacts(n.Entry)
		// A revert before the holder's release was made good by it.
		if e.RevertedIn == "" && holder.Release.mayBeRevertedIn(n.Entry.RevertedIn) {
			e.RevertedIn = n.Entry.RevertedIn
		}
		// A backport's credit is its own, so it is only lent to a note without any.
		e.Refs = orElse(e.Refs, n.Entry.Refs)
		e.Authors = orElse(e.Authors, n.Entry.Authors)
		e.Groups = orElse(e.Groups, n.Entry.Groups)
	}
	if len(all) > 1 && !e.tellsOfChange() {
		e.borrowText(all)
	}
	if len(all) > 1 || len(all[0].Entry.Occurrences) > 0 {
		e.Occurrences = occurrencesOf(all)
	}
	return e
}

// tellsOfChange reports whether e's text is whole, and more than a pointer such as "Backport of #12".
func (e *Entry) tellsOfChange() bool { return !e.Truncated && !samechange.SaysNothing(e.Text) }

// borrowText gives e the words of a better note, with their impact: a final
// release's if one tells of the change, or else the fullest.
func (e *Entry) borrowText(notes []Note) {
	best := e
	for _, n := range notes {
		if n.Release.Final() && n.Entry.tellsOfChange() {
			best = n.Entry
			break
		}
		if n.Entry.fuller(best) {
			best = n.Entry
		}
	}
	e.takeText(best)
	e.Impact = cmp.Or(best.Impact, e.Impact)
}

// occurrencesOf lists the places of a change's notes, with those that any of them lists from an earlier Collapse.
func occurrencesOf(notes []Note) []Occurrence {
	all := make([]Occurrence, len(notes))
	var listed []Occurrence
	for i, n := range notes {
		all[i] = Occurrence{
			Version: n.Release.Version, Epoch: n.Release.Epoch, Date: n.Release.day(),
			Refs: n.Entry.Refs, Source: n.Entry.Source,
		}
		listed = append(listed, n.Entry.Occurrences...)
	}
	if len(listed) == 0 {
		return all
	}
	type place struct {
		version Version
		source  Source
	}
	all = unionFunc(all, listed, func(o Occurrence) place { return place{o.Version, o.Source} })
	releaseOf := func(o Occurrence) *Release {
		return &Release{Version: o.Version, Scheme: notes[0].Release.Scheme, Epoch: o.Epoch}
	}
	slices.SortStableFunc(all, func(a, b Occurrence) int {
		return cmp.Or(compareBool(a.Version == "", b.Version == ""), releaseOf(a).Compare(releaseOf(b)))
	})
	return all
}
