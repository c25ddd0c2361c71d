package render

import (
	"context"
	"fmt"
	"io"
	"reflect"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/atomicfile"
)

// File is a file to write, and its renderer.
type File struct {
	Path     string
	Renderer Renderer
}

// Replacer is a Renderer that must see the file that it replaces, as that of a
// workbook must, to keep what a team typed in it.
//
// A type that embeds a Replacer is still written by its own Render. To take
// anything over from the old file, it needs a Replacing of its own too.
type Replacer interface {
	Renderer
	// Replacing returns a copy of the renderer, of the same type, that is ready
	// to replace the file at path, or an error if the file must stay. There may
	// be no such file.
	Replacing(ctx context.Context, path string) (Renderer, error)
}

// WriteFiles renders c to each file. No file is replaced until all are whole,
// and a failure leaves no temporary file behind. A Replacer sees the old file
// before anything is written.
func WriteFiles(ctx context.Context, c *relnotes.Changelog, files ...File) error {
	renderers := make([]Renderer, len(files))
	for i, f := range files {
		r, err := f.readyRenderer(ctx)
		if err != nil {
			return err
		}
		renderers[i] = r
	}
	var batch atomicfile.Batch
	defer batch.Discard()
	for i, f := range files {
		write := func(w io.Writer) error { return renderers[i].Render(ctx, w, c) }
		if err := batch.Stage(f.Path, write); err != nil {
			return err
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return batch.Commit()
}

// readyRenderer returns the file's renderer, after it has seen the old file if it asks to.
func (f File) readyRenderer(ctx context.Context) (Renderer, error) {
	if f.Renderer == nil {
		return nil, fmt.Errorf("%w: %s has no renderer", relnotes.ErrInvalid, f.Path)
	}
	replacer, ok := f.Renderer.(Replacer)
	if !ok {
		return f.Renderer, nil
	}
	ready, err := replacer.Replacing(ctx, f.Path)
	if err != nil {
		return nil, err
	}
	// A method that came by embedding returns the inner renderer, which would skip the outer one's Render.
	if baseType(ready) != baseType(f.Renderer) {
		return f.Renderer, nil
	}
	return ready, nil
}

// baseType returns the same type for a value and for a pointer to it.
func baseType(r Renderer) reflect.Type {
	t := reflect.TypeOf(r)
	if t != nil && t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}
