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
	// refs are the identities of the refs, sorted.
	refs []string
}

// pairNotes matches two lists of notes for one release, each note at most once.
// It returns, for each of others, its index in base or -1. Notes with the same
// refs and words pair first; accept decides about the rest, the most alike first.
func pairNotes(repository string, base, others []Entry, accept func(a, b keyedEntry) bool) []int {
	p := pairing{partners: slices.Repeat([]int{-1}, len(others)), taken: make([]bool, len(base))}
	if len(base) == 0 || len(others) == 0 {
		return p.partners
	}
	p.base, p.others = keyEntries(base, repository), keyEntries(others, repository)
	type identity struct {
		refs, markdown, section string
		words                   uint64
	}
	pairEqual(&p, func(e keyedEntry) identity {
		return identity{refs: strings.Join(e.refs, " "), markdown: e.Markdown, section: e.Section, words: e.key.Sequence}
	})
	pairEqual(&p, func(e keyedEntry) identity { return identity{refs: strings.Join(e.refs, " "), words: e.key.Sequence} })
	p.pairAlike(accept)
	return p.partners
}

type pairing struct {
	base, others []keyedEntry
	partners     []int
	taken        []bool
}

func keyEntries(entries []Entry, repository string) []keyedEntry {
	keyed := make([]keyedEntry, len(entries))
	for i := range entries {
		keyed[i] = keyedEntry{Entry: &entries[i], key: textkey.New(entries[i].Text)}
		for _, ref := range entries[i].Refs {
			keyed[i].refs = append(keyed[i].refs, ref.identity(repository))
		}
		slices.Sort(keyed[i].refs)
	}
	return keyed
}

// identity is equal for two ways of writing one ref.
func (r Ref) identity(repository string) string {
	if r.isOwn(repository) {
		return r.ID
	}
	return r.Repo + "#" + r.ID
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
		for _, ref := range e.refs {
			all = append(all, term{ref: ref})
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

func shareRef(a, b keyedEntry) bool {
	return slices.ContainsFunc(a.refs, func(ref string) bool {
		_, found := slices.BinarySearch(b.refs, ref)
		return found
	})
}

// sameNoteInTwoInputs is strict, since Merge keeps only one text of a pair.
func sameNoteInTwoInputs(a, b keyedEntry, oneImported bool) bool {
	isPull := func(ref Ref) bool { return ref.Type == RefPull }
	turns := func(w textkey.Word) bool { return w.Class() == textkey.Pivot }
	switch shared := shareRef(a, b); {
	case a.key.Sequence == b.key.Sequence:
		return shared || len(a.Refs) == 0 || len(b.Refs) == 0
	case !shared:
		return false
	case oneImported && slices.ContainsFunc(b.Refs, isPull):
		return true // an import has one note for each pull request
	case scopesConflict(a.Entry, b.Entry), slices.ContainsFunc(slices.Concat(a.key.Only(b.key), b.key.Only(a.key)), turns):
		return false
	}
	return textkey.Overlap(a.key, b.key) >= nearlyAll
}
