package gitnotes

import (
	"context"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/layout"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// notes holds the best description of each release that was found so far.
type notes struct {
	described map[string]description
	// hasTag holds the keys of the project's tags.
	hasTag map[string]bool
	// others are the notes that have no version, or that are another package's.
	others      []relnotes.Release
	diagnostics []relnotes.Diagnostic
	// failed tells of the files that could not be read.
	failed []relnotes.Diagnostic
	// used are the sets of the default branch that gave any notes.
	used []string
}

type description struct {
	relnotes.Release
	quality quality
}

// as returns the release under the version of another tag at its commit.
func (d description) as(t *tagged) relnotes.Release {
	d.Version, d.Previous, d.Prerelease = relnotes.Version(t.text), "", t.parsed.Prerelease()
	return d.Release
}

// quality says how far a release's notes tell what it brought.
type quality int

const (
	absent quality = iota
	// stub is a heading with nothing under it, or only a link.
	stub
	// draft was written before the release, whose own branch may have more.
	draft
	full
)

var links = lazy.Regexp(`\[[^\]]*\](\([^)]*\)|\[[^\]]*\])|https?://\S+`)

func qualityOf(r *relnotes.Release) quality {
	// "See the blog for the changes in this release" has fewer.
	const wordsOfContent = 12
	words := len(strings.Fields(links().ReplaceAllString(r.Notes, "")))
	onlyPoints := words == 0 || (words < wordsOfContent && links().MatchString(r.Notes))
	switch {
	case len(r.Entries)+len(r.Dependencies) == 0 && onlyPoints:
		return stub
	case r.Unreleased:
		return draft
	}
	return full
}

func (n *notes) quality(t *tagged) quality { return n.described[t.key()].quality }

// lacking returns the tags whose notes are still sought, oldest first. A final release stands for its pre-releases.
func (p *project) lacking() []tagged {
	return slices.DeleteFunc(slices.Clone(p.tags), func(t tagged) bool {
		hasFinal := t.parsed.Prerelease() && p.hasTag[t.parsed.Final().Key()]
		return t.pinned || hasFinal || p.quality(&t) == full
	})
}

// readHead takes the notes of the default branch. The less likely files are read only while releases lack notes.
func (p *project) readHead(ctx context.Context) error {
	sets := p.setsAmong(p.head, "")
	for _, s := range sets {
		if s.rank > layout.RankTop && len(p.used) > 0 && len(p.lacking()) == 0 && !s.isFolder() {
			continue
		}
		if err := p.parse(ctx, s.files, p.name); err != nil {
			return err
		}
		if err := p.parsed[s.files[0]].err; err != nil && s.files[0].Path == p.chosen {
			return err
		}
		c := p.join(s)
		isMain := len(p.used) == 0
		// Where a changelog is expected, it needs no tags to bear it out.
		isExpected := isMain && (p.chosen != "" || (s.rank == layout.RankTop && layout.PromisesNotes(s.name)))
		switch {
		case !p.isBorneOut(c) && (!isExpected || !hasHeadings(c)):
			continue
		case isMain:
			p.takeAll(c, s)
		default:
			if s.isFolder() {
				p.addWarnings(c, s)
			}
			p.take(c, s, p.fitsTags)
		}
		p.used = append(p.used, s.name)
	}
	return nil
}

// fitsTags tells a release that lacks its tag from the heading "Python 3.13" in a text about the project.
func (p *project) fitsTags(r *relnotes.Release) bool {
	v := ordered(r)
	if len(p.tags) == 0 || version.Compare(v, p.tags[0].parsed) < 0 {
		return true
	}
	return slices.ContainsFunc(p.tags, func(t tagged) bool { return t.parsed.Line() == v.Line() })
}

func hasHeadings(c *relnotes.Changelog) bool {
	return slices.ContainsFunc(c.Releases, func(r relnotes.Release) bool { return r.Version != "" || r.Unreleased })
}

// isBorneOut reports whether a file describes releases, and the tags show that they are the project's.
func (p *project) isBorneOut(c *relnotes.Changelog) bool {
	versions, withTag := 0, 0
	for i := range c.Releases {
		if r := &c.Releases[i]; r.Version != "" && qualityOf(r) > stub {
			versions++
			if p.hasTag[keyOf(r.Version)] {
				withTag++
			}
		}
	}
	return versions > 0 && (len(p.tags) == 0 || 2*withTag >= versions)
}

// takeAll takes the project's main notes whole.
func (p *project) takeAll(c *relnotes.Changelog, s *set) {
	for _, r := range c.Releases {
		if r.Version == "" || r.Project != p.name || r.Scheme == relnotes.SchemeDebian {
			p.others = append(p.others, p.withSources(r, s))
		} else {
			p.offer(p.withSources(r, s))
		}
	}
	p.diagnostics = append(p.diagnostics, c.Diagnostics...)
}

// take takes the wanted releases that c describes better, with the diagnostics that are about them.
func (p *project) take(c *relnotes.Changelog, s *set, wanted func(*relnotes.Release) bool) {
	taken := map[relnotes.Source]bool{}
	for i := range c.Releases {
		r := &c.Releases[i]
		key := keyOf(r.Version)
		isBetter := qualityOf(r) > p.described[key].quality && (qualityOf(r) > stub || p.hasTag[key])
		if r.Version != "" && r.Project == p.name && isBetter && wanted(r) {
			p.offer(p.withSources(*r, s))
			taken[r.Source] = true
		}
	}
	for _, d := range c.Diagnostics {
		if len(taken) > 0 && taken[headingAbove(c, d.Source)] {
			p.diagnostics = append(p.diagnostics, d)
		}
	}
}

func (n *notes) offer(r relnotes.Release) {
	n.described[keyOf(r.Version)] = description{r, qualityOf(&r)}
}

// fillFrom takes the releases that other notes describe better, with what was wrong in reading those notes.
func (n *notes) fillFrom(other *notes) {
	taken := false
	for key, d := range other.described {
		if d.quality > n.described[key].quality {
			n.described[key], taken = d, true
		}
	}
	if taken {
		n.diagnostics = append(n.diagnostics, other.diagnostics...)
	}
	n.failed = append(n.failed, other.failed...)
}

// headingAbove returns where the release starts that holds a place.
func headingAbove(c *relnotes.Changelog, place relnotes.Source) relnotes.Source {
	var nearest relnotes.Source
	for i := range c.Releases {
		at := c.Releases[i].Source
		if at.File == place.File && at.Line <= place.Line && at.Line >= nearest.Line {
			nearest = at
		}
	}
	return nearest
}

// withSources returns a release of a set, with entries of its own whose sources name the repository.
func (p *project) withSources(r relnotes.Release, s *set) relnotes.Release {
	r.Entries = slices.Clone(r.Entries)
	sources := map[string]string{}
	for i := range r.Entries {
		at := &r.Entries[i].Source
		if sources[at.File] == "" {
			sources[at.File] = p.sourceOf(s.tag, at.File)
		}
		at.File = sources[at.File]
	}
	return r
}

// hasNotes reports whether any release is described.
func (n *notes) hasNotes() bool {
	for _, d := range n.described {
		if d.quality > stub {
			return true
		}
	}
	return false
}
