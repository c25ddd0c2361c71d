package source

import (
	"context"
	"os"
	"path/filepath"

	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/git"
	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/gitnotes"
)

// workingCopies returns where a local clone's work tree has the committed notes.
// They are not read there, but they are the user's text, which no output may replace.
func (r *repository) workingCopies(ctx context.Context) []string {
	top, isClone := workTreeOf(r.location)
	if !isClone {
		return nil
	}
	repo, err := git.Open(ctx, r.location, r.opts.forGit())
	if err != nil {
		return nil // load tells of it
	}
	defer repo.Close()
	paths, _ := gitnotes.Candidates(ctx, repo, r.path) // load tells of this too
	for i, name := range paths {
		paths[i] = filepath.Join(top, filepath.FromSlash(name))
	}
	return paths
}

// workTreeOf returns the top of the work tree that a folder lies in.
func workTreeOf(folder string) (string, bool) {
	if _, err := os.Stat(folder); err != nil {
		return "", false
	}
	folder, _ = filepath.Abs(folder) // it fails only without a working folder
	for ; ; folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, ".git")); err == nil {
			return folder, true
		}
		if folder == filepath.Dir(folder) {
			return "", false
		}
	}
}
