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
	indexes := []func() ([]edge, error){l.byRareWords, l.byKeys}
	found := make([][]edge, len(indexes))
	var group errgroup.Group
	for i, index := range indexes {
		group.Go(func() (err error) {
			found[i], err = index()
			return err
		})
	}
	err := group.Wait()
	return slices.Concat(found...), err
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
func (l *linker) byKeys() ([]edge, error) {
	type posting struct{ note, previous int32 }
	anyCutOff := slices.ContainsFunc(l.notes, func(n note) bool { return n.Entry.Truncated })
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
func (l *linker) byRareWords() ([]edge, error) {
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
func (l *linker) judgeAll(candidatesOf func(note int32, into []int32) []int32) ([]edge, error) {
	const mostEdges = 8 // for one note; beyond them it is joined through its neighbours
	found := make([][]edge, parts(len(l.notes)))
	err := inParallel(l.ctx, len(l.notes), func(part, start, end int) {
		var candidates []int32
		for i := int32(start); i < int32(end); i++ {
			candidates = candidatesOf(i, candidates[:0])
			slices.Sort(candidates)
			equal := 0
			if found[part] == nil {
				found[part] = make([]edge, 0, partSize)
			}
			for _, other := range slices.Backward(slices.Compact(candidates)) {
				a, b := min(i, other), max(i, other)
				if a == b {
					continue
				}
				v := l.judge(&l.notes[a], &l.notes[b])
				if v.reason == "" {
					continue
				}
				gap := l.notes[a].pull - l.notes[b].pull
				found[part] = append(found[part], edge{a, b, v, int32(min(max(gap, -gap), 1<<30))})
				if v.tier <= tierRef && v.similarity == 1 {
					if equal++; equal == mostEdges {
						break
					}
				}
			}
		}
	})
	return slices.Concat(found...), err
}

// wordIndex counts words in a table indexed by their hash. Words that share a
// slot only cost a few needless comparisons.
type wordIndex struct {
	counts []int32
	// starts delimits, in notes, the holders of each slot that was chosen.
	starts, notes []int32
}

func newWordIndex(notes []note) *wordIndex {
	size := 1024
	for size < 4*len(notes) {
		size *= 2
	}
	x := &wordIndex{counts: make([]int32, size)}
	for i := range notes {
		for _, w := range notes[i].key.Words {
			x.counts[x.slot(w)]++
		}
	}
	return x
}

func (x *wordIndex) slot(w textkey.Word) int { return int(w>>20) & (len(x.counts) - 1) }

// rarest returns the n words that the fewest other notes have, but some.
func (x *wordIndex) rarest(words []textkey.Word, n int) []textkey.Word {
	best := make([]textkey.Word, 0, n+1)
	for _, w := range words {
		count := x.counts[x.slot(w)]
		at := len(best)
		for at > 0 && x.counts[x.slot(best[at-1])] > count {
			at--
		}
		if count > 1 && at < n {
			best = slices.Insert(best, at, w)
			best = best[:min(len(best), n)]
		}
	}
	return best
}

// fill lists the notes that hold each chosen word, in order.
func (x *wordIndex) fill(notes []note, chosen [][]textkey.Word) {
	x.starts = make([]int32, len(x.counts)+1)
	for _, words := range chosen {
		for _, w := range words {
			x.starts[x.slot(w)+1] = x.counts[x.slot(w)]
		}
	}
	for i := range x.counts {
		x.starts[i+1] += x.starts[i]
	}
	x.notes = make([]int32, x.starts[len(x.counts)])
	next := slices.Clone(x.starts)
	for i := range notes {
		for _, w := range notes[i].key.Words {
			if s := x.slot(w); next[s] < x.starts[s+1] {
				x.notes[next[s]] = int32(i)
				next[s]++
			}
		}
	}
}

func (x *wordIndex) holders(w textkey.Word) []int32 {
	return x.notes[x.starts[x.slot(w)]:x.starts[x.slot(w)+1]]
}
