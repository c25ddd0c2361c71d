package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/layout"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/settle"
)

var errNoReleaseLeft = errors.New("it no longer has any release")

// watched are files that may change or fail while they are read. Their bytes are
// kept, and not their notes, since one file may give the others their project.
type watched struct {
	*files
	keep bool

	mu    sync.Mutex
	watch settle.Watch
	// last is what the last load read, or nil.
	last *view
}

func (w *watched) load(ctx context.Context) (*relnotes.Changelog, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	next, err := w.look(ctx)
	if err != nil {
		return nil, err
	}
	for {
		c, err := relnotes.ParseFS(ctx, next, &w.parse, w.paths...)
		if err == nil {
			if w.keep {
				w.last = next
			}
			return withDiagnostics(c, next.diagnostics()...), nil
		}
		failed, isNamed := errors.AsType[*relnotes.InputError](err)
		if w.last == nil || !isNamed || ctx.Err() != nil || !next.revert(failed.Source.File, err, w.last) {
			return nil, err
		}
	}
}

// look returns the files as they are to be parsed. The first look waits for them all, and fails if any does.
func (w *watched) look(ctx context.Context) (next *view, _ error) {
	if w.last != nil {
		return w.lookOnce(ctx, w.last), ctx.Err()
	}
	err := w.watch.Await(ctx, func() error {
		next = w.lookOnce(ctx, newView())
		return next.firstFailure()
	})
	return next, err
}

func (w *watched) lookOnce(ctx context.Context, last *view) *view {
	next := newView()
	for _, root := range w.paths {
		found, err := listTree(ctx, root)
		before := last.trees[root]
		if err != nil {
			next.revert(root, err, last)
			continue
		}
		next.trees[root] = found
		if before != nil {
			w.holdMissing(next, root, before)
		}
		for _, name := range next.trees[root].names {
			if _, isRead := next.data[name]; isRead || next.failures[name] != nil {
				continue
			}
			if next.data[name], err = w.read(ctx, name, name != root, last.data[name]); err != nil {
				next.revert(name, err, last)
			}
		}
	}
	maps.Copy(next.infos, last.infos)
	return next
}

// holdMissing keeps a folder's earlier list while a file has just gone, since an editor may be replacing it.
func (w *watched) holdMissing(next *view, root string, before *tree) {
	found := next.trees[root]
	for _, name := range before.names {
		if !slices.Contains(found.names, name) && !w.watch.Gone(name) {
			next.trees[root] = before
			next.revert(name, settle.ErrJustGone, w.last)
		}
	}
}

// read returns a file's bytes, unless they cannot be trusted to replace last.
func (w *watched) read(ctx context.Context, name string, inFolder bool, last []byte) ([]byte, error) {
	limit := max(w.parse.MaxMarkdownBytes, w.parse.MaxJSONBytes, relnotes.DefaultMaxJSONBytes)
	data, err := w.watch.Read(name, last, max(limit, limit+1)) // the sum may overflow
	if inFolder && errors.Is(err, settle.ErrUnsettled) && w.isSomethingElse(ctx, name, data, last) {
		return data, nil
	}
	if err != nil || last == nil || bytes.Equal(data, last) {
		return data, err
	}
	// ParseFS would skip some such files, or read an error page as notes.
	if err := w.check(ctx, name, data); err != nil && w.check(ctx, name, last) == nil {
		return nil, err
	}
	return data, nil
}

// isSomethingElse recognises a file such as a log or a state, which may never settle and is skipped anyway.
func (w *watched) isSomethingElse(ctx context.Context, name string, data, last []byte) bool {
	if len(data) == 0 || layout.NamedAsChangelog(strings.ToLower(path.Base(name))) {
		return false
	}
	return errors.Is(w.check(ctx, name, data), relnotes.ErrNotChangelog) && w.check(ctx, name, last) != nil
}

// check fails unless data has a release.
func (w *watched) check(ctx context.Context, name string, data []byte) error {
	opts := w.parse
	opts.File = name
	c, err := relnotes.Parse(ctx, bytes.NewReader(data), &opts)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(c.Releases, func(r relnotes.Release) bool { return r.Version != "" || r.Unreleased }) {
		return errNoReleaseLeft
	}
	return nil
}

// firstFailure prefers a lasting failure, for which there is no use in waiting.
func (v *view) firstFailure() error {
	var unsettled error
	for _, name := range slices.Sorted(maps.Keys(v.failures)) {
		err := v.failures[name]
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		if _, isNamed := errors.AsType[*relnotes.InputError](err); !isNamed {
			err = &relnotes.InputError{Source: relnotes.Source{File: name}, Err: err}
		}
		if !errors.Is(err, settle.ErrUnsettled) {
			return err
		}
		unsettled = cmp.Or(unsettled, err)
	}
	return unsettled
}

func (v *view) diagnostics() []relnotes.Diagnostic {
	var all []relnotes.Diagnostic
	for name, err := range v.failures {
		outcome := settle.Kept
		if v.isLeftOut(name) {
			outcome = settle.LeftOut
		}
		all = append(all, staleInput(name, settle.Tell(name, outcome, err)))
	}
	return all
}
