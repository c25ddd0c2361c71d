package inline

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	boxKind   = ast.NewNodeKind("Box")
	titleKind = ast.NewNodeKind("Title")
)

// box is a callout or a <details>. Its first child may be a title.
type box struct {
	ast.BaseBlock
	marker
}

func (*box) Kind() ast.NodeKind              { return boxKind }
func (b *box) Dump(source []byte, level int) { ast.DumpHelper(b, source, level, nil, nil) }

// label returns a callout's kind as a reader sees it.
func (b *box) label() string { return strings.ToUpper(b.kind[:1]) + b.kind[1:] }

// title is a callout's title, or the summary of a <details>.
type title struct{ ast.BaseBlock }

func (*title) Kind() ast.NodeKind              { return titleKind }
func (t *title) Dump(source []byte, level int) { ast.DumpHelper(t, source, level, nil, nil) }

// newTitle makes a title of words that stand last in the reader's line.
func newTitle(reader text.Reader, words string) *title {
	_, line := reader.PeekLine()
	start := line.Start + strings.LastIndex(string(reader.Source()[line.Start:line.Stop]), words)
	t := &title{}
	t.Lines().Append(text.NewSegment(start, start+len(words)))
	return t
}

// boxParser reads boxes for goldmark.
type boxParser struct{}

func (boxParser) Trigger() []byte                             { return []byte("[*:!?<") }
func (boxParser) CanInterruptParagraph() bool                 { return true }
func (boxParser) CanAcceptIndentedLine() bool                 { return false }
func (boxParser) Close(ast.Node, text.Reader, parser.Context) {}

func (boxParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	start := pc.BlockOffset()
	if start < 0 || len(pc.OpenedBlocks()) > noteDepth {
		return nil, parser.NoChildren
	}
	startsQuote := parent.Kind() == ast.KindBlockquote && !parent.HasChildren()
	m, ok := readMarker(string(line[start:]), startsQuote)
	if !ok {
		return nil, parser.NoChildren
	}
	b := &box{marker: m}
	if m.title != "" {
		b.AppendChild(b, newTitle(reader, m.title))
	}
	reader.Advance(start + m.size)
	return b, parser.HasChildren
}

func (boxParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	const goOn = parser.Continue | parser.HasChildren
	b, _ := node.(*box)
	line, _ := reader.PeekLine()
	if b.style == alert || util.IsBlank(line) {
		return goOn
	}
	if b.style == indented {
		position, padding := util.IndentPosition(line, reader.LineOffset(), calloutIndent)
		if position >= 0 {
			reader.AdvanceAndSetPadding(position, padding)
		} else if b.hasText() { // a first line counts however it is indented
			return parser.Close
		}
		return goOn
	}
	if b.endsAt(string(util.TrimLeftSpace(line)), pc.OpenedBlocks()) {
		reader.AdvanceToEOL()
		return parser.Close
	}
	return goOn
}

func (b *box) hasText() bool { return b.HasChildren() && b.LastChild().Kind() != titleKind }

// endsAt reports whether a line is b's end, and neither code nor the end of a box within b.
func (b *box) endsAt(line string, opened []parser.Block) bool {
	isEnd := (b.style == fenced && isColons(line)) || (b.style == details && isDetailsEnd(line))
	if !isEnd {
		return false
	}
	for _, block := range slices.Backward(opened) {
		inner, isBox := block.Node.(*box)
		if block.Node.Kind() == ast.KindFencedCodeBlock || (isBox && inner.style == b.style) {
			return inner == b
		}
	}
	return false
}
