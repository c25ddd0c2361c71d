package source

import (
	"context"
	"errors"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/git"
	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/gitnotes"
)

const gitPrefix = "git:"

// repository is a git repository, or a file or folder in it.
type repository struct {
	location, path string
	parse          relnotes.ParseOptions
	opts           *Options
}

// asRepository takes an input apart if it means a git repository.
func asRepository(input string) (location, inside string, ok bool) {
	if _, err := os.Lstat(input); err == nil && !isBareClone(input) {
		return "", "", false
	}
	location, prefixed := strings.CutPrefix(input, gitPrefix)
	if strings.HasPrefix(input, "git://") {
		location = input
	}
	// A folder may have a # in its name.
	if _, err := os.Stat(location); err != nil {
		if at := strings.LastIndex(location, "#"); at >= 0 {
			location, inside = location[:at], location[at+1:]
		}
	}
	inside = strings.Trim(path.Clean("/"+filepath.ToSlash(inside)), "/")
	if page, isPage := repositoryPage(location); isPage {
		if !prefixed && inside == "readme" {
			inside = "" // the anchor that the forge's own links end in
		}
		return page, inside, true
	}
	return location, inside, prefixed || strings.HasSuffix(strings.TrimRight(location, "/"), ".git")
}

// isBareClone recognises orchard.git, which as a plain folder holds no changelog.
func isBareClone(folder string) bool {
	info, err := os.Stat(filepath.Join(folder, "objects"))
	return err == nil && info.IsDir() && strings.HasSuffix(filepath.Clean(folder), ".git")
}

// repositoryPage recognises the front page of a repository on the large forges, and returns its address for git.
func repositoryPage(location string) (string, bool) {
	const ownerAndName = 2
	u, err := url.Parse(location)
	if err != nil || !isURL(location) {
		return "", false
	}
	parts := strings.Split(strings.Trim(u.Path, "/"), "/")
	isPage := false
	switch strings.TrimPrefix(strings.ToLower(u.Host), "www.") {
	case "github.com", "codeberg.org":
		isPage = len(parts) == ownerAndName
	case "gitlab.com":
		// Groups may nest, so a repository is whatever is none of GitLab's other pages.
		isOther := func(part string) bool { return slices.Contains([]string{"-", "raw", "blob", "uploads"}, part) }
		isPage = len(parts) >= ownerAndName && parts[0] != "api" && !slices.ContainsFunc(parts[ownerAndName:], isOther)
	}
	u.RawQuery, u.Path = "", strings.TrimRight(u.Path, "/")
	return u.String(), isPage
}

func isRepository(input string) bool {
	_, _, ok := asRepository(input)
	return ok
}

func (o *Options) repository(input string, parse relnotes.ParseOptions) *repository {
	location, inside, _ := asRepository(input)
	return &repository{location: location, path: inside, parse: parse, opts: o}
}

func (o *Options) forGit() git.Options {
	return git.Options{CacheDir: o.CacheDir, Offline: o.Offline, Progress: o.Progress}
}

func (r *repository) load(ctx context.Context) (*relnotes.Changelog, error) {
	if r.location == "" {
		return nil, invalidError("git: needs a clone or a repository's address after it, as in git:. for this folder")
	}
	c, err := r.read(ctx)
	if err != nil {
		return nil, &relnotes.InputError{Source: relnotes.Source{File: git.Redact(r.location)}, Err: err}
	}
	return c, nil
}

func (r *repository) read(ctx context.Context) (*relnotes.Changelog, error) {
	repo, err := git.Open(ctx, r.location, r.opts.forGit())
	if err != nil {
		return nil, err
	}
	defer repo.Close()
	return gitnotes.Read(ctx, repo, gitnotes.Options{
		Location:  git.Redact(r.location),
		Name:      r.name(),
		Path:      r.path,
		Parse:     r.parse,
		Commits:   r.opts.Commits,
		Wanted:    r.opts.Wanted,
		Held:      r.opts.Held,
		Published: r.published,
	})
}

// name returns the last part of the location, which for "." is the folder's real name.
func (r *repository) name() string {
	location := git.Redact(r.location)
	if _, err := os.Stat(location); err == nil {
		location, _ = filepath.Abs(location) // it fails only without a working folder
	}
	location = strings.TrimSuffix(strings.TrimRight(filepath.ToSlash(location), "/"), ".git")
	return path.Base(location)
}

// published returns the releases that GitHub lists, or nil if there are none or they cannot be asked for.
func (r *repository) published(ctx context.Context, parse relnotes.ParseOptions) (*relnotes.Changelog, error) {
	releases := r.opts.releasesOf(parse.Repository, parse)
	if releases == nil {
		return nil, nil
	}
	c, err := releases.load(ctx)
	if errors.Is(err, errNoReleases) {
		return nil, nil
	}
	return c, err
}
