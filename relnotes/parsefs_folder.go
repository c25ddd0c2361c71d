package relnotes

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/layout"
)

// setFolder tells a file's releases where the file lies in their repository, for their relative links.
func (f *inputFile) setFolder(fsys fs.FS) {
	// Where JSON is kept says nothing about where its notes were written.
	if strings.HasPrefix(path.Ext(f.name), ".json") {
		return
	}
	root, folder := enclosingRepository(fsys, path.Dir(f.name))
	if folder == "" {
		return
	}
	config, _ := fs.ReadFile(fsys, path.Join(root, ".git", "config")) // a linked worktree has none
	remotes := remoteNames(string(config))
	for i := range f.log.Releases {
		r := &f.log.Releases[i]
		// A changelog that was saved into a clone of another project is not at home there.
		atHome := len(remotes) == 0 || slices.Contains(remotes, repositoryName(r.Repository))
		if r.Repository != "" && r.Folder == "" && atHome {
			r.Folder = folder
		}
	}
}

// enclosingRepository returns the nearest folder at or above dir that has a
// .git, and the path from there to dir. Both are empty if there is none.
func enclosingRepository(fsys fs.FS, dir string) (root, folder string) {
	const deepest = 64
	for range deepest {
		if _, err := fs.Stat(fsys, path.Join(dir, ".git")); err == nil {
			return dir, folder
		}
		info, err := fs.Stat(fsys, dir)
		if err != nil || info.Name() == "/" {
			break
		}
		// What lies in node_modules and the like is another repository's.
		if layout.IsForeign(info.Name()) {
			break
		}
		folder = path.Join(info.Name(), folder)
		dir = path.Join(dir, "..")
	}
	return "", ""
}

// remoteNames returns the names of the repositories that a git configuration points to.
func remoteNames(config string) []string {
	var names []string
	for line := range strings.Lines(config) {
		key, address, _ := strings.Cut(line, "=")
		if strings.TrimSpace(key) == "url" {
			names = append(names, repositoryName(strings.TrimSpace(address)))
		}
	}
	return names
}

// repositoryName leaves out the owner, since a fork has another.
func repositoryName(address string) string {
	return strings.ToLower(strings.TrimSuffix(path.Base(address), ".git"))
}
