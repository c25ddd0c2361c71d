package gitnotes

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/forge"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/lineage"
)

// read returns the project's releases, each with its notes or commits, its date and its ancestry.
func (p *project) read(ctx context.Context) (*relnotes.Changelog, error) {
	if err := p.pin(ctx); err != nil {
		return nil, err
	}
	if err := p.findNotes(ctx); err != nil {
		return nil, err
	}
	p.dropStrayTags()
	c := p.changelog()
	return c, p.trace(ctx, c)
}

// findNotes tries each place in turn. Those after the copies are only for a project without notes.
func (p *project) findNotes(ctx context.Context) error {
	p.described = map[string]description{}
	p.hasTag = map[string]bool{}
	for _, t := range p.tags {
		p.hasTag[t.key()] = true
	}
	if err := p.readHead(ctx); err != nil {
		return err
	}
	if err := p.readCopies(ctx); err != nil || p.chosen != "" || p.hasNotes() {
		return err
	}
	elsewhere := p.borrowFromTop
	if p.folder == "" {
		elsewhere = p.readComponents
	}
	if err := elsewhere(ctx); err != nil || p.hasNotes() {
		return err
	}
	return p.readPublished(ctx)
}

// dropStrayTags drops the tags without notes that are no releases of their own.
func (p *project) dropStrayTags() {
	describedAt := map[string]version.V{}
	for _, t := range p.tags {
		if p.quality(&t) > stub {
			describedAt[t.Commit] = t.parsed
		}
	}
	// A package's numbers, as in a Debian changelog, are not those of the tags.
	hasOtherNumbers := len(p.described) == 0 && slices.ContainsFunc(p.others, func(r relnotes.Release) bool {
		return r.Version != ""
	})
	p.tags = slices.DeleteFunc(slices.Clone(p.tags), func(t tagged) bool {
		if t.pinned || p.quality(&t) > absent {
			return false
		}
		twin, hasTwin := describedAt[t.Commit]
		isAlias := hasTwin && twin.Number(0) != t.parsed.Number(0)
		plain, _, hasBuild := strings.Cut(t.text, "+")
		isEdition := hasBuild && p.hasTag[keyOf(plain)]
		isSummedUp := t.parsed.Prerelease() && p.described[t.parsed.Final().Key()].quality > stub
		startsWork := slices.Contains(t.parsed.Suffix, "dev")
		return hasOtherNumbers || isAlias || isEdition || isSummedUp || startsWork
	})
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
	if slices.ContainsFunc(noted.Releases, func(r relnotes.Release) bool { return r.Scheme == relnotes.SchemeLetters }) {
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
	v, _ := version.Read(string(r.Version), version.Setting{Letters: r.Scheme == relnotes.SchemeLetters, Restarts: r.Epoch})
	return v
}

// trace gives the tagged releases their ancestry, and commits to those that lack notes.
func (p *project) trace(ctx context.Context, c *relnotes.Changelog) error {
	byName := map[string]tagged{}
	for _, t := range p.tags {
		byName[t.Name+" "+t.key()] = t
	}
	var releases []*relnotes.Release
	var marks []lineage.Mark
	var tips []string
	for i := range slices.Backward(c.Releases) {
		r := &c.Releases[i]
		if t, isTagged := byName[r.Tag+" "+keyOf(r.Version)]; isTagged {
			described := t.pinned || p.quality(&t) > stub
			marks = append(marks, lineage.Mark{Version: ordered(r), Commit: t.Commit, Date: string(r.Date), Described: described})
			releases = append(releases, r)
			tips = append(tips, t.Commit)
		}
	}
	commits, err := p.repo.Ancestry(ctx, tips)
	if err != nil {
		return err
	}
	graph := lineage.New(marks, commits)
	if err := p.settle(ctx, graph, releases); err != nil {
		return err
	}
	for i, r := range releases {
		for _, base := range graph.BuiltOn(i) {
			r.BuiltOn = append(r.BuiltOn, releases[base].Version)
		}
	}
	return p.fillFromCommits(ctx, c, graph, releases, marks)
}

// chore matches the subject of a commit that only makes a release.
var chore = lazy.Regexp(`(?i)^(?:\w+(?:\([^)]*\))?: )?(?:` +
	`(?:prepare|preparing|cut|tag|generate files|bump|set)\b.*\b(?:release|version)\b|release\b|version\b|` +
	`(?:update|add|prepare|generate)\b.*\b(?:change ?log|release notes)\b|v?\d+\.\d+\S*$)`)

func (p *project) settle(ctx context.Context, graph *lineage.Graph, releases []*relnotes.Release) error {
	var ids []string
	for i := range releases {
		ids = append(ids, graph.Tip(i)...)
	}
	tips, err := p.repo.Commits(ctx, ids)
	graph.Settle(func(id string) bool {
		subject, _, _ := strings.Cut(tips[id].Message, "\n")
		return chore().MatchString(subject)
	})
	return err
}
