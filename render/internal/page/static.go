package page

import (
	"cmp"
	"context"
	"io"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/query"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// File is what a static page is told beside its changes.
type File struct {
	// Title defaults to one that names the projects or the upgrade.
	Title      string
	Alternates []Alternate
	// Whole is the linked changelog that the changes were selected from, or nil.
	Whole *relnotes.Changelog
}

// WriteStatic writes a page that holds all of c.
func WriteStatic(ctx context.Context, w io.Writer, c *relnotes.Changelog, file File) error {
	c, err := report.WithIDs(ctx, c)
	if err != nil {
		return err
	}
	rows := rowsOf(c)
	v := view{static: true, whole: file.Whole, copies: copiesOf(c, file.Whole, rows)}
	facets, err := query.Question{}.Facets(ctx, v.copies.changelog(rows))
	if err != nil {
		return err
	}
	count := report.Count(countChanges(rows), "change")
	v.spelling = spellings(facets)
	v.changeAddress = func(anchor, _ string) string { return "#" + anchor }
	p := &page{
		Title:      cmp.Or(file.Title, report.Title(c)),
		Alternates: file.Alternates,
		List: &list{
			Facets: v.facets(facets), HasSearch: true, Count: count, Sections: v.sections(rows), Empty: len(rows) == 0,
			IsSelection: c.Filtered || c.Search != nil,
		},
	}
	p.setDiagnostics(c.Diagnostics)
	switch {
	case c.IsPlan():
		v.addPlan(p, c, true)
		p.List.Folded = "All " + count
		// A plan without changes may be one whose rows all failed.
		if len(rows) == 0 {
			p.List = nil
		}
	case c.Upgrade != nil:
		p.Agendas = []agenda{v.agenda(c)}
		p.List.Folded = "All " + count
	case c.Search != nil:
		// Each finding has its own facts, and a count of its backports would contradict that of the list.
		p.Facts = report.FilesFacts(c)
		p.Asides = v.topics(report.MarkedSections(c))
	default:
		p.Facts = report.Facts(c, report.Items(c))
		p.Asides = v.topics(report.MarkedSections(c))
	}
	return p.write(ctx, w)
}

// view holds what differs between the two forms of the page.
type view struct {
	static bool
	// copies is set in a static page.
	copies copies
	// spelling gives each group its commonest one.
	spelling map[string]string
	// changeAddress returns the link to a change.
	changeAddress func(anchor, id string) string
	// rowAddress returns the link to a project of a plan, and releaseAddress that to a release.
	// They are nil in a static page.
	rowAddress     func(project string) string
	releaseAddress func(r *relnotes.Release) string
	// isOneRelease is set where a release was asked for, and so gets its prose however long.
	isOneRelease bool
	// whole holds every release, where more are known than a report has.
	whole *relnotes.Changelog
}
