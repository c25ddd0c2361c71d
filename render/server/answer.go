package server

import (
	"cmp"
	"context"
	"io"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
)

// write answers the request in its route's format, which it returns.
func (asked *request) write(ctx context.Context, w io.Writer, c *relnotes.Changelog, route route) (render.Format, error) {
	answer, err := asked.question.Answer(ctx, c)
	if err != nil {
		return render.Format{}, err
	}
	if route.isFeed {
		// The link must not depend on what the other filters leave.
		whole, err := relnotes.Filter{Projects: asked.question.Filter.Projects}.Apply(c)
		if err != nil {
			return render.Format{}, err
		}
		asked.feed.Link = cmp.Or(asked.feed.WithDefaults(whole).Link, asked.home)
	}
	format, err := route.formatFor(asked)
	if err != nil {
		return render.Format{}, err
	}
	return format, format.Renderer.Render(ctx, w, answer)
}
