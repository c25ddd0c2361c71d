// Package atomicfile replaces files only once their new content is whole,
// and tells which paths are one file.
package atomicfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Batch is a set of files that are replaced together. The zero value is empty.
type Batch struct{ staged []staged }

type staged struct{ temporary, target string }

// Stage writes the new content of a file beside it. A device or a pipe cannot
// be replaced, so it is written at once.
func (b *Batch) Stage(path string, write func(io.Writer) error) error {
	if err := b.stage(path, write); err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err // its path is the temporary one
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func (b *Batch) stage(path string, write func(io.Writer) error) error {
	const ordinary = 0o666 // less the umask
	info, err := os.Stat(path)
	exists := err == nil
	if exists && (!info.Mode().IsRegular() || isDescriptor(path)) {
		flags := os.O_WRONLY
		if info.Mode().IsRegular() {
			flags |= os.O_APPEND
		}
		file, err := os.OpenFile(path, flags, 0)
		if err != nil {
			return err
		}
		return errors.Join(fill(file, write), file.Close())
	}
	// A link stays a link, and the file that it points to is made or replaced.
	path, err = Target(path)
	if err != nil {
		return err
	}
	temporary := filepath.Join(filepath.Dir(path), ".relnotes-"+rand.Text()+".tmp")
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, ordinary)
	if err != nil {
		return err
	}
	b.staged = append(b.staged, staged{temporary: temporary, target: path})
	if exists {
		_ = file.Chmod(info.Mode().Perm()) // some file systems have no modes
	}
	err = fill(file, write)
	if err == nil {
		err = file.Sync() // or a crash after the rename could leave an empty file
	}
	closeErr := file.Close()
	return cmp.Or(err, closeErr)
}

// isDescriptor reports whether path names a file that the process has open. With
// "-o /dev/stdout >> log", a new file in its place would lose what the log held.
func isDescriptor(path string) bool {
	folder := filepath.Dir(path)
	return path == "/dev/stdout" || path == "/dev/stderr" || folder == "/dev/fd" || folder == "/proc/self/fd"
}

func fill(file *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 64<<10)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

// Commit puts every staged file in its place.
func (b *Batch) Commit() error {
	for len(b.staged) > 0 {
		next := b.staged[0]
		if err := os.Rename(next.temporary, next.target); err != nil {
			// The error is unwrapped because it names the temporary file.
			return fmt.Errorf("cannot replace %s: %w", next.target, errors.Unwrap(err))
		}
		b.staged = b.staged[1:]
	}
	return nil
}

// Discard removes whatever was staged and not committed.
func (b *Batch) Discard() {
	for _, s := range b.staged {
		_ = os.Remove(s.temporary) // nothing more can be done about it
	}
	b.staged = nil
}
