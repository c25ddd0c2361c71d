package feed

import (
	"cmp"
	"html"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// item is what every syntax writes.
type item struct {
	id, title, link, html string
	date                  time.Time
	authors, categories   []string
}

func (r Renderer) itemOf(s slot, fallbackLink string) item {
	const longestSummary = 100
	release := s.shown.release
	it := item{date: s.date.UTC(), link: cmp.Or(report.ReleaseLink(release), fallbackLink), title: release.Name()}
	if release.Project != "" {
		it.title = path.Base(release.Project) + " " + it.title
	}
	if release.Yanked {
		it.title += " (yanked)"
	}
	var marks []string
	if slices.ContainsFunc(s.changes, func(c report.Item) bool { return c.Security() }) {
		marks, it.categories = append(marks, "[Security] "), append(it.categories, "security")
	}
	if slices.ContainsFunc(s.changes, func(c report.Item) bool { return c.ActionRequired }) {
		marks, it.categories = append(marks, "[Action required] "), append(it.categories, "action-required")
	}
	summary := report.Count(len(s.changes), "change")
	if r.PerRelease {
		it.id, it.html = uuid("release", release.Project, release.Name()), releaseHTML(release, s.changes)
	} else {
		change := s.changes[0]
		// The link is that of the release in the title, since a backport has its own.
		shown := report.Item{Release: release, Entry: &relnotes.Entry{Refs: change.Refs}}
		for _, o := range change.Occurrences {
			if o.Version == release.Version && len(o.Refs) > 0 {
				shown.Refs = o.Refs
			}
		}
		summary = report.Headline(change.Text, longestSummary)
		it.id, it.html, it.link = uuid("change", change.ID), changeHTML(change), cmp.Or(shown.Link(), it.link)
		it.authors = cleanAll(change.Authors)
		it.categories = slices.Concat([]string{string(change.Kind)}, it.categories, change.Groups, change.CVEs, []string{string(change.Status)})
	}
	it.title = report.OneLine(it.title + ": " + strings.Join(marks, "") + summary)
	it.html, it.categories = report.Clean(it.html), cleanAll(it.categories)
	return it
}

// cleanAll returns the names that are not empty, each once.
func cleanAll(names []string) []string {
	var clean []string
	for _, name := range names {
		if name = report.OneLine(name); name != "" && !slices.Contains(clean, name) {
			clean = append(clean, name)
		}
	}
	return clean
}

func changeHTML(c report.Item) string {
	var b strings.Builder
	b.WriteString(report.NoteHTML(c))
	if evidence := c.Evidence(); evidence != "" {
		b.WriteString("<p>" + html.EscapeString(string(c.Status)+": "+evidence) + "</p>")
	}
	label := "Fixed in"
	if c.Kind == relnotes.KindKnownIssue {
		label = "Known in"
	} else if c.Kind != relnotes.KindFix && !c.Security() {
		label = "Released in"
	}
	b.WriteString("<p>" + label + ":</p><ul>")
	listed := relnotes.Version("")
	for _, o := range c.Occurrences {
		if o.Version != listed && o.Version != "" && (!c.Release.Final() || !o.Version.Prerelease()) {
			listed = o.Version
			b.WriteString("<li>" + html.EscapeString(string(o.Version)) + refsHTML(c, o.Refs) + "</li>")
		}
	}
	if listed == "" {
		b.WriteString("<li>" + html.EscapeString(c.Release.Name()) + refsHTML(c, c.Refs) + "</li>")
	}
	return b.String() + "</ul>"
}

func refsHTML(c report.Item, refs []relnotes.Ref) string {
	if len(refs) == 0 {
		return ""
	}
	links := make([]string, len(refs))
	for i, ref := range refs {
		if links[i] = html.EscapeString(c.RefName(ref)); c.RefLink(ref) != "" {
			links[i] = `<a href="` + html.EscapeString(c.RefLink(ref)) + `">` + links[i] + "</a>"
		}
	}
	return " (" + strings.Join(links, ", ") + ")"
}

func releaseHTML(r *relnotes.Release, changes []report.Item) string {
	var b strings.Builder
	b.WriteString(relnotes.HTML(r.Notes, r.Repository))
	seen := map[string]bool{}
	changes = report.Where(changes, func(c report.Item) bool {
		repeated := seen[c.ID]
		seen[c.ID] = true
		return !repeated
	})
	for _, s := range report.ReleaseSections(changes) {
		b.WriteString("<h3>" + html.EscapeString(s.Title) + "</h3><ul>")
		for _, c := range s.Items {
			b.WriteString("<li>" + report.NoteHTML(c) + refsHTML(c, c.Refs) + "</li>")
		}
		b.WriteString("</ul>")
	}
	return cmp.Or(b.String(), "<p>No changes are listed.</p>")
}
