// Package block reads the block structure of a Markdown changelog with
// goldmark, and gives every block its lines. Inline markup is left unparsed,
// since most bytes of a changelog never need it.
package block

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// Kind is the type of a block.
type Kind uint8

// The kinds of block.
const (
	Paragraph Kind = iota
	Heading
	List
	Item
	Code
	Quote
	Comment
	// Ignored is a rule, a link definition or a table of contents.
	Ignored
	// Fold is the opening tag and the summary of an element of Document.Details.
	Fold
)

// LabelLevel is the level of a line that only acts as a heading, such as a bold line.
const LabelLevel = 7

// Block is a node of the document.
type Block struct {
	Kind Kind
	// Level is a heading's level.
	Level int
	// Start and End delimit the block's lines, counted from 0, End excluded.
	Start, End int
	// Indent is the column at which an item's content starts.
	Indent int
	// Title is a heading's text, as Markdown.
	Title string
	// Children are a list's items, or the blocks of an item that has several.
	Children []Block
}

// Problem is a fault in the Markdown that Parse worked around.
type Problem struct {
	Line    int
	Message string
}

// Document is a parsed file.
type Document struct {
	// Lines are the file's lines after repair; their numbers match the file's.
	Lines  []string
	Blocks []Block
	// Links maps the lower-case label of each link definition to its target.
	Links    map[string]string
	Problems []Problem
	// Front holds the fields of the front matter, by their keys in lower case without "_" and "-".
	Front map[string]Field
	// Details holds the <details> elements, by the line on which they start.
	Details map[int]*Details

	memory *scratch
}

// Release empties d, and lets another Parse use the memory of its Lines and Blocks. Their strings stay valid.
func (d *Document) Release() {
	d.memory.release()
	*d = Document{}
}

// Options tell Parse what it cannot know from Markdown alone.
type Options struct {
	// MaxDepth is how deep lists and quotes may nest.
	MaxDepth int
	// Verbatim leaves the lines unrepaired, for Markdown known to be well formed.
	Verbatim bool
	// IsRelease reports whether a heading's text clearly starts a release.
	IsRelease func(title string) bool
	// IsLabel reports whether a line that is no heading acts as one.
	IsLabel func(line string, afterBlank bool) bool

	// everyItem gives goldmark the plain bullets too, for a test to compare.
	everyItem bool
}

// DepthError reports nesting beyond Options.MaxDepth.
type DepthError struct{ Line int }

func (e *DepthError) Error() string { return fmt.Sprintf("line %d nests too deeply", e.Line+1) }

// Parse reads source, which holds UTF-8 with line feeds. The document shares
// its memory, so source must never change afterwards.
func Parse(ctx context.Context, source []byte, opts Options) (*Document, error) {
	// A copy of the file would add 8% to the bytes that a whole upgrade allocates (BenchmarkCommand/upgrade).
	shared := unsafe.String(unsafe.SliceData(source), len(source)) //nolint:gosec // source never changes
	memory := scratches.Get().(*scratch)
	defer memory.dropTree()
	doc := &Document{Lines: memory.splitLines(shared), memory: memory}
	run := &run{ctx: ctx, doc: doc, opts: opts, scratch: memory}
	// The offsets are those of the text that goldmark reads, in which lines may keep their trailing spaces.
	run.offsets = run.scratch.lineOffsets(doc.Lines)
	if !opts.Verbatim {
		changed := run.repair()
		if changed {
			run.offsets = run.scratch.lineOffsets(doc.Lines)
			source = run.scratch.joinLines(doc.Lines, len(source))
		}
	}
	root := run.parser().Parse(text.NewReader(source))
	if run.err != nil {
		return nil, run.err
	}
	doc.Blocks = run.convert(root, 0, len(doc.Lines), 0)
	return doc, nil
}

