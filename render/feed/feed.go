// Package feed writes RSS 2.0, Atom (RFC 4287) and JSON Feed 1.1, with one item
// for each change, and keeps the state that holds item ids and dates still.
//
// Items run newest first, by time and not by version. An item's date is that of
// its earliest dated release. Where releases have no dates, or the same one,
// the highest pull request number that each cites tells which is newer.
package feed

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// Syntax is a feed's syntax.
type Syntax int

// The syntaxes.
const (
	RSS Syntax = iota
	Atom
	JSON
)

// The special values of Renderer.Limit.
const (
	DefaultLimit = 100
	NoLimit      = -1
)

// ErrNoLink reports a feed that has no Link, for a project that cites no
// repository. It matches relnotes.ErrInvalid.
var ErrNoLink = fmt.Errorf("%w: a feed needs a link, and the changelog cites no repository", relnotes.ErrInvalid)

// Renderer writes a feed. The zero value writes RSS.
type Renderer struct {
	// Syntax is RSS, Atom or JSON.
	Syntax Syntax
	// Title defaults to one that names the projects.
	Title string
	// Link is the site that the feed is about. It defaults to the project's repository.
	Link string
	// Self is the address at which the feed is published. Where it is empty,
	// rel=self repeats Link.
	Self string
	// Limit is the number of items after which no further release is added; a
	// release is never cut in half. Zero means DefaultLimit.
	Limit int
	// Prereleases includes pre-releases and unreleased notes.
	Prereleases bool
	// PerRelease makes an item of each release, not of each change.
	PerRelease bool
	// Now stands for a missing date in Atom, which requires one. Zero means the clock.
	Now time.Time
	// Warn, if set, is told when Now had to be used.
	Warn func(relnotes.Diagnostic)
}

// Format describes r for a registry.
func (r Renderer) Format() render.Format {
	switch r.Syntax {
	case Atom:
		return render.Format{
			Name: "atom", Description: "an Atom feed", Extensions: []string{".atom"},
			MediaType: "application/atom+xml; charset=utf-8", Renderer: r,
		}
	case JSON:
		return render.Format{
			Name: "jsonfeed", Description: "a JSON Feed 1.1", Extensions: []string{".jsonfeed"},
			MediaType: "application/feed+json", Renderer: r,
		}
	default:
		return render.Format{
			Name: "rss", Description: "an RSS 2.0 feed", Extensions: []string{".rss", ".xml"},
			MediaType: "application/rss+xml; charset=utf-8", Renderer: r,
		}
	}
}

// WithDefaults returns r with an empty Title and Link filled in from c. Call it
// with the changelog from before a filter, which may leave nothing to take them from.
func (r Renderer) WithDefaults(c *relnotes.Changelog) Renderer {
	c = report.OrEmpty(c)
	r.Title = cmp.Or(r.Title, report.Title(c))
	for i := 0; i < len(c.Releases) && r.Link == ""; i++ {
		r.Link = report.WebURL(c.Releases[i].Repository)
	}
	return r
}

// Render writes the feed. It links and collapses c if that has not been done.
func (r Renderer) Render(ctx context.Context, w io.Writer, c *relnotes.Changelog) error {
	// The default title changes when a project is added, so only a given one is part of the feed's id.
	givenTitle := r.Title
	r = r.WithDefaults(c)
	id := uuid("feed", cmp.Or(r.Self, r.Link), givenTitle)
	if r.Link == "" {
		return ErrNoLink
	}
	for _, address := range []string{r.Link, r.Self} {
		if address != report.WebURL(address) {
			return fmt.Errorf("%w: the feed's link %q is not an http or https address", relnotes.ErrInvalid, address)
		}
	}
	items, err := r.items(ctx, report.OrEmpty(c))
	if err != nil {
		return err
	}
	r.Title = report.OneLine(r.Title)
	out := report.NewWriter(ctx, w)
	switch r.Syntax {
	case RSS:
		err = r.writeRSS(out, items)
	case Atom:
		err = r.writeAtom(out, id, items)
	case JSON:
		err = r.writeJSON(out, items)
	default:
		err = fmt.Errorf("%w: unknown feed syntax %d", relnotes.ErrInvalid, r.Syntax)
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

// uuid returns a version 8 UUID that depends only on its parts. Readers know
// items by these, so the derivation can never change.
func uuid(parts ...string) string {
	b := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	b[6] = b[6]&0x0f | 0x80 // the version, 8
	b[8] = b[8]&0x3f | 0x80 // the variant of RFC 9562
	return fmt.Sprintf("urn:uuid:%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:16])
}
