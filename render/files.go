package render

import (
	"cmp"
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

// Keeper is a Replacer whose files people work in. Such a file is not replaced
// while Excel or LibreOffice has it open, or if it changed after Replacing saw
// it. If it holds work, a backup of it is kept.
type Keeper interface {
	Replacer
	// HoldsWork reports whether people have put anything in the file at path, or may have.
	HoldsWork(ctx context.Context, path string) bool
	// CarriesFrom returns the path of a file that the renderer reads, if there
	// is one. Only a Keeper may replace it.
	CarriesFrom() string
}

// WriteOptions adjusts Prepare.
type WriteOptions struct {
	// Inputs, such as a *source.Loader, tell what the run reads. Without them,
	// the inputs are taken to be the files that the changelog names as its sources.
	Inputs Inputs
	// Keep lists other files that no output may be, such as a template. They need not exist.
	Keep []string
	// Workbooks judges an old workbook that another format is to replace.
	// Without it, every workbook is taken to hold work.
	Workbooks Keeper
	// BackedUp, if set, is told where the old content of an output is kept.
	BackedUp func(path, backup string)
}

// WriteFiles renders c to each file. No file is replaced until all are whole,
// and a failure leaves no temporary file behind. A Replacer sees the old file
// before anything is written.
//
// It is Prepare and Write in one, and refuses what they do.
func WriteFiles(ctx context.Context, c *relnotes.Changelog, files ...File) error {
	pending, err := Prepare(ctx, nil, files...)
	if err != nil {
		return err
	}
	return pending.Write(ctx, c)
}

// Pending is a set of files that are ready to be written once.
type Pending struct {
	opts    WriteOptions
	outputs []*output
}

// Prepare checks the files and shows each Replacer its old one, so that a
// program can fail before it reads its inputs. It writes nothing.
//
// Files are compared by identity, not by name. The error matches
// relnotes.ErrInvalid if two of them are one, if one is an input or would be
// found in an input folder, or if another format would replace a workbook that
// holds work. The one input that may be replaced is a relnotes document, by JSON.
func Prepare(ctx context.Context, opts *WriteOptions, files ...File) (*Pending, error) {
	p := &Pending{opts: *cmp.Or(opts, &WriteOptions{})}
	for _, f := range files {
		if f.Renderer == nil {
			return nil, fmt.Errorf("%w: %s has no renderer", relnotes.ErrInvalid, f.Path)
		}
		p.outputs = append(p.outputs, &output{File: f})
	}
	if err := p.checkClashes(ctx); err != nil {
		return nil, err
	}
	for _, o := range p.outputs {
		if err := o.prepare(ctx, p.opts.Workbooks); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Write renders c to each file, and replaces none until all are whole. If a
// workbook, or a document that is being extended, is not as Prepare found it,
// the error matches ErrChanged. If a workbook is open, it is an *OpenError.
func (p *Pending) Write(ctx context.Context, c *relnotes.Changelog) error {
	if err := p.checkChangelog(c); err != nil {
		return err
	}
	var batch atomicfile.Batch
	defer batch.Discard()
	for _, o := range p.outputs {
		write := func(w io.Writer) error { return o.render(ctx, w, c) }
		if err := batch.Stage(o.Path, write); err != nil {
			return err
		}
	}
	if err := p.secure(ctx); err != nil {
		for _, o := range p.outputs {
			o.backup.discard()
		}
		return err
	}
	if err := batch.Commit(); err != nil {
		return err
	}
	for _, o := range p.outputs {
		if o.backup.path != "" && p.opts.BackedUp != nil {
			p.opts.BackedUp(o.Path, o.backup.path)
		}
	}
	return nil
}

// secure makes the backups, and then takes a last look at the old files. In
// that order, nothing slow stands between the look and the rename.
func (p *Pending) secure(ctx context.Context) (err error) {
	for _, o := range p.outputs {
		if !o.holdsWork {
			continue
		}
		o.backup, err = backUp(o.Path, o.found, p.isTaken)
		if err != nil {
			// A file that was taken away meanwhile is the better explanation.
			return cmp.Or(o.checkUntouched(), fmt.Errorf("cannot back up %s, so it stays: %w", o.Path, err))
		}
	}
	for _, o := range p.outputs {
		if err := o.checkUntouched(); err != nil {
			return err
		}
	}
	return ctx.Err()
}
