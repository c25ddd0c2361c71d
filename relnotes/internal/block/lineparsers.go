package block

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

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
	return ast.NewThematicBreak(), parser.NoChildren
}

// contentsParser skips a table of contents: bullets that only link to the file's own headings.
type contentsParser struct {
	oneLine
	run *run
}

func (contentsParser) Trigger() []byte { return []byte("-*+") }

func (p contentsParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if parent.Kind() != ast.KindDocument || p.Continue(nil, reader, pc) == parser.Close {
		return nil, parser.NoChildren
	}
	return ast.NewThematicBreak(), parser.NoChildren
}

func (p contentsParser) Continue(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	at, _ := reader.Position()
	line := strings.TrimLeft(p.run.doc.Lines[at], " ")
	if !isBullet(line) || line[2] != '[' || !strings.HasSuffix(line, ")") {
		return parser.Close
	}
	if _, anchor, _ := strings.Cut(line, "](#"); anchor == "" || strings.Contains(anchor, " ") {
		return parser.Close
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}
