// Package uses marks the notes that name something in the user's own files: a flag
// in a systemd unit, an API version in a manifest, a function in Go source.
//
//	mine := &uses.Files{Paths: []string{"deploy"}}
//	report, err := relnotes.Upgrade(ctx, c, "1.24.3", "1.27.4", &relnotes.UpgradeOptions{Mark: mine.Mark})
//
// A mark is a name from the note, and a place. No text of the files is kept, since it may
// be secret. A note without a mark may still concern the user.
package uses

import (
	"context"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/settle"
)

// Files are the user's own. They are read anew by each call of Mark, which is safe for concurrent use.
type Files struct {
	// Paths are folders and files. "-" is Stdin.
	Paths []string
	// Stdin is what "-" reads, such as the output of helm template. The default is os.Stdin.
	// A second call of Mark needs it to be an io.Seeker.
	Stdin io.Reader
	// Profiles hold what is special to some projects. Nil stands for the built-in ones, and an empty list for none.
	Profiles []Profile
	// Settle is how long a file must have been left alone before it is taken. Mark waits
	// up to a minute for that, unless it has last good marks.
	Settle time.Duration
	// KeepLastGood lets each file and folder fail alone once Mark has succeeded. The names that were
	// last found in it stand in, with a diagnostic that has relnotes.CodeStale.
	KeepLastGood bool

	piping   sync.Mutex
	wasPiped bool

	watching sync.Mutex
	watch    settle.Watch
	last     *findings
}

// Mark returns c with the Uses of every note, and of what falls due, set for these files.
// It takes a report, a plan or a plain changelog, and leaves it unchanged.
//
// Where the files have an API that a profile knows a release of c to remove, and no
// note tells of that, the release gains a note that does.
//
// A path or folder that cannot be read is an *relnotes.InputError.
func (f *Files) Mark(ctx context.Context, c *relnotes.Changelog) (*relnotes.Changelog, error) {
	if len(f.Paths) == 0 {
		return nil, errNoPaths
	}
	out := ownCopy(c)
	profiles := f.Profiles
	if profiles == nil {
		profiles = []Profile{Kubernetes()}
	}
	wanted := newIndex(out, profiles)
	result, err := f.find(ctx, wanted, sourcesOf(out))
	if err != nil {
		return nil, err
	}
	found := result.all()
	wanted.mark(found)
	wanted.markRemovals(out, found)
	out.Uses = new(result.info)
	out.Diagnostics = append(slices.Clip(out.Diagnostics), result.diagnostics()...)
	return out, ctx.Err()
}

// ownCopy copies what Mark changes, without any earlier marks.
func ownCopy(c *relnotes.Changelog) *relnotes.Changelog {
	if c == nil {
		return &relnotes.Changelog{}
	}
	out := *c.Judged()
	out.Releases = slices.Clone(out.Releases)
	for i := range out.Releases {
		r := &out.Releases[i]
		r.Entries = slices.DeleteFunc(slices.Clone(r.Entries), isFromProfile)
	}
	if out.Upgrade != nil {
		upgrade := *out.Upgrade
		out.Upgrade = &upgrade
	}
	out.Upgrades = slices.Clone(out.Upgrades)
	for _, report := range out.Reports() {
		report.Upgrade.Due = slices.Clone(report.Upgrade.Due)
	}
	return &out
}

// sourcesOf returns the files that the notes came from, which use nothing however much they name.
func sourcesOf(c *relnotes.Changelog) []string {
	var files []string
	for i := range c.Releases {
		files = append(files, c.Releases[i].Source.File)
	}
	slices.Sort(files)
	return slices.Compact(files)
}
