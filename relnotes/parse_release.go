package relnotes

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/dates"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/prose"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// draft is a release while its file is being read.
type draft struct {
	Release
	notes []string
	// warnings are those of the notes that are to become entries.
	warnings []warning
	// date waits for the file's other dates, which may be needed to read it.
	date     *dates.Match
	dateLine int
	// link is an address that shows the repository.
	link string
	// preamble marks what stands before the first release heading.
	preamble bool
	// shared are the notes of a heading that names several packages.
	shared []Entry
	// twin is the first version of a heading that this one shares.
	twin *draft
	// followsTwin marks the 1.5.1 of "1.5.0 / 1.5.1", which has the changes because it includes 1.5.0.
	followsTwin bool
	// hasBareLinks is set once a diagnostic has told that links were left as written.
	hasBareLinks bool
}

// startRelease asks the rules whether a heading starts a release, and starts it.
func (r *reader) startRelease(h Heading, line int) bool {
	releases := r.releasesOf(h)
	if len(releases) == 0 {
		return false
	}
	r.enter(releases, h, line)
	r.listing = false
	for _, d := range r.current {
		if d.Source != r.source(line) {
			message := fmt.Sprintf("%s also has a heading on line %d; the two were merged", d.Name(), d.Source.Line)
			r.report(CodeRepeatedVersion, line, message)
		}
	}
	return true
}

// enter makes releases the ones being read, with the date and the link of their heading.
func (r *reader) enter(releases []Release, h Heading, line int) {
	r.sections = r.sections[:0]
	r.folds = nil
	r.current = nil
	r.releaseLevel = h.Level
	link := firstLink(h.Markdown)
	for _, release := range releases {
		d := r.open(release, line)
		date, dated := dateIn(h.Text, d.Version)
		if dated && d.date == nil {
			d.date, d.dateLine = &date, line
		}
		if link != "" && d.URL == "" {
			d.URL = link
			d.readLink(link)
		}
		if len(r.current) > 0 && r.current[0].Project == d.Project {
			d.twin = r.current[0]
			before := r.current[len(r.current)-1]
			d.followsTwin = isNextPatch(before.Version, d.Version)
		}
		r.current = append(r.current, d)
	}
}

// isNextPatch reports whether next is the patch release right after v.
func isNextPatch(v, next Version) bool {
	a, _ := version.Parse(string(v))
	b, _ := version.Parse(string(next))
	return a.Line() == b.Line() && a.Number(2)+1 == b.Number(2)
}

// takeShared gives d the notes of the heading that it shares, unless it has its own.
func (d *draft) takeShared() {
	switch {
	case len(d.Entries) > 0:
	case d.followsTwin:
		// A copy would show each note twice to whoever passes both releases.
		d.notes = append(d.notes, "The notes of "+string(d.twin.Version)+" also cover this release.")
	case d.twin != nil && len(d.notes) == 0:
		d.Entries = d.shared
		d.notes = d.twin.notes
	default:
		d.Entries = d.shared
	}
}

// releasesOf returns the answer of the first rule that decides about h.
func (r *reader) releasesOf(h Heading) []Release {
	for _, rule := range r.rules {
		if rule.Release == nil {
			continue
		}
		if releases, decided := rule.Release(h); decided {
			return releases
		}
	}
	return nil
}

// open returns the draft of a release, which is new unless the file has had it before.
func (r *reader) open(release Release, line int) *draft {
	release.Version = Version(version.TrimV(string(release.Version)))
	release.Prerelease = release.Prerelease || release.numberedAsPrerelease()
	release.Source = r.source(line)
	d := r.byKey[release.key()]
	if d == nil {
		d = &draft{Release: release}
		r.byKey[release.key()] = d
		r.drafts = append(r.drafts, d)
	}
	d.Yanked = d.Yanked || release.Yanked
	return d
}

// draft returns the release being read, which has no version before the first heading.
func (r *reader) draft(line int) *draft {
	if len(r.current) == 0 {
		d := r.open(Release{}, line)
		d.preamble = true
		r.current = []*draft{d}
	}
	return r.current[0]
}

// shareWithPackages offers a note to the other packages or versions of its heading.
func (r *reader) shareWithPackages(e *Entry) {
	if !r.mayShare(e) {
		return
	}
	for _, d := range r.current[1:] {
		d.shared = append(d.shared, *e)
	}
}