// run is the state of one Parse call.
type run struct {
	ctx     context.Context
	doc     *Document
	opts    Options
	offsets []int // where each line starts
	scratch *scratch
	err     error
	// closers marks the lines that only close a <details> element.
	closers map[int]bool
	// summaryEnd is the last line of the block that foldParser has open.
	summaryEnd int
}

// convert maps the children of parent, which spans the lines start to end.
// A block ends where the next begins, because goldmark records no ends.
func (r *run) convert(parent ast.Node, start, end, indent int) []Block {
	blocks := r.scratch.newBlocks(parent.ChildCount() + r.countPlainItems(parent, start, end))
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		b := Block{Kind: kindOf(node), Start: r.lineOf(node, start, end), End: end, Indent: indent}
		if next := node.NextSibling(); next != nil {
			b.End = max(r.lineOf(next, b.Start, end), b.Start+1)
		}
		for b.End > b.Start+1 && r.doc.Lines[b.End-1] == "" {
			b.End--
		}
		start = b.Start
		switch node := node.(type) {
		case *ast.Heading:
			b.Level = node.Level
			b.Title = r.title(b)
		case *ast.ThematicBreak:
			if r.doc.Details[b.Start] != nil {
				b.Kind = Fold
			}
		case *ast.ListItem:
			blocks, b = r.cutPlainItems(blocks, b)
			b.Indent += node.Offset
			if node.ChildCount() > 1 {
				b.Children = r.convert(node, b.Start, b.End, b.Indent)
			}
		case *ast.List:
			b.Children = r.convert(node, b.Start, b.End, indent)
		}
		blocks = append(blocks, b)
	}
	return blocks
}

// lineOf returns the line on which node starts. It keeps between start and
// end, since a position can overshoot after a tab.
func (r *run) lineOf(node ast.Node, start, end int) int {
	position := node.Pos()
	if paragraph, ok := node.(*ast.Paragraph); ok {
		position = paragraph.BaseNode.Pos() // its own method reads the lines that it was not given
	}
	line, exact := slices.BinarySearch(r.offsets[start:end], position)
	if !exact {
		line--
	}
	return start + max(line, 0)
}

// title returns the text of the heading b.
func (r *run) title(b Block) string {
	first := strings.TrimSpace(r.doc.Lines[b.Start])
	if title, ok := atxTitle(first); ok {
		return title
	}
	underline := b.End - 1
	if b.Level == LabelLevel || underline-b.Start <= 1 {
		return first
	}
	return strings.TrimSpace(strings.Join(r.doc.Lines[b.Start:underline], " "))
}

func kindOf(node ast.Node) Kind {
	switch node.(type) {
	case *ast.Heading:
		return Heading
	case *ast.List:
		return List
	case *ast.ListItem:
		return Item
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		return Code
	case *ast.Blockquote:
		return Quote
	case *ast.HTMLBlock:
		return Comment
	case *ast.ThematicBreak:
		return Ignored
	}
	return Paragraph
}

// Text returns the lines from start to end, with up to indent spaces removed from each.
func (d *Document) Text(start, end, indent int) string {
	return d.join(dedent(d.Lines[start], indent), start+1, end, indent)
}

// ItemText returns the Markdown of an item up to the line end, without its marker.
func (d *Document) ItemText(item Block, end int) string {
	first := d.Lines[item.Start]
	first = strings.TrimLeft(first[min(item.Indent, markerEnd(first)):], " \t")
	return strings.TrimSpace(d.join(first, item.Start+1, end, item.Indent))
}

// join returns first, followed by the lines from start to end without their indent.
func (d *Document) join(first string, start, end, indent int) string {
	if start >= end {
		return first
	}
	size := len(first)
	for _, line := range d.Lines[start:end] {
		size += len(line) + 1
	}
	var b strings.Builder
	b.Grow(size)
	b.WriteString(first)
	for _, line := range d.Lines[start:end] {
		b.WriteByte('\n')
		b.WriteString(dedent(line, indent))
	}
	return b.String()
}
