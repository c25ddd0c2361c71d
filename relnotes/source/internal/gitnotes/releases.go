package gitnotes

import (
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/forge"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// read returns the project's releases, each with its notes or commits, its date and its ancestry.
func (p *project) read(ctx context.Context) (*relnotes.Changelog, error) {
	if err := p.pin(ctx); err != nil {
		return nil, err
	}
	var tips []string
	for _, t := range p.tags {
		tips = append(tips, t.Commit)
	}
	// On a long history, git takes as long for the graph as the notes take to read.
	var commits [][]string
	group, both := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		commits, err = p.repo.Ancestry(both, tips)
		return err
	})
	group.Go(func() error { return p.findNotes(both) })
	if err := group.Wait(); err != nil {
		return nil, err
	}
	p.dropStrayTags()
	c := p.changelog()
	if err := p.dropOutgrown(ctx, c); err != nil {
		return nil, err
	}
	return c, p.trace(ctx, c, commits)
}

// findNotes tries each place in turn. Old notes at the top do not end the search, since
// a project that grows packages or a new major version often moves its changelog there.
func (p *project) findNotes(ctx context.Context) error {
	if err := p.findOwnNotes(ctx); err != nil || p.chosen != "" {
		return err
	}
	if err := p.readMajorFolders(ctx); err != nil {
		return err
	}
	elsewhere := []func(context.Context) error{p.readComponents, p.readNamesake}
	if p.folder != "" {
		elsewhere = []func(context.Context) error{p.borrowFromTop}
	}
	for _, read := range elsewhere {
		if p.hasCurrentNotes() {
			return nil
		}
		if err := read(ctx); err != nil {
			return err
		}
	}
	if p.hasNotes() {
		return nil
	}
	return p.readPublished(ctx)
}

// hasCurrentNotes reports whether the notes that were found reach the newest line that has a final release.
func (p *project) hasCurrentNotes() bool {
	for _, newest := range slices.Backward(p.tags) {
		if !newest.pinned && !newest.parsed.Prerelease() {
			return slices.ContainsFunc(p.tags, func(t tagged) bool {
				return t.parsed.Line() == newest.parsed.Line() && p.quality(&t) > stub
			})
		}
	}
	return p.hasNotes()
}

// findOwnNotes reads the project's folder, on the default branch and at its tags.
func (p *project) findOwnNotes(ctx context.Context) error {
	p.described = map[string]description{}
	p.hasTag = map[string]bool{}
	for _, t := range p.tags {
		p.hasTag[t.key()] = true
	}
	if err := p.readHead(ctx); err != nil {
		return err
	}
	return p.readCopies(ctx)
}

// changelog returns a release for each tag and each description, newest first.
func (p *project) changelog() *relnotes.Changelog {
	noted := &relnotes.Changelog{Releases: p.others, Diagnostics: slices.Concat(p.diagnostics, p.failed)}
	bare := &relnotes.Changelog{}
	left := maps.Clone(p.described)
	for _, t := range p.tags {
		d, isNoted := left[t.key()]
		delete(left, t.key())
		r, into := d.Release, noted
		if !isNoted {
			r, into = p.bareRelease(&t), bare
		}
		r.Tag, r.Date, r.Unreleased = t.Name, t.date(r.Date), false
		into.Releases = append(into.Releases, r)
	}
	for _, key := range slices.Sorted(maps.Keys(left)) {
		noted.Releases = append(noted.Releases, left[key].Release)
	}
	// Where the notes show that a letter makes a patch, it does so in the tags too.
	hasLetters := func(r relnotes.Release) bool { return r.Scheme == relnotes.SchemeLetters }
	if slices.ContainsFunc(noted.Releases, hasLetters) {
		for i := range bare.Releases {
			bare.Releases[i].Scheme = relnotes.SchemeLetters
			bare.Releases[i].Prerelease = ordered(&bare.Releases[i]).Prerelease()
		}
	}
	return relnotes.Merge(noted, bare)
}

func (p *project) bareRelease(t *tagged) relnotes.Release {
	r := relnotes.Release{
		Project:    p.name,
		Version:    relnotes.Version(t.text),
		Prerelease: t.parsed.Prerelease(),
		Repository: p.Parse.Repository,
		Source:     relnotes.Source{File: p.sourceOf(t.Name, p.folder)},
	}
	if t.pinned && r.Repository != "" {
		r.URL = forge.At(r.Repository, "").Commit(t.Commit)
	}
	return r
}

func ordered(r *relnotes.Release) version.V {
	setting := version.Setting{Letters: r.Scheme == relnotes.SchemeLetters, Restarts: r.Epoch}
	v, _ := version.Read(string(r.Version), setting)
	return v
}
