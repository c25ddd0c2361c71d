package relnotes

import (
	"context"
	"slices"
)

// Join is a step in the reasoning that made two notes one change.
type Join struct {
	A, B   Source
	Reason Reason
}

// Explain tells why Link joins the notes at a and b: the chain of joins that
// leads from one to the other. It returns none if they are different changes.
// Pass the changelog that Link was given, since entries with ids are joined by those.
func Explain(ctx context.Context, c *Changelog, a, b Source, opts *DedupOptions) ([]Join, error) {
	joins := map[Source][]Join{}
	record := func(x, y Note, reason Reason) {
		from, to := x.Entry.Source, y.Entry.Source
		joins[from] = append(joins[from], Join{from, to, reason})
		joins[to] = append(joins[to], Join{to, from, reason})
	}
	all, err := linker{custom: opts, onJoin: record}.link(ctx, c)
	if err != nil {
		return nil, err
	}
	unseen := []Source{a, b}
	for _, e := range all.Entries() {
		unseen = slices.DeleteFunc(unseen, func(s Source) bool { return s == e.Source })
	}
	if len(unseen) > 0 {
		return nil, invalid("no note starts at " + unseen[0].String())
	}
	return shortestChain(joins, a, b), nil
}

// shortestChain returns the joins that lead from a to b, or none.
func shortestChain(joins map[Source][]Join, a, b Source) []Join {
	// Searching back from b leaves each note with its next step towards b.
	step := map[Source]Join{b: {}}
	for queue := []Source{b}; len(queue) > 0; queue = queue[1:] {
		for _, j := range joins[queue[0]] {
			if _, seen := step[j.B]; !seen {
				step[j.B] = Join{j.B, j.A, j.Reason}
				queue = append(queue, j.B)
			}
		}
	}
	var chain []Join
	for j := step[a]; j.Reason != ""; j = step[j.B] {
		chain = append(chain, j)
	}
	return chain
}
