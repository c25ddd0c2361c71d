package relnotes

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/credit"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// readBody reads the blocks between two headings.
func (r *reader) readBody(blocks []block.Block) {
	if r.exact && len(r.sections) == 0 {
		r.readExactNotes(blocks)
		return
	}
	if !r.exact && (r.readTopic(blocks) || r.readTheme(blocks)) {
		return
	}
	if !r.exact && r.isStory(blocks) {
		r.readStory(blocks)
		return
	}
	r.readBlocks(blocks)
}

// readBlocks reads blocks one by one.
func (r *reader) readBlocks(blocks []block.Block) {
	for i := 0; i < len(blocks); i++ {
		b, isLeft := r.readOpening(blocks[i])
		after := blocks[i+1:]
		switch {
		case !isLeft:
		case b.Kind == block.List && r.listsReleases(b.Children):
			r.readListedItems(b.Children)
		case b.Kind == block.List && !r.section().Prose:
			i += r.readList(b, after, i > 0 && r.announcesBreaks(blocks[i-1]))
		case b.Kind == block.Paragraph:
			i += r.readProse(b, after)
		case b.Kind == block.Quote, b.Kind == block.Fold:
			i += r.readPassage(b, after)
		case b.Kind != block.Ignored:
			r.addNotes(r.text([]block.Block{b}), b.Start)
		}
	}
}

// readList reads a list of notes, and returns how many of the blocks after it belong to the last.
func (r *reader) readList(list block.Block, after []block.Block, urgent bool) int {
	if urgent {
		// The sentence above the list acts as its heading.
		s := *r.section()
		s.ActionRequired = true
		outside := r.sections
		r.sections = append(slices.Clone(outside), s)
		defer func() { r.sections = outside }()
	}
	tail := after[:r.tailLength(list, after)]
	if len(tail) == 0 {
		r.readItems(list.Children, "")
	} else {
		r.readItems(list.Children, "\n\n"+r.text(tail))
	}
	return len(tail)
}

// readProse reads a paragraph, and the table that may end it. It returns how many of the blocks after it it took.
func (r *reader) readProse(b block.Block, after []block.Block) (taken int) {
	beforeList := len(after) > 0 && after[0].Kind == block.List
	prose, table := r.splitTable(b)
	if table.End > table.Start {
		after = nil // the table stands between
	}
	if prose.End > prose.Start && !r.introducesImages(prose) && !r.readListedParagraph(prose, beforeList) {
		taken = r.readParagraph(prose, after)
	}
	if table.End > table.Start && !r.readReleaseRows(table) {
		r.readTable(table)
	}
	return taken
}

// text returns a run of blocks as Markdown.
func (r *reader) text(blocks []block.Block) string {
	return strings.TrimRight(r.doc.Text(blocks[0].Start, blocks[len(blocks)-1].End, 0), "\n")
}

// tailLength counts the blocks after a list that continue its last note although
// they are not indented: its code, a <details> element that touches it, and everything
// up to a credit that it lacks.
func (r *reader) tailLength(list block.Block, after []block.Block) int {
	if r.exact || len(after) == 0 || r.section().Dependencies != "" {
		return 0
	}
	if after[0].Kind == block.Fold && after[0].Start == list.End {
		return 1
	}
	code := 0
	for code < len(after) && after[code].Kind == block.Code {
		code++
	}
	for i, b := range after {
		if b.Kind == block.List || b.Kind == block.Ignored {
			break
		}
		if b.Kind == block.Code {
			continue
		}
		markdown := r.text(after[i : i+1])
		if !isSigned(markdown) {
			continue
		}
		// After a note that has its credit, signed words are a note of their own.
		lastNote := list.Children[len(list.Children)-1]
		if r.credited(lastNote) && credit.Split(markdown).Markdown != "" {
			break
		}
		return i + 1
	}
	return code
}

// isSigned reports whether prose credits a pull request and its author, as only a note does.
func isSigned(markdown string) bool {
	if !strings.Contains(markdown, "@") {
		return false
	}
	note := credit.Split(markdown)
	return note.Credited() && len(note.Authors) > 0
}

// readParagraph reads prose, which is a note only if it is signed like one or warns.
// It returns how many of the blocks after it it took.
func (r *reader) readParagraph(b block.Block, after []block.Block) int {
	const longestStockLine = 300
	markdown := strings.TrimSpace(r.doc.Text(b.Start, b.End, 0))
	if r.exact {
		r.addNotes(markdown, b.Start)
		return 0
	}
	if b.End == b.Start+1 && len(markdown) < longestStockLine {
		markdown = r.resolveLinks(markdown, b.Start)
		if r.readStockLine(markdown, b.Start) {
			return 0
		}
	}
	if !r.section().Prose && isSigned(markdown) {
		r.addEntry(markdown, b.Start)
		return 0
	}
	return r.readPassage(b, after)
}

// readStockLine takes a line that tells of no change: a placeholder, a lone HTML
// tag, a compare link, or the date or previous version under a release's heading.
func (r *reader) readStockLine(markdown string, line int) bool {
	text := r.read.plain(markdown)
	onlyTags := strings.HasPrefix(text, "<") && heading.Clean(text) == ""
	if onlyTags || wording.Placeholder(text) {
		return true
	}
	if r.readCompareLink(markdown, line) {
		return true
	}
	return len(r.sections) == 0 && r.readReleaseDetail(text, line)
}

// readCompareLink reads "Full Changelog: …/compare/v1...v2".
func (r *reader) readCompareLink(markdown string, line int) bool {
	at := strings.Index(markdown, "http")
	if at < 0 || !strings.Contains(markdown, "/compare/") {
		return false
	}
	words := strings.ToLower(strings.TrimLeft(markdown, "*_["))
	if !strings.HasPrefix(words, "full ") {
		return false
	}
	link := markdown[at:]
	if end := strings.IndexAny(link, ")]> "); end > 0 {
		link = link[:end]
	}
	r.draft(line).readLink(link)
	return true
}

// notesLevel starts a heading in a release's notes, below the releases and sections of any rendering.
const notesLevel = "#### "

// addNotes keeps prose as the release's notes, under the headings that it stood under.
func (r *reader) addNotes(markdown string, line int) {
	markdown = r.resolveLinks(inline.StripComments(markdown), line)
	if markdown == "" {
		return
	}
	d := r.draft(line)
	s := r.section()
	if s.title != "" && !s.titleCopied {
		s.titleCopied = true
		d.notes = append(d.notes, notesLevel+s.title)
	}
	d.notes = append(d.notes, markdown)
}
