package samechange

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/parallel"
)

// window is how many neighbours in an index a note is compared with. It keeps
// the work linear when thousands of notes share a pull request or a text.
const window = 24

// candidateFunc appends the indexes of the notes that one should be compared with.
type candidateFunc func(n *note, into []int32) []int32

// findEdges asks the rules about every pair of candidates, and returns the surest first.
func (l *linker) findEdges(ctx context.Context) ([]edge, error) {
	indexes := []func() candidateFunc{l.indexRareWords, l.indexKeys}
	found := make([][][]edge, len(indexes))
	var group errgroup.Group
	for i, index := range indexes {
		group.Go(func() (err error) {
			found[i], err = l.judgeAll(ctx, index())
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	edges := slices.Concat(slices.Concat(found...)...)
	slices.SortFunc(edges, surestFirst)
	return edges, nil
}

// indexKeys offers a note the latest earlier notes that share an exact key with it.
func (l *linker) indexKeys() candidateFunc {
	// A posting files a note under a key, and leads to the previous one under that key.
	type posting struct{ note, previous int32 }
	postings := make([]posting, 1, 3*len(l.notes)+1) // the first ends every chain
	latest := make(map[uint64]int32, 2*len(l.notes))
	starts := make([]int32, len(l.notes)+1)
	anyCutOff := slices.ContainsFunc(l.notes, func(n note) bool { return n.CutOff })
	var keys []uint64
	for i := range l.notes {
		starts[i] = int32(len(postings))
		keys = l.appendKeys(keys[:0], &l.notes[i], anyCutOff)
		for _, key := range keys {
			postings = append(postings, posting{int32(i), latest[key]})
			latest[key] = int32(len(postings) - 1)
		}
	}
	starts[len(l.notes)] = int32(len(postings))
	return func(n *note, candidates []int32) []int32 {
		for _, p := range postings[starts[n.index]:starts[n.index+1]] {
			for seen := 0; p.previous != 0 && seen < window; seen++ {
				p = postings[p.previous]
				candidates = append(candidates, p.note)
			}
		}
		return candidates
	}
}

// appendKeys appends the exact keys under which a note is filed.
func (l *linker) appendKeys(keys []uint64, n *note, anyCutOff bool) []uint64 {
	for _, ref := range n.refs {
		keys = append(keys, uint64(ref.untyped()))
	}
	keys = append(keys, n.key.Sequence)
	if n.advisory != 0 {
		keys = append(keys, n.advisory)
	}
	if anyCutOff && n.key.Opening != 0 {
		keys = append(keys, n.key.Opening+1) // apart from a note of just these words
	}
	if l.opts.Keys != nil {
		for _, key := range l.opts.Keys(int(n.index)) {
			keys = append(keys, hashString(key))
		}
	}
	return keys
}

// judgeAll returns the edges between each note and its candidates, in several lists.
func (l *linker) judgeAll(ctx context.Context, candidatesOf candidateFunc) ([][]edge, error) {
	found := make([][]edge, parallel.CountParts(len(l.notes)))
	err := parallel.InParts(ctx, len(l.notes), func(part, start, end int) {
		var candidates []int32
		edges := make([]edge, 0, end-start)
		for i := start; i < end; i++ {
			candidates = candidatesOf(&l.notes[i], candidates[:0])
			slices.Sort(candidates)
			edges = l.appendEdges(edges, int32(i), slices.Compact(candidates))
		}
		found[part] = edges
	})
	return found, err
}

// appendEdges judges the latest candidates first. Once a note has a twin or a
// few exact matches, it reaches the rest through those.
func (l *linker) appendEdges(edges []edge, index int32, candidates []int32) []edge {
	const enoughExact, widestGap = 4, 1 << 30
	exact := 0
	for _, other := range slices.Backward(candidates) {
		if other == index {
			continue // a note that cites one ref twice is filed behind itself
		}
		older, newer := &l.notes[min(index, other)], &l.notes[max(index, other)]
		v := l.judge(older, newer)
		if v.reason == "" {
			continue
		}
		gap := min(pullGap(older, newer), widestGap)
		edges = append(edges, edge{older: older.index, newer: newer.index, verdict: v, gap: int32(gap)})
		if v.tier <= tierRef && v.similarity == 1 {
			exact++
		}
		if exact == enoughExact || twins(older, newer) {
			break
		}
	}
	return edges
}

func pullGap(a, b *note) int { return max(a.pull-b.pull, b.pull-a.pull) }
