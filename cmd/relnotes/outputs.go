package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/csv"
	"github.com/gorelnotes/go-relnotes/render/feed"
	"github.com/gorelnotes/go-relnotes/render/html"
	"github.com/gorelnotes/go-relnotes/render/json"
	"github.com/gorelnotes/go-relnotes/render/markdown"
	"github.com/gorelnotes/go-relnotes/render/template"
	"github.com/gorelnotes/go-relnotes/render/text"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

// standardOutput is the path that stands for it.
const standardOutput = "-"

// outputs are the files of one run, each with its renderer.
type outputs struct {
	*app
	flags    outputFlags
	feed     feed.Renderer
	template template.Renderer
	files    []render.File
	// warnings are the renderers' diagnostics.
	warnings []relnotes.Diagnostic
}

// formats returns every format, set up as the flags ask.
func (o *outputs) formats() render.Registry {
	syntax := func(s feed.Syntax) render.Format {
		r := o.feed
		r.Syntax, r.Warn = s, o.warn
		return r.Format()
	}
	return render.Registry{
		text.Renderer{}.Format(), markdown.Renderer{}.Format(), json.Renderer{Indent: o.flags.indent}.Format(), xlsx.Renderer{Warn: o.warn}.Format(),
		csv.Renderer{BOM: o.flags.bom, Semicolon: o.flags.semicolon}.Format(), html.Renderer{Title: o.feed.Title}.Format(),
		syntax(feed.RSS), syntax(feed.Atom), syntax(feed.JSON), o.template.Format(),
	}
}

func (o *outputs) warn(d relnotes.Diagnostic) {
	if !slices.Contains(o.warnings, d) {
		o.warnings = append(o.warnings, d)
	}
}

// planOutputs settles all that can go wrong with the outputs before any input is read.
// Only JSON may replace a file that the run reads, and nothing may replace the state.
func (a *app) planOutputs(ctx context.Context, flags *outputFlags, read []string, state string) (o *outputs, err error) {
	o = &outputs{app: a, flags: *flags}
	if o.feed, err = flags.feed.renderer(); err != nil {
		return nil, err
	}
	if flags.template != "" {
		source, err := os.ReadFile(flags.template)
		if err != nil {
			return nil, err
		}
		o.template = template.Renderer{Name: flags.template, Text: strings.TrimPrefix(string(source), "\uFEFF")}
	}
	paths := flags.files
	if len(paths) == 0 {
		paths = []string{standardOutput}
	}
	carried := false
	for _, path := range paths {
		format, err := o.formatOf(path, len(paths) > 1)
		if err != nil {
			return nil, err
		}
		if format.Name != "json" && slices.ContainsFunc(read, func(other string) bool { return sameFile(path, other) }) || sameFile(path, state) {
			return nil, usageError(path + " is an input too; write to another file")
		}
		switch r := format.Renderer.(type) {
		case xlsx.Renderer:
			if r.Carry, err = o.readCarry(ctx, path); err != nil {
				return nil, err
			}
			format.Renderer, carried = r, true
		case json.Renderer:
			if _, terminal := terminalWidth(a.stdout); terminal && path == standardOutput {
				format.Renderer = json.Renderer{Indent: true}
			}
		case text.Renderer:
			if path == standardOutput {
				format.Renderer = forTerminal(a.stdout)
			}
		}
		o.files = append(o.files, render.File{Path: path, Renderer: format.Renderer})
	}
	if flags.carry != "" && !carried {
		return nil, usageError("--carry needs a workbook to write; add -o FILE.xlsx")
	}
	return o, nil
}

func (o *outputs) formatOf(path string, several bool) (format render.Format, err error) {
	formats := o.formats()
	byExtension, unknown := formats.ByExtension(path)
	switch {
	case path == "":
		return format, usageError("-o needs a file's name")
	case o.flags.format != "":
		format, err = formats.ByName(o.flags.format)
	case o.flags.template != "" && (!several || unknown != nil || byExtension.Name == "text"):
		format, err = formats.ByName("template")
	case filepath.Ext(path) == "":
		format, err = formats.ByName("text")
	case unknown != nil:
		return format, fmt.Errorf("%s: %w; or name a format with -f", path, unknown)
	default:
		format = byExtension
	}
	switch _, terminal := terminalWidth(o.stdout); {
	case err != nil:
	case format.Name == "template" && o.flags.template == "":
		err = usageError("the template format needs --template FILE")
	case format.Binary && path == standardOutput && terminal:
		err = usageError(format.Name + " is binary and would garble the terminal; write it with -o FILE")
	}
	return format, err
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil || !first.Mode().IsRegular() {
		return filepath.Clean(a) == filepath.Clean(b) && a != standardOutput && errors.Is(err, fs.ErrNotExist)
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}

// readCarry reads the team's work for the workbook at path.
func (o *outputs) readCarry(ctx context.Context, path string) (*xlsx.Annotations, error) {
	read := func(name string, force bool) (*xlsx.Annotations, error) {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }() // it was only read
		carry, err := xlsx.ReadAnnotations(ctx, file, &xlsx.ReadOptions{Force: force, MaxWorkbookBytes: int64(o.flags.maxWorkbook)})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return carry, nil
	}
	info, err := os.Stat(path)
	replaces := err == nil && info.Mode().IsRegular() && info.Size() > 0 && path != standardOutput
	if o.flags.carry == "" && !replaces {
		return nil, nil
	}
	if o.flags.carry == "" {
		return read(path, o.flags.force)
	}
	if replaces && !o.flags.force && !sameFile(path, o.flags.carry) {
		own, err := read(path, false)
		if err == nil && own.Len() > 0 {
			err = fmt.Errorf("%s: %w", path, &xlsx.LossError{Losses: []string{"it has annotations of its own, and --carry takes those of another file"}})
		}
		if err != nil {
			return nil, err
		}
	}
	return read(o.flags.carry, o.flags.force)
}

// write renders c. whole has the chosen projects before any other filter, for the feeds' defaults.
func (o *outputs) write(ctx context.Context, c, whole *relnotes.Changelog) error {
	var files, piped []render.File
	for _, f := range o.files {
		if r, ok := f.Renderer.(feed.Renderer); ok {
			if isEmpty(c) || r.WithDefaults(c).Link == "" {
				r = r.WithDefaults(whole)
			}
			if f.Renderer = r; r.WithDefaults(c).Link == "" {
				return feed.ErrNoLink
			}
		}
		if f.Path == standardOutput {
			piped = append(piped, f)
		} else {
			files = append(files, f)
		}
	}
	if err := render.WriteFiles(ctx, c, files...); err != nil {
		return err
	}
	for _, f := range piped {
		if err := f.Renderer.Render(ctx, o.stdout, c); err != nil {
			return err
		}
	}
	return nil
}

func forTerminal(w io.Writer) text.Renderer {
	const widest = 120 // longer lines are hard to read
	width, terminal := terminalWidth(w)
	return text.Renderer{Width: min(width, widest), Color: terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

func terminalWidth(w io.Writer) (width int, terminal bool) {
	file, ok := w.(*os.File)
	if !ok {
		return 0, false
	}
	width, _, err := term.GetSize(int(file.Fd()))
	return width, err == nil
}
