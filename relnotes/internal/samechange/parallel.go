package samechange

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// partSize is how many items are worked on between two looks at the context.
const partSize = 1024

func countParts(n int) int { return (n + partSize - 1) / partSize }

// inParallel calls work on consecutive parts of 0 to n, on all cores.
func inParallel(ctx context.Context, n int, work func(part, start, end int)) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for part := range countParts(n) {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			work(part, part*partSize, min(n, (part+1)*partSize))
			return nil
		})
	}
	return group.Wait()
}
