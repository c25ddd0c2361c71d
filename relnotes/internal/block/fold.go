package block

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
)

var (
	detailsTag = lazy.Regexp(`(?i)<(/?)details(?:\s[^<>]*)?>`)
	// foldStart is a <details> tag with the summary that follows it, if any.
	foldStart = lazy.Regexp(`(?i)^\s*<details(?:\s[^<>]*)?>\s*(?:<summary(?:\s[^<>]*)?>(.*?)</summary>)?`)
)

// Details is a <details> element that is no part of a bullet.
type Details struct {
	// Summary is its title, as Markdown.
	Summary string
	// Text is what follows the summary on its line, as Markdown.
	Text string
	// End is the line after its closing tag, or 0 if it has none.
	End int
	// last is the last line of its opening tag and summary.
	last int
}

// foldFinder pairs the <details> tags of a file.
type foldFinder struct {
	// byLine holds each element under the line of its opening tag.
	byLine map[int]*Details
	// closers marks the lines that only close such an element.
	closers map[int]bool
	// open are the open elements. One that belongs to a bullet is nil.
	open []*Details
}

// read follows the tags of line i, and reports whether the line opens or closes a fold.
func (f *foldFinder) read(lines []string, i int, inNote bool) bool {
	body := strings.TrimLeft(lines[i], " ")
	if !strings.Contains(body, "<") {
		return false
	}
	starts := false
	for _, at := range detailsTag().FindAllStringSubmatchIndex(body, -1) {
		closes := at[3] > at[2]
		quoted := strings.HasSuffix(body[:at[0]], "`")
		switch {
		case quoted:
		case closes:
			f.close(lines, i, at[1] == len(body) && !starts)
		case at[0] == 0 && !inNote:
			starts = true
			f.start(lines, i)
		default:
			f.open = append(f.open, nil)
		}
	}
	return starts || f.closers[i]
}

// start opens the element whose tag starts line i.
func (f *foldFinder) start(lines []string, i int) {
	lines[i] = strings.TrimLeft(lines[i], " ")
	joined, last, _ := joinUpTo(lines, i, "</summary>")
	parts := foldStart().FindStringSubmatch(joined)
	if parts == nil || parts[1] == "" { // any summary nearby is another element's
		joined, last = lines[i], i
		parts = foldStart().FindStringSubmatch(joined)
	}
	summary := fromHTML(parts[1])
	if title, isHeading := atxTitle(summary); isHeading {
		summary = title
	}
	rest := detailsTag().ReplaceAllString(joined[len(parts[0]):], "")
	details := &Details{Summary: summary, Text: fromHTML(rest), last: last}
	if f.byLine == nil {
		f.byLine = map[int]*Details{}
		f.closers = map[int]bool{}
	}
	f.byLine[i] = details
	f.open = append(f.open, details)
}

// close closes the innermost element on line i. A tag that ends a bullet's line is taken off it.
func (f *foldFinder) close(lines []string, i int, endsLine bool) {
	if len(f.open) == 0 {
		return
	}
	details := f.open[len(f.open)-1]
	f.open = f.open[:len(f.open)-1]
	if details == nil {
		return
	}
	details.End = i + 1
	if !endsLine || i <= details.last {
		return
	}
	body := strings.TrimLeft(lines[i], " ")
	switch {
	case fromHTML(detailsTag().ReplaceAllString(body, "")) == "":
		lines[i] = body
		f.closers[i] = true
	case isBullet(body):
		lines[i] = strings.TrimRight(lines[i][:strings.LastIndexByte(lines[i], '<')], " ")
	}
}

// inSummary reports whether line i holds part of the summary of the innermost element.
func (f *foldFinder) inSummary(i int) bool {
	if len(f.open) == 0 {
		return false
	}
	details := f.open[len(f.open)-1]
	return details != nil && i <= details.last
}

// foldParser makes blocks of the tags that foldFinder has paired.
type foldParser struct {
	oneLine
	run *run
}

func (foldParser) Trigger() []byte { return []byte{'<'} }

func (p foldParser) Open(parent ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	at, _ := reader.Position()
	details := p.run.doc.Details[at]
	if parent.Kind() != ast.KindDocument || (details == nil && !p.run.closers[at]) {
		return nil, parser.NoChildren
	}
	p.run.summaryEnd = at
	if details != nil {
		p.run.summaryEnd = details.last
	}
	reader.AdvanceToEOL()
	return ast.NewThematicBreak(), parser.NoChildren // convert tells a Fold from an Ignored by its line
}

func (p foldParser) Continue(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	at, _ := reader.Position()
	if at > p.run.summaryEnd {
		return parser.Close
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}
