package server

import (
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/formats"
	"github.com/gorelnotes/go-relnotes/render/html"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

// route is a path that renders the changelog.
type route struct {
	// format is a name in the built-in registry.
	format string
	// isFeed marks a response that holds its own address.
	isFeed bool
	// isPage marks a response whose filters run in the browser.
	isPage bool
}

var routes = map[string]route{
	"/":             {format: "html", isPage: true},
	"/feed.rss":     {format: "rss", isFeed: true},
	"/feed.atom":    {format: "atom", isFeed: true},
	"/feed.json":    {format: "jsonfeed", isFeed: true},
	"/changes.json": {format: "json"},
	"/changes.xlsx": {format: "xlsx"},
	"/changes.csv":  {format: "csv"},
	"/changes.md":   {format: "markdown"},
}

// formatFor returns the route's format, set up as the request asks.
func (r route) formatFor(asked *request) (render.Format, error) {
	page := html.Renderer{Title: asked.feed.Title, Alternates: alternates(asked.canonical)}
	return formats.Registry(&formats.Options{Feed: asked.feed, HTML: page}).ByName(r.format)
}

// alternates are the page's links to the same question in other formats.
func alternates(queryString string) []html.Alternate {
	return []html.Alternate{
		{Title: "Atom", URL: "feed.atom" + queryString, MediaType: "application/atom+xml"},
		{Title: "RSS", URL: "feed.rss" + queryString, MediaType: "application/rss+xml"},
		{Title: "JSON Feed", URL: "feed.json" + queryString, MediaType: "application/feed+json"},
		{Title: "Workbook", URL: "changes.xlsx" + queryString, MediaType: xlsx.Renderer{}.Format().MediaType},
		{Title: "CSV", URL: "changes.csv" + queryString, MediaType: "text/csv"},
		{Title: "Markdown", URL: "changes.md" + queryString, MediaType: "text/markdown"},
	}
}
