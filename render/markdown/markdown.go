// Package markdown writes a changelog to publish, an upgrade report, a plan or a
// search result as Markdown.
//
// Parsing a changelog again gives the same releases and the same entries: their
// text, kind, refs, authors, groups and action required. A comment on its first
// line tells the parser that the headings say everything. Reports are for
// people, and are not meant to be parsed.
package markdown

import (
	"context"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// Renderer writes Markdown.
type Renderer struct {
	// Brief cuts an upgrade report or a plan down to the agenda of a change review.
	// It can be pasted into a pull request.
	Brief bool
}

// Format describes r for a registry.
func (r Renderer) Format() render.Format {
	return render.Format{
		Name: "markdown", Description: "a changelog or report to publish", Extensions: []string{".md", ".markdown"},
		MediaType: "text/markdown; charset=utf-8", Renderer: r,
	}
}

// Render writes c.
func (r Renderer) Render(ctx context.Context, w io.Writer, c *relnotes.Changelog) error {
	out := writer{report.NewWriter(ctx, w)}
	c = report.OrEmpty(c).Judged()
	switch {
	case c.IsPlan() && r.Brief:
		out.briefPlan(ctx, c)
	case c.IsPlan():
		out.plan(c)
	case c.Upgrade != nil && r.Brief:
		out.brief(c)
	case c.Upgrade != nil:
		out.upgrade(c)
	case c.Search != nil:
		out.search(c)
	default:
		out.changelog(c)
	}
	return out.Flush()
}

type writer struct{ *report.Writer }

// block writes a block after a blank line.
func (w writer) block(parts ...string) {
	w.Print("\n")
	w.Print(parts...)
	w.Print("\n")
}

func (w writer) changelog(c *relnotes.Changelog) {
	w.Print("<!-- relnotes layout 1 -->\n")
	if c.Filtered {
		w.Print("<!-- a selection -->\n") // so that an upgrade that is made from this file warns
	}
	w.markedPreface(c)
	if len(c.Releases) == 0 {
		w.block("# Changelog")
		w.block("No changes.")
	}
	for i := 0; i < len(c.Releases) && !w.Failed(); i++ {
		r := &c.Releases[i]
		if i == 0 || r.Project != c.Releases[i-1].Project {
			if r.Project == "" {
				w.block("# ", link("Changelog", r.Repository))
			} else {
				w.block("# ", link(escape(r.Project), r.Repository), " changelog")
			}
		}
		w.release(r)
		w.dependencies("### ", r.Dependencies)
		w.downloads(r.Downloads)
		w.images(r.Images)
	}
}

func (w writer) release(r *relnotes.Release) {
	title := link(escape(r.Name()), r.URL)
	if r.Date != "" {
		title += " - " + escape(string(r.Date))
	}
	if r.Unreleased && r.Version != "" {
		title += " - Unreleased"
	}
	// The mark is needed only where the version does not say so itself.
	numbered := relnotes.Release{Version: r.Version, Scheme: r.Scheme}
	if r.Prerelease && (r.Version == "" || numbered.Final()) {
		title += " [PRERELEASE]"
	}
	if r.Yanked {
		title += " [YANKED]"
	}
	if r.FromCommits {
		title += " [FROM COMMITS]"
	}
	// What orders the version is for the parser, so readers do not see it.
	if r.Scheme == relnotes.SchemeDebian {
		title += " <!-- scheme " + string(r.Scheme) + " -->"
	}
	if r.Epoch > 0 {
		title += " <!-- epoch " + strconv.Itoa(r.Epoch) + " -->"
	}
	w.block("## ", title)
	if r.Previous != "" {
		w.block("_Changes since ", escape(string(r.Previous)), "._")
	}
	if r.Notes != "" {
		w.block(contained(inert(r.Notes)))
	}
	w.sections("### ", report.ReleaseSections(report.Of(r)))
}

func (w writer) sections(level string, sections []report.Section) {
	for _, s := range sections {
		switch {
		case s.Kind == "": // it holds several kinds, which need headings of their own to be read back
			w.block(level, s.Title)
			w.sections("#"+level, report.ByKind(s.Items))
			continue
		case slices.Contains(relnotes.Kinds(), s.Kind):
			w.block(level, s.Title)
		default: // a project's own kind
			w.block(level, code(s.Title))
		}
		w.Print("\n")
		for _, it := range s.Items {
			w.bullet(it, "")
		}
	}
}

// downloads writes a table for each run of files with one algorithm, since the header names it.
func (w writer) downloads(all []relnotes.Download) {
	const plainCharacters = "abcdefghijklmnopqrstuvwxyz0123456789.-" // none means anything in Markdown
	if len(all) == 0 {
		return
	}
	w.block("### Downloads")
	for i, d := range all {
		if i == 0 || d.Algorithm != all[i-1].Algorithm {
			w.header("File", strings.TrimSpace(escape(d.Algorithm)+" hash"))
		}
		name := d.Name
		if strings.Trim(name, plainCharacters) != "" {
			name = code(name)
		}
		w.row(link(name, d.URL), code(d.Checksum))
	}
}

func (w writer) images(all []relnotes.Image) {
	if len(all) == 0 {
		return
	}
	w.block("### Images")
	w.header("Image", "Architectures")
	for _, image := range all {
		w.row(code(image.Name), escape(report.Join(image.Architectures)))
	}
}

func (w writer) dependencies(level string, all []relnotes.Dependency) {
	if len(all) == 0 {
		return
	}
	w.block(level, "Dependency changes")
	w.header("Dependency", "Change", "From", "To")
	for _, d := range all {
		w.row(escape(d.Name), escape(string(d.Change)), escape(d.From), escape(d.To))
	}
}

func (w writer) header(names ...string) {
	w.Print("\n")
	w.row(names...)
	w.Print(strings.Repeat("|---", len(names)), "|\n")
}

func (w writer) row(cells ...string) {
	for _, cell := range cells {
		w.Print("| ", strings.ReplaceAll(cell, "|", `\|`), " ")
	}
	w.Print("|\n")
}

func (w writer) facts(facts []report.Fact) {
	w.Print("\n")
	for _, f := range facts {
		if f.Urgent {
			w.Print("- **", escape(f.Label), ": ", quietLine(f.Value), "**\n")
		} else {
			w.Print("- ", escape(f.Label), ": ", quietLine(f.Value), "\n")
		}
	}
}

func (w writer) search(c *relnotes.Changelog) {
	const longestTitle = 80
	w.Print("# ", escape(report.Title(c)), "\n")
	w.files(c)
	findings := report.Findings(c)
	if len(findings) == 0 {
		w.block("Not mentioned.")
	}
	for _, f := range findings {
		w.block("## ", escape(report.Headline(f.Text, longestTitle)))
		w.block(contained(noteMarkdown(f.Entry)))
		w.facts(f.Facts)
		w.marks("", f.Marks())
		w.header("Project", "Release", "Refs", "Kind", "Source")
		for _, o := range f.Occurrences {
			w.row(
				escape(o.Release.Project), escape(o.Release.Name()), report.Join(refs(o)),
				escape(string(o.Kind)), escape(o.Source.String()),
			)
		}
	}
}
