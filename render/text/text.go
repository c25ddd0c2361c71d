// Package text writes a changelog, an upgrade report, a plan or a search result
// for a terminal. No escape sequence of the input gets through.
package text

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// Renderer writes wrapped text.
type Renderer struct {
	// Width is the number of columns to wrap at; 0 means 80.
	Width int
	// Color adds ANSI colours. Set it only for a terminal, and not under NO_COLOR.
	Color bool
	// Brief cuts an upgrade report or a plan down to the agenda of a change review.
	Brief bool
}

// Format describes r for a registry.
func (r Renderer) Format() render.Format {
	return render.Format{
		Name: "text", Description: "for a terminal", Extensions: []string{".txt"},
		MediaType: "text/plain; charset=utf-8", Renderer: r,
	}
}

// Render writes c.
func (r Renderer) Render(ctx context.Context, w io.Writer, c *relnotes.Changelog) error {
	const usual, narrowest = 80, 30
	p := printer{Writer: report.NewWriter(ctx, w), width: max(cmp.Or(r.Width, usual), narrowest), color: r.Color}
	c = report.OrEmpty(c).Judged()
	switch {
	case c.IsPlan():
		p.plan(c, r.Brief)
	case c.Upgrade != nil && r.Brief:
		p.brief(c)
	case c.Upgrade != nil:
		p.upgrade(c)
	case c.Search != nil:
		p.files(c)
		p.search(c)
	default:
		p.files(c)
		p.releases(c)
	}
	return p.Flush()
}

func (p printer) upgrade(c *relnotes.Changelog) {
	items := report.Items(c)
	p.wrap(bold, "", report.Title(c))
	p.Print("\n")
	p.facts(report.UpgradeFacts(c, items))
	p.changes(c, items)
}

// changes prints all of an upgrade report that follows its summary.
func (p printer) changes(c *relnotes.Changelog, items []report.Item) {
	for _, s := range append(report.MarkedSections(c), report.UpgradeSections(c, items)...) {
		p.section(s, "", withRelease)
	}
	for _, r := range report.ProseOnly(c) {
		p.Print("\n")
		p.wrap(cyan, "", report.ProseTitle+": "+r.Name())
		p.wrap(plain, "  ", r.Notes)
	}
	p.dependencies(c.Upgrade.Dependencies, "")
}

func (p printer) search(c *relnotes.Changelog) {
	findings := report.Findings(c)
	if len(findings) == 0 {
		p.wrap(plain, "", c.Search.Query+": not mentioned")
	}
	several := len(c.Projects()) > 1
	for i, f := range findings {
		if i > 0 {
			p.Print("\n")
		}
		if several {
			p.wrap(dim, "", f.Release.Project)
		}
		p.wrap(bold, "", f.Text)
		p.marks("  ", f.Marks())
		p.Print("\n")
		p.facts(f.Facts)
		p.Print("\n")
		var rows []report.Fact
		for _, o := range f.Occurrences {
			where := details(string(o.Release.Date), o.RefNames(), report.Place(o.Source))
			rows = append(rows, report.Fact{Label: o.Release.Name(), Value: where})
		}
		p.facts(rows)
	}
}

func (p printer) releases(c *relnotes.Changelog) {
	printed := false
	for i := range c.Releases {
		r := &c.Releases[i]
		empty := len(r.Entries) == 0 && len(r.Dependencies) == 0 && r.Notes == ""
		if empty || p.Failed() {
			continue
		}
		if printed {
			p.Print("\n")
		}
		printed = true
		title := report.OneLine(r.Project + " " + r.Name())
		if marks := report.ReleaseMarks(r); len(marks) > 0 {
			title += " (" + report.Join(marks) + ")"
		}
		p.wrap(bold, "", title)
		if len(r.Entries) == 0 && r.Notes != "" {
			p.Print("\n")
			p.wrap(plain, "  ", r.Notes)
		}
		for _, s := range report.ReleaseSections(report.Of(r)) {
			p.section(s, "  ", withOtherReleases)
		}
		p.dependencies(r.Dependencies, "  ")
	}
	if !printed {
		p.Print("No changes.\n")
	}
}

// naming says which releases are named under a change.
type naming int

const (
	withRelease       naming = iota // for a section that mixes releases
	withOtherReleases               // for a section under its release's title
)

func (p printer) section(s report.Section, indent string, names naming) {
	if p.Failed() {
		return
	}
	p.Print("\n")
	style := cyan
	if s.Urgent {
		style = red
	}
	p.wrap(style, indent, s.Heading())
	if s.Help != "" {
		p.wrap(dim, indent, s.Help)
	}
	p.points(s.Points)
	for _, it := range s.Items {
		p.wrap(plain, indent+"  - ", it.Text)
		if line := detailsOf(it, names); line != "" {
			p.wrap(dim, indent+"    ", line)
		}
		p.marks(indent+"    ", it.Marks())
	}
}

// detailsOf returns the line under a change, such as "1.2.0 · #12 · @name".
func detailsOf(it report.Item, names naming) string {
	var release, urgent, cutOff, alsoIn string
	if names == withRelease {
		release = it.Release.Name()
	} else if versions := it.AlsoIn(); len(versions) > 0 {
		alsoIn = "also in " + report.Join(versions)
	}
	// An upgrade has a section for these.
	if names == withOtherReleases && !it.ActionRequired && it.Impact == relnotes.ImpactBreaks {
		urgent = "breaking"
	}
	if it.Truncated {
		cutOff = "cut off in the source"
	}
	var authors []string
	for _, login := range it.Authors {
		authors = append(authors, "@"+login)
	}
	return details(release, it.Evidence(), cmp.Or(it.Warning(), urgent), it.RefNames(), report.Join(authors), alsoIn, cutOff)
}

func (p printer) dependencies(all []relnotes.Dependency, indent string) {
	if len(all) == 0 {
		return
	}
	p.Print("\n")
	p.wrap(cyan, indent, fmt.Sprintf("Dependency changes (%d)", len(all)))
	for _, d := range all {
		change := string(d.Change) + " " + d.From + d.To
		if d.From != "" && d.To != "" {
			change = d.From + " → " + d.To
		}
		p.wrap(plain, indent+"  - ", d.Name+" "+change)
	}
}

// details joins the parts that are not empty.
func details(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " · ")
}
