package git

import (
	"context"
	"errors"
	"strings"
)

var errNoRepository = errors.New("not a git repository")

// discover finds the repository that holds a folder. The prefix is the folder's
// path in the work tree, with a slash at its end, and is empty at the top.
func discover(ctx context.Context, folder string, opts Options) (r *Repository, prefix string, err error) {
	out, err := command{
		dir: folder,
		// That setting guards against wandering into a bare repository, but this one was named.
		options: settings("safe.bareRepository=all"),
		args:    []string{"rev-parse", "--is-shallow-repository", "--absolute-git-dir", "--show-prefix"},
	}.output(ctx)
	if complains(err, "not a git repository (or any") {
		return nil, "", errNoRepository
	}
	if err != nil {
		return nil, "", err
	}
	shallow, rest, _ := strings.Cut(string(out), "\n")
	dir, prefix, _ := strings.Cut(rest, "\n")
	return &Repository{dir: dir, opts: opts, Shallow: shallow == "true"}, strings.TrimSuffix(prefix, "\n"), nil
}
