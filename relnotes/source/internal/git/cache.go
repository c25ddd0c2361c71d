package git

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// The cache is laid out like this:
//
//	git/relnotes.lock           shared by all who use a copy; exclusive while the cache is cleared
//	git/NAME-HASH/              one remote repository
//	    relnotes-origin         its address without credentials; its time is that of the last fetch
//	    relnotes.lock           exclusive while it is cloned or refreshed
//	    incoming-*/             a clone that is under way, or was cut off
//	    clone.git/              a whole clone, which gets this name last
//
// Readers do not wait for a refresh, since git only adds objects while they may be in use.
const (
	gitFolder      = "git"
	originFile     = "relnotes-origin"
	lockFile       = "relnotes.lock"
	incomingPrefix = "incoming-"
	cloneFolder    = "clone.git"
	// private keeps the copies of private repositories from other users.
	private = 0o700
)

var (
	notInName = regexp.MustCompile(`[^a-z0-9._]+`)
	entryName = regexp.MustCompile(`^[a-z0-9._-]*-[0-9a-f]{16}$`)
)

// Folder returns the absolute path of a subfolder of the cache.
func (o Options) Folder(name string) (string, error) {
	dir := o.CacheDir
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("there is no cache folder for copies of repositories: %w", err)
		}
		dir = filepath.Join(base, "relnotes")
	}
	return filepath.Abs(filepath.Join(dir, name))
}

// entryOf names the folder for an address. A new password or token keeps the copy.
func entryOf(address string) string {
	const longest = 40 // paths are short on Windows
	public := strings.TrimRight(Redact(address), "/")
	// The query may be all that tells two repositories apart.
	_, query, _ := strings.Cut(address, "?")
	hash := sha256.Sum256([]byte(public + "?" + query))
	name := notInName.ReplaceAllString(strings.ToLower(public[strings.LastIndex(public, ":")+1:]), "-")
	name = strings.TrimLeft(name[max(0, len(name)-longest):], "-.")
	return fmt.Sprintf("%s-%x", name, hash[:8])
}

// Copy is a remote repository in the cache.
type Copy struct {
	Origin, Dir string
	Size        int64
	// Fetched is zero if its first clone has not been finished.
	Fetched time.Time
}

// Copies lists the cache. It makes and locks nothing.
func Copies(ctx context.Context, opts Options) ([]Copy, error) {
	root, err := opts.Folder(gitFolder)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(root)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var copies []Copy
	for _, entry := range entries {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		dir := filepath.Join(root, entry.Name())
		origin, err := os.ReadFile(filepath.Join(dir, originFile))
		// The folder may be shared with other things, which are not ours to list or remove.
		if err == nil && entry.IsDir() && entryName.MatchString(entry.Name()) {
			copies = append(copies, Copy{
				Origin: strings.TrimSpace(string(origin)), Dir: dir, Size: sizeOf(dir), Fetched: lastFetch(dir),
			})
		}
	}
	return copies, nil
}

// Clear removes the copies once no run uses any, and returns those that it removed.
func Clear(ctx context.Context, opts Options) ([]Copy, error) {
	copies, err := Copies(ctx, opts)
	if err != nil || len(copies) == 0 {
		return nil, err
	}
	done := opts.tellIfSlow("waiting for the runs that use the cache")
	unlock, err := lock(ctx, filepath.Join(filepath.Dir(copies[0].Dir), lockFile), exclusive)
	done()
	if err != nil {
		return nil, err
	}
	defer unlock()
	// Those runs may have added some.
	if copies, err = Copies(ctx, opts); err != nil {
		return nil, err
	}
	for i, c := range copies {
		if err := removeEntry(c.Dir); err != nil {
			return copies[:i], err
		}
	}
	return copies, nil
}

// removeEntry works in an order that, if it is cut off, leaves no part of a clone that would pass for a whole one.
func removeEntry(dir string) error {
	if err := removeClone(dir); err != nil {
		return err
	}
	return os.RemoveAll(dir)
}

// removeClone removes an entry's clone, whole or not.
func removeClone(dir string) error {
	if err := removeIncoming(dir); err != nil {
		return err
	}
	err := os.Rename(filepath.Join(dir, cloneFolder), filepath.Join(dir, incomingPrefix+"old"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return removeIncoming(dir)
}

func removeIncoming(dir string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), incomingPrefix) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}

// lastFetch returns when an entry was last brought up to date, or zero if it has no whole clone.
func lastFetch(dir string) time.Time {
	origin, err := os.Stat(filepath.Join(dir, originFile))
	if _, noClone := os.Stat(filepath.Join(dir, cloneFolder)); err != nil || noClone != nil {
		return time.Time{}
	}
	return origin.ModTime()
}

func sizeOf(dir string) (size int64) {
	eachFile(dir, func(path string) {
		if info, err := os.Lstat(path); err == nil {
			size += info.Size()
		}
	})
	return size
}

// eachFile passes over what it cannot read, since another run may be at work in the folder.
func eachFile(dir string, visit func(path string)) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && !entry.IsDir() {
			visit(path)
		}
		return nil
	})
}
