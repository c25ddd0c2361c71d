package ooxml

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// The namespaces of a workbook's own elements and of its relationships.
const (
	MainSpace     = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
	RelationSpace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
)

// FirstDay is 1 January 1980 as a zip states it. Parts get it since the real date would change the bytes.
const FirstDay = 1<<5 | 1

const typesPart = "[Content_Types].xml"

// Package is a zip of parts, with the changes that are to be made to it.
type Package struct {
	// Comment is that of the zip.
	Comment string

	archive *zip.Reader
	files   map[string]*zip.File
	// changed has the parts to write anew, and nil for those to leave out.
	changed map[string]func(io.Writer) error
	// trees are the parts that Edit has handed out.
	trees map[string]*Node
}

// Open reads the directory of a zip.
func Open(data []byte) (*Package, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	p := &Package{
		Comment: archive.Comment, archive: archive,
		files: map[string]*zip.File{}, changed: map[string]func(io.Writer) error{}, trees: map[string]*Node{},
	}
	for _, f := range archive.File {
		p.files[f.Name] = f
	}
	return p, nil
}

// Size returns the unzipped size that the zip declares, which archive/zip holds it to.
func (p *Package) Size() int64 {
	const plenty = 1 << 50 // keeps the sum from overflowing
	var size int64
	for _, f := range p.archive.File {
		size = min(size+int64(min(f.UncompressedSize64, plenty)), plenty)
	}
	return size
}

// Tidy reports whether the parts are in the order of their names and dated FirstDay, as Write leaves them.
// No spreadsheet program saves them so.
func (p *Package) Tidy() bool {
	dated := func(f *zip.File) bool { return f.ModifiedDate != FirstDay }
	byName := func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) }
	return !slices.ContainsFunc(p.archive.File, dated) && slices.IsSortedFunc(p.archive.File, byName)
}

// Names returns the names of the parts that were opened, sorted.
func (p *Package) Names() []string { return slices.Sorted(maps.Keys(p.files)) }

// Has reports whether a name is taken.
func (p *Package) Has(name string) bool {
	return p.files[name] != nil || p.changed[name] != nil
}

func (p *Package) read(name string, use func(io.Reader) error) error {
	f := p.files[name]
	if f == nil {
		return fmt.Errorf("it lacks the part %q", name)
	}
	r, err := f.Open()
	if err != nil {
		return err
	}
	return errors.Join(use(r), r.Close())
}

// Bytes returns a part as it was opened.
func (p *Package) Bytes(name string) (data []byte, err error) {
	err = p.read(name, func(r io.Reader) error {
		data, err = io.ReadAll(r)
		return err
	})
	return data, err
}

// Mentions reports whether a part holds any of some words, without holding the part in memory.
func (p *Package) Mentions(name string, words ...string) (found bool, err error) {
	longest := 0
	for _, word := range words {
		longest = max(longest, len(word))
	}
	err = p.read(name, func(r io.Reader) error {
		buffer := make([]byte, 64<<10)
		for kept := 0; ; kept = copy(buffer, buffer[len(buffer)-longest:]) {
			n, err := io.ReadFull(r, buffer[kept:])
			read := buffer[:kept+n]
			found = slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(read, []byte(word)) })
			if found || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
				return nil
			}
			if err != nil {
				return err
			}
		}
	})
	return found, err
}

// Tree returns a part, with any edits, for reading.
func (p *Package) Tree(name string) (root *Node, err error) {
	if p.trees[name] != nil {
		return p.trees[name], nil
	}
	err = p.read(name, func(r io.Reader) error {
		root, err = parse(r, nil)
		return err
	})
	return root, err
}

// Edit returns a part as a tree that is written back, with whatever is done to it.
func (p *Package) Edit(name string) (*Node, error) {
	root, err := p.Tree(name)
	if err == nil {
		p.SetTree(name, root)
	}
	return root, err
}

// SetTree replaces or adds a part.
func (p *Package) SetTree(name string, root *Node) {
	p.trees[name] = root
	p.Stream(name, func(w io.Writer) error {
		_, err := w.Write(root.Document())
		return err
	})
}

// SetBytes replaces or adds a part.
func (p *Package) SetBytes(name string, data []byte) {
	p.Stream(name, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Stream replaces or adds a part, which write makes when its turn comes.
func (p *Package) Stream(name string, write func(io.Writer) error) { p.changed[name] = write }

// Changed reports whether a part is replaced or deleted.
func (p *Package) Changed(name string) bool {
	_, changed := p.changed[name]
	return changed
}

// Declare states the content type of an added part.
func (p *Package) Declare(name, contentType string) error {
	types, err := p.Edit(typesPart)
	if err == nil {
		types.Add(Element("Override", "PartName", "/"+name, "ContentType", contentType))
	}
	return err
}

// Delete leaves a part out, with its relationships and its content type.
func (p *Package) Delete(name string) error {
	p.changed[name] = nil
	p.changed[relationsOf(name)] = nil
	types, err := p.Edit(typesPart)
	types.Remove(func(n *Node) bool { return n.Get("PartName") == "/"+name })
	return err
}

// Write writes the package. The parts named in first are made before all
// others, since making them may still change those.
func (p *Package) Write(w io.Writer, first []string) error {
	made := map[string]*zip.File{}
	if err := p.make(first, made); err != nil {
		return err
	}
	rest := slices.DeleteFunc(slices.Sorted(maps.Keys(p.changed)), func(name string) bool { return made[name] != nil })
	if err := p.make(rest, made); err != nil {
		return err
	}
	for name, f := range p.files {
		if !p.Changed(name) {
			made[name] = f
		}
	}
	out := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(made)) {
		if err := out.Copy(made[name]); err != nil {
			return err
		}
	}
	return errors.Join(out.SetComment(p.Comment), out.Close())
}

// make compresses changed parts into a zip of their own, from which they can be copied in any order.
func (p *Package) make(names []string, made map[string]*zip.File) error {
	var packed bytes.Buffer
	out := zip.NewWriter(&packed)
	out.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestSpeed)
	})
	for _, name := range names {
		if p.changed[name] == nil {
			continue
		}
		//nolint:staticcheck // Modified would add a field that depends on the zone
		part, err := out.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, ModifiedDate: FirstDay})
		if err == nil {
			err = p.changed[name](part)
		}
		if err != nil {
			return err
		}
	}
	if err := out.Close(); err != nil {
		return err
	}
	again, err := Open(packed.Bytes())
	if err == nil {
		maps.Copy(made, again.files)
	}
	return err
}
