package samechange

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"
)

// NoPartner stands for a note that the other list lacks.
const NoPartner = -1

// PairCopies matches the notes that two inputs give for one release. It returns,
// for each of others, its index in base or NoPartner. It is strict, since a
// merge keeps only one text of a pair. oneImported says that others, and only
// they, came from a tool's JSON.
func PairCopies(repository string, base, others []Note, oneImported bool) []int {
	return pair(repository, base, others, func(a, b listed) bool { return areCopies(a, b, oneImported) })
}

func areCopies(a, b listed, oneImported bool) bool {
	// An input without headings cannot tell that a note is a revert.
	if a.Section != "" && b.Section != "" && a.reverts != b.reverts {
		return false
	}
	if a.key.Sequence == b.key.Sequence {
		return shareRef(a, b) || len(a.Refs) == 0 || len(b.Refs) == 0
	}
	if !shareRef(a, b) {
		return false
	}
	if oneImported && slices.ContainsFunc(b.Refs, func(ref Ref) bool { return ref.Type == pull }) {
		return true // an import has one note for each pull request
	}
	turned := hasClass(a.key.Only(b.key), textkey.Pivot) || hasClass(b.key.Only(a.key), textkey.Pivot)
	if turned || scopesConflict(a.Note, b.Note) {
		return false
	}
	return textkey.Overlap(a.key, b.key) >= nearlyAll
}

// listed is a note in one of two lists that are being paired.
type listed struct {
	*Note
	key textkey.Key
	// refs are the identities of the refs, sorted.
	refs []string
	// reverts is set where a heading or quotes make sure that the note is a revert.
	reverts bool
}

func list(notes []Note, repository string) []listed {
	all := make([]listed, len(notes))
	for i := range notes {
		all[i] = listed{Note: &notes[i], key: textkey.New(notes[i].Text)}
		if r := readRevert(&notes[i], all[i].key); r != nil {
			all[i].reverts = r.depth > 0
		}
		for _, ref := range notes[i].Refs {
			all[i].refs = append(all[i].refs, ref.Identity(repository))
		}
		slices.Sort(all[i].refs)
	}
	return all
}

func shareRef(a, b listed) bool {
	return slices.ContainsFunc(a.refs, func(ref string) bool {
		_, found := slices.BinarySearch(b.refs, ref)
		return found
	})
}

// pairing is the state of one call of pair.
type pairing struct {
	base, others []listed
	// partners has an index of base for each of others, and taken marks those indexes.
	partners []int
	taken    []bool
}

// pair matches two lists, each note at most once. Notes with the same refs and
// words pair first; accept decides about the rest, the most alike first.
func pair(repository string, base, others []Note, accept func(a, b listed) bool) []int {
	p := pairing{
		base:     list(withMergeRequests(base, others), repository),
		others:   list(withMergeRequests(others, base), repository),
		partners: slices.Repeat([]int{NoPartner}, len(others)),
		taken:    make([]bool, len(base)),
	}
	p.pairEqual(func(n listed) identity {
		return identity{refs: strings.Join(n.refs, " "), words: n.key.Sequence, markdown: n.Markdown, section: n.Section}
	})
	p.pairEqual(func(n listed) identity {
		return identity{refs: strings.Join(n.refs, " "), words: n.key.Sequence, reverts: n.reverts}
	})
	p.pairAlike(accept)
	return p.partners
}

// identity is what two notes must have in common to pair without a look at their likeness.
type identity struct {
	refs, markdown, section string
	words                   uint64
	reverts                 bool
}

// match pairs two notes if both are free.
func (p *pairing) match(base, other int) {
	if !p.taken[base] && p.partners[other] == NoPartner {
		p.taken[base] = true
		p.partners[other] = base
	}
}

func (p *pairing) pairEqual(identify func(listed) identity) {
	waiting := map[identity][]int{}
	for i, n := range p.base {
		if !p.taken[i] {
			id := identify(n)
			waiting[id] = append(waiting[id], i)
		}
	}
	for j, n := range p.others {
		id := identify(n)
		if p.partners[j] == NoPartner && len(waiting[id]) > 0 {
			p.match(waiting[id][0], j)
			waiting[id] = waiting[id][1:]
		}
	}
}

// pairAlike looks at notes that share a ref or a word, a bounded number for each.
func (p *pairing) pairAlike(accept func(a, b listed) bool) {
	type offer struct {
		base, other int
		similarity  float64
	}
	var offers []offer
	index := p.indexFree()
	for j, n := range p.others {
		if p.partners[j] != NoPartner {
			continue
		}
		var candidates []int
		for _, t := range n.terms() {
			candidates = append(candidates, index[t]...)
		}
		slices.Sort(candidates)
		for _, i := range slices.Compact(candidates) {
			if accept(p.base[i], n) {
				offers = append(offers, offer{i, j, textkey.Similarity(p.base[i].key, n.key)})
			}
		}
	}
	slices.SortStableFunc(offers, func(a, b offer) int { return cmp.Compare(b.similarity, a.similarity) })
	for _, o := range offers {
		p.match(o.base, o.other)
	}
}

// term is a ref or a word.
type term struct {
	ref  string
	word textkey.Word
}

func (n listed) terms() []term {
	var all []term
	for _, ref := range n.refs {
		all = append(all, term{ref: ref})
	}
	for _, w := range n.key.Words {
		all = append(all, term{word: w})
	}
	return all
}

// indexFree files the notes of base that have no partner yet under their terms.
func (p *pairing) indexFree() map[term][]int {
	const mostPerTerm = 8
	index := map[term][]int{}
	for i, n := range p.base {
		if p.taken[i] {
			continue
		}
		for _, t := range n.terms() {
			if len(index[t]) < mostPerTerm {
				index[t] = append(index[t], i)
			}
		}
	}
	return index
}
