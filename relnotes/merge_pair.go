package relnotes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"
)

// keyedEntry is an entry with its text key.
type keyedEntry struct {
	*Entry
	key textkey.Key
}

// pairNotes matches two lists of notes for one release, each note at most once.
// It returns, for each of others, its index in base or -1. Notes with the same
// refs and words pair first; accept decides about the rest, the most alike first.
func pairNotes(base, others []Entry, accept func(a, b keyedEntry) bool) []int {
	p := pairing{partners: slices.Repeat([]int{-1}, len(others)), taken: make([]bool, len(base))}
	if len(base) == 0 || len(others) == 0 {
		return p.partners
	}
	p.base, p.others = keyEntries(base), keyEntries(others)
	type identity struct {
		refs, markdown, section string
		words                   uint64
	}
	pairEqual(&p, func(e keyedEntry) identity {
		return identity{refs: refIDs(e.Refs), markdown: e.Markdown, section: e.Section, words: e.key.Sequence}
	})
	pairEqual(&p, func(e keyedEntry) identity { return identity{refs: refIDs(e.Refs), words: e.key.Sequence} })
	p.pairAlike(accept)
	return p.partners
}

type pairing struct {
	base, others []keyedEntry
	partners     []int
	taken        []bool
}

func keyEntries(entries []Entry) []keyedEntry {
	keyed := make([]keyedEntry, len(entries))
	for i := range entries {
		keyed[i] = keyedEntry{&entries[i], textkey.New(entries[i].Text)}
	}
	return keyed
}

func refIDs(refs []Ref) string {
	if len(refs) == 1 {
		return refs[0].ID
	}
	ids := make([]string, len(refs))
	for i, ref := range refs {
		ids[i] = ref.ID
	}
	slices.Sort(ids)
	return strings.Join(ids, " ")
}

func pairEqual[K comparable](p *pairing, identify func(keyedEntry) K) {
	waiting := map[K][]int{}
	for i, e := range p.base {
		if !p.taken[i] {
			k := identify(e)
			waiting[k] = append(waiting[k], i)
		}
	}
	for j, e := range p.others {
		if k := identify(e); p.partners[j] < 0 && len(waiting[k]) > 0 {
			p.partners[j], waiting[k] = waiting[k][0], waiting[k][1:]
			p.taken[p.partners[j]] = true
		}
	}
}

// pairAlike looks at notes that share a ref or a word, a bounded number for each.
func (p *pairing) pairAlike(accept func(a, b keyedEntry) bool) {
	const mostPerTerm = 8
	type term struct {
		ref  string
		word textkey.Word
	}
	terms := func(e keyedEntry) (all []term) {
		for _, ref := range e.Refs {
			all = append(all, term{ref: ref.ID})
		}
		for _, w := range e.key.Words {
			all = append(all, term{word: w})
		}
		return all
	}
	index := map[term][]int{}
	for i, e := range p.base {
		if p.taken[i] {
			continue
		}
		for _, t := range terms(e) {
			if len(index[t]) < mostPerTerm {
				index[t] = append(index[t], i)
			}
		}
	}
	type pair struct {
		i, j       int
		similarity float64
	}
	var pairs []pair
	for j, e := range p.others {
		if p.partners[j] >= 0 {
			continue
		}
		var candidates []int
		for _, t := range terms(e) {
			candidates = append(candidates, index[t]...)
		}
		slices.Sort(candidates)
		for _, i := range slices.Compact(candidates) {
			if accept(p.base[i], e) {
				pairs = append(pairs, pair{i, j, textkey.Similarity(p.base[i].key, e.key)})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.similarity, a.similarity) })
	for _, c := range pairs {
		if !p.taken[c.i] && p.partners[c.j] < 0 {
			p.partners[c.j], p.taken[c.i] = c.i, true
		}
	}
}

// commonRef returns a ref that both entries cite.
func commonRef(a, b *Entry) (Ref, bool) {
	for _, ref := range a.Refs {
		if at := slices.IndexFunc(b.Refs, func(other Ref) bool { return other.ID == ref.ID }); at >= 0 {
			ref.Type = cmp.Or(ref.Type, b.Refs[at].Type)
			return ref, true
		}
	}
	return Ref{}, false
}

// sameNoteInTwoInputs is strict, since Merge keeps only one text of a pair.
func sameNoteInTwoInputs(a, b keyedEntry) bool {
	ref, shared := commonRef(a.Entry, b.Entry)
	switch {
	case a.key.Sequence == b.key.Sequence:
		return shared || len(a.Refs) == 0 || len(b.Refs) == 0
	case !shared || scopesConflict(a.Entry, b.Entry):
		return false
	case a.Source.isJSON() != b.Source.isJSON():
		return ref.Type == RefPull || textkey.Overlap(a.key, b.key) >= halfAlike // JSON has one note for each pull request
	}
	return textkey.Overlap(a.key, b.key) >= nearlyAll
}
