package relnotes

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/asciidoc"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/debian"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/gnunews"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/mdx"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/rst"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/wordpress"
)

// frontEnd rewrites one markup as Markdown; package markup has the contract.
type frontEnd struct {
	detect  func(file string, lines []string) bool
	convert func(lines []string) markup.Document
	// hasHashLines is set for a markup whose lines may start with "# ", as
	// comments do. In a file with such lines, detect sees only the opening.
	hasHashLines bool
}

// frontEnds are asked in order, so those with the surest signs come first.
var frontEnds = []frontEnd{
	{detect: debian.Detect, convert: debian.Convert, hasHashLines: true},
	{detect: mdx.Detect, convert: mdx.Convert, hasHashLines: true},
	{detect: wordpress.Detect, convert: wordpress.Convert, hasHashLines: true},
	{detect: asciidoc.Detect, convert: asciidoc.Convert, hasHashLines: true},
	{detect: rst.Detect, convert: rst.Convert, hasHashLines: true},
	{detect: gnunews.Detect, convert: gnunews.Convert, hasHashLines: true},
}

// parseText reads a changelog that is not JSON.
func parseText(ctx context.Context, text []byte, opts *ParseOptions) (*Changelog, error) {
	doc, converted := convertMarkup(opts.File, text)
	if !converted {
		return parseMarkdown(ctx, text, opts)
	}
	withMarkup := *opts
	if doc.Releases != nil {
		withMarkup.Dialects = append(slices.Clip(opts.Dialects), Dialect{Release: statedReleases(doc.Releases)})
	}
	if opts.Project == "" {
		withMarkup.Project = doc.Project
	}
	c, err := parseMarkdown(ctx, []byte(strings.Join(doc.Lines, "\n")), &withMarkup)
	if err != nil {
		return nil, err
	}
	c.Diagnostics = markupDiagnostics(c.Diagnostics, &doc, opts.File)
	return c, nil
}

// convertMarkup gives text to the first front end that recognises it, if any does.
func convertMarkup(file string, text []byte) (doc markup.Document, converted bool) {
	const openingBytes = 2 << 10
	isReleaseBody := bytes.HasPrefix(text, []byte("# "+markup.MarkdownTitle+"\n"))
	if isExactLayout(text) || isReleaseBody {
		return doc, false
	}
	// A file with such headings is nearly always Markdown, and must not pay for being split twice.
	hashes := hasHashHeading(text)
	seen := text
	if hashes {
		seen = text[:min(len(text), openingBytes)]
	}
	lines := splitLines(seen)
	for _, f := range frontEnds {
		possible := f.hasHashLines || !hashes
		if !possible || !f.detect(file, lines) {
			continue
		}
		if len(seen) < len(text) {
			lines = splitLines(text)
		}
		return f.convert(lines), true
	}
	return doc, false
}

// hasHashHeading reports whether a line of text starts as a Markdown heading does.
func hasHashHeading(text []byte) bool {
	for more := true; more; _, text, more = bytes.Cut(text, []byte("\n")) {
		title := bytes.TrimLeft(text, "#")
		if len(title) < len(text) && bytes.HasPrefix(title, []byte(" ")) {
			return true
		}
	}
	return false
}

func splitLines(text []byte) []string {
	lines := strings.Split(string(text), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t")
	}
	return lines
}

// statedReleases starts releases at the headings that a front end named, and at no others.
func statedReleases(stated map[string]markup.Release) func(Heading) ([]Release, bool) {
	return func(h Heading) ([]Release, bool) {
		s, ok := stated[h.Markdown]
		if !ok {
			return nil, true
		}
		return []Release{{
			Version:    Version(s.Version),
			Previous:   Version(s.Previous),
			Date:       Date(s.Date),
			Scheme:     Scheme(s.Scheme),
			Prerelease: s.Prerelease,
			Unreleased: s.Unreleased,
			Yanked:     s.Yanked,
		}}, true
	}
}

// markupDiagnostics adds the front end's problems to the reader's, and drops those that the markup explains.
func markupDiagnostics(all []Diagnostic, doc *markup.Document, file string) []Diagnostic {
	all = slices.DeleteFunc(all, func(d Diagnostic) bool {
		if d.Code != CodeRepeatedVersion {
			return d.Code == CodeForeignMarkup
		}
		title := strings.TrimLeft(doc.Lines[d.Source.Line-1], "# ")
		return doc.Releases[title].Continues
	})
	for _, p := range doc.Problems {
		at := Source{File: file, Line: p.Line + 1}
		all = append(all, Diagnostic{Code: CodeUnread, Message: p.Message, Source: at})
	}
	return sortDiagnostics(all)
}
