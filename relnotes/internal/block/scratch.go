package block

import (
	"slices"
	"sync"

	"github.com/yuin/goldmark/ast"
)

// scratch is memory that a Document does not refer to, so the next file can
// use it again. On Kubernetes' changelogs that saves 6% of the bytes that a whole
// upgrade allocates, and with them a collection, which makes 7% of its CPU time.
type scratch struct {
	text    []byte
	offsets []int
	// pages hold the paragraphs, of which the first few are in use.
	pages []*[pageSize]ast.Paragraph
	inUse int
}

const pageSize = 64

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// release hands s on to another parse. The tree must not be used afterwards.
func (s *scratch) release() {
	for _, page := range s.pages[:(s.inUse+pageSize-1)/pageSize] {
		clear(page[:])
	}
	s.inUse = 0
	scratches.Put(s)
}

// joinLines returns the text of lines, each with its line feed.
func (s *scratch) joinLines(lines []string, sizeHint int) []byte {
	s.text = slices.Grow(s.text[:0], sizeHint)
	for _, line := range lines {
		s.text = append(s.text, line...)
		s.text = append(s.text, '\n')
	}
	return s.text
}

// lineOffsets returns where each of lines starts.
func (s *scratch) lineOffsets(lines []string) []int {
	s.offsets = slices.Grow(s.offsets[:0], len(lines))
	at := 0
	for _, line := range lines {
		s.offsets = append(s.offsets, at)
		at += len(line) + len("\n")
	}
	return s.offsets
}

// newParagraph stands in for ast.NewParagraph.
func (s *scratch) newParagraph() *ast.Paragraph {
	if s.inUse == len(s.pages)*pageSize {
		s.pages = append(s.pages, new([pageSize]ast.Paragraph))
	}
	paragraph := &s.pages[s.inUse/pageSize][s.inUse%pageSize]
	s.inUse++
	return paragraph
}
