package ghreleases

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/repeats"
)

// repeat is what the body of a release says about another version.
type repeat struct {
	repeats.Part
	in *release
}

// readBodies reads each release's own notes. Then it gives what they repeat to
// the versions that have no notes, and drops the rest.
func (l *list) readBodies(ctx context.Context) error {
	var repeated []repeat
	noted := map[releaseKey]bool{}
	for _, r := range l.releases {
		if r.named.Version == "" {
			l.reportSkipped(r)
			continue
		}
		l.reportFields(r)
		own, others := repeats.Split(ctx, r.body, l.owner(r))
		out, err := l.add(ctx, r, r.named.Version, own)
		if err != nil {
			return err
		}
		r.describe(out)
		if hasNotes(out) {
			noted[r.key(r.named.Version)] = true
		} else if len(others) > 0 {
			// The heading may be a slip, with this release's notes under it.
			const format = "the release %q has notes only under other versions, such as %s"
			message := fmt.Sprintf(format, r.tag, others[0].Version)
			l.report(relnotes.CodeUnread, r.line, r.named.Version, message)
		}
		for _, part := range others {
			repeated = append(repeated, repeat{Part: part, in: r})
		}
	}
	return l.addRepeats(ctx, repeated, noted)
}

func (l *list) addRepeats(ctx context.Context, repeated []repeat, noted map[releaseKey]bool) error {
	for _, part := range repeated {
		key := part.in.key(part.Version)
		if noted[key] {
			continue
		}
		out, err := l.add(ctx, part.in, part.Version, part.Text)
		if err != nil {
			return err
		}
		noted[key] = hasNotes(out)
		out.Date = cmp.Or(relnotes.Date(part.Date), out.Date)
		if l.listed[key] {
			// The release's own fields say when and whether it came out, and Merge joins the two.
			out.Date = ""
			out.Unreleased = true
		}
	}
	return nil
}

func (l *list) owner(r *release) repeats.Owner {
	return repeats.Owner{
		Version:  r.named.Version,
		Name:     cmp.Or(r.named.Package, path.Base(cmp.Or(r.repository, l.opts.Repository, l.opts.Project))),
		Listed:   func(v string) bool { return l.listed[r.key(v)] },
		MaxDepth: l.opts.MaxDepth,
	}
}

// describe gives out the facts that the JSON has about r.
func (r *release) describe(out *relnotes.Release) {
	out.URL = r.page
	out.Prerelease = out.Prerelease || r.prerelease
	out.Unreleased = r.draft
	at, _ := r.time() // reportFields tells of a bad one
	switch {
	case r.draft:
		out.Date = ""
	case !at.IsZero():
		out.Date = relnotes.Date(at.Format(time.DateOnly))
	}
}

// add reads text, a part of r's body, as the notes of version v. The result is valid until the next call.
func (l *list) add(ctx context.Context, r *release, v, text string) (*relnotes.Release, error) {
	source := l.source(r.line)
	opts := l.opts
	opts.Repository = cmp.Or(r.repository, opts.Repository)
	c, err := parseBody(ctx, text, relnotes.Version(v), opts)
	if err != nil {
		return nil, &relnotes.InputError{Source: source, Err: fmt.Errorf("in the release's body: %w", err)}
	}
	out := c.Releases[0]
	out.Project = r.named.Package
	out.Repository = cmp.Or(r.repository, out.Repository)
	numbered := relnotes.Release{Version: out.Version}
	out.Prerelease = out.Version != "" && !numbered.Final()
	out.Imported = true
	// The whole body stands on one line of the file.
	out.Source = source
	for i := range out.Entries {
		out.Entries[i].Source = source
	}
	for _, d := range c.Diagnostics {
		if !l.matters(d, r, v) {
			continue
		}
		d.Source = source
		if d.Code == relnotes.CodeUnread {
			d.Version = out.Version
		}
		l.out.Diagnostics = append(l.out.Diagnostics, d)
	}
	l.out.Releases = append(l.out.Releases, out)
	return &l.out.Releases[len(l.out.Releases)-1], nil
}

// matters reports whether a diagnostic about the notes of v in r's body holds for a release on a forge.
func (l *list) matters(d relnotes.Diagnostic, r *release, v string) bool {
	switch {
	case d.Code == relnotes.CodeBadDate:
		return r.published == "" // a date in the body counts only where the JSON has none
	case d.Code == relnotes.CodeUnread && d.Version != "":
		// Bodies often have a heading for a beta or a dependency. Only one that
		// names another release of the list may hide a repeat.
		named := string(d.Version)
		return l.listed[r.key(named)] && !repeats.Ships(v, named)
	}
	return true
}

// parseBody reads body as the one release v, whatever versions its headings name.
// A body that is no changelog becomes the release's notes.
func parseBody(
	ctx context.Context, body string, v relnotes.Version, opts relnotes.ParseOptions,
) (*relnotes.Changelog, error) {
	// A forge shows every body as Markdown. Under a heading, one that starts
	// with a brace or a tag cannot be taken for JSON or for another markup.
	const title = markup.MarkdownTitle
	onlyTitle := func(h relnotes.Heading) ([]relnotes.Release, bool) {
		if h.Level == 1 && h.Text == title {
			return []relnotes.Release{{Version: v}}, true
		}
		return nil, true
	}
	opts.Dialects = append([]relnotes.Dialect{{Release: onlyTitle}}, opts.Dialects...)
	opts.File = ""
	opts.Importers = nil
	c, err := relnotes.Parse(ctx, strings.NewReader("# "+title+"\n\n"+body), &opts)
	unread := err == nil && len(c.Releases) != 1
	if unread || errors.Is(err, relnotes.ErrNotChangelog) {
		return &relnotes.Changelog{Releases: []relnotes.Release{{Version: v, Notes: strings.TrimSpace(body)}}}, nil
	}
	if fault, ok := errors.AsType[*relnotes.InputError](err); ok {
		return nil, fault.Err // its line is not one of the file
	}
	return c, err
}
