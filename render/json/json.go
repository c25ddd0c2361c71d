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
	"sync/atomic"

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
	releases, err := r.encodeReleases(ctx, c.Releases)
	if err != nil {
		return err
	}
	shell, err := marshal(envelope[struct{}]{SchemaVersion, *c, []struct{}{}})
	if err == nil {
		err = schemas().document.validate(shell, "")
	}
	if err == nil {
		shell, err = r.indent(shell, "")
	}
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

// piece is a release, or some of the entries of a very long one. The validator
// takes twenty times the memory of what it checks, so it never gets more.
type piece struct{ release, start, end int }

func (r Renderer) encodeReleases(ctx context.Context, releases []relnotes.Release) ([][]byte, error) {
	const mostEntries = 2048
	var pieces []piece
	for i := range releases {
		for start, n := 0, len(releases[i].Entries); start == 0 || start < n; start += mostEntries {
			pieces = append(pieces, piece{i, start, min(start+mostEntries, n)})
		}
	}
	encoded := make([][]byte, len(releases))
	err := each(ctx, len(pieces), func(i int) error {
		p := pieces[i]
		path, release := "/releases/"+strconv.Itoa(p.release), releases[p.release]
		if p.start > 0 {
			return validateEntries(release.Entries, p, path)
		}
		release.Entries = release.Entries[:p.end]
		data, err := marshal(&release)
		if err == nil {
			err = schemas().release.validate(data, path)
		}
		if err == nil && p.end < len(releases[p.release].Entries) {
			data, err = marshal(&releases[p.release])
		}
		if err == nil {
			encoded[p.release], err = r.indent(data, "    ")
		}
		return err
	})
	return encoded, err
}

func validateEntries(entries []relnotes.Entry, p piece, path string) error {
	for i := p.start; i < p.end; i++ {
		data, err := marshal(&entries[i])
		if err == nil {
			err = schemas().entry.validate(data, path+"/entries/"+strconv.Itoa(i))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func marshal[T any](value T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}

func (r Renderer) indent(data []byte, prefix string) ([]byte, error) {
	if !r.Indent {
		return data, nil
	}
	var out bytes.Buffer
	err := json.Indent(&out, data, prefix, "  ")
	return out.Bytes(), err
}

// each runs work for 0 to n on all cores, and returns the error of the lowest number.
func each(ctx context.Context, n int, work func(i int) error) error {
	failures := make([]error, n)
	var group errgroup.Group
	var next atomic.Int64
	var failed atomic.Bool
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			for !failed.Load() && ctx.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= n {
					break
				}
				if failures[i] = work(i); failures[i] != nil {
					failed.Store(true)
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
