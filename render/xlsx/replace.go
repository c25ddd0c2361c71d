package xlsx

import (
	"context"
	"fmt"
	"os"

	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/internal/atomicfile"
)

// Replacing returns r ready to replace the workbook at path; render.WriteFiles
// calls it. Unless Carry or CarryFile is set, the team's work is taken from that
// workbook. If anything in it would be lost, and Force is not set, the error is
// a *LossError. The result is for that path alone, and for the workbook as it
// is: if it meets other work there later, the error matches render.ErrChanged.
func (r Renderer) Replacing(ctx context.Context, path string) (render.Renderer, error) {
	if r.hasRead(path) {
		if !r.carryEquals(ctx, path) {
			return nil, fmt.Errorf("%s: %w", path, render.ErrChanged)
		}
		return r, nil
	}
	if holdsData(path) {
		if r.Carry == nil && r.CarryFile == "" {
			r.CarryFile = path
		}
		if err := r.checkReplaced(ctx, path); err != nil {
			return nil, err
		}
	}
	if err := r.readCarryFile(ctx); err != nil {
		return nil, err
	}
	return r, nil
}

// HoldsWork reports whether people have put anything in the workbook at path.
// A file that cannot be read may hold anything. It makes r a render.Keeper.
func (r Renderer) HoldsWork(ctx context.Context, path string) bool {
	if !holdsData(path) {
		return false
	}
	own := r.Carry
	if !r.hasRead(path) {
		var err error
		own, err = r.readFile(ctx, path, true)
		if err != nil {
			return true
		}
	}
	return own.hasWork()
}

// CarriesFrom returns CarryFile, so that no other format is written over it.
func (r Renderer) CarriesFrom() string { return r.CarryFile }

// hasRead reports whether Carry was read from the workbook at path.
func (r *Renderer) hasRead(path string) bool {
	return r.Carry != nil && holdsData(path) && atomicfile.Same(r.CarryFile, path)
}

// holdsData reports whether there is anything to lose at path. A device, or
// the empty file that mktemp makes, holds nothing.
func holdsData(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}

// checkReplaced refuses to lose the work in the workbook at path for that of another.
func (r *Renderer) checkReplaced(ctx context.Context, path string) error {
	willRead := r.Carry == nil && atomicfile.Same(r.CarryFile, path)
	if r.Force || willRead || r.carryEquals(ctx, path) {
		return nil
	}
	own, err := r.readFile(ctx, path, false)
	if err != nil || !own.hasWork() {
		return err
	}
	loss := &LossError{Losses: []string{"it has annotations of its own, and Carry takes those of another file"}}
	return fmt.Errorf("%s: %w", path, loss)
}

// carryEquals reports whether Carry holds the very workbook that is at path now.
func (r *Renderer) carryEquals(ctx context.Context, path string) bool {
	if r.Carry == nil {
		return false
	}
	// Annotations do not know their file, so they are compared by content. The
	// reading is forced, since the caller may have accepted losses in its own.
	own, err := r.readFile(ctx, path, true)
	return err == nil && own.sameWork(r.Carry)
}

// readCarryFile sets Carry from CarryFile, unless it is set already.
func (r *Renderer) readCarryFile(ctx context.Context) (err error) {
	if r.Carry == nil && r.CarryFile != "" {
		r.Carry, err = r.readFile(ctx, r.CarryFile, r.Force)
	}
	return err
}

func (r *Renderer) readFile(ctx context.Context, path string, force bool) (*Annotations, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	found, err := ReadAnnotations(ctx, file, &ReadOptions{Force: force, MaxWorkbookBytes: r.MaxWorkbookBytes})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return found, nil
}
