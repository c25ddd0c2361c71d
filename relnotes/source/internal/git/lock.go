package git

import (
	"context"
	"fmt"
	"time"

	"github.com/gofrs/flock"
)

// access is how a lock is held.
type access int

const (
	shared access = iota
	exclusive
)

// lock waits for a lock on a file, which it makes if need be. The lock belongs to the open
// file, so it holds between goroutines as between processes, and a crash gives it up.
func lock(ctx context.Context, path string, how access) (unlock func(), err error) {
	const retry = 20 * time.Millisecond
	file := flock.New(path)
	try := file.TryRLockContext
	if how == exclusive {
		try = file.TryLockContext
	}
	if _, err := try(ctx, retry); err != nil {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		return nil, fmt.Errorf("cannot lock the cache: %w", err)
	}
	return func() { _ = file.Close() }, nil // the lock ends with the process anyway
}
