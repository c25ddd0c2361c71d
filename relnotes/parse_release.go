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
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// draft is a release while its file is being read.
type draft struct {
	Release
	notes []string
	// date waits for the file's other dates, which may be needed to read it.
	date     *dates.Match
	dateLine int
	// link is an address that shows the repository.
	link string
	// preamble marks what stands before the first release heading.
	preamble bool
	// shared are the notes of a heading that names several packages.
	shared []Entry
}

// startRelease asks the rules whether a heading starts a release, and starts it.
func (r *reader) startRelease(h Heading, line int) bool {
	var releases []Release
	for _, rule := range r.rules {
		var decided bool
		if rule.Release != nil {
			if releases, decided = rule.Release(h); decided {
				break
			}
			releases = nil
		}
	}
	if len(releases) == 0 {
		return false
	}
	r.sections, r.current = r.sections[:0], nil
	for _, release := range releases {
		d := r.open(release, line)
		if d.Source.Line != line+1 {
			r.report(CodeRepeatedVersion, line, fmt.Sprintf("%s also has a heading on line %d; the two were merged", d.Name(), d.Source.Line))
		}
		if m, ok := dateIn(h.Text, d.Version); ok && d.date == nil {
			d.date, d.dateLine = &m, line
		}
		if link := firstLink(h.Markdown); link != "" && d.URL == "" {
			d.URL = link
			d.readLink(link)
		}
		r.current = append(r.current, d)
	}
	return true
}

// open returns the draft of a release, which is new unless the file has had it before.
func (r *reader) open(release Release, line int) *draft {
	release.Version = Version(version.TrimV(string(release.Version)))
	release.Prerelease = release.Prerelease || release.Version.Prerelease()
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
		d.preamble, r.current = true, []*draft{d}
	}
	return r.current[0]
}

// shareWithPackages offers a note to the other packages of its heading.
func (r *reader) shareWithPackages(e *Entry) {
	for _, d := range r.current[1:] {
		d.shared = append(d.shared, *e)
	}
}

// dateIn finds a heading's date. A calendar version is its own date only if it has no other.
func dateIn(text string, v Version) (dates.Match, bool) {
	if m, ok := dates.Find(strings.Replace(text, string(v), " ", 1)); ok || !strings.Contains(string(v), "-") {
		return m, ok
	}
	return heading.DateOnly(string(v))
}

func firstLink(markdown string) string {
	if at := strings.IndexByte(markdown, '['); at >= 0 {
		if _, target, size := inline.Link(markdown[at:]); size > 0 {
			return inline.LiveURL(target, "")
		}
	}
	return ""
}

// readLink takes the previous version from a compare link.
func (d *draft) readLink(link string) {
	d.link = link
	_, tags, _ := strings.Cut(link, "/compare/")
	from, _, found := strings.Cut(tags, "..")
	if tag, err := url.PathUnescape(from); found && err == nil && d.Previous == "" {
		if c, ok := heading.ReadRelease(tag); ok && len(c.Versions) > 0 && c.Versions[0].Version != string(d.Version) {
			d.Previous = Version(c.Versions[0].Version)
		}
	}
}

// readReleaseDetail takes a line that only gives the release's date or its previous version.
func (r *reader) readReleaseDetail(text string, line int) bool {
	if !strings.ContainsAny(text, "0123456789") {
		return false
	}
	if previous := heading.Since(text); previous != "" && strings.Count(text, " ") < 5 {
		d := r.draft(line)
		d.Previous = cmp.Or(d.Previous, Version(previous))
		return true
	}
	if len(r.current) == 0 || r.current[0].date != nil || len(r.current[0].Entries) > 0 {
		return false
	}
	m, ok := heading.DateOnly(heading.Clean(text))
	for _, d := range r.current {
		if ok {
			d.date, d.dateLine = &m, line
		}
	}
	return ok
}

// finish turns the drafts into releases.
func (r *reader) finish() []Release {
	r.settlePreamble()
	r.settleDates()
	repository := cmp.Or(strings.TrimSuffix(r.opts.Repository, "/"), r.mostCited())
	releases := make([]Release, len(r.drafts))
	for i, d := range r.drafts {
		if len(d.Entries) == 0 {
			d.Entries = d.shared
		}
		d.Notes = cmp.Or(strings.Join(d.notes, "\n\n"), d.Notes)
		d.Repository = cmp.Or(d.Repository, repository)
		releases[i] = d.Release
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
	d, alone := r.drafts[0], len(r.drafts) == 1
	assumed := Version(version.TrimV(string(r.opts.Version)))
	if alone && assumed == "" {
		assumed = Version(heading.InFileName(r.opts.File, 3))
	}
	changes := slices.ContainsFunc(d.Entries, func(e Entry) bool { return alone || len(e.Refs) > 0 || e.kindRank() == 2 })
	if !changes && (!alone || assumed == "") {
		if slices.ContainsFunc(d.Entries, func(e Entry) bool { return !strings.Contains(e.Markdown, "](") }) { // links only lead elsewhere
			r.report(CodeSkipped, d.Entries[0].Source.Line-1, "this list stands before the first release and was read as an introduction")
		}
		r.drafts = r.drafts[1:]
		return
	}
	d.Version, d.Prerelease = assumed, assumed.Prerelease()
}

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
		switch d.Date = Date(d.date.Resolve(order)); {
		case !d.date.Valid():
			r.report(CodeBadDate, d.dateLine, "the date of "+d.Name()+" is not in the calendar; it was left out")
		case d.Date == "":
			r.report(CodeBadDate, d.dateLine, "the date of "+d.Name()+" could be day first or month first, and no other date settles it; write it as YYYY-MM-DD")
		}
	}
}
