// Package parallel spreads independent pieces of work over all cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls work with each index below count, in no particular order.
func Each(count int, work func(i int)) {
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for {
				i := int(taken.Add(1)) - 1
				if i >= count {
					return
				}
				work(i)
			}
		})
	}
	workers.Wait()
}

// All calls the jobs side by side.
func All(jobs ...func()) {
	Each(len(jobs), func(i int) { jobs[i]() })
}

// PartSize is how many items are worked on between two looks at the context.
const PartSize = 256

// CountParts returns how many parts InParts makes of count items.
func CountParts(count int) int { return (count + PartSize - 1) / PartSize }

// InParts is Each for work that is small for each item. It leaves out the parts that are left when ctx ends.
func InParts(ctx context.Context, count int, work func(part, start, end int)) error {
	Each(CountParts(count), func(part int) {
		if ctx.Err() == nil {
			work(part, part*PartSize, min(count, (part+1)*PartSize))
		}
	})
	return ctx.Err()
}
