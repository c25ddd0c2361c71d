package inline

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
)

// noteDepth is the nesting within a note past which markers stay text.
const noteDepth = 64

// newParser leaves out raw HTML but for a few tags, so that a placeholder such as
// <pod-name> is text, and link definitions, which the file's parser has resolved.
func newParser(extra ...util.PrioritizedValue) parser.Parser {
	keepAsText := func(int) {}
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(block.LimitDepth(parser.NewListParser(), noteDepth, keepAsText), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(boxParser{}, 450),
			util.Prioritized(summaryParser{}, 460),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(block.LimitDepth(parser.NewBlockquoteParser(), noteDepth, keepAsText), 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(append(extra,
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(tagParser{}, 400),
			util.Prioritized(parser.NewEmphasisParser(), 500),
		)...),
		parser.WithParagraphTransformers(util.Prioritized(wholeTables{}, 200)),
		parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)),
	)
}

var (
	textParser = sync.OnceValue(func() parser.Parser { return newParser() })
	htmlParser = sync.OnceValue(func() parser.Parser {
		return newParser(
			util.Prioritized(extension.NewStrikethroughParser(), 600),
			util.Prioritized(extension.NewLinkifyParser(), 999),
		)
	})
)

func parse(p parser.Parser, markdown string) (ast.Node, []byte) {
	source := []byte(spreadDetails(markdown))
	root := p.Parse(text.NewReader(source))
	if strings.Contains(markdown, "</") {
		pairTags(root)
	}
	return root, source
}

// The budget of one paragraph. goldmark's inline time grows with the number of
// open brackets or delimiters times the paragraph's length, and cannot be cancelled.
const (
	mostLooseBrackets = 100
	mostMarks         = 2000
	mostAddresses     = 400 // on one line
)

// TooIntricate reports whether parsing markdown could take unreasonably long.
// Such a note is kept, and shown as it was written.
func TooIntricate(markdown string) bool {
	if len(markdown) <= mostAddresses {
		return false
	}
	if tooManyCells(markdown) {
		return true
	}
	var loose, marks, addresses int
	for i := range len(markdown) {
		switch markdown[i] {
		case '\n':
			addresses = 0
			if endsParagraph(markdown[i+1:]) {
				loose, marks = 0, 0
			}
		case '[':
			marks++
			if isLooseBracket(markdown[i:]) {
				loose++
			}
		case '*', '_', '~', '`', ']':
			marks++
		case '<', '@':
			addresses++ // each looks for an address as far as the end of its line
		}
		if loose > mostLooseBrackets || marks > mostMarks || addresses > mostAddresses {
			return true
		}
	}
	return false
}

// endsParagraph reports whether rest starts with a blank line or a bullet with text.
func endsParagraph(rest string) bool {
	item, isBullet := strings.CutPrefix(rest, "- ")
	if isBullet {
		return item != "" && item[0] > ' '
	}
	return strings.HasPrefix(rest, "\n")
}

// isLooseBracket reports whether the bracket that starts s, or the target after it, is never closed.
func isLooseBracket(s string) bool {
	end := closing(s[:min(len(s), longestLink)], '[', ']')
	if end < 0 {
		return true
	}
	_, _, size := Link(s)
	return size == 0 && strings.HasPrefix(s[end:], "](")
}
