package feed

import (
	"cmp"
	"html"
	"path"
	"slices"
	"strconv"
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

// itemOf writes the text of a slot. Its title reads "mill 1.2.0: [Security] Fix the lid".
func (r Renderer) itemOf(s slot, fallbackLink string) item {
	const longestSummary = 100
	release := s.shown.release
	marks, categories := marksOf(s.changes)
	it := item{date: s.date.UTC(), link: cmp.Or(report.ReleaseLink(release), fallbackLink)}
	var summary string
	if r.PerRelease {
		summary = report.Count(len(s.changes), "change")
		it.id = uuid("release", release.Project, release.Name())
		it.html = releaseHTML(release, s.changes)
	} else {
		change := s.changes[0]
		summary = report.Headline(change.Text, longestSummary)
		it.id = uuid("change", change.ID)
		it.html = changeHTML(change)
		it.link = cmp.Or(linkIn(release, change), it.link)
		it.authors = distinctNames(change.Authors)
		kind, status := []string{string(change.Kind)}, []string{string(change.Status)}
		categories = slices.Concat(kind, categories, change.Groups, change.VulnerabilityIDs(), status)
	}
	if release.FromCommits {
		it.html += "<p>This release has no notes, so the subjects of its commits stand in.</p>"
		categories = append(categories, string(relnotes.CodeFromCommits))
	}
	it.title = report.OneLine(releaseTitle(release) + ": " + marks + summary)
	it.html = report.Clean(it.html)
	it.categories = distinctNames(append(categories, stageOf(release)))
	return it
}

func releaseTitle(r *relnotes.Release) string {
	title := r.Name()
	if r.Project != "" {
		title = shortName(r.Project) + " " + title
	}
	// "Unreleased" needs no word beside it.
	if stage := stageOf(r); stage != "" && r.Version != "" {
		title += " (" + stage + ")"
	}
	if r.Yanked {
		title += " (yanked)"
	}
	return title
}

// shortName returns the last part of a project's name. A module's major version, as in mill/v2, is no name.
func shortName(project string) string {
	name := path.Base(project)
	major, hasV := strings.CutPrefix(name, "v")
	if _, err := strconv.Atoi(major); hasV && err == nil && name != project {
		return path.Base(path.Dir(project))
	}
	return name
}

// stageOf says that a release is not final, which its version may well not show.
func stageOf(r *relnotes.Release) string {
	switch {
	case r.Unreleased:
		return "draft"
	case r.Version != "" && !r.Final():
		return "pre-release"
	}
	return ""
}

// marksOf says what is urgent about the changes: as marks for a title, and as categories to filter on.
func marksOf(changes []report.Item) (marks string, categories []string) {
	if slices.ContainsFunc(changes, func(c report.Item) bool { return c.Security() }) {
		marks += "[Security] "
		categories = append(categories, "security")
	}
	if slices.ContainsFunc(changes, func(c report.Item) bool { return c.ActionRequired }) {
		marks += "[Action required] "
		categories = append(categories, "action-required")
	}
	if slices.ContainsFunc(changes, func(c report.Item) bool { return c.Impact == relnotes.ImpactBreaks }) {
		if !strings.Contains(marks, "Action") { // one warning is enough for a title
			marks += "[Breaking] "
		}
		categories = append(categories, string(relnotes.ImpactBreaks))
	}
	if slices.ContainsFunc(changes, func(c report.Item) bool { return c.Impact == relnotes.ImpactDeprecates }) {
		categories = append(categories, string(relnotes.ImpactDeprecates))
	}
	if slices.ContainsFunc(changes, func(c report.Item) bool { return c.Used() }) {
		categories = append(categories, "affects-your-files")
	}
	return marks, categories
}

// linkIn returns the link of a change as one release cites it, since a backport has its own pull request.
func linkIn(release *relnotes.Release, change report.Item) string {
	refs := change.Refs
	for _, o := range change.Occurrences {
		if o.Version == release.Version && len(o.Refs) > 0 {
			refs = o.Refs
		}
	}
	return report.Item{Release: release, Entry: &relnotes.Entry{Refs: refs}}.Link()
}

// distinctNames returns the names that are not empty, each once and on one line.
func distinctNames(names []string) []string {
	var distinct []string
	for _, name := range names {
		name = report.OneLine(name)
		if name != "" && !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	return distinct
}

// changeHTML returns the note, and a list of the releases that have the change.
func changeHTML(c report.Item) string {
	var b strings.Builder
	b.WriteString(report.NoteHTML(c) + marksHTML(c.Marks()))
	if evidence := c.Evidence(); evidence != "" {
		b.WriteString("<p>" + html.EscapeString(strings.TrimPrefix(string(c.Status)+": "+evidence, ": ")) + "</p>")
	}
	b.WriteString("<p>" + releasesLabel(c) + ":</p><ul>")
	var lastListed relnotes.Version
	for _, o := range c.Occurrences {
		// Once a final release has the change, its pre-releases are of no interest.
		superseded := c.Supersedes(o)
		if o.Version == "" || o.Version == lastListed || superseded {
			continue
		}
		lastListed = o.Version
		b.WriteString("<li>" + html.EscapeString(string(o.Version)) + refsHTML(c, o.Refs) + "</li>")
	}
	if lastListed == "" {
		b.WriteString("<li>" + html.EscapeString(c.Release.Name()) + refsHTML(c, c.Refs) + "</li>")
	}
	return b.String() + "</ul>"
}

// marksHTML names the places in the user's files.
func marksHTML(marks []report.Mark) string {
	code := func(text string) string { return "<code>" + html.EscapeString(text) + "</code>" }
	var b strings.Builder
	for _, m := range marks {
		b.WriteString("<p>In your files, " + m.Styled(code) + "</p>")
	}
	return b.String()
}

func releasesLabel(c report.Item) string {
	switch {
	case c.Kind == relnotes.KindKnownIssue:
		return "Known in"
	case c.Kind == relnotes.KindFix || c.Security():
		return "Fixed in"
	default:
		return "Released in"
	}
}

func refsHTML(c report.Item, refs []relnotes.Ref) string {
	if len(refs) == 0 {
		return ""
	}
	links := make([]string, len(refs))
	for i, ref := range refs {
		links[i] = html.EscapeString(c.RefName(ref))
		if address := c.RefLink(ref); address != "" {
			links[i] = `<a href="` + html.EscapeString(address) + `">` + links[i] + "</a>"
		}
	}
	return " (" + strings.Join(links, ", ") + ")"
}

func releaseHTML(r *relnotes.Release, changes []report.Item) string {
	var b strings.Builder
	b.WriteString(r.HTML(r.Notes))
	// A release may list one change under several headings.
	seen := map[string]bool{}
	changes = report.Where(changes, func(c report.Item) bool {
		repeated := seen[c.ID]
		seen[c.ID] = true
		return !repeated
	})
	for _, s := range report.ReleaseSections(changes) {
		b.WriteString("<h3>" + html.EscapeString(s.Title) + "</h3><ul>")
		for _, c := range s.Items {
			b.WriteString("<li>" + report.NoteHTML(c) + refsHTML(c, c.Refs) + marksHTML(c.Marks()) + "</li>")
		}
		b.WriteString("</ul>")
	}
	return cmp.Or(b.String(), "<p>No changes are listed.</p>")
}
