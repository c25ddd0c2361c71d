package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/feed"
	"github.com/gorelnotes/go-relnotes/render/formats"
	"github.com/gorelnotes/go-relnotes/render/html"
	"github.com/gorelnotes/go-relnotes/render/json"
	"github.com/gorelnotes/go-relnotes/render/markdown"
	"github.com/gorelnotes/go-relnotes/render/template"
	"github.com/gorelnotes/go-relnotes/render/text"
)

// standardOutput is the path that stands for it.
const standardOutput = "-"

// outputs are the files of one run, each with its renderer.
type outputs struct {
	*app
	flags    *outputFlags
	registry render.Registry
	// files are written first, and then piped goes to standard output.
	files *render.Pending
	piped []render.Renderer
	// feeds and pages are the renderers among those that wait for the whole changelog.
	feeds []*feed.Renderer
	pages []*html.Renderer
	// warnings are the renderers' diagnostics.
	warnings []relnotes.Diagnostic
}

// planOutputs settles all that can go wrong with the outputs before any input is read.
// An old workbook is read here, so that a bad one is found before a state is saved.
func (a *app) planOutputs(ctx context.Context, flags *outputFlags, in *inputs) (*outputs, error) {
	o := &outputs{app: a, flags: flags}
	if err := o.makeRegistry(); err != nil {
		return nil, err
	}
	paths := flags.files
	if len(paths) == 0 {
		paths = []string{standardOutput}
	}
	var files []render.File
	hasWorkbook, canBeBrief := false, false
	for _, path := range paths {
		format, err := o.formatOf(path)
		if err != nil {
			return nil, err
		}
		if err := o.checkFormat(format, path); err != nil {
			return nil, err
		}
		renderer, err := o.rendererFor(ctx, format.Renderer, path)
		if err != nil {
			return nil, err
		}
		if path == standardOutput {
			o.piped = append(o.piped, renderer)
		} else {
			files = append(files, render.File{Path: path, Renderer: renderer})
		}
		hasWorkbook = hasWorkbook || format.Name == "xlsx"
		canBeBrief = canBeBrief || format.Name == "text" || format.Name == "markdown"
	}
	if flags.brief && flags.full {
		return nil, usageError("--brief and --full exclude each other")
	}
	if flags.brief && !canBeBrief {
		return nil, usageError("--brief is for text and Markdown; the other formats always hold the whole report")
	}
	if flags.options.XLSX.CarryFile != "" && !hasWorkbook {
		return nil, usageError("--carry needs a workbook to write; add -o FILE.xlsx")
	}
	guards := &render.WriteOptions{
		Inputs:    in.loader,
		Keep:      slices.Concat(in.stateFiles(), in.keep, []string{flags.template}),
		Workbooks: flags.options.XLSX,
		BackedUp:  o.tellOfBackup,
	}
	var err error
	o.files, err = render.Prepare(ctx, guards, files...)
	return o, err
}

func (o *outputs) tellOfBackup(path, backup string) {
	if !o.flags.quiet {
		o.say("the old " + path + " is kept as " + backup)
	}
}

// makeRegistry sets up every format as the flags ask.
func (o *outputs) makeRegistry() (err error) {
	opts := o.flags.options
	opts.Warn = o.warn
	opts.Text.Brief = o.flags.brief
	opts.Markdown.Brief = o.flags.brief
	opts.HTML.Title = o.flags.feed.Title
	opts.Feed, err = o.flags.feed.renderer()
	if err != nil {
		return err
	}
	if o.flags.template != "" {
		data, err := os.ReadFile(o.flags.template)
		if err != nil {
			return err
		}
		opts.Template = template.Renderer{Name: o.flags.template, Text: strings.TrimPrefix(string(data), "\uFEFF")}
	}
	o.registry = formats.Registry(&opts)
	return nil
}

// warn keeps a diagnostic once, although each output may give it.
func (o *outputs) warn(d relnotes.Diagnostic) {
	if !slices.Contains(o.warnings, d) {
		o.warnings = append(o.warnings, d)
	}
}

// formatOf goes by -f, then by --template, then by the extension, and else takes text.
func (o *outputs) formatOf(path string) (render.Format, error) {
	byExtension, err := o.registry.ByExtension(path)
	// Among several outputs, a template leaves alone those whose extension names a format, such as plan.xlsx.
	keepsItsFormat := len(o.flags.files) > 1 && err == nil && byExtension.Name != "text"
	switch {
	case path == "":
		return render.Format{}, usageError("-o needs a file's name")
	case o.flags.format != "":
		return o.registry.ByName(o.flags.format)
	case o.flags.template != "" && !keepsItsFormat:
		return o.registry.ByName("template")
	case filepath.Ext(path) == "":
		return o.registry.ByName("text")
	case err != nil:
		return render.Format{}, fmt.Errorf("%s: %w; or name a format with -f", path, err)
	}
	return byExtension, nil
}

func (o *outputs) checkFormat(format render.Format, path string) error {
	if format.Name == "template" && o.flags.template == "" {
		return usageError("the template format needs --template FILE")
	}
	if format.Binary && path == standardOutput && isTerminal(o.stdout) {
		return usageError(format.Name + " is binary and would garble the terminal; write it with -o FILE")
	}
	return nil
}

// rendererFor fits a renderer to the place that it writes to.
func (o *outputs) rendererFor(ctx context.Context, r render.Renderer, path string) (render.Renderer, error) {
	piped := path == standardOutput
	switch r := r.(type) {
	case render.Replacer:
		if piped {
			return r.Replacing(ctx, "") // no file is replaced, not even one named "-"
		}
	case feed.Renderer:
		o.feeds = append(o.feeds, &r)
		return &r, nil
	case html.Renderer:
		o.pages = append(o.pages, &r)
		return &r, nil
	case json.Renderer:
		if piped && isTerminal(o.stdout) {
			return json.Renderer{Indent: true}, nil
		}
	case text.Renderer:
		if piped {
			fitted := forTerminal(o.stdout)
			fitted.Brief = o.briefOnStandardOutput()
			return fitted, nil
		}
	case markdown.Renderer:
		if piped {
			r.Brief = o.briefOnStandardOutput()
			return r, nil
		}
	}
	return r, nil
}

// briefOnStandardOutput reports whether an upgrade is told briefly there. A pipe may feed a program, which needs it all.
func (o *outputs) briefOnStandardOutput() bool {
	return o.flags.brief || (isTerminal(o.stdout) && !o.flags.full)
}

// write renders c. whole has the chosen projects before any other filter, for feeds and pages.
func (o *outputs) write(ctx context.Context, c, whole *relnotes.Changelog) error {
	for _, f := range o.feeds {
		renderer, err := formats.WithDefaults(*f, c, whole)
		if err != nil {
			return err
		}
		*f, _ = renderer.(feed.Renderer) // a feed stays a feed
	}
	for _, page := range o.pages {
		page.Whole = whole
	}
	if err := o.files.Write(ctx, c); err != nil {
		return err
	}
	for _, renderer := range o.piped {
		if err := renderer.Render(ctx, o.stdout, c); err != nil {
			return err
		}
	}
	return nil
}
