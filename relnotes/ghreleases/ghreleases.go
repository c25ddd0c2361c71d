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
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	var logs []*relnotes.Changelog
	names := map[string]bool{}
	err := jsonpos.Each(ctx, data, func(r release, line int) error {
		c, err := r.changelog(ctx, relnotes.Source{File: opts.File, Line: line}, *opts)
		if err == nil {
			logs = append(logs, c)
			for _, name := range c.Projects() {
				names[name] = true
			}
		}
		return err
	})
	if fault, ok := errors.AsType[*jsonpos.Error](err); ok {
		if _, inBody := errors.AsType[*relnotes.InputError](fault.Err); inBody {
			err = fmt.Errorf("in the release's body: %w", fault.Err)
		}
		return nil, &relnotes.InputError{Source: relnotes.Source{File: opts.File, Line: fault.Line}, Err: err}
	} else if err != nil {
		return nil, err
	}
	for _, c := range logs {
		for i := range c.Releases {
			r := &c.Releases[i]
			_, repo, _ := credit.SplitURL(r.Repository)
			if opts.Project != "" && r.Project != "" && len(names) > 1 {
				r.Project = opts.Project + "/" + r.Project
			} else {
				r.Project = cmp.Or(opts.Project, r.Project, repo)
			}
		}
	}
	return relnotes.Merge(logs...), nil
}

// changelog returns the release with its package, if it has one, as its project.
func (r release) changelog(ctx context.Context, source relnotes.Source, opts relnotes.ParseOptions) (*relnotes.Changelog, error) {
	named, ok := r.version()
	if !ok {
		return &relnotes.Changelog{Diagnostics: []relnotes.Diagnostic{{
			Code: relnotes.CodeSkipped, Source: source, Message: fmt.Sprintf("the release %q names no version and was skipped", r.Tag),
		}}}, nil
	}
	// The body is one release, whatever versions its headings name.
	oneRelease := relnotes.Dialect{Release: func(relnotes.Heading) ([]relnotes.Release, bool) { return nil, true }}
	opts.File, opts.Version, opts.Importers = "", relnotes.Version(named.Version), nil
	opts.Dialects = append([]relnotes.Dialect{oneRelease}, opts.Dialects...)
	c, err := relnotes.Parse(ctx, strings.NewReader(r.Body), &opts)
	if errors.Is(err, relnotes.ErrNotChangelog) || err == nil && len(c.Releases) == 0 {
		c, err = &relnotes.Changelog{Releases: []relnotes.Release{{Version: opts.Version, Notes: strings.TrimSpace(r.Body)}}}, nil
	}
	if err != nil {
		return nil, err
	}
	out := &c.Releases[0]
	root, _, _ := credit.SplitURL(r.URL)
	out.Project, out.Repository, out.URL, out.Source = named.Name, cmp.Or(root, out.Repository), r.URL, source
	out.Prerelease, out.Unreleased, out.Imported = r.Prerelease || out.Version.Prerelease(), r.Draft, true
	if !r.Draft && r.Published.Year() > 1 {
		out.Date = relnotes.Date(r.Published.UTC().Format(time.DateOnly))
	}
	for i := range out.Entries {
		out.Entries[i].Source = source
	}
	for i := range c.Diagnostics {
		c.Diagnostics[i].Source = source
	}
	return c, nil
}

// version reads the tag, or else the title. The name is empty unless it is a package's.
func (r release) version() (heading.Named, bool) {
	_, repo, _ := credit.SplitURL(r.URL)
	for i, text := range []string{r.Tag, r.Name} {
		if c, ok := heading.ReadRelease(heading.Clean(text)); ok && len(c.Versions) > 0 {
			named := c.Versions[0]
			if i > 0 || strings.HasSuffix(strings.ToLower(repo), "/"+strings.ToLower(named.Name)) {
				named.Name = ""
			}
			return named, true
		}
	}
	return heading.Named{}, false
}
