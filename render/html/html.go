// Package html writes one self-contained page that makes no network request. An upgrade
// opens on its agenda and a plan on its table of projects. The changes can be searched and
// filtered as on the command line, and stay readable without JavaScript and in print.
package html

import (
	"context"
	"io"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/internal/page"
)

// Renderer writes the page.
type Renderer struct {
	// Title defaults to one that names the projects or the upgrade.
	Title string
	// Alternates are other forms of the page, such as its feeds. Each gets a
	// link for people and one for discovery.
	Alternates []Alternate
	// Whole is the linked changelog that the rendered one was selected from, or nil. With it the
	// page's filters see each backport's own kind, groups and words, as those of the command do.
	Whole *relnotes.Changelog
}

// Alternate is a link to another form of the page.
type Alternate struct {
	Title, URL, MediaType string
}

// Format describes r for a registry.
func (r Renderer) Format() render.Format {
	return render.Format{
		Name: "html", Description: "a page with search and filters", Extensions: []string{".html", ".htm"},
		MediaType: "text/html; charset=utf-8", Renderer: r,
	}
}

// Render writes the page.
func (r Renderer) Render(ctx context.Context, w io.Writer, c *relnotes.Changelog) error {
	var alternates []page.Alternate
	for _, a := range r.Alternates {
		alternates = append(alternates, page.Alternate(a))
	}
	return page.WriteStatic(ctx, w, c, page.File{Title: r.Title, Alternates: alternates, Whole: r.Whole})
}
