package relnotes

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// A release may be listed instead of headed: as a bullet, a row of a table, or a
// paragraph that starts with its version in bold.

// mayList reports whether a version that is listed here starts a release. Within
// a release, such lists mostly tell of something else, such as the versions that a fault affects.
func (r *reader) mayList(l heading.Listed) bool {
	switch {
	case r.exact, r.section().Dependencies != "":
		return false
	case len(l.Versions) == 0:
		return r.listing || len(r.headedVersions()) == 0
	case r.isHeaded(l):
		return false
	case r.listing:
		return true
	case len(r.current) == 0 || r.current[0].preamble:
		isOneRelease := r.opts.Version != "" || r.frontVersion() != "" ||
			heading.InFileName(r.opts.File, fullVersion) != ""
		return len(r.headedVersions()) == 0 && !isOneRelease
	}
	listed := l.Versions[0].Parsed
	current, _ := version.Parse(string(r.current[0].Version))
	if len(r.sections) == 0 {
		isOwnLine := len(current.Numbers) < len(listed.Numbers) && current.Line() == listed.Line()
		// A release may list its own pre-releases above its notes.
		isOlder := slices.Compare(listed.Numbers, current.Numbers) < 0
		return isOwnLine || (l.Dated && isOlder)
	}
	// "Older releases" stands beside the release above it, or says what it holds.
	s := r.section()
	isBeside := s.level <= r.releaseLevel && s.Kind == "" && !s.ActionRequired
	return (isBeside || heading.NamesOlder(s.title)) && version.Compare(listed, current) < 0
}

// isHeaded reports whether l also has a heading, so that its list is only an index or a summary.
func (r *reader) isHeaded(l heading.Listed) bool {
	return len(l.Versions) > 0 && r.headedVersions()[l.Versions[0].Version]
}

// headedVersions returns the versions that have a heading in the file.
func (r *reader) headedVersions() map[string]bool {
	if r.headed != nil {
		return r.headed
	}
	r.headed = map[string]bool{}
	for _, h := range r.headings() {
		c := r.read.release(h.Text)
		if c == nil {
			continue
		}
		for _, v := range c.Versions {
			if c.Dated || !c.Loose || len(v.Parsed.Numbers) >= fullVersion {
				r.headed[v.Version] = true
			}
		}
	}
	return r.headed
}

// startListed starts the release that l names. Several rows may name the same one.
func (r *reader) startListed(l heading.Listed, line int) {
	releases := make([]Release, max(len(l.Versions), 1)) // "Unreleased" has no version
	for i := range releases {
		releases[i] = Release{Prerelease: l.Prerelease, Unreleased: l.Unreleased, Yanked: l.Yanked}
	}
	for i, v := range l.Versions {
		releases[i].Version = Version(v.Version)
	}
	r.enter(releases, Heading{Text: inline.Text(l.Title), Markdown: l.Title, Level: block.LabelLevel}, line)
	r.listing = true
}

// listedItem reads the first line of a bullet as a release.
func (r *reader) listedItem(item block.Block) (heading.Listed, bool) {
	return heading.ReadListed(r.resolveLinks(r.doc.ItemText(item, item.Start+1), item.Start))
}

// listsReleases reports whether the first and most other bullets are releases, and some have notes.
func (r *reader) listsReleases(items []block.Block) bool {
	if r.exact || !heading.MayBeListed(r.doc.ItemText(items[0], items[0].Start+1)) {
		return false
	}
	releases, versions := 0, 0
	hasNotes, isSure := false, false
	for _, item := range items {
		l, ok := r.listedItem(item)
		if ok && r.isHeaded(l) {
			return false
		}
		if !ok || !r.mayList(l) {
			continue
		}
		releases++
		hasNotes = hasNotes || l.Rest != "" || item.End > item.Start+1
		if len(l.Versions) > 0 {
			versions++
			isSure = isSure || l.Dated || len(l.Versions[0].Parsed.Numbers) >= fullVersion
		}
	}
	// A lone "3.12: supported" is a note.
	return hasNotes && releases*2 > len(items) && (isSure || versions > 1 || r.listing)
}

// readListedItems reads a list of releases.
func (r *reader) readListedItems(items []block.Block) {
	for _, item := range items {
		l, ok := r.listedItem(item)
		if !ok {
			r.readItem(item, "")
			continue
		}
		r.startListed(l, item.Start)
		openingEnd := item.End
		var nested []block.Block
		if len(item.Children) > 0 {
			openingEnd = item.Children[0].End
			nested = item.Children[1:]
		}
		opening := l.Rest
		if openingEnd > item.Start+1 {
			opening += "\n" + r.doc.Text(item.Start+1, openingEnd, item.Indent)
		}
		hasList := slices.ContainsFunc(nested, func(b block.Block) bool { return b.Kind == block.List })
		r.readListedText(opening, item.Start, hasList)
		for _, b := range nested {
			r.readNested(b, hasList)
		}
	}
}

// readNested reads a block of a release's bullet.
func (r *reader) readNested(b block.Block, hasList bool) {
	markdown := strings.TrimSpace(r.doc.Text(b.Start, b.End, b.Indent))
	isLabel := b.Kind == block.Paragraph && b.End == b.Start+1 && heading.IsLabel(markdown, true)
	switch {
	case b.Kind == block.Heading:
		r.openSection(r.headingOf(b), b.Start)
	case isLabel:
		r.openSection(r.headingOf(block.Block{Title: markdown, Level: block.LabelLevel}), b.Start)
	case b.Kind == block.List:
		r.readItems(b.Children, "")
	case b.Kind == block.Paragraph && !hasList:
		r.readListedText(markdown, b.Start, false)
	default:
		r.readBody([]block.Block{b})
	}
}

// readListedText reads the words beside a listed version. They are its note, unless they are a title over a list.
func (r *reader) readListedText(markdown string, line int, hasList bool) {
	const longestTitle = 3 // in words
	markdown = strings.TrimSpace(markdown)
	isTitle := strings.Count(markdown, " ") < longestTitle || strings.HasSuffix(markdown, ":")
	switch {
	case markdown == "", wording.Placeholder(markdown), r.readReleaseDetail(inline.Text(markdown), line):
	case hasList && isTitle:
		r.addNotes(markdown, line)
	default:
		r.addEntry(markdown, line)
	}
}

// readListedParagraph reads "**1.2.0**: Oil the wheel".
func (r *reader) readListedParagraph(b block.Block, hasList bool) bool {
	if !strings.HasPrefix(r.doc.Lines[b.Start], "**") {
		return false
	}
	l, ok := heading.ReadListed(r.resolveLinks(r.doc.Lines[b.Start], b.Start))
	if !ok || len(l.Versions) == 0 {
		return false
	}
	// "**1.2.0** is the last release for wooden axles" is prose.
	afterTitle := strings.TrimPrefix(r.doc.Lines[b.Start], l.Title)
	startsSentence := strings.HasSuffix(l.Title, "**") && startsInLowerCase().MatchString(afterTitle)
	if startsSentence || !r.mayList(l) {
		return false
	}
	r.startListed(l, b.Start)
	r.readListedText(strings.Join(append([]string{l.Rest}, r.doc.Lines[b.Start+1:b.End]...), "\n"), b.Start, hasList)
	return true
}

var startsInLowerCase = lazy.Regexp(`^ \p{Ll}`)
