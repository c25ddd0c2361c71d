package block

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// fenceParser ends a top-level fence that was never closed at the next
// heading or bullet, where Markdown would let it hide the rest of the file.
type fenceParser struct {
	parser.BlockParser
	run *run
	// unclosed is the open fence that has no end of its own, if any.
	unclosed ast.Node
	// scanned counts the lines looked ahead, which a file of fences could make quadratic.
	scanned int
}

func (p *fenceParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	node, state := p.BlockParser.Open(parent, reader, pc)
	if at, _ := reader.Position(); node != nil && parent.Kind() == ast.KindDocument && !p.isClosed(at) {
		p.unclosed = node
		p.run.doc.Problems = append(p.run.doc.Problems,
			Problem{at, "this code fence is never closed; it was read up to the next heading or bullet"})
	}
	return node, state
}

func (p *fenceParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	if at, _ := reader.Position(); node == p.unclosed {
		line := p.run.doc.Lines[at]
		if strings.HasPrefix(line, "##") || isBullet(line) || p.run.startsRelease(at) {
			return parser.Close
		}
	}
	return p.BlockParser.Continue(node, reader, pc)
}

// isClosed reports whether the fence on line at has an end that was meant for it.
func (p *fenceParser) isClosed(at int) bool {
	const mostQuotedReleases = 2
	lines := p.run.doc.Lines
	opener, language := Fence(lines[at])
	releases, closers := 0, 0
	for i := at + 1; i < len(lines); i++ {
		if p.scanned++; p.scanned > 64*len(lines) {
			return closers > 0
		}
		marker, info := Fence(lines[i])
		switch {
		case marker == "" || !strings.HasPrefix(marker, opener):
			if closers == 0 && p.run.startsRelease(i) {
				releases++
			}
		case releases == 0 && info == "":
			return true
		case releases == 0:
		case info != "":
			return closers%2 == 1
		case closers == 0 && (language == "md" || language == "markdown"):
			return true
		case releases > mostQuotedReleases:
			return false
		default:
			// The fences that follow come in pairs only if this one was a closer.
			closers++
		}
	}
	return closers%2 == 1
}

func (r *run) startsRelease(at int) bool {
	lines := r.doc.Lines
	if title, ok := atxTitle(lines[at]); ok {
		return r.opts.IsRelease(title)
	}
	return at+1 < len(lines) && isUnderline(lines[at+1]) && r.opts.IsRelease(lines[at])
}

// commentParser accepts only comments, and only those that are closed.
type commentParser struct {
	parser.BlockParser
	run *run
}

func (p *commentParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	at, _ := reader.Position()
	line, _ := reader.PeekLine()
	if offset := pc.BlockOffset(); offset < 0 || !strings.HasPrefix(string(line[offset:min(offset+4, len(line))]), "<!--") {
		return nil, parser.NoChildren
	}
	for i, text := range p.run.doc.Lines[at:] {
		before, _, closed := strings.Cut(text, "-->")
		if i > 0 && strings.Contains(before, "<!--") {
			break
		}
		if closed {
			return p.BlockParser.Open(parent, reader, pc)
		}
	}
	p.run.doc.Problems = append(p.run.doc.Problems, Problem{at, "this comment is never closed; it was read as text"})
	return nil, parser.NoChildren
}
