// Package json writes and reads the JSON document. Both directions are
// validated against its schema, which is generated from the Go types and
// accepts unknown fields and kinds, so that later releases can add them.
package json

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"runtime"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// SchemaVersion is the version of the documents that this package writes.
const SchemaVersion = 1

// Renderer writes the JSON document.
type Renderer struct {
	// Indent puts every field on a line of its own. The default is a line for each release.
	Indent bool
}

// Format describes r for a registry.
func (r Renderer) Format() render.Format {
	return render.Format{
		Name: "json", Description: "the whole model, schema-validated", Extensions: []string{".json"},
		MediaType: "application/json", Renderer: r,
	}
}

// envelope is a document whose releases are handled apart, each on any core.
type envelope[R any] struct {
	SchemaVersion int `json:"schema_version"`
	relnotes.Changelog
	Releases []R `json:"releases"`
}

// Render writes nothing unless the whole document is valid; a violation is a *ValidationError.
func (r Renderer) Render(ctx context.Context, w io.Writer, c *relnotes.Changelog) error {
	c = report.OrEmpty(c)
	releases := make([][]byte, len(c.Releases))
	err := each(ctx, len(releases), func(i int) (err error) {
		releases[i], err = encode(r, &c.Releases[i], "    ", schemas().release, "/releases/"+strconv.Itoa(i))
		return err
	})
	if err != nil {
		return err
	}
	shell, err := encode(r, envelope[struct{}]{SchemaVersion, *c, []struct{}{}}, "", schemas().document, "")
	if err != nil {
		return err
	}
	open, end := "\n", "\n"
	if len(releases) == 0 {
		open, end = "", ""
	} else if r.Indent {
		open, end = "\n    ", "\n  "
	}
	// The releases are the envelope's last field, so the last bracket is theirs.
	at := bytes.LastIndexByte(shell, ']')
	out := report.NewWriter(ctx, w)
	out.Print(string(shell[:at]))
	for i, release := range releases {
		if i > 0 {
			out.Print(",")
		}
		out.Print(open)
		_, _ = out.Write(release) // Flush reports it
	}
	out.Print(end, string(shell[at:]), "\n")
	return out.Flush()
}

func encode[T any](r Renderer, value T, prefix string, schema *schema, path string) ([]byte, error) {
	var compact bytes.Buffer
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	data := bytes.TrimSpace(compact.Bytes())
	if err := schema.validate(data, path); err != nil || !r.Indent {
		return data, err
	}
	var indented bytes.Buffer
	err := json.Indent(&indented, data, prefix, "  ")
	return indented.Bytes(), err
}

// each runs work for 0 to n on all cores, and returns the error of the lowest number.
func each(ctx context.Context, n int, work func(i int) error) error {
	failures := make([]error, n)
	var group errgroup.Group
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		group.Go(func() error {
			for i := worker; i < n && ctx.Err() == nil; i += workers {
				if failures[i] = work(i); failures[i] != nil {
					break
				}
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, err := range failures {
		if err != nil {
			return err
		}
	}
	return nil
}
