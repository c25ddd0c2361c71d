package git

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
)

// ReadRevision returns what a file of a work tree held at a revision of its repository.
func ReadRevision(ctx context.Context, file, revision string, opts Options) ([]byte, error) {
	if revision == "" || strings.ContainsAny(revision[:1], "-^") || strings.ContainsFunc(revision, unicode.IsControl) {
		return nil, fmt.Errorf("%q is not a revision", revision)
	}
	// Git holds a link as its target's name, so the file that it leads to is the one to read.
	resolved, err := filepath.EvalSymlinks(file)
	if err != nil {
		resolved = file // it may have been deleted since that revision
	}
	r, prefix, err := discover(ctx, filepath.Dir(resolved), opts)
	if errors.Is(err, errNoRepository) {
		return nil, fmt.Errorf("%s is not in a git repository, so it has no revision %q", file, revision)
	}
	if err != nil {
		return nil, err
	}
	defer r.Close()
	if _, err := r.readConfig(ctx); err != nil {
		return nil, err
	}

	commit, err := r.resolve(ctx, revision+"^{commit}")
	switch {
	case err != nil:
		return nil, err
	case commit == "" && r.Shallow:
		return nil, fmt.Errorf("the repository of %s has no revision %q; it is a shallow clone", file, revision)
	case commit == "":
		return nil, fmt.Errorf("the repository of %s has no revision %q", file, revision)
	}
	blob, err := r.resolve(ctx, commit+":"+prefix+filepath.Base(resolved))
	if err != nil {
		return nil, err
	}
	if blob == "" {
		return nil, fmt.Errorf("%s does not exist at revision %q", file, revision)
	}
	if err := r.fetchMissing(ctx, []string{blob}); err != nil {
		return nil, err
	}
	return r.run(ctx, nil, "cat-file", "blob", blob)
}

// resolve returns the id of the object with that name, or "" if there is none. The name must not start with a dash.
func (r *Repository) resolve(ctx context.Context, name string) (string, error) {
	out, err := r.run(ctx, nil, "rev-parse", "--verify", "--quiet", name)
	if saysNo(err) {
		return "", nil
	}
	return strings.TrimSpace(string(out)), err
}
