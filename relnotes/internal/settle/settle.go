// Package settle tells a file that is finished from one that is being written.
//
// No system says which, so a file counts as finished once it has been left
// alone for a while. Its time of change shows that at the first look. Where
// that time lies in the future, only a second look can.
package settle

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"
)

// ErrUnsettled matches a file that may be half written.
var ErrUnsettled = errors.New("it is still being written")

// ErrJustGone is for a file that is not yet Gone.
var ErrJustGone = errors.New("it has just gone from its folder")

const (
	// cutFactor lengthens the wait for a file that looks cut off, whose writer may only be pausing.
	cutFactor = 15
	// patience bounds the wait for a file that nothing can stand in for.
	patience = time.Minute
)

// Watch remembers how files looked. It is not safe for concurrent use.
type Watch struct {
	// Quiet is how long a file must have been left alone. With zero, any file is finished.
	Quiet time.Duration
	seen  map[string]look
}

// look is a state of a file, and when it was first seen. A missing file has no info.
type look struct {
	info  fs.FileInfo
	since time.Time
}

func same(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// age returns how long the file has been as info says.
func (w *Watch) age(name string, info fs.FileInfo) time.Duration {
	last, known := w.seen[name]
	if !known || !same(last.info, info) {
		last = look{info: info, since: time.Now()}
		if w.seen == nil {
			w.seen = map[string]look{}
		}
		w.seen[name] = last
	}
	if info == nil {
		return time.Since(last.since)
	}
	return max(time.Since(last.since), time.Since(info.ModTime()))
}

// Gone is told of a missing file, and reports whether it has been missing for long enough not to be on its way back.
func (w *Watch) Gone(name string) bool { return w.age(name, nil) >= w.Quiet }

// During calls read, and fails with ErrUnsettled if the file changed meanwhile or shortly before.
func (w *Watch) During(name string, read func() error) error {
	age, err := w.ageAfter(name, read)
	if age < w.Quiet {
		return ErrUnsettled
	}
	return err
}

// ageAfter calls read, and returns how long the file has been left alone since before that.
func (w *Watch) ageAfter(name string, read func() error) (time.Duration, error) {
	before, err := os.Stat(name)
	// A pipe ends when its writer has finished, and read tells of a file that is missing.
	if err != nil || !before.Mode().IsRegular() {
		return cutFactor * w.Quiet, read()
	}
	age := w.age(name, before)
	err = read()
	if after, _ := os.Stat(name); !same(before, after) { // a file that has gone is not the same
		return 0, err
	}
	return age, err
}

// Read returns up to limit bytes of a file, also with ErrUnsettled. last is what it held when it was last taken.
func (w *Watch) Read(name string, last []byte, limit int64) (data []byte, _ error) {
	age, err := w.ageAfter(name, func() error {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // it was only read
		data, err = io.ReadAll(io.LimitReader(file, limit))
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case len(last) > 0 && bytes.Equal(data, last):
		return last, nil
	case age < w.Quiet || (age < cutFactor*w.Quiet && looksCut(data, last)):
		return data, ErrUnsettled
	}
	return data, nil
}

// looksCut reports whether data is empty, or ends with what stood in the middle of last.
func looksCut(data, last []byte) bool {
	const telling = 200
	end := bytes.TrimSpace(data[max(len(data)-telling, 0):])
	last = bytes.TrimSpace(last)
	if len(end) == 0 {
		return len(last) > 0
	}
	return bytes.Contains(last, end) && !bytes.HasSuffix(last, end)
}

// Await calls try until it no longer fails with ErrUnsettled, for up to a minute past the quiet time.
func (w *Watch) Await(ctx context.Context, try func() error) error {
	const looks = 4
	start := time.Now()
	for {
		err := try()
		if !errors.Is(err, ErrUnsettled) || time.Since(start) > w.Quiet+patience {
			return err
		}
		select {
		case <-time.After(w.Quiet / looks):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
