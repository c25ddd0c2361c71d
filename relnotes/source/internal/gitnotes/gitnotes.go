// Package gitnotes makes a changelog of a git repository.
//
// The tags say which releases there are, when each came out and what it was built
// on. What each brought is taken from the first of these that tells:
//
//  1. the notes on the default branch;
//  2. the notes at the newest tag of its line, or at its own tag;
//  3. the notes of a subfolder that is released under the same tags;
//  4. the releases that the forge publishes, if the repository has no notes at all;
//  5. its commits.
package gitnotes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/forge"
	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/git"
)

// Options adjusts Read.
type Options struct {
	// Location names the repository in sources and messages, so it holds no credentials.
	Location string
	// Name names the project if neither Parse nor the repository's address does.
	Name string
	// Path is a file or folder within the repository, or "".
	Path  string
	Parse relnotes.ParseOptions
	// Commits are releases without a tag, each with its commit's hash or the start of that.
	Commits map[relnotes.Version]string
	// Wanted are versions whose tags are releases in any case.
	Wanted []string
	// Held is a version whose earlier lines need no commits, or "".
	Held string
	// Published returns the releases that the forge lists, or nil.
	Published func(ctx context.Context, parse relnotes.ParseOptions) (*relnotes.Changelog, error)
}

// reader holds what all the projects of one repository share.
type reader struct {
	Options
	repo *git.Repository
	// head holds the files of the default branch that may be notes, and their neighbours.
	head []git.File
	// series holds the tags of each package. The repository's own are under "".
	series map[string][]tagged
	// parsed holds the files that were read, so that a copy at another tag is not read again.
	parsed map[git.File]parsedFile
}

const shallowAdvice = "the clone is shallow, so it lacks older tags and what they show; " +
	`run "git fetch --unshallow --tags" in it, or give the repository's address`

// Read returns the releases of the repository's project, or of the one at the path.
// A monorepo without releases of its own gives a project for each package.
func Read(ctx context.Context, repo *git.Repository, opts Options) (*relnotes.Changelog, error) {
	r := &reader{Options: opts, repo: repo, parsed: map[git.File]parsedFile{}}
	if err := r.survey(ctx); err != nil {
		return nil, err
	}
	projects, skipped, err := r.projects(ctx)
	if err != nil {
		return nil, err
	}
	logs := []*relnotes.Changelog{{Diagnostics: append(skipped, r.doubts()...)}}
	for _, p := range projects {
		c, err := p.read(ctx)
		if err != nil {
			return nil, err
		}
		logs = append(logs, c)
	}
	whole := relnotes.Merge(logs...)
	if len(whole.Releases) == 0 {
		return nil, r.nothingFound()
	}
	return whole, nil
}

// survey lists the files and tags, and names the project.
func (r *reader) survey(ctx context.Context) error {
	if err := r.listHead(ctx); err != nil {
		return err
	}
	r.Parse.Repository = cmp.Or(r.Parse.Repository, webAddress(r.repo.Origin))
	if r.Parse.Repository == "" {
		// Old copies of the notes may cite a former address, and must not become another project.
		cited, err := r.citedRepository(ctx)
		if err != nil {
			return err
		}
		r.Parse.Repository = cited
	}
	r.Name = cmp.Or(forge.At(r.Parse.Repository, "").Name(), r.Name)
	tags, err := r.repo.Tags(ctx)
	r.series = seriesOf(tags, r.Name)
	return err
}

// doubts tells what the clone may lack.
func (r *reader) doubts() []relnotes.Diagnostic {
	var all []relnotes.Diagnostic
	if r.repo.Shallow {
		all = append(all, r.diagnostic(relnotes.CodeShallow, shallowAdvice))
	}
	if r.repo.Stale != "" {
		message := "the cached copy was not refreshed, so newer releases may be missing: " + r.repo.Stale
		all = append(all, r.diagnostic(relnotes.CodeStale, message))
	}
	return all
}

func (r *reader) diagnostic(code relnotes.Code, message string) relnotes.Diagnostic {
	return relnotes.Diagnostic{Code: code, Message: message, Source: relnotes.Source{File: r.Location}}
}

func (r *reader) nothingFound() error {
	advice := "if it keeps notes under an unusual name, add #PATH"
	switch {
	case r.repo.Shallow:
		advice = shallowAdvice
	case r.repo.Head == "":
		advice = "it has no commits"
	}
	return fmt.Errorf("%w: the repository has neither release notes nor tags with a version; %s",
		relnotes.ErrNotChangelog, advice)
}

var errNoPath = errors.New("the default branch has no such file or folder")

// webAddress returns the page of the repository that git reaches at origin, or "" for one on this machine.
func webAddress(origin string) string {
	scheme, rest, isAddress := strings.Cut(origin, "://")
	host, name, _ := strings.Cut(rest, "/")
	if !isAddress {
		scheme = "ssh"
		host, name, _ = strings.Cut(origin, ":")
	}
	if scheme != "http" && scheme != "https" {
		host, _, _ = strings.Cut(host[strings.LastIndex(host, "@")+1:], ":") // the user and port are ssh's
		if scheme == "file" || !strings.Contains(host, ".") || strings.ContainsAny(host, `/\`) {
			return ""
		}
		scheme = "https"
	}
	if name == "" {
		return ""
	}
	return scheme + "://" + strings.TrimPrefix(host, "www.") + strings.TrimSuffix(path.Clean("/"+name), ".git")
}
