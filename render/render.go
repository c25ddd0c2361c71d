// Package render defines what a format is. Each subpackage has a Renderer
// struct whose fields are its options, and whose Format method describes it
// for a Registry. Nothing registers itself; package formats has the built-in ones.
package render

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// Renderer writes a changelog in some format. It must leave the changelog
// unchanged, return any error of the writer, and stop when the context ends.
// The renderers of this module are safe for concurrent use.
type Renderer interface {
	Render(ctx context.Context, w io.Writer, c *relnotes.Changelog) error
}

// Func makes a Renderer of a function.
type Func func(ctx context.Context, w io.Writer, c *relnotes.Changelog) error

// Render calls f.
func (f Func) Render(ctx context.Context, w io.Writer, c *relnotes.Changelog) error {
	return f(ctx, w, c)
}

// Sanitize replaces what could steer a terminal, break XML or reorder the text
// around it: control characters other than line feeds and tabs, bidirectional
// overrides, and invalid UTF-8. Notes are other people's text.
func Sanitize(text string) string { return report.Clean(text) }

// Format is a Renderer with the names by which it is chosen.
type Format struct {
	// Name is short and lower case, such as "json".
	Name string
	// Description says in a few words what the format is for.
	Description string
	// Extensions are those of the format's files, each with its dot.
	Extensions []string
	// MediaType is the value of a Content-Type header.
	MediaType string
	// Binary marks output that must not go to a terminal.
	Binary bool
	// Renderer writes the format.
	Renderer Renderer
}

// Registry is a list of formats. Where two have the same name or extension,
// the later wins, so append to add a format or to replace one.
type Registry []Format

// ByName returns the format with a name, or else with that extension, as "md".
// The error for an unknown one lists those that are known, and matches
// relnotes.ErrInvalid.
func (r Registry) ByName(name string) (Format, error) {
	f, err := r.find("format", name, func(f Format) []string { return []string{f.Name} })
	if err == nil || strings.Contains(name, ".") {
		return f, err
	}
	f, extensionErr := r.ByExtension("." + name)
	if extensionErr != nil {
		return Format{}, err
	}
	return f, nil
}

// ByExtension returns the format for a file's name, and fails as ByName does.
func (r Registry) ByExtension(file string) (Format, error) {
	return r.find("extension", filepath.Ext(file), func(f Format) []string { return f.Extensions })
}

func (r Registry) find(what, sought string, names func(Format) []string) (Format, error) {
	var known []string
	for _, f := range slices.Backward(r) {
		if slices.ContainsFunc(names(f), func(name string) bool { return strings.EqualFold(name, sought) }) {
			return f, nil
		}
		known = append(known, names(f)...)
	}
	slices.Sort(known)
	listed := strings.Join(slices.Compact(known), ", ")
	return Format{}, unknownError(fmt.Sprintf("unknown %s %q; the known ones are %s", what, sought, listed))
}

type unknownError string

func (e unknownError) Error() string { return string(e) }
func (e unknownError) Unwrap() error { return relnotes.ErrInvalid }
