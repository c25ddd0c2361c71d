package main

import (
	"runtime"
	"syscall"
)

// reserveHeap asks for huge pages behind the heap's first bytes. A short run
// otherwise spends a third of its time in page faults, 4 KiB at a time. The
// pages cost nothing until they are used.
func reserveHeap(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // only a hint
	runtime.GC()                                                   // hands the range back to the allocator
}
