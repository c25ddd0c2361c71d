package relnotes

import (
	"math/bits"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"
)

// window is how many neighbours in an index a note is compared with. It keeps
// the work linear when thousands of notes share a pull request or a text.
const window = 24

// findEdges asks the rules about every pair of candidates.
func (l *linker) findEdges() ([]edge, error) {
	indexes := []func() ([][]edge, error){l.byRareWords, l.byKeys}
	found := make([][][]edge, len(indexes))
	var group errgroup.Group
	for i, index := range indexes {
		group.Go(func() (err error) {
			found[i], err = index()
			return err
		})
	}
	err := group.Wait()
	return slices.Concat(slices.Concat(found...)...), err
}

// keysOf yields the exact keys under which a note is filed.
func (l *linker) keysOf(n *note, anyCutOff bool, yield func(key uint64)) {
	for _, ref := range n.refs {
		yield(uint64(ref | 1))
	}
	yield(n.key.Sequence)
	if n.advisory != 0 {
		yield(n.advisory)
	}
	if anyCutOff && n.key.Opening != 0 {
		yield(n.key.Opening + 1) // apart from a note of just these words
	}
	if l.opts.Keys != nil {
		for _, key := range l.opts.Keys(n.public()) {
			yield(hashString(key))
		}
	}
}

// byKeys compares each note with the latest earlier notes that share a key with it.
func (l *linker) byKeys() ([][]edge, error) {
	type posting struct{ note, previous int32 }
	anyCutOff := slices.ContainsFunc(l.notes, func(n note) bool { return n.cutOff })
	latest := make(map[uint64]int32, 2*len(l.notes))
	postings := make([]posting, 1, 3*len(l.notes)+1) // 0 ends a chain
	starts := make([]int32, len(l.notes)+1)
	for i := range l.notes {
		starts[i] = int32(len(postings))
		l.keysOf(&l.notes[i], anyCutOff, func(key uint64) {
			postings = append(postings, posting{int32(i), latest[key]})
			latest[key] = int32(len(postings) - 1)
		})
	}
	starts[len(l.notes)] = int32(len(postings))
	return l.judgeAll(func(b int32, candidates []int32) []int32 {
		for _, p := range postings[starts[b]:starts[b+1]] {
			for seen := 0; p.previous != 0 && seen < window; seen++ {
				p = postings[p.previous]
				candidates = append(candidates, p.note)
			}
		}
		return candidates
	})
}

// byRareWords finds reworded backports. Each note of a patch release is
// compared with the later notes that have one of its rarest words.
func (l *linker) byRareWords() ([][]edge, error) {
	const rarest = 3
	var patches []int32
	for i := range l.notes {
		if r := l.notes[i].release; r.node != nil && r.parsed.Patch() && !l.notes[len(l.notes)-1].includesLine(r) {
			patches = append(patches, int32(i))
		}
	}
	if len(patches) == 0 {
		return nil, nil
	}
	index := newWordIndex(l.notes)
	chosen := make([][]textkey.Word, len(l.notes))
	for _, i := range patches {
		chosen[i] = index.rarest(l.notes[i].key.Words, rarest)
	}
	index.fill(l.notes, chosen)
	sketches := make([]uint64, len(l.notes)) // apart from the notes, so that they stay in the processor's cache
	for i := range l.notes {
		sketches[i] = l.notes[i].key.Sketch
	}
	return l.judgeAll(func(a int32, candidates []int32) []int32 {
		from := &l.notes[a]
		for _, w := range chosen[a] {
			holders := index.holders(w)
			at, _ := slices.BinarySearch(holders, a)
			for _, b := range holders[at:min(len(holders), at+2*window)] {
				if min(bits.OnesCount64(sketches[a]&^sketches[b]), bits.OnesCount64(sketches[b]&^sketches[a])) > mostUnshared {
					continue
				}
				// Equal texts and shared refs are byKeys' to find.
				if to := &l.notes[b]; from.key.Sequence != to.key.Sequence && mayBeBackport(from, to) && sharedRef(from, to) == 0 {
					candidates = append(candidates, b)
				}
			}
		}
		return candidates
	})
}

// includesLine reports whether the note's release was built on the whole of another's line.
func (n *note) includesLine(other *placed) bool {
	return n.release.node != nil && n.release.node.Includes(other.node.LineEnd)
}

// judgeAll returns the edges between each note and its candidates.
func (l *linker) judgeAll(candidatesOf func(note int32, into []int32) []int32) ([][]edge, error) {
	found := make([][]edge, parts(len(l.notes)))
	err := inParallel(l.ctx, len(l.notes), func(part, start, end int) {
		var candidates []int32
		edges := make([]edge, 0, end-start)
		for i := int32(start); i < int32(end); i++ {
			candidates = candidatesOf(i, candidates[:0])
			slices.Sort(candidates)
			edges = l.appendEdges(edges, i, slices.Compact(candidates))
		}
		found[part] = edges
	})
	return found, err
}

// appendEdges judges the nearest candidates first. Once a note has a few exact
// matches, it reaches the rest through those.
func (l *linker) appendEdges(edges []edge, note int32, candidates []int32) []edge {
	const enoughExact = 4
	exact := 0
	for at := len(candidates) - 1; at >= 0 && exact < enoughExact; at-- {
		a, b := min(note, candidates[at]), max(note, candidates[at])
		if a == b {
			continue
		}
		older, newer := &l.notes[a], &l.notes[b]
		v := l.judge(older, newer)
		if v.reason == "" {
			continue
		}
		gap := older.pull - newer.pull
		edges = append(edges, edge{a, b, v, int32(min(max(gap, -gap), 1<<30))})
		if twins(older, newer) {
			break
		} else if v.tier <= tierRef && v.similarity == 1 {
			exact++
		}
	}
	return edges
}
