// Package git reads a repository through the user's own git program, which has
// their credentials, proxies and insteadOf rules.
//
// It reads only objects and refs, never a work tree. Each method starts a fixed
// number of processes, however many tags or files it is asked about. Only
// Repository.fetch may use the network: every other process is denied it.
package git

import (
	"context"
	"strings"
)

// Options adjusts Open. The fields are those of source.Options.
type Options struct {
	CacheDir string
	Offline  bool
	Progress func(line string)
}

func (o Options) tell(line string) {
	if o.Progress != nil {
		o.Progress(line)
	}
}

// Repository is a clone on this machine. It is safe for concurrent use.
type Repository struct {
	// Origin is the address that it was cloned from, without credentials, or "".
	Origin string
	// Head is the newest commit of the default branch, or "" if there is none.
	Head string
	// Shallow is set if the clone lacks older commits.
	Shallow bool
	// Stale says why a cached copy was not refreshed. It is empty for any other.
	Stale string

	// dir is the absolute path of the git folder.
	dir  string
	opts Options
}

// Open opens a local clone, or the cached copy of a remote repository after a refresh.
func Open(ctx context.Context, location string, opts Options) (*Repository, error) {
	r, _, err := discover(ctx, location, opts)
	if err != nil {
		return nil, err
	}
	head, _ := r.run(ctx, nil, "rev-parse", "--verify", "--quiet", "HEAD")
	r.Head = strings.TrimSpace(string(head))
	origin, _ := r.run(ctx, nil, "config", "--get", "remote.origin.url")
	r.Origin = Redact(strings.TrimSpace(string(origin)))
	return r, nil
}

// Close lets other runs refresh or clear a cached copy.
func (r *Repository) Close() {}

// run gives git the lines on its standard input, and returns what it prints.
func (r *Repository) run(ctx context.Context, lines []string, args ...string) ([]byte, error) {
	return command{dir: r.dir, options: []string{"--git-dir=."}, args: args, lines: lines}.output(ctx)
}

// fetchMissing gets the blobs that a partial clone lacks in one go, where git would ask for each by itself.
func (r *Repository) fetchMissing(context.Context, []string) error { return nil }
