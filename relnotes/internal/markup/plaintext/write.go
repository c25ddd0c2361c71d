package plaintext

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
)

// deepest limits nesting, since text that drifts to the right must not exceed the reader's limit.
const deepest = 8

// writer follows the indents of a release's lines.
type writer struct {
	// open holds the indent of each item that is open, the outermost first.
	open []int
	// paragraphsAreChanges is unset where a paragraph only introduces the changes.
	paragraphsAreChanges bool
}

// write returns line i as Markdown.
func (w *writer) write(read []line, i int) string {
	l := read[i]
	switch l.role {
	case blank:
		return ""
	case code:
		return w.margin() + l.text
	case title:
		w.open = w.open[:0]
		return titleMark(l) + Escape(strings.TrimSuffix(l.text, ":"))
	case item:
		next, _ := following(read, i)
		if groups(l, next) {
			return w.openItem(l) + "**" + l.text + "**" // the reader makes a section of a bold item
		}
		return w.openItem(l) + Escape(l.text)
	}
	startsParagraph := i == 0 || read[i-1].role == blank || read[i-1].role == title
	if !startsParagraph {
		return w.margin() + Escape(l.text)
	}
	w.closeFrom(l.indent)
	if len(w.open) == 0 && w.paragraphsAreChanges && !isDate(l.text) {
		return w.openItem(l) + Escape(l.text)
	}
	return w.margin() + Escape(l.text)
}

// titleMark keeps every title below a release's heading, and a label below an outline's titles.
func titleMark(l line) string {
	if l.stars == 2 {
		return "### "
	}
	return "#### "
}

// groups recognises an item such as "- Core:", which only names the part that the items in it are about.
func groups(l, next line) bool {
	const mostWords = 3
	nests := next.role == item && next.indent > l.indent
	plain := !strings.ContainsAny(l.text, "*/.(`")
	return nests && plain && strings.HasSuffix(l.text, ":") && countWords(l.text) <= mostWords
}

func isDate(words string) bool {
	_, ok := heading.DateOnly(words)
	return ok
}

// openItem starts an item, and returns its indent and marker.
func (w *writer) openItem(l line) string {
	w.closeFrom(l.indent)
	w.open = w.open[:min(len(w.open), deepest)]
	marker := w.margin() + "- "
	w.open = append(w.open, l.indent)
	return marker
}

// closeFrom closes the items that start at this indent or further right.
func (w *writer) closeFrom(indent int) {
	for len(w.open) > 0 && w.open[len(w.open)-1] >= indent {
		w.open = w.open[:len(w.open)-1]
	}
}

func (w *writer) margin() string { return strings.Repeat("  ", len(w.open)) }
