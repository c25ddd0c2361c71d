package git

import (
	"bytes"
	"context"
	"encoding/hex"
	"maps"
	"path"
	"slices"
)

// File is a file of a commit.
type File struct {
	// Path starts at the top of the repository.
	Path string
	Blob string
	// Link is set for a symbolic link, whose blob holds its target.
	Link bool
}

// Files returns, for each commit, the files at its top and in the folders that enter allows.
// It starts a process for each level of folders, however many commits there are.
func (r *Repository) Files(
	ctx context.Context, commits []string, enter func(folder string) bool,
) (map[string][]File, error) {
	const deepest = 32
	type folder struct{ commit, path, tree string }
	var level []folder
	files := map[string][]File{}
	for _, commit := range commits {
		if _, seen := files[commit]; !seen {
			files[commit] = nil
			level = append(level, folder{commit: commit, tree: commit + "^{tree}"})
		}
	}
	for depth := 0; len(level) > 0 && depth < deepest; depth++ {
		wanted := map[string]bool{}
		for _, f := range level {
			wanted[f.tree] = true
		}
		trees, err := r.objects(ctx, slices.Sorted(maps.Keys(wanted)))
		if err != nil {
			return nil, err
		}
		var next []folder
		for _, f := range level {
			for _, e := range readTree(trees[f.tree]) {
				name := path.Join(f.path, e.name)
				switch {
				case e.mode == modeFolder && enter(name):
					next = append(next, folder{commit: f.commit, path: name, tree: e.id})
				case e.mode != modeFolder && e.mode != modeSubmodule:
					files[f.commit] = append(files[f.commit], File{Path: name, Blob: e.id, Link: e.mode == modeLink})
				}
			}
		}
		level = next
	}
	return files, nil
}

// The modes of what a tree holds besides plain files.
const (
	modeFolder    = "40000"
	modeLink      = "120000"
	modeSubmodule = "160000"
)

type treeEntry struct{ mode, name, id string }

// readTree reads entries of the form "MODE NAME\0" and an id in binary.
func readTree(tree object) []treeEntry {
	idBytes := hex.DecodedLen(len(tree.id))
	var entries []treeEntry
	for data := tree.data; len(data) > 0; {
		head, rest, _ := bytes.Cut(data, []byte{0})
		if len(rest) < idBytes {
			break
		}
		mode, name, _ := bytes.Cut(head, []byte(" "))
		entries = append(entries, treeEntry{string(mode), string(name), hex.EncodeToString(rest[:idBytes])})
		data = rest[idBytes:]
	}
	return entries
}
