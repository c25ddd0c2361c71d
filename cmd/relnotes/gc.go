package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// deferCollection lets the heap reach a floor before the first collection. Most
// of what a run allocates stays alive, so the collections that Go would make
// on the way up from 4 MB find little and cost a third of the time.
func deferCollection() {
	const goDefault, floorOverDefault = 100, 14
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(goDefault * floorOverDefault)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, goDefault)
}
