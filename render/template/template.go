// Package template runs a text/template over a changelog.
//
// The template's data is the *relnotes.Changelog. Beyond the standard
// functions it has these:
//
//	changes .        every entry, most urgent first; each has the fields of
//	                 relnotes.Entry, and .Release, .Link, .AlsoIn, .Evidence and .Urgent,
//	                 and in .Places the marks in the user's files, on one line
//	rows .           each project of a plan, the direct ones first. It has the words of the
//	                 plan's table in .Project, .From, .To, .Breaks, .Vulnerabilities, .Target
//	                 and .Trust, the last four as one in .Summary, and .Indirect, .Weak and
//	                 its own .Report. A row that failed has an .Error, and no counts.
//	                 .Marked counts the notes that affect the user's files, if those were read
//	title .          what the changelog or report is about
//	headline 80 TEXT the first sentence, cut to about 80 characters
//	join ", " LIST   a list of strings as one
//	escape TEXT      the text with &, < and > escaped, as chat markup needs
//	json TEXT        the text as a JSON string
//
// Control characters are replaced in the output. Nothing else is escaped
// unless the template asks for it.
package template

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/template"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// Renderer runs a template.
type Renderer struct {
	// Text is the template's source.
	Text string
	// Name names the template in errors, such as by its file.
	Name string
}

// Format describes r for a registry.
func (r Renderer) Format() render.Format {
	return render.Format{
		Name: "template", Description: "your own Go text/template",
		MediaType: "text/plain; charset=utf-8", Renderer: r,
	}
}

// Render writes nothing unless the whole template runs.
func (r Renderer) Render(ctx context.Context, w io.Writer, c *relnotes.Changelog) error {
	if r.Text == "" {
		return fmt.Errorf("%w: the template is empty", relnotes.ErrInvalid)
	}
	parsed, err := template.New(r.Name).Funcs(functions()).Parse(r.Text)
	if err != nil {
		return fmt.Errorf("%w: %w", relnotes.ErrInvalid, err)
	}
	var text strings.Builder
	buffer := report.NewWriter(ctx, &text) // it stops the template once ctx is done
	if err := parsed.Execute(buffer, report.OrEmpty(c).Judged()); err != nil {
		return err
	}
	if err := buffer.Flush(); err != nil {
		return err
	}
	// A template may have Windows line ends, which Clean would take for control characters.
	_, err = io.WriteString(w, report.Clean(strings.ReplaceAll(text.String(), "\r\n", "\n")))
	return err
}

// functions returns those that the package comment lists.
func functions() template.FuncMap {
	return template.FuncMap{
		"changes":  func(c *relnotes.Changelog) []report.Item { return report.ByUrgency(report.Items(c)) },
		"rows":     rowsOf,
		"title":    report.Title,
		"headline": func(limit int, text string) string { return report.Headline(text, max(limit, 1)) },
		"join":     func(between string, items []string) string { return strings.Join(items, between) },
		"escape":   strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace,
		"json": func(text string) (string, error) {
			quoted, err := json.Marshal(text)
			return string(quoted), err
		},
	}
}
