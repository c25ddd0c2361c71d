package relnotes

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/decode"
)

// The limits that apply where ParseOptions leaves them zero.
const (
	DefaultMaxMarkdownBytes = 64 << 20
	DefaultMaxJSONBytes     = 256 << 20
	DefaultMaxDepth         = 64
)

// ParseOptions adjusts Parse and ParseFS.
type ParseOptions struct {
	// File names the input in sources and errors. ParseFS sets it for each file.
	File string
	// Project names the project. The default is the repository that the input cites most.
	Project string
	// Repository is the address of the project's repository, for a Markdown
	// input that cites none or the wrong one. It makes links of bare numbers.
	Repository string
	// Version is given to notes that stand under no version. The default is a
	// full version in the file's name, if the file has no release of its own.
	Version Version
	// Dialects are tried in order, before the built-in rules.
	Dialects []Dialect
	// Importers read JSON inputs; the first to recognise one reads it.
	Importers []Importer
	// MaxMarkdownBytes limits the size of a Markdown input.
	MaxMarkdownBytes int64
	// MaxJSONBytes limits the size of a JSON input.
	MaxJSONBytes int64
	// MaxDepth limits how deep lists and quotes may nest.
	MaxDepth int
}

// Importer reads one kind of JSON input.
type Importer struct {
	// Name says what it reads, for messages.
	Name string
	// Detect reports whether data, which is UTF-8, is of this kind.
	Detect func(data []byte) bool
	// Import reads data. Parse calls it with options that are never nil.
	Import func(ctx context.Context, data []byte, opts *ParseOptions) (*Changelog, error)
}

// Parse reads one changelog: Markdown in any common encoding, or JSON that one
// of the importers recognises. It is faithful, so repeated notes are kept, and
// odd Markdown gives a diagnostic. Every error is an *InputError.
func Parse(ctx context.Context, r io.Reader, opts *ParseOptions) (*Changelog, error) {
	o := opts.withDefaults()
	c, err := parse(ctx, r, &o)
	if err != nil {
		if _, hasSource := errors.AsType[*InputError](err); !hasSource {
			err = &InputError{Source: Source{File: o.File}, Err: err}
		}
		return nil, err
	}
	return c, nil
}

func (o *ParseOptions) withDefaults() ParseOptions {
	var out ParseOptions
	if o != nil {
		out = *o
	}
	out.MaxMarkdownBytes = cmp.Or(max(out.MaxMarkdownBytes, 0), DefaultMaxMarkdownBytes)
	out.MaxJSONBytes = cmp.Or(max(out.MaxJSONBytes, 0), DefaultMaxJSONBytes)
	out.MaxDepth = cmp.Or(max(out.MaxDepth, 0), DefaultMaxDepth)
	return out
}

func parse(ctx context.Context, r io.Reader, opts *ParseOptions) (_ *Changelog, err error) {
	// ParseFS parses in goroutines of its own, where no caller could recover.
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("a fault in the parser or a hook: %v", fault)
		}
	}()
	data, isJSON, err := readInput(ctx, r, opts)
	if err != nil {
		return nil, err
	}
	convert := decode.Text
	if isJSON {
		convert = decode.UTF8
	}
	data, err = convert(data)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%w: %w", ErrNotChangelog, err)
	case len(bytes.TrimSpace(data)) == 0:
		return nil, fmt.Errorf("%w: the input is empty", ErrNotChangelog)
	}
	read := parseText
	if isJSON {
		read = importJSON
	}
	c, err := read(ctx, data, opts)
	if err != nil {
		return nil, err
	}
	return c, checkGrowth(c, opts.File, len(data))
}

// readInput reads up to the limit for the kind of input that its first bytes show.
func readInput(ctx context.Context, r io.Reader, opts *ParseOptions) (data []byte, isJSON bool, err error) {
	const headBytes, chunkBytes = 4 << 10, 1 << 20
	if r == nil {
		return nil, false, invalid("no reader was given")
	}
	var buffer bytes.Buffer
	// Reading in chunks lets the context stop an endless input.
	read := func(n int64) (more bool, err error) {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		got, err := buffer.ReadFrom(io.LimitReader(r, n))
		return got == n, err
	}
	more, err := read(headBytes)
	if err != nil {
		return nil, false, err
	}
	head, err := decode.UTF8(buffer.Bytes())
	if err != nil {
		return nil, false, fmt.Errorf("%w: %w", ErrNotChangelog, err)
	}
	isJSON = decode.IsJSON(head)
	limit := &LimitError{Limit: "MaxMarkdownBytes", Max: opts.MaxMarkdownBytes}
	if isJSON {
		limit = &LimitError{Limit: "MaxJSONBytes", Max: opts.MaxJSONBytes}
	}
	size := sizeOf(r)
	if size > limit.Max {
		return nil, false, limit
	}
	buffer.Grow(int(size) + bytes.MinRead)
	for more && err == nil && int64(buffer.Len()) <= limit.Max {
		more, err = read(chunkBytes)
	}
	if err == nil && int64(buffer.Len()) > limit.Max {
		err = limit
	}
	return buffer.Bytes(), isJSON, err
}

// sizeOf returns the size of a regular file, or 0.
func sizeOf(r io.Reader) int64 {
	file, ok := r.(fs.File)
	if !ok {
		return 0
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return 0
	}
	return info.Size()
}

// importJSON hands data to the first importer that recognises it.
func importJSON(ctx context.Context, data []byte, opts *ParseOptions) (*Changelog, error) {
	var names []string
	for _, importer := range opts.Importers {
		if importer.Detect != nil && importer.Import != nil && importer.Detect(data) {
			c, err := importer.Import(ctx, data, opts)
			return cmp.Or(c, &Changelog{}), err
		}
		names = append(names, importer.Name)
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%w: it is JSON, and ParseOptions has no importer", ErrNotChangelog)
	}
	return nil, fmt.Errorf("%w: it is JSON, but none of: %s", ErrNotChangelog, join(names))
}
