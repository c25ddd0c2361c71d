// Package formats has the built-in formats in one registry, and writes a
// changelog to files by their extensions, as the command's -o does.
//
// It compiles in every renderer. A program that needs only one format stays
// smaller if it imports just that.
package formats

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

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

// Options holds the settings of each format.
type Options struct {
	// Text sets up plain text.
	Text text.Renderer
	// Markdown sets up Markdown.
	Markdown markdown.Renderer
	// JSON sets up the document.
	JSON json.Renderer
	// XLSX sets up the workbook.
	XLSX xlsx.Renderer
	// CSV sets up CSV.
	CSV csv.Renderer
	// HTML sets up the page.
	HTML html.Renderer
	// Feed sets up all three feeds; its Syntax is ignored.
	Feed feed.Renderer
	// Template sets up the template, which has a name but no extension.
	Template template.Renderer

	// Warn, if set, gets the diagnostics of every renderer that has no Warn of its own.
	Warn func(relnotes.Diagnostic)
	// Whole is the changelog from before the filter, for WriteFiles; see WithDefaults.
	Whole *relnotes.Changelog
	// Inputs, such as a *source.Loader, tell WriteFiles what it must not replace; see render.WriteOptions.
	Inputs render.Inputs
	// Keep lists other files that WriteFiles must not replace, such as a state.
	Keep []string
	// BackedUp, if set, is told where WriteFiles keeps the old content of a workbook.
	BackedUp func(path, backup string)
}

// Registry returns the built-in formats. Append to it to add or replace one.
func Registry(opts *Options) render.Registry {
	o := *cmp.Or(opts, &Options{})
	if o.XLSX.Warn == nil {
		o.XLSX.Warn = o.Warn
	}
	if o.Feed.Warn == nil {
		o.Feed.Warn = o.Warn
	}
	feedIn := func(syntax feed.Syntax) render.Format {
		r := o.Feed
		r.Syntax = syntax
		return r.Format()
	}
	return render.Registry{
		o.Text.Format(),
		o.Markdown.Format(),
		o.JSON.Format(),
		o.XLSX.Format(),
		o.CSV.Format(),
		o.HTML.Format(),
		feedIn(feed.RSS),
		feedIn(feed.Atom),
		feedIn(feed.JSON),
		o.Template.Format(),
	}
}

// WriteFiles writes c to each path in the format of its extension, or as text
// if it has none. As with render.WriteFiles, no file is replaced until all are
// whole, an input is not replaced, and what a team typed in a workbook is carried over.
func WriteFiles(ctx context.Context, c *relnotes.Changelog, opts *Options, paths ...string) error {
	opts = cmp.Or(opts, &Options{})
	registry := Registry(opts)
	var files []render.File
	for _, path := range paths {
		// Someone who knows the command means standard output by "-", and would find a file of that name.
		if path == "" || path == "-" {
			return fmt.Errorf("%w: %q is not the name of a file", relnotes.ErrInvalid, path)
		}
		format, err := registry.ByExtension(path)
		if filepath.Ext(path) == "" {
			format, err = registry.ByName("text")
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		renderer, err := WithDefaults(format.Renderer, c, opts.Whole)
		if err != nil {
			return err
		}
		files = append(files, render.File{Path: path, Renderer: renderer})
	}
	guards := &render.WriteOptions{
		Inputs: opts.Inputs, Keep: opts.Keep, Workbooks: opts.XLSX, BackedUp: opts.BackedUp,
	}
	pending, err := render.Prepare(ctx, guards, files...)
	if err != nil {
		return err
	}
	return pending.Write(ctx, c)
}

// WithDefaults readies a renderer of the registry to write c, which a filter
// made of whole. A feed takes its title and link from whole if the filter left
// nothing to take them from, and gives feed.ErrNoLink if it still has no link.
// A page gets whole for its filters. Any other renderer is returned as it is.
//
// If the filter chose among projects, whole should hold only those, or the feed
// may link to another. It may be nil.
func WithDefaults(r render.Renderer, c, whole *relnotes.Changelog) (render.Renderer, error) {
	switch r := r.(type) {
	case feed.Renderer:
		return feedWithDefaults(r, c, whole)
	case html.Renderer:
		r.Whole = cmp.Or(r.Whole, whole)
		return r, nil
	}
	return r, nil
}

func feedWithDefaults(f feed.Renderer, c, whole *relnotes.Changelog) (render.Renderer, error) {
	lacksDefaults := !hasEntries(c) || f.WithDefaults(c).Link == ""
	if lacksDefaults && whole != nil {
		f = f.WithDefaults(whole)
	}
	if f.WithDefaults(c).Link == "" {
		return nil, feed.ErrNoLink
	}
	return f, nil
}

func hasEntries(c *relnotes.Changelog) bool {
	for range c.Entries() {
		return true
	}
	return false
}
