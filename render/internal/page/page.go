// Package page writes the HTML page, in its two forms.
//
// The static page is one file with every change in it, which its script filters. The served
// page holds one answer at a time: each control is a form or a link, the server does the
// filtering, and the script only spares a reload. Both use one template and one style.
package page

import (
	"context"
	"crypto/sha256"
	_ "embed" // for the page's parts
	"encoding/base64"
	"html/template"
	"io"
	"iter"
	"strconv"
	"sync"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed parts.html
	partsSource string
	//go:embed page.css
	style string
	//go:embed shared.js
	sharedScript string
	//go:embed static.js
	staticScript string
	//go:embed served.js
	servedScript string

	pageTemplate = sync.OnceValues(func() (*template.Template, error) {
		return template.New("page").Parse(pageSource + partsSource)
	})
)

// Alternate is a link to another form of the page.
type Alternate struct {
	Title, URL, MediaType string
}

// link is a named address.
type link struct {
	Name, URL string
	// Current marks the tab that is shown.
	Current bool
}

// page is the template's data.
type page struct {
	Title, Policy string
	Style         template.CSS
	Script        template.JS
	Alternates    []Alternate
	// Served is nil in a static page.
	Served *controls
	// Warnings name the inputs whose data is old.
	Warnings []string
	Facts    []report.Fact
	Tables   []planTable
	Legend   string
	// Asides are a plan's failed rows and requirements.
	Asides  []topic
	Agendas []agenda
	// List is nil where the changes are a click away.
	List        *list
	Diagnostics []string
}

// list is the changes with their filters.
type list struct {
	// Folded is the summary of a list that starts closed, or "".
	Folded string
	Facets []facet
	// Search is shown as a box if HasSearch is set.
	Search    string
	HasSearch bool
	Count     string
	Sections  iter.Seq[section]
	Empty     bool
	// IsSelection is set where a filter or a search may be why it is empty.
	IsSelection bool
}

//nolint:gosec // the style and scripts are this package's
func (p *page) write(ctx context.Context, w io.Writer) error {
	script, allowed := sharedScript+staticScript, "form-action 'none'"
	if p.Served != nil {
		script, allowed = sharedScript+servedScript, "form-action 'self'; connect-src 'self'"
	}
	p.Title = report.OneLine(p.Title)
	p.Style, p.Script = template.CSS(style), template.JS(script)
	// The page may run its own script and style, and load nothing from elsewhere.
	p.Policy = "default-src 'none'; base-uri 'none'; " + allowed + "; img-src data:; " +
		"style-src " + hash(style) + "; script-src " + hash(script)
	parsed, err := pageTemplate()
	if err != nil {
		return err
	}
	out := report.NewWriter(ctx, w)
	if err := parsed.Execute(cleanWriter{out}, p); err != nil {
		return err
	}
	return out.Flush()
}

func hash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// cleanWriter replaces the control characters that html/template lets through.
// A template writes each value whole, so no character is split.
type cleanWriter struct{ to io.StringWriter }

func (w cleanWriter) Write(p []byte) (int, error) {
	_, err := w.to.WriteString(report.Clean(string(p)))
	return len(p), err
}

// setDiagnostics lists the first of them, and lifts those of stale inputs to the top of the page.
func (p *page) setDiagnostics(all []relnotes.Diagnostic) {
	const most, mostWarnings = 100, 5
	for i, d := range all {
		if i < most {
			p.Diagnostics = append(p.Diagnostics, report.OneLine(d.String()))
		}
		if d.Code == relnotes.CodeStale && len(p.Warnings) < mostWarnings {
			p.Warnings = append(p.Warnings, report.OneLine(d.String()))
		}
	}
	if len(all) > most {
		p.Diagnostics = append(p.Diagnostics, "… and "+strconv.Itoa(len(all)-most)+" more")
	}
}
