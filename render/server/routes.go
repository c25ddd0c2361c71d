package server

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/csv"
	"github.com/gorelnotes/go-relnotes/render/feed"
	"github.com/gorelnotes/go-relnotes/render/html"
	"github.com/gorelnotes/go-relnotes/render/json"
	"github.com/gorelnotes/go-relnotes/render/markdown"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

// route is a path that renders the changelog.
type route struct {
	format func(q *query) render.Format
	// isFeed marks a response that holds its own address, and isPage one whose filters run in the browser.
	isFeed, isPage bool
}

func feedRoute(syntax feed.Syntax) route {
	return route{isFeed: true, format: func(q *query) render.Format {
		r := q.feed
		r.Syntax = syntax
		return r.Format()
	}}
}

func fixedRoute(f render.Format) route {
	return route{format: func(*query) render.Format { return f }}
}

var routes = map[string]route{
	"/":             {isPage: true, format: pageFormat},
	"/feed.rss":     feedRoute(feed.RSS),
	"/feed.atom":    feedRoute(feed.Atom),
	"/feed.json":    feedRoute(feed.JSON),
	"/changes.json": fixedRoute(json.Renderer{}.Format()),
	"/changes.xlsx": fixedRoute(xlsx.Renderer{}.Format()),
	"/changes.csv":  fixedRoute(csv.Renderer{}.Format()),
	"/changes.md":   fixedRoute(markdown.Renderer{}.Format()),
}

func pageFormat(q *query) render.Format {
	page := html.Renderer{Title: q.title}
	for _, a := range []html.Alternate{
		{Title: "Atom", URL: "feed.atom", MediaType: "application/atom+xml"},
		{Title: "RSS", URL: "feed.rss", MediaType: "application/rss+xml"},
		{Title: "JSON Feed", URL: "feed.json", MediaType: "application/feed+json"},
		{Title: "Workbook", URL: "changes.xlsx", MediaType: xlsx.Renderer{}.Format().MediaType},
		{Title: "CSV", URL: "changes.csv", MediaType: "text/csv"},
		{Title: "Markdown", URL: "changes.md", MediaType: "text/markdown"},
	} {
		a.URL += q.canonical
		page.Alternates = append(page.Alternates, a)
	}
	return page.Format()
}

// query is what a request asks for.
type query struct {
	filter                    relnotes.Filter
	from, to                  string
	allowGaps, keepDuplicates bool
	feed                      feed.Renderer
	title                     string
	// home is the page's address, the link of a feed that has no other.
	home string
	// canonical is the query string in one spelling, with its question mark.
	canonical string
}

// parameters maps each parameter, named as the command's flag is, to its reader.
func (q *query) parameters() map[string]func(value string) error {
	list := func(into *[]string) func(string) error {
		return func(value string) error {
			*into = append(*into, splitList(value)...)
			return nil
		}
	}
	text := func(into *string) func(string) error {
		return func(value string) error {
			*into = value
			return nil
		}
	}
	flag := func(into *bool) func(string) error {
		return func(value string) (err error) {
			if *into = true; value != "" {
				*into, err = strconv.ParseBool(value)
			}
			return err
		}
	}
	f := &q.filter
	return map[string]func(string) error{
		"project": list(&f.Projects), "release": list(&f.Releases), "group": list(&f.Groups), "scope": list(&f.Scopes),
		"author": list(&f.Authors), "match": list(&f.Match), "since": text(&f.Since), "until": text(&f.Until),
		"latest": flag(&f.Latest), "action-required": flag(&f.ActionRequired), "security": flag(&f.Security),
		"from": text(&q.from), "to": text(&q.to), "allow-gaps": flag(&q.allowGaps), "keep-duplicates": flag(&q.keepDuplicates),
		"prereleases": flag(&q.feed.Prereleases), "per-release": flag(&q.feed.PerRelease),
		"kind": func(value string) error {
			for _, kind := range splitList(value) {
				f.Kinds = append(f.Kinds, relnotes.Kind(kind))
			}
			return nil
		},
		"limit": func(value string) error {
			limit, err := strconv.ParseUint(value, 10, 31)
			if q.feed.Limit = int(limit); limit == 0 {
				q.feed.Limit = feed.NoLimit
			}
			return err
		},
	}
}

func splitList(value string) []string {
	return strings.FieldsFunc(value, func(r rune) bool { return r == ',' })
}

// pageParameters are those that the page's own filters read and write.
var pageParameters = []string{"q", "project", "release", "kind", "group", "status", "action-required"}

// parseQuery reads a query string; its errors match relnotes.ErrInvalid.
func parseQuery(raw string, r route, defaults feed.Renderer) (*query, error) {
	const longest = 2048
	q := &query{feed: defaults, title: defaults.Title}
	if raw == "" {
		return q, nil
	}
	values, err := url.ParseQuery(raw)
	if err != nil || len(raw) > longest {
		return nil, fmt.Errorf("%w: the query is malformed or longer than %d bytes", relnotes.ErrInvalid, longest)
	}
	parameters := q.parameters()
	for _, name := range slices.Sorted(maps.Keys(values)) {
		read, known := parameters[name]
		inBrowser := r.isPage && slices.Contains(pageParameters, name) && (name != "project" || !values.Has("from"))
		if inBrowser || strings.HasPrefix(name, "utm_") {
			delete(values, name)
			continue
		}
		if !known {
			return nil, fmt.Errorf("%w: unknown parameter %q; the known ones are %s", relnotes.ErrInvalid, name, strings.Join(slices.Sorted(maps.Keys(parameters)), ", "))
		}
		for _, value := range values[name] {
			if read(value) != nil {
				return nil, fmt.Errorf("%w: %q is no value for %s", relnotes.ErrInvalid, value, name)
			}
		}
	}
	if (q.from == "") != (q.to == "") {
		return nil, fmt.Errorf("%w: an upgrade needs both from and to", relnotes.ErrInvalid)
	}
	// The plus of "1.27.4+k3s1" arrives as a space.
	q.from, q.to = strings.ReplaceAll(q.from, " ", "+"), strings.ReplaceAll(q.to, " ", "+")
	if len(values) > 0 {
		q.canonical = "?" + values.Encode()
	}
	return q, nil
}

// answer selects from a linked changelog what the query asks for.
func (q *query) answer(ctx context.Context, c *relnotes.Changelog) (*relnotes.Changelog, error) {
	if q.from != "" {
		return relnotes.Upgrade(ctx, c, q.from, q.to, &relnotes.UpgradeOptions{AllowGaps: q.allowGaps, Filter: q.filter, KeepDuplicates: q.keepDuplicates})
	}
	selected, err := q.filter.Apply(c)
	if err != nil || q.keepDuplicates {
		return selected, err
	}
	return relnotes.Collapse(selected, c), nil
}
