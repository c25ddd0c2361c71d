package source

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// Named describes the files and folders that were given as inputs, and the file
// that standard input comes from. With Others and Finds, it makes l a
// render.Inputs, which keeps an output from replacing an input.
func (l *Loader) Named() []fs.FileInfo {
	var named []fs.FileInfo
	add := func(info fs.FileInfo, err error) {
		if err == nil { // Load tells of an input that is missing
			named = append(named, info)
		}
	}
	for _, p := range l.places {
		switch p := p.(type) {
		case *pipe:
			if file, ok := p.reader.(fs.File); ok {
				add(file.Stat())
			}
		case *files:
			for _, name := range p.paths {
				add(os.Stat(name))
			}
		}
	}
	return named
}

// Others returns the paths of the other files that Load reads: the dates, those in the folders,
// and the notes in the work tree of a clone.
func (l *Loader) Others(ctx context.Context) []string {
	var listed listing
	for _, p := range l.places {
		if clone, ok := p.(*repository); ok {
			listed.paths = append(listed.paths, clone.workingCopies(ctx)...)
		}
		onDisk, ok := p.(*files)
		if !ok {
			continue
		}
		for _, name := range onDisk.paths {
			if info, err := os.Stat(name); err == nil && info.IsDir() {
				_, _ = relnotes.ParseFS(ctx, &listed, nil, name) // it fails, since no file opens
			}
		}
	}
	if l.dates != "" {
		return append(listed.paths, l.dates)
	}
	return listed.paths
}

// Finds reports whether a folder would give a file at this slash-separated path
// below it, as it would report.md and would not plan.xlsx.
func (l *Loader) Finds(ctx context.Context, relative string) bool {
	_, err := relnotes.ParseFS(ctx, oneFile(relative), nil, ".")
	return errors.Is(err, errNotOpened)
}

// errNotOpened is the answer of the file systems below. They learn from
// ParseFS itself which files it wants, so that its rules are not repeated here.
var errNotOpened = errors.New("the file is only being listed")

// listing is the disk, but notes the files that it is asked for instead of opening them.
type listing struct {
	disk
	mu    sync.Mutex
	paths []string
}

func (*listing) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(name) }

func (l *listing) Open(name string) (fs.File, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.paths = append(l.paths, name)
	return nil, errNotOpened
}

// oneFile is a file system that has only this path, and the folders that lead to it.
type oneFile string

func (oneFile) Open(string) (fs.File, error) { return nil, errNotOpened }

func (f oneFile) Stat(name string) (fs.FileInfo, error) {
	return planned{name: path.Base(name), isDir: name != string(f)}, nil
}

func (f oneFile) ReadDir(name string) ([]fs.DirEntry, error) {
	next, _, isDir := strings.Cut(strings.TrimPrefix(string(f), name+"/"), "/")
	return []fs.DirEntry{fs.FileInfoToDirEntry(planned{name: next, isDir: isDir})}, nil
}

// planned describes a file or folder of oneFile.
type planned struct {
	name  string
	isDir bool
}

func (p planned) Name() string     { return p.name }
func (p planned) IsDir() bool      { return p.isDir }
func (planned) Size() int64        { return 0 }
func (planned) ModTime() time.Time { return time.Time{} }
func (planned) Sys() any           { return nil }

func (p planned) Mode() fs.FileMode {
	if p.isDir {
		return fs.ModeDir
	}
	return 0
}
