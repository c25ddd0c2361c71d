package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// remote is where objects come from. The address may hold credentials.
type remote struct{ name, address string }

const withoutBlobs = "--filter=blob:none"

// fetch runs git fetch with these options, for the refspecs or object ids.
func (r *Repository) fetch(ctx context.Context, wanted []string, options ...string) error {
	c := r.command(wanted, "fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no")
	c.dials = true
	c.location = r.remote.address
	key := "remote." + r.remote.name
	c.options = append(c.options, settings(
		// Git would write these two into the clone's configuration if it did not find them.
		key+".promisor=true", key+".partialCloneFilter=blob:none",
		// Only this version lets a client ask for any blob.
		"protocol.version=2",
		// Nothing may go on in the background once the locks are given up.
		"gc.autoDetach=false", "maintenance.autoDetach=false",
		"fetch.writeCommitGraph=false", "fetch.bundleURI=",
	)...)
	if r.cached {
		// A cached copy stores no address, so it cannot store credentials.
		c.options = append(c.options, settings(key+".url="+r.remote.address)...)
		// Where git is too old for GIT_NO_LAZY_FETCH, this fails the fetches that it starts, which lack the option.
		c.options = append(c.options, settings(key+".uploadPack=false")...)
		c.args = append(c.args, "--upload-pack=git-upload-pack")
	}
	if slices.Contains(options, "--no-auto-gc") {
		// For single objects it is useless to tell the server which commits are here.
		c.options = append(c.options, settings("fetch.negotiationAlgorithm=noop")...)
	}
	c.args = slices.Concat(c.args, options, []string{"--stdin", "--", r.remote.name})
	_, err := c.output(ctx)
	switch {
	case complains(err, "unknown option"):
		return fmt.Errorf("fetching needs git 2.29 or later: %w", err)
	case complains(err, "terminal prompts disabled"):
		return fmt.Errorf("it does not exist, or needs credentials and there is no terminal to ask on: %w", err)
	}
	return err
}

// fetchRefs makes the branches, tags and default branch of a cached copy those of its remote.
func (r *Repository) fetchRefs(ctx context.Context) error {
	// A pattern may match nothing, so an empty repository, which has no HEAD, is no failure.
	refspecs := []string{"+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*", "+HEAD*:" + remoteHead + "*"}
	err := r.fetch(ctx, refspecs, "--prune", "--update-shallow", withoutBlobs)
	// A server without filters ignores the request, but one that bans this filter refuses it.
	if complains(err, "filter 'blob:none' not supported") {
		err = r.fetch(ctx, refspecs, "--prune", "--update-shallow", "--no-filter")
	}
	return err
}

// fetchMissing gets the blobs that a partial clone lacks in one go, where git would ask for each by itself.
func (r *Repository) fetchMissing(ctx context.Context, blobIDs []string) error {
	if r.remote.name == "" || len(blobIDs) == 0 {
		return nil
	}
	missing, err := r.missing(ctx, blobIDs)
	if err != nil || len(missing) == 0 {
		return err
	}
	if r.opts.Offline {
		return errors.New("the clone lacks files that no earlier run has read, and they cannot be fetched offline")
	}
	if !r.cached {
		if err := r.makeScratch(ctx); err != nil {
			return err
		}
	}
	defer r.opts.tellIfSlow("fetching files from " + Redact(r.remote.address))()
	if err := r.fetch(ctx, missing, "--no-auto-gc", withoutBlobs); err != nil {
		return fmt.Errorf("the clone lacks files, and they could not be fetched: %w", err)
	}
	return nil
}

// missing returns those of the objects that are not on this machine, each once.
func (r *Repository) missing(ctx context.Context, ids []string) ([]string, error) {
	// Unlike cat-file, this neither fetches what is missing nor stops at it.
	out, err := r.run(ctx, ids, "rev-list", "--objects", "--ignore-missing", "--missing=allow-any", "--stdin")
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for id := range strings.FieldsSeq(string(out)) {
		seen[id] = true
	}
	var missing []string
	for _, id := range ids {
		if !seen[id] {
			missing = append(missing, id)
		}
		seen[id] = true
	}
	return missing, nil
}

// makeScratch gives fetched objects a place outside the user's clone, until Close.
func (r *Repository) makeScratch(ctx context.Context) error {
	out, err := r.run(ctx, nil, "rev-parse", "--git-path", "objects")
	if err != nil {
		return err
	}
	objects := strings.TrimSuffix(string(out), "\n")
	if !filepath.IsAbs(objects) {
		objects = filepath.Join(r.dir, objects)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.scratch != "" {
		return nil
	}
	r.scratch, err = os.MkdirTemp("", "relnotes-objects-")
	if err != nil {
		return err
	}
	if err := os.Mkdir(filepath.Join(r.scratch, "info"), private); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(r.scratch, "info", "alternates"), []byte(objects+"\n"), 0o600)
}
