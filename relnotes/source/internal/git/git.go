// Package git reads a repository through the user's own git program, which has
// their credentials, proxies and insteadOf rules.
//
// It reads only objects and refs, never a work tree. Each method starts a fixed
// number of processes, however many tags or files it is asked about. Only
// Repository.fetch may use the network: every other process is denied it.
package git

import (
	"context"
	"os"
	"sync"
	"time"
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

// tellIfSlow tells of a step only if it is not done after a while.
func (o Options) tellIfSlow(line string) (done func()) {
	const patience = 2 * time.Second
	timer := time.AfterFunc(patience, func() { o.tell(line) })
	return func() { timer.Stop() }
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
	// remote gives what a partial clone lacks. Its name is empty for a whole clone.
	remote remote
	// cached is set for a copy in the cache, which unlike the user's own clone may be written to.
	cached bool
	// unlock gives up the hold on the cache. It may be nil.
	unlock func()

	mu sync.Mutex
	// scratch is a folder of objects that lies over those of the user's clone, or "".
	scratch string
}

// Open opens a local clone, or the cached copy of a remote repository after a refresh.
// Its errors leave it to the caller to name the location.
func Open(ctx context.Context, location string, opts Options) (*Repository, error) {
	folder, address, err := classify(location)
	if err != nil {
		return nil, err
	}
	if folder != "" {
		return openLocal(ctx, folder, opts)
	}
	return openCached(ctx, address, opts)
}

// Close lets other runs clear a cached copy, and removes temporary files.
func (r *Repository) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.unlock != nil {
		r.unlock()
	}
	if r.scratch != "" {
		_ = os.RemoveAll(r.scratch) // it lies in the system's temporary folder
	}
	r.unlock, r.scratch = nil, ""
}

// run gives git the lines on its standard input, and returns what it prints.
func (r *Repository) run(ctx context.Context, lines []string, args ...string) ([]byte, error) {
	c := r.command(lines, args...)
	// Paths would otherwise count from wherever core.worktree says.
	c.options = append(c.options, "--work-tree=.")
	return c.output(ctx)
}

func (r *Repository) command(lines []string, args ...string) command {
	c := command{dir: r.dir, options: []string{"--git-dir=."}, args: args, lines: lines}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.scratch != "" {
		c.env = []string{"GIT_OBJECT_DIRECTORY=" + r.scratch}
	}
	return c
}
