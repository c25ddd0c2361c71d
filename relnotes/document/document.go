// Package document reads and writes the project's own JSON document, which
// holds the whole model. Both directions are validated against its schema,
// which is generated from the Go types and accepts unknown fields and kinds, so
// that later releases can add them.
package document

import (
	"cmp"
	"context"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// SchemaVersion is the version of the documents that this package writes.
const SchemaVersion = 1

// shell is a document without its releases. They are nearly all of its size,
// so they are handled apart, each on any core.
type shell struct {
	SchemaVersion int `json:"schema_version"`
	relnotes.Changelog
	// Releases hides the field of Changelog, and stays empty.
	Releases []struct{} `json:"releases"`
}

// releasePath returns the JSON pointer of a release.
func releasePath(index int) string { return "/releases/" + strconv.Itoa(index) }

// each runs work for 0 to n-1 on all cores. It returns the error of the lowest
// number, so that a document with several faults always reports the same one.
func each(ctx context.Context, n int, work func(i int) error) error {
	failures := make([]error, n)
	var workers sync.WaitGroup
	var taken atomic.Int64
	var failed atomic.Bool
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for !failed.Load() && ctx.Err() == nil {
				i := int(taken.Add(1)) - 1
				if i >= n {
					return
				}
				failures[i] = work(i)
				if failures[i] != nil {
					failed.Store(true)
				}
			}
		})
	}
	workers.Wait()
	return cmp.Or(ctx.Err(), cmp.Or(failures...))
}
