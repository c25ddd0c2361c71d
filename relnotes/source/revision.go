package source

import (
	"context"

	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/git"
)

// ReadRevision returns what a file held at a revision, such as origin/main or
// HEAD~1, of the git repository that it lies in. The work tree is left alone.
// A partial clone may have to fetch the file, which Options.Offline forbids.
func ReadRevision(ctx context.Context, opts *Options, file, revision string) ([]byte, error) {
	return git.ReadRevision(ctx, file, revision, opts.withDefaults().forGit())
}
