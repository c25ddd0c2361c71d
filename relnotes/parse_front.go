package relnotes

import (
	"cmp"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/dates"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
)

// The keys of front matter that name a release and its date, the surest first.
var (
	frontVersionKeys = []string{"version", "release", "releaseversion", "tag", "title"}
	frontDateKeys    = []string{"releasedate", "released", "date", "publishdate", "pubdate", "published", "title"}
)

// fullVersion is how many numbers a file's name must have: CHANGELOG-1.27.md names a line, not a release.
const fullVersion = 3

// frontVersion returns the version that the front matter names, or "".
func (r *reader) frontVersion() Version {
	for _, key := range frontVersionKeys {
		c, _ := heading.ReadRelease(heading.Clean(r.doc.Front[key].Value))
		if len(c.Versions) == 0 || len(c.Versions[0].Parsed.Numbers) < 2 {
			continue
		}
		// The name of 1.2.0.md is more exact than its title, "Mill 1.2".
		named := heading.InFileName(r.opts.File, fullVersion)
		if named != "" && len(c.Versions[0].Parsed.Numbers) < fullVersion {
			return Version(named)
		}
		return Version(c.Versions[0].Version)
	}
	return ""
}

// settleFrontVersion gives the front matter's version to what stands before the first release heading.
func (r *reader) settleFrontVersion() {
	v := r.frontVersion()
	if v == "" || r.opts.Version != "" {
		return
	}
	if len(r.drafts) == 0 {
		r.draft(0)
	}
	first := r.drafts[0]
	// Above other releases, the page is a whole changelog, and its opening an introduction.
	isIntroduction := len(r.drafts) > 1 && len(first.Entries) == 0
	if !first.preamble || isIntroduction {
		return
	}
	at := slices.IndexFunc(r.drafts, func(d *draft) bool { return d.Version == v })
	switch {
	case at < 0:
		first.preamble = false
		first.Version = v
		first.Prerelease = v.Prerelease()
	case len(r.drafts) == 2:
		headed := r.drafts[at]
		headed.Entries = append(first.Entries, headed.Entries...)
		headed.notes = append(first.notes, headed.notes...)
		r.drafts = r.drafts[1:]
	}
}

// settleFrontDate dates the one release that the page is about. The date of a
// page with several releases only tells when it was written or last edited.
func (r *reader) settleFrontDate() {
	if len(r.doc.Front) == 0 || len(r.drafts) != 1 || r.drafts[0].date != nil {
		return
	}
	d := r.drafts[0]
	named := cmp.Or(r.frontVersion(), Version(heading.InFileName(r.opts.File, fullVersion)))
	isAboutRelease := d.preamble || d.Version == named
	if !isAboutRelease || d.Unreleased {
		return
	}
	for _, key := range frontDateKeys {
		field := r.doc.Front[key]
		date, found := dates.Find(field.Value)
		if key == "title" {
			date, found = dateIn(field.Value, d.Version)
		}
		if found {
			d.date, d.dateLine = &date, field.Line
			return
		}
		if key != "title" && heading.Pending(field.Value) {
			d.Unreleased = true
			return
		}
	}
}
