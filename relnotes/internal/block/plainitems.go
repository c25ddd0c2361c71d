package block

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Most lines of a changelog are one plain bullet after another. goldmark sees
// only the last of such a run, and cutPlainItems gives the others their blocks.
// That saves 5% of the CPU time of an upgrade over Kubernetes' changelogs.
// A fuzz test holds it to what goldmark makes of them.

// itemParser opens one item for a run of plain bullets.
type itemParser struct {
	parser.BlockParser
	run *run
}

func (p itemParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if parent.Kind() == ast.KindList {
		for at, _ := reader.Position(); p.run.isPlainItem(at); at++ {
			reader.AdvanceLine()
		}
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// cutPlainItems appends the items that itemParser passed over at the start of item, and returns the last.
func (r *run) cutPlainItems(blocks []Block, item Block) ([]Block, Block) {
	for ; r.isPlainItem(item.Start); item.Start++ {
		blocks = append(blocks, Block{Kind: Item, Start: item.Start, End: item.Start + 1, Indent: len("- ")})
	}
	return blocks, item
}

// countPlainItems returns how many children of parent, which spans the lines start to end, goldmark has not seen.
func (r *run) countPlainItems(parent ast.Node, start, end int) int {
	if parent.Kind() != ast.KindList {
		return 0
	}
	count := 0
	for at := start; at < end; at++ {
		if r.isPlainItem(at) {
			count++
		}
	}
	return count
}

// isPlainItem reports whether a line is a whole item, since it and the next are plain bullets of one list.
func (r *run) isPlainItem(at int) bool {
	lines := r.doc.Lines
	if r.opts.everyItem || at+1 >= len(lines) {
		return false
	}
	return isPlainBullet(lines[at]) && isPlainBullet(lines[at+1]) && lines[at][0] == lines[at+1][0]
}

// isPlainBullet reports whether line is a bullet at the margin that opens no further list, quote or comment.
func isPlainBullet(line string) bool {
	if !isBullet(line) {
		return false
	}
	c := line[len("- ")]
	return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') || c == '`' || c == '['
}