// dateIn finds a heading's date. A calendar version is its own date only if it has no other.
func dateIn(text string, v Version) (dates.Match, bool) {
	written := string(v)
	if !strings.Contains(text, written) {
		written, _, _ = strings.Cut(written, "-") // the heading names the stage in words
	}
	withoutVersion := strings.Replace(text, written, " ", 1)
	date, found := dates.Find(withoutVersion)
	if found || !strings.Contains(string(v), "-") {
		return date, found
	}
	return heading.DateOnly(string(v))
}

// firstLink returns the address that the first bracket of markdown links to, or "".
func firstLink(markdown string) string {
	at := strings.IndexByte(markdown, '[')
	if at < 0 {
		return ""
	}
	_, target, _ := inline.Link(markdown[at:])
	return inline.LiveURL(target, "")
}

// readLink takes the previous version from a compare link.
func (d *draft) readLink(link string) {
	d.link = link
	_, tags, _ := strings.Cut(link, "/compare/")
	from, _, found := strings.Cut(tags, "..")
	tag, err := url.PathUnescape(from)
	if !found || err != nil || d.Previous != "" {
		return
	}
	read, ok := heading.ReadRelease(tag)
	if ok && len(read.Versions) > 0 && read.Versions[0].Version != string(d.Version) {
		d.Previous = Version(read.Versions[0].Version)
	}
}

// finish turns the drafts into releases.
func (r *reader) finish() []Release {
	r.settleFrontVersion()
	r.settlePreamble()
	r.settleFrontDate()
	r.settleDates()
	r.reportUnread()
	r.settleWarnings()
	repository := cmp.Or(strings.TrimSuffix(r.opts.Repository, "/"), r.mostCited())
	releases := make([]Release, len(r.drafts))
	for i, d := range r.drafts {
		d.takeShared()
		d.Entries = orElse(slices.Clip(d.Entries), nil) // so that two callers' appends cannot meet
		d.Notes = cmp.Or(prose.Balance(strings.Join(d.notes, "\n\n")), d.Notes)
		d.Repository = cmp.Or(d.Repository, repository)
		releases[i] = d.Release
	}
	r.settleForge(releases)
	if !r.exact {
		findEpochsInFile(releases)
	}
	nameProjects(releases, r.opts.Project)
	return releases
}

// settlePreamble keeps what stands before the first release only if it holds
// changes, and not just a title and an introduction.
func (r *reader) settlePreamble() {
	if len(r.drafts) == 0 || !r.drafts[0].preamble {
		return
	}
	d := r.drafts[0]
	assumed := Version(version.TrimV(string(r.opts.Version)))
	var keep bool
	if len(r.drafts) == 1 {
		assumed = cmp.Or(assumed, Version(heading.InFileName(r.opts.File, fullVersion)))
		keep = len(d.Entries) > 0 || assumed != ""
	} else {
		keep = slices.ContainsFunc(d.Entries, isClearlyChange)
	}
	if keep {
		d.Version = assumed
		d.Prerelease = d.numberedAsPrerelease()
		return
	}
	// A list of links only leads elsewhere, so dropping it needs no word.
	hasNoLink := func(e Entry) bool { return !strings.Contains(e.Markdown, "](") }
	if slices.ContainsFunc(d.Entries, hasNoLink) {
		const message = "this list stands before the first release and was read as an introduction"
		r.report(CodeSkipped, d.Entries[0].Source.Line-1, message)
	}
	r.drafts = r.drafts[1:]
}

// isClearlyChange reports whether e has a reference or a stated kind, which a bullet of an introduction lacks.
func isClearlyChange(e Entry) bool {
	statedKind := e.Kind != KindOther && !e.KindInferred
	return len(e.Refs) > 0 || statedKind
}

// settleDates reads all dates in one order of day and month, since 03/04/2024 alone could be either.
func (r *reader) settleDates() {
	var all []dates.Match
	for _, d := range r.drafts {
		if d.date != nil {
			all = append(all, *d.date)
		}
	}
	order := dates.Settle(all)
	for _, d := range r.drafts {
		if d.date == nil || d.Date != "" {
			continue
		}
		d.Date = Date(d.date.Resolve(order))
		switch {
		case !d.date.Valid():
			r.report(CodeBadDate, d.dateLine, "the date of "+d.Name()+" is not in the calendar; it was left out")
		case d.Date == "":
			r.report(CodeBadDate, d.dateLine, "the date of "+d.Name()+" could be day first or month first, "+
				"and no other date settles it; write it as YYYY-MM-DD")
		}
	}
}
