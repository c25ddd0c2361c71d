package settle

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"
	"sync"
)

// What became of an input that failed.
const (
	Kept    = "not refreshed, so its last good data is shown"
	LeftOut = "new, and left out for now"
)

// Tell words the outcome for an input that failed with err. It leaves out the name, which will stand before it.
func Tell(name, outcome string, err error) string {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == name {
		err = pathErr.Err
	}
	return outcome + ": " + strings.TrimPrefix(err.Error(), name+": ")
}

// File is a file that is read again and again. It is safe for concurrent use.
type File[T any] struct {
	Path  string
	Watch Watch
	// Keep lets the last good value stand in.
	Keep  bool
	Parse func(context.Context, io.Reader) (*T, error)

	mu    sync.Mutex
	data  []byte
	value *T
}

// Load returns what the file holds, or else the last good value, with a message
// that says why it is stale. Without such a value, it waits for the file to settle.
func (f *File[T]) Load(ctx context.Context) (_ *T, stale string, _ error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.Keep || f.value == nil {
		err := f.Watch.Await(ctx, func() error { return f.read(ctx) })
		return f.value, "", err
	}
	if err := f.read(ctx); err != nil {
		stale = Tell(f.Path, Kept, err)
	}
	return f.value, stale, ctx.Err()
}

func (f *File[T]) read(ctx context.Context) error {
	// Parse has a lower limit of its own, and refuses what reaches this one.
	const mostBytes = 1 << 30
	data, err := f.Watch.Read(f.Path, f.data, mostBytes)
	if errors.Is(err, ErrUnsettled) {
		return &fs.PathError{Op: "read", Path: f.Path, Err: err}
	}
	if err != nil {
		return err
	}
	value, err := f.Parse(ctx, bytes.NewReader(data))
	if err == nil {
		f.data, f.value = data, value
	}
	return err
}
