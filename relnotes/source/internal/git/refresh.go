package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

var errNotCached = errors.New("there is no copy of it in the cache, and none can be made offline")

// openCached opens the copy of a remote repository, which it first makes or refreshes.
func openCached(ctx context.Context, address string, opts Options) (*Repository, error) {
	root, err := opts.Folder(gitFolder)
	if err != nil {
		return nil, err
	}
	entry := filepath.Join(root, entryOf(address))
	if opts.Offline && lastFetch(entry).IsZero() {
		return nil, errNotCached
	}
	if err := os.MkdirAll(root, private); err != nil {
		return nil, fmt.Errorf("cannot make the cache folder: %w", err)
	}
	r := &Repository{
		Origin: Redact(address), dir: filepath.Join(entry, cloneFolder), opts: opts, cached: true,
		// Under the name origin, the user's settings for such remotes would apply.
		remote: remote{name: "relnotes", address: address},
	}
	if r.unlock, err = lock(ctx, filepath.Join(root, lockFile), shared); err != nil {
		return nil, err
	}
	if !opts.Offline {
		err = r.update(ctx, entry)
	}
	if err == nil {
		r.Head, err = r.defaultHead(ctx, config{})
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	// The copy is shallow only if its remote is.
	_, err = os.Stat(filepath.Join(r.dir, "shallow"))
	r.Shallow = err == nil
	return r, nil
}

// update clones or refreshes, one run at a time. A refresh that fails leaves the copy stale.
func (r *Repository) update(ctx context.Context, entry string) error {
	if err := os.MkdirAll(entry, private); err != nil {
		return fmt.Errorf("cannot make the cache folder: %w", err)
	}
	done := r.opts.tellIfSlow("waiting for another run that fetches " + r.Origin)
	unlock, err := lock(ctx, filepath.Join(entry, lockFile), exclusive)
	done()
	if err != nil {
		return err
	}
	defer unlock()

	fetched := lastFetch(entry)
	if fetched.IsZero() {
		return r.clone(ctx, entry)
	}
	err = r.refresh(ctx, entry)
	_, gitFailed := errors.AsType[*failure](err)
	switch {
	case !gitFailed:
		return err
	case r.isDamaged(ctx):
		return r.clone(ctx, entry)
	}
	r.Stale = fmt.Sprintf("%v; the copy is from %s UTC", err, fetched.UTC().Format(time.DateTime))
	return ctx.Err()
}

// isDamaged reports whether the copy has lost files, as to a program that cleans caches.
func (r *Repository) isDamaged(ctx context.Context) bool {
	_, err := r.run(ctx, nil, "rev-list", "--all", "--quiet")
	_, gitFailed := errors.AsType[*failure](err)
	return gitFailed
}

func (r *Repository) refresh(ctx context.Context, entry string) error {
	defer r.opts.tellIfSlow("refreshing " + r.Origin)()
	// A git that was killed leaves its locks, and no other can be at work while the entry is locked.
	_ = os.Remove(filepath.Join(r.dir, "packed-refs.lock")) // git names any that stays
	eachFile(filepath.Join(r.dir, "refs"), func(path string) {
		if strings.HasSuffix(path, ".lock") {
			_ = os.Remove(path)
		}
	})
	if err := r.fetchRefs(ctx); err != nil {
		return err
	}
	now := time.Now()
	return os.Chtimes(filepath.Join(entry, originFile), now, now)
}

// clone fetches into a new folder, which takes the copy's place only when it is whole.
func (r *Repository) clone(ctx context.Context, entry string) error {
	if err := removeClone(entry); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(entry, originFile), []byte(r.Origin), 0o600); err != nil {
		return err
	}
	defer func() { _ = removeIncoming(entry) }() // the next run tries again

	incoming, err := r.emptyClone(ctx, entry, "sha1")
	if err != nil {
		return err
	}
	r.opts.tell("cloning " + r.Origin + " into the cache")
	err = incoming.fetchRefs(ctx)
	if complains(err, "mismatched algorithms") {
		if incoming, err = r.emptyClone(ctx, entry, "sha256"); err == nil {
			err = incoming.fetchRefs(ctx)
		}
	}
	if err != nil {
		return err
	}
	// One file of refs is read faster than a file for each.
	if _, err := incoming.run(ctx, nil, "pack-refs", "--all"); err != nil {
		return err
	}
	return os.Rename(incoming.dir, r.dir)
}

// emptyClone makes a repository to fetch into. Git clone would store the address with its credentials.
func (r *Repository) emptyClone(ctx context.Context, entry, hash string) (*Repository, error) {
	dir, err := os.MkdirTemp(entry, incomingPrefix)
	if err != nil {
		return nil, err
	}
	// With no template it gets none of the user's hooks.
	_, err = command{
		dir: dir, args: []string{"init", "--quiet", "--bare", "--template="}, env: []string{"GIT_DEFAULT_HASH=" + hash},
	}.output(ctx)
	return &Repository{dir: dir, remote: r.remote, cached: true}, err
}
