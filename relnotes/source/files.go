package source

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// files are the files and folders that were given one name, or none. They are
// read together, so that they are parsed in parallel.
type files struct {
	paths []string
	parse relnotes.ParseOptions
}

func (f *files) add(path string) { f.paths = append(f.paths, filepath.ToSlash(path)) }

func (f *files) load(ctx context.Context) (*relnotes.Changelog, error) {
	return relnotes.ParseFS(ctx, disk{}, &f.parse, f.paths...)
}

// disk is the whole file system under the names that a user types. Unlike
// os.DirFS it takes absolute paths and "..", so that sources read as they were given.
type disk struct{}

func (disk) Open(name string) (fs.File, error) { return os.Open(name) }

// Stat resolves the name first, so that "." reports the folder's real name.
func (disk) Stat(name string) (fs.FileInfo, error) {
	absolute, err := filepath.Abs(name)
	// An empty name would resolve to the working directory.
	if err != nil || name == "" {
		return os.Stat(name)
	}
	return os.Stat(absolute)
}
