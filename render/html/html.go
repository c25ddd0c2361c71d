// Package html writes one self-contained page that makes no network request.
// It has a summary, a chart, instant search and filters that combine with AND,
// and stays readable without JavaScript and in print.
package html

import (
	"context"
	"crypto/sha256"
	_ "embed" // for the page's parts
	"encoding/base64"
	"html/template"
	"io"
	"sync"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// Renderer writes the page.
type Renderer struct {
	// Title defaults to one that names the projects or the upgrade.
	Title string
	// Alternates are other forms of the page, such as its feeds. Each gets a
	// link for people and one for discovery.
	Alternates []Alternate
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

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	style string
	//go:embed page.js
	script string

	pageTemplate = sync.OnceValues(func() (*template.Template, error) {
		return template.New("page").Parse(pageSource)
	})
)

// Render writes the page.
func (r Renderer) Render(ctx context.Context, w io.Writer, c *relnotes.Changelog) error {
	c, err := report.WithIDs(ctx, c)
	if err != nil {
		return err
	}
	page, err := pageTemplate()
	if err != nil {
		return err
	}
	out := report.NewWriter(ctx, w)
	if err := page.Execute(cleanWriter{out}, newPage(r, c)); err != nil {
		return err
	}
	return out.Flush()
}

// policy lets the page run its own script and style, and load nothing.
func policy() string {
	hash := func(source string) string {
		sum := sha256.Sum256([]byte(source))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; " +
		"style-src " + hash(style) + "; script-src " + hash(script)
}

// cleanWriter replaces the control characters that html/template lets through.
// A template writes each value whole, so no character is split.
type cleanWriter struct{ to io.StringWriter }

func (w cleanWriter) Write(p []byte) (int, error) {
	_, err := w.to.WriteString(report.Clean(string(p)))
	return len(p), err
}
