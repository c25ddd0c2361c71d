package parallel

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
)

func TestEachTakesEveryIndexOnce(t *testing.T) {
	for _, count := range []int{0, 1, 2, 1000} {
		calls := make([]int, count)
		Each(count, func(i int) { calls[i]++ })
		if !slices.Equal(calls, slices.Repeat([]int{1}, count)) {
			t.Errorf("%d indexes were taken %v times", count, calls)
		}
	}
}

func TestAllWaitsForEveryJob(t *testing.T) {
	var first, second bool
	All(func() { first = true }, func() { second = true })
	if !first || !second {
		t.Errorf("the jobs were done: %v and %v", first, second)
	}
}

func TestInPartsTakesEveryItemOnce(t *testing.T) {
	for count, parts := range map[int]int{0: 0, 1: 1, PartSize: 1, PartSize + 1: 2, 3*PartSize - 1: 3} {
		taken := make([][]int, CountParts(count))
		err := InParts(t.Context(), count, func(part, start, end int) {
			for i := start; i < end; i++ {
				taken[part] = append(taken[part], i)
			}
		})
		want := make([]int, count)
		for i := range want {
			want[i] = i
		}
		if err != nil || len(taken) != parts || !slices.Equal(slices.Concat(taken...), want) {
			t.Errorf("%d items gave %v and the parts %v", count, err, taken)
		}
	}
}

func TestInPartsStopsWithItsContext(t *testing.T) {
	const parts = 10000
	ctx, cancel := context.WithCancel(t.Context())
	var done atomic.Int64
	err := InParts(ctx, parts*PartSize, func(_, _, _ int) {
		cancel()
		done.Add(1)
	})
	if !errors.Is(err, context.Canceled) || done.Load() == parts {
		t.Errorf("got %v after %d parts", err, done.Load())
	}
}
