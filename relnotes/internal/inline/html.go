package inline

import (
	"html"
	"net/url"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
)

var htmlRenderer = sync.OnceValue(func() renderer.Renderer {
	return renderer.NewRenderer(renderer.WithNodeRenderers(
		util.Prioritized(goldmarkhtml.NewRenderer(), 1000),
		util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500),
		// A page's policy forbids the style attribute that would align a column otherwise.
		util.Prioritized(extension.NewTableHTMLRenderer(
			extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute),
		), 500),
		util.Prioritized(boxRenderer{}, 500),
	))
})

// HTML renders markdown so that it is safe in any page or feed. Raw HTML, but
// for <details> and a few inline tags, shows as text, an image becomes a link,
// and a link is live only if it is http, https or mailto once resolve has made it absolute.
func HTML(markdown string, resolve func(target string) string) string {
	var out strings.Builder
	if !TooIntricate(markdown) {
		root, source := parse(htmlParser(), markdown)
		secure(root, source, resolve)
		if err := htmlRenderer().Render(&out, source, root); err == nil {
			return strings.TrimSpace(out.String())
		}
	}
	return "<p>" + html.EscapeString(markdown) + "</p>"
}

// secure rewrites the links, images and headings under parent as HTML promises.
func secure(parent ast.Node, source []byte, resolve func(string) string) {
	const firstNoteHeading = 4 // the page around a note owns the levels above
	for node := parent.FirstChild(); node != nil; {
		next := node.NextSibling()
		secure(node, source, resolve)
		switch node := node.(type) {
		case *ast.Heading:
			node.Level = max(node.Level, firstNoteHeading)
		case *ast.Blockquote:
			// An alert is written in a quote, and shown in its place.
			if alert, ok := node.FirstChild().(*box); ok && node.ChildCount() == 1 {
				parent.ReplaceChild(parent, node, alert)
			}
		case *ast.Link:
			relink(node, resolve(string(unescape(node.Destination))))
		case *ast.Image:
			if !node.HasChildren() {
				node.AppendChild(node, ast.NewString([]byte("image")))
			}
			relink(node, resolve(string(unescape(node.Destination))))
		case *ast.AutoLink:
			if node.AutoLinkType == ast.AutoLinkURL && LiveURL(string(node.URL(source)), "") == "" {
				label := ast.NewString(node.Label(source))
				label.SetRaw(true)
				parent.ReplaceChild(parent, node, label)
			}
		}
		node = next
	}
}

// relink puts a plain link in the place of node, or only its text.
func relink(node ast.Node, target string) {
	parent := node.Parent()
	link := ast.NewLink()
	// The renderer resolves entities once more, so they must survive that.
	link.Destination = []byte(strings.ReplaceAll(LiveURL(target, ""), "&", "&amp;"))
	live := len(link.Destination) > 0 && parent.Kind() != ast.KindLink
	for child := node.FirstChild(); child != nil; child = node.FirstChild() {
		if live {
			link.AppendChild(link, child)
		} else {
			parent.InsertBefore(parent, node, child)
		}
	}
	if live {
		parent.InsertBefore(parent, node, link)
	}
	parent.RemoveChild(parent, node)
}

// LiveURL returns target as an absolute http, https or mailto address, or "".
func LiveURL(target, base string) string {
	u, err := url.Parse(strings.TrimSpace(target))
	if err != nil {
		return ""
	}
	if !u.IsAbs() {
		root, err := url.Parse(base)
		if err != nil || u.Path == "" {
			return ""
		}
		u = root.ResolveReference(u)
	}
	isWeb := (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
	if isWeb || u.Scheme == "mailto" {
		return u.String()
	}
	return ""
}
