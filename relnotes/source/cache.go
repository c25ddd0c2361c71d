package source

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/git"
)

// CachedRepository is the copy of a remote git repository, or of its releases on GitHub, in Options.CacheDir.
type CachedRepository struct {
	// Location is its address, without credentials.
	Location string
	// Path is the folder or file that holds it.
	Path string
	// Size is the sum of its files, in bytes.
	Size int64
	// Fetched is when it was last brought up to date. It is zero if its first clone was not finished.
	Fetched time.Time
}

// ListCache returns the copies in the cache, ordered by location. Of opts, which may be nil, only CacheDir counts.
func ListCache(ctx context.Context, opts *Options) ([]CachedRepository, error) {
	cache := git.Options{CacheDir: opts.withDefaults().CacheDir}
	clones, err := git.Copies(ctx, cache)
	if err != nil {
		return nil, err
	}
	releases, err := cachedReleases(cache)
	return byLocation(clones, releases), err
}

// ClearCache waits until no load, in any process, uses a cached clone. It then removes
// the copies and returns them. Whatever else lies in the folder is left alone.
func ClearCache(ctx context.Context, opts *Options) ([]CachedRepository, error) {
	o := opts.withDefaults()
	cache := git.Options{CacheDir: o.CacheDir, Progress: o.Progress}
	clones, err := git.Clear(ctx, cache)
	if err != nil {
		return byLocation(clones, nil), err
	}
	releases, err := cachedReleases(cache)
	if err != nil {
		return byLocation(clones, nil), err
	}
	for i, c := range releases {
		if err := removeKept(c.Path); err != nil {
			return byLocation(clones, releases[:i]), err
		}
	}
	return byLocation(clones, releases), clearGoImports(cache)
}

// clearGoImports removes the kept answers of the hosts of Go modules.
func clearGoImports(cache git.Options) error {
	return eachKept(cache, goImportFolder, func(file CachedRepository, data []byte) error {
		var found GoImport
		if isOurs := json.Unmarshal(data, &found) == nil && found.check() == nil; isOurs {
			return removeKept(file.Path)
		}
		return nil
	})
}

// removeKept allows for another run that clears the cache at the same time.
func removeKept(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// cachedReleases returns the replies of GitHub that are kept.
func cachedReleases(cache git.Options) (copies []CachedRepository, err error) {
	err = eachKept(cache, githubFolder, func(file CachedRepository, data []byte) error {
		var kept keptReply
		if isOurs := json.Unmarshal(data, &kept) == nil && len(kept.Pages) > 0; isOurs {
			file.Location = git.Redact(kept.Pages[0].Address)
			copies = append(copies, file)
		}
		return nil
	})
	return copies, err
}

// keptName matches the names that keptPath gives.
var keptName = regexp.MustCompile(`^[0-9a-f]{32}\.json$`)

// eachKept visits the files of a subfolder of the cache that are named as ours are. Their Location is not set.
func eachKept(cache git.Options, folder string, visit func(file CachedRepository, data []byte) error) error {
	dir, err := cache.Folder(folder)
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || !info.Mode().IsRegular() || !keptName.MatchString(entry.Name()) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		data, _ := os.ReadFile(path) // what cannot be read is not known to be ours
		if err := visit(CachedRepository{Path: path, Size: info.Size(), Fetched: info.ModTime()}, data); err != nil {
			return err
		}
	}
	return nil
}

func byLocation(clones []git.Copy, releases []CachedRepository) []CachedRepository {
	all := slices.Clone(releases)
	for _, c := range clones {
		all = append(all, CachedRepository{Location: c.Origin, Path: c.Dir, Size: c.Size, Fetched: c.Fetched})
	}
	slices.SortFunc(all, func(a, b CachedRepository) int { return strings.Compare(a.Location, b.Location) })
	return all
}
