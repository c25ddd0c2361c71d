// Package ghreleases reads the JSON of GitHub's releases API, as this saves it:
//
//	gh api --paginate repos/OWNER/NAME/releases
//
// Each release's body is read as Markdown. Merged with a changelog, the
// releases give it the dates that it lacks.
package ghreleases

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/credit"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/jsonpos"
)

// Importer returns the importer, for relnotes.ParseOptions. It reads one array,
// several in a row, or a single release. A draft is an unreleased release, and
// a tag such as pkg@1.2.3 makes its package the project.
func Importer() relnotes.Importer {
	return relnotes.Importer{
		Name:   "GitHub releases",
		Detect: func(data []byte) bool { return bytes.Contains(data, []byte(`"tag_name"`)) },
		Import: read,
	}
}

type release struct {
	Tag        string    `json:"tag_name"`
	Name       string    `json:"name"`
	Body       string    `json:"body"`
	URL        string    `json:"html_url"`
	Draft      bool      `json:"draft"`
	Prerelease bool      `json:"prerelease"`
	Published  time.Time `json:"published_at"`
}

func read(ctx context.Context, data []byte, opts *relnotes.ParseOptions) (*relnotes.Changelog, error) {
	// A single release is read as an array of one.
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	var logs []*relnotes.Changelog
	err := jsonpos.Each(ctx, data, func(r release, line int) error {
		c, err := r.changelog(ctx, relnotes.Source{File: opts.File, Line: line}, *opts)
		if err != nil {
			return err
		}
		logs = append(logs, c)
		return nil
	})
	if fault, ok := errors.AsType[*jsonpos.Error](err); ok {
		if _, inBody := errors.AsType[*relnotes.InputError](fault.Err); inBody {
			err = fmt.Errorf("in the release's body: %w", fault.Err)
		}
		return nil, &relnotes.InputError{Source: relnotes.Source{File: opts.File, Line: fault.Line}, Err: err}
	}
	if err != nil {
		return nil, err
	}
	nameProjects(logs, opts.Project)
	return relnotes.Merge(logs...), nil
}

// nameProjects gives each release the given project, or else its package or its
// repository. Several packages stay apart under the given name, as "given/package".
func nameProjects(logs []*relnotes.Changelog, given string) {
	packages := map[string]bool{}
	for _, c := range logs {
		for _, name := range c.Projects() {
			packages[name] = true
		}
	}
	for _, c := range logs {
		for i := range c.Releases {
			r := &c.Releases[i]
			_, repo, _ := credit.SplitURL(r.Repository)
			if given != "" && r.Project != "" && len(packages) > 1 {
				r.Project = given + "/" + r.Project
			} else {
				r.Project = cmp.Or(given, r.Project, repo)
			}
		}
	}
}

// changelog returns the release with its package, if it has one, as its project.
func (r release) changelog(
	ctx context.Context, source relnotes.Source, opts relnotes.ParseOptions,
) (*relnotes.Changelog, error) {
	named, ok := r.version()
	if !ok {
		return &relnotes.Changelog{Diagnostics: []relnotes.Diagnostic{{
			Code:    relnotes.CodeSkipped,
			Message: fmt.Sprintf("the release %q names no version and was skipped", r.Tag),
			Source:  source,
		}}}, nil
	}
	c, err := parseBody(ctx, r.Body, relnotes.Version(named.Version), opts)
	if err != nil {
		return nil, err
	}
	root, _, _ := credit.SplitURL(r.URL)
	out := &c.Releases[0]
	out.Project = named.Name
	out.Repository = cmp.Or(root, out.Repository)
	out.URL = r.URL
	out.Prerelease = r.Prerelease || out.Version.Prerelease()
	out.Unreleased = r.Draft
	out.Imported = true
	if !r.Draft && r.Published.Year() > 1 {
		out.Date = relnotes.Date(r.Published.UTC().Format(time.DateOnly))
	}
	// The whole body stands on one line of the file.
	out.Source = source
	for i := range out.Entries {
		out.Entries[i].Source = source
	}
	for i := range c.Diagnostics {
		c.Diagnostics[i].Source = source
	}
	return c, nil
}

// parseBody reads body as the one release v, whatever versions its headings name.
// A body that is no changelog becomes the release's notes.
func parseBody(
	ctx context.Context, body string, v relnotes.Version, opts relnotes.ParseOptions,
) (*relnotes.Changelog, error) {
	noReleases := func(relnotes.Heading) ([]relnotes.Release, bool) { return nil, true }
	opts.Dialects = append([]relnotes.Dialect{{Release: noReleases}}, opts.Dialects...)
	opts.Version = v
	opts.File = ""
	opts.Importers = nil
	c, err := relnotes.Parse(ctx, strings.NewReader(body), &opts)
	empty := err == nil && len(c.Releases) == 0
	if empty || errors.Is(err, relnotes.ErrNotChangelog) {
		return &relnotes.Changelog{Releases: []relnotes.Release{{Version: v, Notes: strings.TrimSpace(body)}}}, nil
	}
	return c, err
}

// version reads the tag, or else the title. The name is empty unless it is a package's.
func (r release) version() (heading.Named, bool) {
	named, ok := firstVersion(r.Tag)
	if !ok {
		named, ok = firstVersion(r.Name)
		named.Name = "" // the words of a title name no package
		return named, ok
	}
	// The tag mill-1.2.3 of orchard/mill names the repository itself.
	_, repo, _ := credit.SplitURL(r.URL)
	if strings.HasSuffix(strings.ToLower(repo), "/"+strings.ToLower(named.Name)) {
		named.Name = ""
	}
	return named, true
}

func firstVersion(text string) (heading.Named, bool) {
	read, ok := heading.ReadRelease(heading.Clean(text))
	if !ok || len(read.Versions) == 0 {
		return heading.Named{}, false
	}
	return read.Versions[0], true
}
