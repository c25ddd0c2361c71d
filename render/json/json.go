// Package json is the JSON document as a format. Package document does the
// work: it validates what is written and what is read against the schema.
package json

import (
	"context"
	"io"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/document"
	"github.com/gorelnotes/go-relnotes/render"
)

// SchemaVersion is the version of the documents that this package writes.
const SchemaVersion = document.SchemaVersion

// ValidationError is a document's violation of the schema.
type ValidationError = document.ValidationError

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

// Render writes nothing unless the whole document is valid; a violation is a *ValidationError.
func (r Renderer) Render(ctx context.Context, w io.Writer, c *relnotes.Changelog) error {
	return document.Write(ctx, w, c, &document.WriteOptions{Indent: r.Indent})
}

// Schema returns the JSON Schema (draft 2020-12) of the document.
func Schema() []byte { return document.Schema() }

// Importer is [document.Importer], which makes a document a valid input of relnotes.Parse.
func Importer() relnotes.Importer { return document.Importer() }

// Read is [document.Read], which reads and validates a document.
func Read(ctx context.Context, r io.Reader, opts *relnotes.ParseOptions) (*relnotes.Changelog, error) {
	return document.Read(ctx, r, opts)
}
