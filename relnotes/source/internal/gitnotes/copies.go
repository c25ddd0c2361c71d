package gitnotes

import (
	"context"
	"path"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/layout"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/git"
)

// notesAt is a set of notes as it stood at a tag.
type notesAt struct {
	at  tagged
	set *set
	log *relnotes.Changelog
}

// readCopies seeks what the default branch does not describe: at the newest tag of
// each line, and then at a release's own tag where the file keeps only the latest releases.
func (p *project) readCopies(ctx context.Context) error {
	ends, err := p.copiesAt(ctx, p.lineEnds())
	if err != nil {
		return err
	}
	p.takeCopies(ends)
	own, err := p.copiesAt(ctx, p.overwritten(ends))
	if err != nil {
		return err
	}
	p.takeCopies(own)
	p.takeUnversioned(slices.Concat(ends, own))
	return nil
}

// lineEnds returns the newest tag of each line that lacks notes, newest first.
func (p *project) lineEnds() []tagged {
	sought := map[version.Line]bool{}
	for _, t := range p.lacking() {
		sought[t.parsed.Line()] = true
	}
	var ends []tagged
	for _, t := range slices.Backward(p.tags) {
		if sought[t.parsed.Line()] && !t.pinned {
			ends = append(ends, t)
			sought[t.parsed.Line()] = false
		}
	}
	return ends
}

// filesAt lists the files at each tag, in the folders where notes are or were likely to be.
func (p *project) filesAt(
	ctx context.Context, tags []tagged, enter func(folder string) bool,
) (map[string][]git.File, error) {
	var commits []string
	for _, t := range tags {
		commits = append(commits, t.Commit)
	}
	return p.repo.Files(ctx, commits, enter)
}

// mayHaveHeldNotes spares the rest of the manual, which has many folders at each of many tags.
func (p *project) mayHaveHeldNotes(folder string) bool {
	isNear := func(known string) bool { return known != "" && (leadsTo(folder, known) || leadsTo(known, folder)) }
	if p.chosen != "" {
		return isNear(p.chosen)
	}
	below, inside := within(p.folder, folder)
	isUsual := inside && (layout.IsManual(below) || layout.HoldsNotes(path.Base(below)))
	return isUsual || leadsTo(folder, p.folder) || slices.ContainsFunc(p.used, isNear)
}

func (p *project) copiesAt(ctx context.Context, tags []tagged) ([]notesAt, error) {
	files, err := p.filesAt(ctx, tags, p.mayHaveHeldNotes)
	if err != nil {
		return nil, err
	}
	var copies []notesAt
	var sets []*set
	for _, t := range tags {
		for _, s := range p.setsAmong(files[t.Commit], t.Name) {
			copies = append(copies, notesAt{at: t, set: s})
			sets = append(sets, s)
		}
	}
	if err := p.parse(ctx, filesOf(sets), p.name); err != nil {
		return nil, err
	}
	for i := range copies {
		copies[i].log = p.join(copies[i].set)
	}
	return copies, nil
}

// takeCopies prefers a line's own account of its releases to that of a later line.
func (p *project) takeCopies(copies []notesAt) {
	copies = slices.DeleteFunc(slices.Clone(copies), func(c notesAt) bool {
		return !p.isBorneOut(c.log) && !slices.Contains(p.used, c.set.name)
	})
	for _, ownLine := range []bool{true, false} {
		for _, c := range copies {
			p.take(c.log, c.set, func(r *relnotes.Release) bool {
				v, _ := version.Read(string(r.Version), version.Setting{})
				isOut := r.Version.Compare(relnotes.Version(c.at.text)) <= 0 || keyOf(r.Version) == c.at.key()
				isOfLine := v.Line() == c.at.parsed.Line()
				return isOut && (isOfLine || (!ownLine && p.hasTag[keyOf(r.Version)]))
			})
		}
	}
}

// overwritten returns the tags that lack notes, and are older than all that their line's copy has.
func (p *project) overwritten(ends []notesAt) []tagged {
	oldest := map[version.Line]relnotes.Version{}
	for _, c := range ends {
		line := c.at.parsed.Line()
		if c.unversioned() != nil && oldest[line] == "" {
			oldest[line] = relnotes.Version(c.at.text)
		}
		for _, r := range c.log.Releases {
			if p.hasTag[keyOf(r.Version)] && (oldest[line] == "" || r.Version.Compare(oldest[line]) < 0) {
				oldest[line] = r.Version
			}
		}
	}
	return slices.DeleteFunc(p.lacking(), func(t tagged) bool {
		from := oldest[t.parsed.Line()]
		return from == "" || relnotes.Version(t.text).Compare(from) >= 0
	})
}

// unversioned returns the notes of a changelog that names no release, or nil.
func (c *notesAt) unversioned() *relnotes.Release {
	if len(c.set.files) != 1 || !layout.PromisesNotes(c.set.name) || len(c.log.Releases) != 1 {
		return nil
	}
	if r := &c.log.Releases[0]; r.Version == "" && !r.Unreleased && len(r.Entries) > 0 {
		return r
	}
	return nil
}

// takeUnversioned takes a file that names no release for the notes of its tag, if it was
// written anew for that. One that stays the same, or that only grows, tells of no one release.
func (p *project) takeUnversioned(copies []notesAt) {
	tagsOf := map[string]int{}
	for _, c := range copies {
		if r := c.unversioned(); r != nil {
			tagsOf[r.Entries[0].Text]++
			if len(r.Entries) > 1 {
				tagsOf[r.Entries[len(r.Entries)-1].Text]++
			}
		}
	}
	for _, c := range copies {
		r := c.unversioned()
		if r == nil || p.quality(&c.at) > stub {
			continue
		}
		if tagsOf[r.Entries[0].Text] == 1 && tagsOf[r.Entries[len(r.Entries)-1].Text] == 1 {
			named := p.withSources(*r, c.set)
			named.Version = relnotes.Version(c.at.text)
			p.offer(named)
		}
	}
}
