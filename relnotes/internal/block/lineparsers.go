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
	afterBlank := at == 0 || lines[at-1] == ""
	switch {
	case isUnderlined(lines, at):
		// goldmark reads an underlined heading itself, unless it continues a paragraph.
		if !ast.IsParagraph(pc.LastOpenedBlock().Node) || !p.run.opts.IsRelease(line) {
			return nil, parser.NoChildren
		}
		level = 2
		if lines[at+1][0] == '=' {
			level = 1
		}
		lines[at+1] = ""
	case !p.run.opts.IsLabel(line, afterBlank):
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
	label, target, ok := readDefinition(doc.Lines[at])
	if !ok {
		return nil, parser.NoChildren
	}
	if doc.Links == nil {
		doc.Links = map[string]string{}
	}
	if doc.Links[label] == "" { // the first definition wins
		doc.Links[label] = target
	}
	doc.Lines[at] = ""
	reader.AdvanceToEOL()
	return ast.NewThematicBreak(), parser.NoChildren // which kindOf takes as Ignored
}

// readDefinition reads `[label]: target "title"`, and returns the label in lower case.
func readDefinition(line string) (label, target string, ok bool) {
	line, opened := strings.CutPrefix(strings.TrimLeft(line, " "), "[")
	label, rest, _ := strings.Cut(line, "]")
	rest, defines := strings.CutPrefix(rest, ":")
	isFootnote := strings.HasPrefix(label, "^")
	if !opened || !defines || label == "" || isFootnote {
		return "", "", false
	}
	// "[lid]: fixed" and "[lid]: v1.2 is out" are notes.
	target, title, _ := strings.Cut(strings.TrimSpace(rest), " ")
	isAddress := strings.ContainsAny(target, "/#.")
	wordsFollow := title != "" && !strings.ContainsAny(title[:1], `"'(`)
	if !isAddress || wordsFollow {
		return "", "", false
	}
	return strings.ToLower(label), strings.Trim(target, "<>"), true
}

// contentsParser skips a table of contents: bullets that only link to the file's own headings.
type contentsParser struct {
	oneLine
	run *run
}

func (contentsParser) Trigger() []byte { return []byte("-*+") }

func (p contentsParser) Open(parent ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	at, _ := reader.Position()
	if parent.Kind() != ast.KindDocument || !isContentsLine(p.run.doc.Lines[at]) {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return ast.NewThematicBreak(), parser.NoChildren // which kindOf takes as Ignored
}

func (p contentsParser) Continue(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	at, _ := reader.Position()
	if !isContentsLine(p.run.doc.Lines[at]) {
		return parser.Close
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// isContentsLine recognises "- [Fixed](#fixed)".
func isContentsLine(line string) bool {
	line = strings.TrimLeft(line, " ")
	if !isBullet(line) || line[2] != '[' || !strings.HasSuffix(line, ")") {
		return false
	}
	_, anchor, _ := strings.Cut(line, "](#")
	return anchor != "" && !strings.Contains(anchor, " ")
}
