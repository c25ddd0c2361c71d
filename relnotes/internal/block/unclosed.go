package block

import (
	"bytes"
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
	at, _ := reader.Position()
	if node != nil && parent.Kind() == ast.KindDocument && !p.isClosed(at) {
		p.unclosed = node
		p.run.report(at, "this code fence is never closed; it was read up to the next heading or bullet")
	}
	return node, state
}

func (p *fenceParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	if node == p.unclosed {
		at, _ := reader.Position()
		line := p.run.doc.Lines[at]
		if strings.HasPrefix(line, "##") || isBullet(line) || p.run.startsRelease(at) {
			return parser.Close
		}
	}
	return p.BlockParser.Continue(node, reader, pc)
}

// isClosed reports whether the fence on line at has an end that was meant for it.
//
// An end that comes before any release heading is. One that comes later may instead
// open some other block of code. It is taken as the end only if the bare fences
// from it on are odd in number, which leaves the others in pairs.
func (p *fenceParser) isClosed(at int) bool {
	const (
		mostQuotedReleases = 2  // an example of a changelog is short
		mostPasses         = 64 // over the file, for all fences together
	)
	lines := p.run.doc.Lines
	opener, language := Fence(lines[at])
	releases := 0 // the release headings before the first bare fence
	bare := 0     // the fences without a language after those headings
	for i := at + 1; i < len(lines); i++ {
		p.scanned++
		if p.scanned > mostPasses*len(lines) {
			return bare > 0
		}
		marker, info := Fence(lines[i])
		if marker == "" || !strings.HasPrefix(marker, opener) {
			if bare == 0 && p.run.startsRelease(i) {
				releases++
			}
			continue
		}
		if info != "" {
			if releases > 0 {
				break // this one surely opens a block, so the count is complete
			}
			continue
		}
		switch {
		case releases == 0, isMarkdown(language): // quoted Markdown may hold any headings
			return true
		case releases > mostQuotedReleases:
			return false
		}
		bare++
	}
	return bare%2 == 1
}

func (r *run) startsRelease(at int) bool {
	lines := r.doc.Lines
	if title, ok := atxTitle(lines[at]); ok {
		return r.opts.IsRelease(title)
	}
	return isUnderlined(lines, at) && r.opts.IsRelease(lines[at])
}

func (r *run) report(line int, message string) {
	r.doc.Problems = append(r.doc.Problems, Problem{Line: line, Message: message})
}

// commentParser accepts only comments, and only those that are closed.
type commentParser struct {
	parser.BlockParser
	run *run
}

func (p *commentParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	at, _ := reader.Position()
	line, _ := reader.PeekLine()
	offset := pc.BlockOffset()
	if offset < 0 || !bytes.HasPrefix(line[offset:], []byte("<!--")) {
		return nil, parser.NoChildren
	}
	if !commentEnds(p.run.doc.Lines[at:]) {
		p.run.report(at, "this comment is never closed; it was read as text")
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// commentEnds reports whether the comment on the first line ends before another starts.
func commentEnds(lines []string) bool {
	for i, line := range lines {
		before, _, closed := strings.Cut(line, "-->")
		if i > 0 && strings.Contains(before, "<!--") {
			return false
		}
		if closed {
			return true
		}
	}
	return false
}
