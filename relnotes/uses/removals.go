package uses

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/scan"
)

// profileSection is that of the notes which a profile gave.
const profileSection = "Removed APIs that the notes do not name"

func isFromProfile(e relnotes.Entry) bool { return e.Section == profileSection }

// blanket matches a note that removes APIs without naming them.
var blanket = lazy.Regexp(`(?i)^[^/]*\bAPIs\b[^/]*\b(?:are no longer serv|(?:are|were|have been) removed)`)

// markRemovals makes sure that each removed API in the files marks a breaking note of the release that removes it.
func (x *index) markRemovals(c *relnotes.Changelog, found sightings) {
	var objects []scan.Sighting
	for s := range found {
		if s.Role == scan.API {
			objects = append(objects, s)
		}
	}
	for i := range c.Releases {
		r := &c.Releases[i]
		if !r.Final() || r.Version.Compare(relnotes.Version(r.Version.Line())) != 0 {
			continue
		}
		for _, removal := range x.projects[r.Project].Removals {
			if removal.Line != r.Version.Line() {
				continue
			}
			for _, kind := range removal.Kinds {
				if uses := usesOfRemoved(removal.API, kind, objects, found); len(uses) > 0 {
					markRemoval(c, r, removal, kind, uses)
				}
			}
			// Where a file does not show the kind, it may be any of them.
			if uses := usesOfRemoved(removal.API, "", objects, found); len(uses) > 0 {
				markRemoval(c, r, removal, strings.Join(removal.Kinds, ", "), uses)
			}
		}
	}
}

func usesOfRemoved(api, kind string, objects []scan.Sighting, found sightings) []relnotes.Use {
	var all marks
	for _, s := range objects {
		if s.Text == api && s.Kind == kind {
			all.add(strings.TrimSpace(api+" "+kind), sureUnless(s.Doubtful || kind == ""), found[s])
		}
	}
	return all.uses()
}

func markRemoval(c *relnotes.Changelog, r *relnotes.Release, removal Removal, kind string, uses []relnotes.Use) {
	hasMark := func(e relnotes.Entry) bool {
		return e.Impact == relnotes.ImpactBreaks && slices.Contains(e.Uses, uses[0])
	}
	if slices.ContainsFunc(r.Entries, hasMark) {
		return
	}
	at := slices.IndexFunc(r.Entries, func(e relnotes.Entry) bool {
		return e.Impact == relnotes.ImpactBreaks && blanket().MatchString(e.Text)
	})
	if at < 0 {
		status, arrives := statusOf(c, r)
		if !arrives {
			return
		}
		at = len(r.Entries)
		r.Entries = append(r.Entries, removalNote(removal, kind, status))
	}
	e := &r.Entries[at]
	e.Uses = sureFirst(slices.Concat(e.Uses, uses))
}

func sureFirst(uses []relnotes.Use) []relnotes.Use {
	var certain, doubtful []relnotes.Use
	for _, u := range uses {
		if u.Weak {
			doubtful = append(doubtful, u)
		} else {
			certain = append(certain, u)
		}
	}
	return append(certain, doubtful...)
}

// statusOf returns the status of a release's notes. A report may hold a release only for what is lost of it.
func statusOf(c *relnotes.Changelog, r *relnotes.Release) (status relnotes.Status, arrives bool) {
	for _, report := range c.Reports() {
		if report.Upgrade.Project == r.Project {
			return relnotes.StatusNew, slices.Contains(report.Upgrade.Path, r.Version)
		}
	}
	return "", true
}

func removalNote(removal Removal, kind string, status relnotes.Status) relnotes.Entry {
	markdown := fmt.Sprintf("The `%s` API of %s is no longer served.", removal.API, kind)
	if removal.Replacement != "" {
		markdown += fmt.Sprintf(" Move to `%s`.", removal.Replacement)
	}
	markdown += " (From the table of removed APIs.)"
	sum := sha256.Sum256([]byte(removal.API + " " + kind))
	return relnotes.Entry{
		ID:       fmt.Sprintf("c%.8x", sum[:8])[:16],
		Kind:     relnotes.KindRemoval,
		Impact:   relnotes.ImpactBreaks,
		Status:   status,
		Section:  profileSection,
		Text:     strings.ReplaceAll(markdown, "`", ""),
		Markdown: markdown,
	}
}
