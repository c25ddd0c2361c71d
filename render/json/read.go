package json

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"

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
		o = relnotes.ParseOptions{File: opts.File, MaxJSONBytes: opts.MaxJSONBytes, MaxMarkdownBytes: opts.MaxMarkdownBytes}
	}
	isJSON := false
	o.Importers = []relnotes.Importer{{Detect: func([]byte) bool { isJSON = true; return true }, Import: read}}
	c, err := relnotes.Parse(ctx, r, &o)
	if !isJSON && (err == nil || errors.Is(err, relnotes.ErrNotChangelog)) {
		return nil, &relnotes.InputError{Source: relnotes.Source{File: o.File}, Err: &ValidationError{"/", "this is not a JSON object"}}
	}
	return c, err
}

func read(ctx context.Context, data []byte, opts *relnotes.ParseOptions) (*relnotes.Changelog, error) {
	fail := func(offset int, err error) error {
		line := 1 + bytes.Count(data[:min(max(offset, 0), len(data))], []byte("\n"))
		return &relnotes.InputError{Source: relnotes.Source{File: opts.File, Line: line}, Err: err}
	}
	shell, releases, err := split(data)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fail(int(syntax.Offset), fmt.Errorf("invalid JSON: %w", err))
	}
	var doc envelope[struct{}]
	decodeErr := json.Unmarshal(shell, &doc) // the validator has the better message for any fault
	if doc.SchemaVersion > SchemaVersion {
		return nil, fail(0, fmt.Errorf("the document was %w: its /schema_version is %d, and this build knows only %d", relnotes.ErrNewerFormat, doc.SchemaVersion, SchemaVersion))
	}
	if err := schemas().document.validate(shell, ""); err != nil {
		return nil, fail(0, err)
	} else if decodeErr != nil {
		return nil, fail(0, decodeErr)
	}
	c := &doc.Changelog
	if len(releases) > 0 {
		c.Releases = make([]relnotes.Release, len(releases))
	}
	err = each(ctx, len(releases), func(i int) error {
		err := schemas().release.validate(releases[i], "/releases/"+strconv.Itoa(i))
		if err == nil {
			err = json.Unmarshal(releases[i], &c.Releases[i])
		}
		if err != nil {
			return fail(bytes.Index(data, releases[i]), err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if opts.Project != "" && len(c.Projects()) == 1 {
		rename(c, opts.Project)
	}
	return c, nil
}

// split takes the releases out of a document, so that each can be checked apart.
// A document of another shape comes back whole, for the validator to describe.
func split(data []byte) (shell []byte, releases []json.RawMessage, err error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return data, nil, err
	}
	if json.Unmarshal(fields["releases"], &releases) != nil || releases == nil {
		return data, nil, nil //nolint:nilerr // the validator reports it
	}
	fields["releases"] = json.RawMessage("[]")
	shell, err = json.Marshal(fields)
	return shell, releases, err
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
