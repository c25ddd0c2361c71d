package server

import (
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/formats"
)

// route is a path that renders the changelog.
type route struct {
	// format is a name in the built-in registry.
	format string
	// isFeed marks a response that holds its own address.
	isFeed bool
	// isPage marks the page, which has parameters of its own.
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
	return formats.Registry(&formats.Options{Feed: asked.feed}).ByName(r.format)
}
