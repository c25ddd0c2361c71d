package main

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestRefreshesComeSoonerWhileAnInputIsStale(t *testing.T) {
	s := &schedule{every: 5 * time.Second, soonest: 2 * time.Second}
	synctest.Test(t, func(t *testing.T) {
		for i, step := range []struct {
			failed  bool
			seconds float64
		}{{false, 5}, {true, 2}, {true, 4}, {true, 5}, {false, 5}, {true, 2}} {
			s.note(step.failed)
			start := time.Now()
			if waited := (<-s.due()).Sub(start); waited.Seconds() != step.seconds {
				t.Errorf("step %d waited %v, want %v s", i, waited, step.seconds)
			}
		}
	})
}
