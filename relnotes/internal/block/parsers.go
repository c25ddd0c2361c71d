package block

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// parser assembles goldmark's block parsers. HTML other than comments is left
// as text, so that a stray tag cannot swallow the bullets after it.
func (r *run) parser() parser.Parser {
	tooDeep := func(line int) { r.err = &DepthError{Line: line} }
	return parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(labelParser{run: r}, 950),
		util.Prioritized(definitionParser{run: r}, 60),
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(stoppable{LimitDepth(parser.NewListParser(), r.opts.MaxDepth, tooDeep), r}, 300),
		util.Prioritized(stoppable{parser.NewListItemParser(), r}, 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(&fenceParser{BlockParser: parser.NewFencedCodeBlockParser(), run: r}, 700),
		util.Prioritized(stoppable{LimitDepth(parser.NewBlockquoteParser(), r.opts.MaxDepth, tooDeep), r}, 800),
		util.Prioritized(&commentParser{BlockParser: parser.NewHTMLBlockParser(), run: r}, 900),
		util.Prioritized(paragraphParser{parser.NewParagraphParser()}, 1000),
	))
}

// LimitDepth makes a list or quote parser refuse to nest deeper than limit,
// past which goldmark's time grows with the square of the depth. It calls
// exceeded with the line, counted from 0.
func LimitDepth(p parser.BlockParser, limit int, exceeded func(line int)) parser.BlockParser {
	return depthLimit{p, limit, exceeded}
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

// paragraphParser records only where a paragraph starts, which leaves
// goldmark's inline pass nothing to do.
type paragraphParser struct{ parser.BlockParser }

func (paragraphParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	if util.IsBlank(line) {
		return nil, parser.NoChildren
	}
	node := ast.NewParagraph()
	node.Lines().Append(text.NewSegment(segment.Start, segment.Start))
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

// oneLine is the common part of the parsers whose block is a single line.
type oneLine struct{}

func (oneLine) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }
func (oneLine) Close(ast.Node, text.Reader, parser.Context)                 {}
func (oneLine) CanInterruptParagraph() bool                                 { return true }
func (oneLine) CanAcceptIndentedLine() bool                                 { return false }

// labelParser makes headings of lines such as "**Fixed**" and "BUG FIXES:",
// and of an underlined release that directly follows a bullet.
type labelParser struct {
	oneLine
	run *run
}

func (labelParser) Trigger() []byte { return nil }

func (p labelParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	const longestLabel = 200
	at, _ := reader.Position()
	lines := p.run.doc.Lines
	line := lines[at]
	if parent.Kind() != ast.KindDocument || line == "" || line[0] == ' ' || len(line) > longestLabel {
		return nil, parser.NoChildren
	}
	level := LabelLevel
	switch {
	case at+1 < len(lines) && isUnderline(lines[at+1]):
		if !ast.IsParagraph(pc.LastOpenedBlock().Node) || !p.run.opts.IsRelease(line) {
			return nil, parser.NoChildren
		}
		level = 1 + strings.IndexByte("=-", lines[at+1][0])
		lines[at+1] = ""
	case !p.run.opts.IsLabel(line, at == 0 || lines[at-1] == ""):
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return ast.NewHeading(level), parser.NoChildren
}

// definitionParser collects link definitions in one pass; goldmark's own
// reader takes quadratic time over a long run of them.
type definitionParser struct {
	oneLine
	run *run
}

func (definitionParser) Trigger() []byte { return []byte{'['} }

func (p definitionParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	at, _ := reader.Position()
	doc := p.run.doc
	line, ok := strings.CutPrefix(strings.TrimLeft(doc.Lines[at], " "), "[")
	end := strings.IndexByte(line, ']')
	if !ok || end < 1 || line[0] == '^' || !strings.HasPrefix(line[end:], "]:") {
		return nil, parser.NoChildren
	}
	target, title, _ := strings.Cut(strings.TrimSpace(line[end+2:]), " ")
	if !strings.ContainsAny(target, "/#.") || title != "" && !strings.ContainsAny(title[:1], `"'(`) {
		return nil, parser.NoChildren
	}
	if doc.Links == nil {
		doc.Links = map[string]string{}
	}
	if label := strings.ToLower(line[:end]); doc.Links[label] == "" {
		doc.Links[label] = strings.Trim(target, "<>")
	}
	doc.Lines[at] = ""
	reader.AdvanceToEOL()
	return ast.NewLinkReferenceDefinition(nil, nil, nil), parser.NoChildren
}
