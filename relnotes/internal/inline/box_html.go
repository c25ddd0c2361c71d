package inline

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// boxRenderer writes boxes, their titles and tags. Of the note's own text it
// writes only a callout's kind and a tag's name, which are letters.
type boxRenderer struct{}

func (boxRenderer) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(boxKind, writeMarkup)
	r.Register(titleKind, writeMarkup)
	r.Register(tagKind, writeMarkup)
}

func writeMarkup(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	var start, end string
	switch node := node.(type) {
	case *box:
		start, end = node.tags()
	case *title:
		start, end = node.tags()
	case *tag:
		start = node.html()
	}
	if entering {
		_, err := w.WriteString(start)
		return ast.WalkContinue, err
	}
	_, err := w.WriteString(end)
	return ast.WalkContinue, err
}

// tags makes a quote of a callout, so that it stands out in a feed reader, which drops classes.
func (b *box) tags() (start, end string) {
	if b.kind == "" {
		return "<details>\n", "</details>\n"
	}
	start = `<blockquote class="callout ` + b.kind + `">` + "\n<p><strong>" + b.label()
	if b.title == "" { // a title goes on in the same paragraph
		start += "</strong></p>\n"
	}
	return start, "</blockquote>\n"
}

func (t *title) tags() (start, end string) {
	if b, ok := t.Parent().(*box); ok && b.kind != "" {
		return ": ", "</strong></p>\n"
	}
	return "<summary>", "</summary>\n"
}
