package document

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// Importer returns the importer that makes a document a valid input of
// relnotes.Parse. ParseOptions.Project, if set, renames a document's one project.
func Importer() relnotes.Importer {
	return relnotes.Importer{
		Name:   "a relnotes document",
		Detect: func(data []byte) bool { return bytes.Contains(data, []byte(`"schema_version"`)) },
		Import: read,
	}
}

// Read reads and validates a document, and gives a value equal to the one that
// was written. Of the options, File and the limits apply. A violation of the
// schema is a *ValidationError within a *relnotes.InputError.
func Read(ctx context.Context, r io.Reader, opts *relnotes.ParseOptions) (*relnotes.Changelog, error) {
	var o relnotes.ParseOptions
	if opts != nil {
		o.File = opts.File
		o.MaxJSONBytes = opts.MaxJSONBytes
		o.MaxMarkdownBytes = opts.MaxMarkdownBytes
	}
	// Parse asks an importer only about JSON, and reads anything else as Markdown.
	isJSON := false
	detect := func([]byte) bool {
		isJSON = true
		return true
	}
	o.Importers = []relnotes.Importer{{Detect: detect, Import: read}}
	c, err := relnotes.Parse(ctx, r, &o)
	wasReadable := err == nil || errors.Is(err, relnotes.ErrNotChangelog)
	if wasReadable && !isJSON {
		fault := &ValidationError{Path: "/", Message: "this is not a JSON object"}
		return nil, &relnotes.InputError{Source: relnotes.Source{File: o.File}, Err: fault}
	}
	return c, err
}

func read(ctx context.Context, data []byte, opts *relnotes.ParseOptions) (*relnotes.Changelog, error) {
	failAt := func(offset int, err error) error {
		before := data[:min(max(offset, 0), len(data))]
		line := 1 + bytes.Count(before, []byte("\n"))
		return &relnotes.InputError{Source: relnotes.Source{File: opts.File, Line: line}, Err: err}
	}
	outer, releases, err := split(data)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, failAt(int(syntax.Offset), fmt.Errorf("invalid JSON: %w", err))
	}
	c, err := readShell(outer)
	if err != nil {
		return nil, failAt(0, err)
	}
	if len(releases) > 0 {
		c.Releases = make([]relnotes.Release, len(releases))
	}
	err = each(ctx, len(releases), func(i int) error {
		err := schemas().release.validate(releases[i], releasePath(i))
		if err == nil {
			err = json.Unmarshal(releases[i], &c.Releases[i])
		}
		if err != nil {
			return failAt(bytes.Index(data, releases[i]), err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	markPendingImpacts(c)
	if opts.Project != "" && !c.IsPlan() && len(c.Projects()) == 1 {
		rename(c, opts.Project)
	}
	return c, nil
}

// readShell reads a document that has no releases. Of its faults the most
// helpful is reported: a newer version, then the validator's, then the decoder's.
func readShell(data []byte) (*relnotes.Changelog, error) {
	var doc shell
	decodeErr := json.Unmarshal(data, &doc)
	if doc.SchemaVersion > SchemaVersion {
		return nil, fmt.Errorf("the document was %w: its /schema_version is %d, and this build knows only %d",
			relnotes.ErrNewerFormat, doc.SchemaVersion, SchemaVersion)
	}
	if err := schemas().document.validate(data, ""); err != nil {
		return nil, err
	}
	return &doc.Changelog, decodeErr
}

// split takes the releases out of a document, so that each can be checked apart.
// A document of another shape comes back whole, for the validator to describe.
func split(data []byte) (outer []byte, releases []json.RawMessage, err error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return data, nil, err
	}
	err = json.Unmarshal(fields["releases"], &releases)
	if err != nil || releases == nil {
		return data, nil, nil //nolint:nilerr // the validator reports it
	}
	fields["releases"] = json.RawMessage("[]")
	outer, err = json.Marshal(fields)
	return outer, releases, err
}

func rename(c *relnotes.Changelog, project string) {
	for i := range c.Releases {
		c.Releases[i].Project = project
	}
	if c.Upgrade != nil {
		c.Upgrade.Project = project
	}
	if c.Search != nil {
		for i := range c.Search.Matches {
			c.Search.Matches[i].Project = project
		}
	}
}
