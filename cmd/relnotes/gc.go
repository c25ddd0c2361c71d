package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// heapFloor is the memory that a run may take before it collects garbage.
const heapFloor = 136 << 20

// deferCollection collects only at the floor. Most of what a run allocates stays
// alive, so the collections that Go would make on the way up from 4 MB find
// little. On Kubernetes' changelogs this saves 14% of an upgrade's CPU time, 13%
// of a search's and 3% of a JSON export's; to compare, run with GOGC=100.
func deferCollection() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(heapFloor)
		resumeWhenOutgrown(debug.SetGCPercent(-1))
	}
}

// resumeWhenOutgrown returns to Go's own pace once half of the floor is alive.
// Until then it runs again after each collection.
func resumeWhenOutgrown(percent int) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	if live[0].Value.Uint64() < heapFloor/2 {
		runtime.AddCleanup(new([64]byte), resumeWhenOutgrown, percent)
		return
	}
	debug.SetGCPercent(percent)
	debug.SetMemoryLimit(math.MaxInt64)
}
