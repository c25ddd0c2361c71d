package block

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// parser assembles goldmark's block parsers, which are tried from the lowest number up. HTML
// other than comments is left as text, so that a stray tag cannot swallow the bullets after it.
func (r *run) parser() parser.Parser {
	tooDeep := func(line int) { r.err = &DepthError{Line: line} }
	lists := LimitDepth(listParser{parser.NewListParser()}, r.opts.MaxDepth, tooDeep)
	quotes := LimitDepth(parser.NewBlockquoteParser(), r.opts.MaxDepth, tooDeep)
	return parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(definitionParser{run: r}, 60),
		util.Prioritized(contentsParser{run: r}, 70),
		util.Prioritized(foldParser{run: r}, 80),
		util.Prioritized(underlineParser{parser.NewSetextHeadingParser()}, 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(stoppable{lists, r}, 300),
		util.Prioritized(stoppable{itemParser{parser.NewListItemParser(), r}, r}, 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(headingParser{parser.NewATXHeadingParser()}, 600),
		util.Prioritized(&fenceParser{BlockParser: parser.NewFencedCodeBlockParser(), run: r}, 700),
		util.Prioritized(stoppable{quotes, r}, 800),
		util.Prioritized(&commentParser{BlockParser: parser.NewHTMLBlockParser(), run: r}, 900),
		util.Prioritized(labelParser{run: r}, 950),
		util.Prioritized(paragraphParser{parser.NewParagraphParser(), r}, 1000),
	))
}

// LimitDepth makes a list or quote parser refuse to nest deeper than limit,
// past which goldmark's time grows with the square of the depth. It calls
// exceeded with the line, counted from 0.
func LimitDepth(p parser.BlockParser, limit int, exceeded func(line int)) parser.BlockParser {
	return depthLimit{BlockParser: p, limit: limit, exceeded: exceeded}
}

type depthLimit struct {
	parser.BlockParser
	limit    int
	exceeded func(line int)
}

func (d depthLimit) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, position := reader.Position()
	node, state := d.BlockParser.Open(parent, reader, pc)
	if node == nil {
		return nil, state
	}
	depth := 1
	for p := parent; p != nil; p = p.Parent() {
		if p.Kind() == ast.KindListItem || p.Kind() == ast.KindBlockquote {
			depth++
		}
	}
	if depth > d.limit {
		d.exceeded(line)
		reader.SetPosition(line, position)
		return nil, parser.NoChildren
	}
	return node, state
}

// stoppable ends the parse early once the run has failed or its context is done.
type stoppable struct {
	parser.BlockParser
	run *run
}

func (s stoppable) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if s.run.err == nil {
		s.run.err = s.run.ctx.Err()
	}
	if s.run.err != nil && parent.Kind() != ast.KindList { // goldmark needs every list to get an item
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, pc)
}

// listParser skips the rewriting of tight lists, which only HTML needs.
type listParser struct{ parser.BlockParser }

func (listParser) Close(ast.Node, text.Reader, parser.Context) {}

// headingParser leaves a heading without lines, as paragraphParser does.
type headingParser struct{ parser.BlockParser }

func (headingParser) Close(node ast.Node, _ text.Reader, _ parser.Context) { node.Lines().Clear() }

// underlineParser passes over a paragraph that paragraphParser gave no line,
// which goldmark would take for link definitions and might panic on.
type underlineParser struct{ parser.BlockParser }

func (p underlineParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	last, ok := pc.LastOpenedBlock().Node.(*ast.Paragraph)
	if !ok || last.Lines().Len() == 0 {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// paragraphParser records only where a paragraph starts, which leaves
// goldmark's inline pass nothing to do.
type paragraphParser struct {
	parser.BlockParser
	run *run
}

func (p paragraphParser) Open(parent ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	if util.IsBlank(line) {
		return nil, parser.NoChildren
	}
	at, _ := reader.Position()
	node := p.run.scratch.newParagraph()
	// An underline makes a heading only of a paragraph that has a line.
	if parent.Kind() == ast.KindDocument && p.run.mayBeUnderlined(at) {
		node.Lines().Append(text.NewSegment(segment.Start, segment.Start))
	}
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

func (paragraphParser) Continue(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	if line, _ := reader.PeekLine(); util.IsBlank(line) {
		return parser.Close
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

func (paragraphParser) Close(ast.Node, text.Reader, parser.Context) {}

// mayBeUnderlined reports whether the paragraph that opens at start may end in an
// underline. It gives a long one the benefit of the doubt, to bound the look ahead.
func (r *run) mayBeUnderlined(start int) bool {
	const farthest = 32
	for i, line := range r.doc.Lines[start+1:] {
		if line == "" {
			break
		}
		if i == farthest || strings.Trim(line, " =-") == "" {
			return true
		}
	}
	return false
}
