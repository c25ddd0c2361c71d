package server

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/query"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/internal/page"
)

// write answers the request in its route's format, which it returns.
func (asked *request) write(
	ctx context.Context, w io.Writer, c *relnotes.Changelog, route route,
) (render.Format, error) {
	format, err := route.formatFor(asked)
	if err != nil {
		return format, err
	}
	if err := vet(asked.question, c, route); err != nil {
		return format, err
	}
	if route.isPage {
		question := page.Request{
			Question: asked.question, Values: asked.values, Page: asked.page, Title: asked.feed.Title,
		}
		return format, page.WriteServed(ctx, w, c, question)
	}
	answer, err := asked.question.Answer(ctx, c)
	if err != nil {
		return format, err
	}
	if route.isFeed {
		// The link must not depend on what the other filters leave.
		whole, err := relnotes.Filter{Projects: asked.question.Filter.Projects}.Apply(c)
		if err != nil {
			return format, err
		}
		asked.feed.Link = cmp.Or(asked.feed.WithDefaults(whole).Link, asked.home)
		if format, err = route.formatFor(asked); err != nil {
			return format, err
		}
	}
	return format, format.Renderer.Render(ctx, w, answer)
}

// vet refuses a slip that would give an empty answer. But a feed may wait for a release or a component to come.
func vet(q query.Question, c *relnotes.Changelog, r route) error {
	if r.isFeed {
		q.Filter.Scopes = nil
		q.Filter.Releases = slices.DeleteFunc(slices.Clone(q.Filter.Releases), func(name string) bool {
			return relnotes.Version(strings.TrimSuffix(name, ".x")).Line() != ""
		})
	}
	return q.Vet(c)
}
