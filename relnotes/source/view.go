package source

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// tree is how a file or folder that was given as an input was listed.
type tree struct {
	info    fs.FileInfo
	folders map[string][]fs.DirEntry
	// names are the files that ParseFS reads.
	names []string
}

// treeListing is a listing that notes the folders too.
type treeListing struct {
	listing
	folders map[string][]fs.DirEntry
}

func (l *treeListing) ReadDir(name string) (_ []fs.DirEntry, err error) {
	l.folders[name], err = os.ReadDir(name)
	return l.folders[name], err
}

func listTree(ctx context.Context, root string) (*tree, error) {
	listed := &treeListing{folders: map[string][]fs.DirEntry{}}
	if _, err := relnotes.ParseFS(ctx, listed, nil, root); !errors.Is(err, errNotOpened) {
		return nil, err
	}
	info, err := disk{}.Stat(root)
	slices.Sort(listed.paths)
	return &tree{info: info, folders: listed.folders, names: listed.paths}, err
}

// view is the disk as one load sees it: each file as it is, or else as it was when it was last good.
type view struct {
	// trees are by the paths that were given, and data by the names of their files.
	trees map[string]*tree
	data  map[string][]byte
	// failures tell why a file or a tree is not as it is on the disk.
	failures map[string]error

	mu sync.Mutex
	// infos describe the folders around the files, which name a project also while they are missing.
	infos map[string]fs.FileInfo
}

func newView() *view {
	return &view{
		trees:    map[string]*tree{},
		data:     map[string][]byte{},
		failures: map[string]error{},
		infos:    map[string]fs.FileInfo{},
	}
}

// revert puts a file or a tree back as it was in last, and reports false if that was done before.
func (v *view) revert(name string, cause error, last *view) bool {
	if v.failures[name] != nil {
		return false
	}
	v.failures[name] = cause
	names := []string{name}
	if before := last.trees[name]; before != nil {
		v.trees[name] = before
		names = before.names
	}
	for _, file := range names {
		delete(v.data, file)
		if data, wasRead := last.data[file]; wasRead {
			v.data[file] = data
		} else {
			v.failures[file] = cause
		}
	}
	return true
}

// isLeftOut reports whether name is a file of a folder that has failed and was never good.
func (v *view) isLeftOut(name string) bool {
	_, isRead := v.data[name]
	return !isRead && v.failures[name] != nil && v.trees[name] == nil
}

func (v *view) Open(name string) (fs.File, error) {
	if data, isRead := v.data[name]; isRead {
		return keptFile{Reader: bytes.NewReader(data), info: planned{name: path.Base(name)}}, nil
	}
	return disk{}.Open(name)
}

func (v *view) ReadDir(name string) ([]fs.DirEntry, error) {
	var all []fs.DirEntry
	for _, t := range v.trees {
		all = append(all, t.folders[name]...)
	}
	// One input may lie within another.
	slices.SortFunc(all, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	all = slices.CompactFunc(all, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() })
	return slices.DeleteFunc(all, func(e fs.DirEntry) bool { return v.isLeftOut(path.Join(name, e.Name())) }), nil
}

func (v *view) Stat(name string) (fs.FileInfo, error) {
	if t := v.trees[name]; t != nil {
		return t.info, nil
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	info, err := disk{}.Stat(name)
	if err == nil {
		v.infos[name] = info
	} else if v.infos[name] == nil || len(v.failures) == 0 {
		return nil, err
	}
	return v.infos[name], nil
}

// keptFile is a file of a view.
type keptFile struct {
	io.Reader
	info fs.FileInfo
}

func (f keptFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (keptFile) Close() error                 { return nil }
