package document

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"strconv"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// WriteOptions adjusts Write.
type WriteOptions struct {
	// Indent puts every field on a line of its own. The default is a line for each release.
	Indent bool
}

// Write writes c as a document. It writes nothing unless the whole document is
// valid; a violation is a *ValidationError.
func Write(ctx context.Context, w io.Writer, c *relnotes.Changelog, opts *WriteOptions) error {
	c = cmp.Or(c, &relnotes.Changelog{})
	opts = cmp.Or(opts, &WriteOptions{})
	releases, err := opts.encodeReleases(ctx, c.Releases)
	if err != nil {
		return err
	}
	doc := shell{SchemaVersion: SchemaVersion, Changelog: *c, Releases: []struct{}{}}
	outer, err := encode(doc, schemas().document, "")
	if err != nil {
		return err
	}
	outer, err = opts.indent(outer, "")
	if err != nil {
		return err
	}
	return opts.join(ctx, w, outer, releases)
}

// join writes the encoded shell with the encoded releases in their place.
func (o *WriteOptions) join(ctx context.Context, w io.Writer, outer []byte, releases [][]byte) error {
	beforeEach, afterLast := "\n", "\n"
	if o.Indent {
		beforeEach, afterLast = "\n    ", "\n  "
	}
	// The releases are the shell's last field, so the last bracket is theirs.
	bracket := bytes.LastIndexByte(outer, ']')

	// A bufio.Writer keeps its first error for Flush.
	out := bufio.NewWriterSize(w, 64<<10)
	_, _ = out.Write(outer[:bracket])
	for i, release := range releases {
		if err := ctx.Err(); err != nil {
			return err
		}
		after := ","
		if i == len(releases)-1 {
			after = afterLast
		}
		_, _ = out.WriteString(beforeEach)
		_, _ = out.Write(release)
		_, _ = out.WriteString(after)
	}
	_, _ = out.Write(outer[bracket:])
	_ = out.WriteByte('\n')
	return out.Flush()
}

// piece is a release, or some of the entries of a very long one. The validator
// takes twenty times the memory of what it checks, so it never gets more.
type piece struct{ release, start, end int }

func cutIntoPieces(releases []relnotes.Release) []piece {
	const mostEntries = 2048
	var pieces []piece
	for i := range releases {
		// A release without entries is a piece too.
		count := len(releases[i].Entries)
		for start := 0; start < max(count, 1); start += mostEntries {
			pieces = append(pieces, piece{release: i, start: start, end: min(start+mostEntries, count)})
		}
	}
	return pieces
}

// encodeReleases validates every piece. The first piece of a release also encodes all of it.
func (o *WriteOptions) encodeReleases(ctx context.Context, releases []relnotes.Release) ([][]byte, error) {
	pieces := cutIntoPieces(releases)
	encoded := make([][]byte, len(releases))
	err := each(ctx, len(pieces), func(i int) error {
		p := pieces[i]
		if p.start > 0 {
			return validateEntries(releases[p.release].Entries, p)
		}
		data, err := encodeRelease(&releases[p.release], p)
		if err != nil {
			return err
		}
		encoded[p.release], err = o.indent(data, "    ")
		return err
	})
	return encoded, err
}

// encodeRelease encodes the whole release, and validates it as far as its first piece goes.
func encodeRelease(release *relnotes.Release, first piece) ([]byte, error) {
	head := *release
	head.Entries = head.Entries[:first.end]
	data, err := encode(&head, schemas().release, releasePath(first.release))
	if err != nil || first.end == len(release.Entries) {
		return data, err
	}
	return marshal(release)
}

func validateEntries(entries []relnotes.Entry, p piece) error {
	for i := p.start; i < p.end; i++ {
		path := releasePath(p.release) + "/entries/" + strconv.Itoa(i)
		if _, err := encode(&entries[i], schemas().entry, path); err != nil {
			return err
		}
	}
	return nil
}

// encode marshals a value that stands at path in its document, and validates it.
func encode[T any](value T, s *schema, path string) ([]byte, error) {
	data, err := marshal(value)
	if err != nil {
		return nil, err
	}
	tree, err := treeOf(data, freeTexts())
	if err != nil {
		return nil, err
	}
	return data, s.validateTree(tree, path)
}

// marshal is json.Marshal, but leaves <, > and & readable.
func marshal[T any](value T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}

func (o *WriteOptions) indent(data []byte, prefix string) ([]byte, error) {
	if !o.Indent {
		return data, nil
	}
	var out bytes.Buffer
	err := json.Indent(&out, data, prefix, "  ")
	return out.Bytes(), err
}
