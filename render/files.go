package render

import (
	"context"
	"fmt"
	"io"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/atomicfile"
)

// File is a file to write, and its renderer.
type File struct {
	Path     string
	Renderer Renderer
}

// WriteFiles renders c to each file. No file is replaced until all are whole,
// and a failure leaves no temporary file behind.
func WriteFiles(ctx context.Context, c *relnotes.Changelog, files ...File) error {
	var batch atomicfile.Batch
	defer batch.Discard()
	for _, f := range files {
		if f.Renderer == nil {
			return fmt.Errorf("%w: %s has no renderer", relnotes.ErrInvalid, f.Path)
		}
		if err := batch.Stage(f.Path, func(w io.Writer) error { return f.Renderer.Render(ctx, w, c) }); err != nil {
			return err
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return batch.Commit()
}
