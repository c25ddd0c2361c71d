package feed

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/atomicfile"
)

// ErrLocked reports a state file that another writer has open.
var ErrLocked = errors.New("another run is using this state file")

// StateFile is a relnotes.State that is kept in a file. Save it before a feed
// is published, so that a crash cannot make a later run announce anything again.
type StateFile struct {
	relnotes.State

	path string
	lock *flock.Flock
	mu   sync.Mutex
	// saved is what the file holds.
	saved []byte
}

// OpenState locks the state file at path and reads it. A missing file is an
// empty state. A damaged or newer one is an error, and is left untouched. The
// lock is on path.lock, and ends with Close or with the process.
func OpenState(path string) (*StateFile, error) {
	fail := func(err error) (*StateFile, error) {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err // the InputError names the file
		}
		return nil, &relnotes.InputError{Source: relnotes.Source{File: path}, Err: err}
	}
	s := &StateFile{path: path}
	// Two names for one file must share a lock.
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		s.path = resolved
	}
	s.lock = flock.New(s.path + ".lock")
	locked, err := s.lock.TryLock()
	if err != nil {
		return fail(err)
	}
	if !locked {
		return fail(ErrLocked)
	}
	data, err := os.ReadFile(s.path)
	if err == nil {
		s.saved = data
		err = s.UnmarshalJSON(bytes.TrimPrefix(data, []byte("\uFEFF"))) // an editor may add a byte order mark
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		_ = s.Close() // the first error is the one that matters
		return fail(err)
	}
	return s, nil
}

// Save replaces the file atomically, if the state has changed.
func (s *StateFile) Save() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lock == nil || !s.lock.Locked() {
		return fmt.Errorf("cannot save the state: %w", fs.ErrClosed)
	}
	data, err := s.MarshalJSON()
	if err != nil {
		return err
	}
	data = append(data, '\n')
	if bytes.Equal(data, s.saved) {
		return nil
	}
	var batch atomicfile.Batch
	defer batch.Discard()
	err = batch.Stage(s.path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
	if err != nil {
		return err
	}
	if err := batch.Commit(); err != nil {
		return err
	}
	s.saved = data
	return nil
}

// Close releases the lock. It does not save.
func (s *StateFile) Close() error {
	if s.lock == nil {
		return nil
	}
	return s.lock.Unlock()
}
