package relnotes

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// onAllCores calls work with each index below count, in no particular order.
func onAllCores(count int, work func(i int)) {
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
