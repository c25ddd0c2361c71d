package server

import "context"

// turns bounds the responses that are made at once. Heavy ones get at most half
// of the places, so that pages and feeds never queue behind them.
type turns struct{ all, heavy chan struct{} }

func newTurns(places int) turns {
	// Each takes memory in proportion to the changelog while it is made, however many cores there are.
	const mostHeavy = 2
	return turns{all: make(chan struct{}, places), heavy: make(chan struct{}, min(max(places/2, 1), mostHeavy))}
}

// run waits for a turn, and calls build in it.
func (t turns) run(ctx context.Context, isHeavy bool, build builder) (*response, error) {
	needed := []chan struct{}{t.all}
	if isHeavy {
		needed = []chan struct{}{t.heavy, t.all}
	}
	for _, places := range needed {
		select {
		case places <- struct{}{}:
			defer func() { <-places }()
		case <-ctx.Done():
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return build(ctx)
}
