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
	if !r.exact && r.readTopic(blocks) {
		return
	}
	for i := 0; i < len(blocks); i++ {
		switch b := blocks[i]; {
		case b.Kind == block.List && !r.section().Prose:
			tail := blocks[i+1 : i+1+r.tailLength(b, blocks[i+1:])]
			if len(tail) == 0 {
				r.readItems(b.Children, "")
			} else {
				r.readItems(b.Children, "\n\n"+r.text(tail))
			}
			i += len(tail)
		case b.Kind == block.Paragraph:
			prose, table := r.splitTable(b)
			if prose.End > prose.Start && !r.introducesImages(prose) {
				r.readParagraph(prose)
			}
			if table.End > table.Start {
				r.readTable(table)
			}
		case b.Kind != block.Ignored:
			r.addNotes(r.text(blocks[i:i+1]), b.Start)
		}
	}
}

// text returns a run of blocks as Markdown.
func (r *reader) text(blocks []block.Block) string {
	return strings.TrimRight(r.doc.Text(blocks[0].Start, blocks[len(blocks)-1].End, 0), "\n")
}

// tailLength counts the blocks after a list that continue its last note although
// they are not indented: its code, and everything up to a credit that it lacks.
func (r *reader) tailLength(list block.Block, after []block.Block) int {
	if r.exact || len(after) == 0 || r.section().Dependencies != "" {
		return 0
	}
	code := 0
	for code < len(after) && after[code].Kind == block.Code {
		code++
	}
	for i, b := range after {
		if b.Kind == block.List || b.Kind == block.Ignored {
			break
		}
		if b.Kind != block.Code && isSigned(r.text(after[i:i+1])) {
			if r.credited(list.Children[len(list.Children)-1]) && credit.Split(r.text(after[i:i+1])).Markdown != "" {
				break
			}
			return i + 1
		}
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

func (r *reader) readParagraph(b block.Block) {
	markdown := strings.TrimSpace(r.doc.Text(b.Start, b.End, 0))
	if !r.exact && b.End == b.Start+1 && len(markdown) < 300 {
		markdown = inline.ResolveLinks(markdown, r.doc.Links)
		text := inline.Text(markdown)
		if wording.Placeholder(text) || heading.Clean(text) == "" && strings.HasPrefix(text, "<") ||
			r.readCompareLink(markdown, b.Start) || len(r.sections) == 0 && r.readReleaseDetail(text, b.Start) {
			return
		}
	}
	if !r.exact && !r.section().Prose && isSigned(markdown) {
		r.addEntry(markdown, b.Start)
		return
	}
	r.addNotes(markdown, b.Start)
}

// readCompareLink reads "Full Changelog: …/compare/v1...v2".
func (r *reader) readCompareLink(markdown string, line int) bool {
	at := strings.Index(markdown, "http")
	if at < 0 || !strings.Contains(markdown, "/compare/") || !strings.HasPrefix(strings.ToLower(strings.TrimLeft(markdown, "*_[")), "full ") {
		return false
	}
	link := markdown[at:]
	if end := strings.IndexAny(link, ")]> "); end > 0 {
		link = link[:end]
	}
	r.draft(line).readLink(link)
	return true
}

// readTopic makes one entry of a section that tells of its change in prose: a
// breaking change, a known issue, or "### Fixed" over a sentence.
func (r *reader) readTopic(blocks []block.Block) bool {
	s := r.section()
	serious := s.ActionRequired || s.Kind == KindKnownIssue
	stated := s.own && s.Kind != "" && s.Kind != KindDocumentation && s.Kind != KindDependency
	if !serious && !stated || s.Prose || s.Dependencies != "" || s.elaborates && !s.own {
		return false
	}
	first := slices.IndexFunc(blocks, func(b block.Block) bool { return b.Kind != block.Comment })
	if first < 0 || blocks[first].Kind != block.Paragraph {
		return false
	}
	blocks = blocks[first:]
	for last := len(blocks) - 1; last > 0 && r.endsSection(blocks[last]); last-- {
		blocks = blocks[:last]
	}
	titled := !s.own && !heading.ReadSection(heading.Clean(s.title)).Known
	for _, b := range blocks {
		if b.Kind == block.List && (!titled || slices.ContainsFunc(b.Children, r.credited)) ||
			b.Kind == block.Paragraph && (r.hasTable(b) && !titled || len(blocks) > 1 && isSigned(r.text([]block.Block{b}))) {
			return false
		}
	}
	markdown := strings.TrimSpace(r.text(blocks))
	if wording.Placeholder(markdown) || strings.HasSuffix(markdown, ":") || !strings.Contains(markdown, " ") && len(markdown) < 200 {
		return false
	}
	if titled {
		s.Scope = "" // the heading is the note's title, not a component
		r.addEntry(bold(s.title)+"\n\n"+markdown, s.line)
	} else {
		r.addEntry(markdown, blocks[0].Start)
	}
	return true
}

// endsSection reports whether a block only separates a section from the next.
func (r *reader) endsSection(b block.Block) bool {
	return b.Kind == block.Ignored || b.Kind == block.Paragraph && strings.HasPrefix(r.doc.Lines[b.Start], "<a ")
}

func (r *reader) readAdvisory(h Heading, blocks []block.Block) {
	markdown := bold(h.Markdown)
	if len(blocks) > 1 {
		markdown += "\n\n" + r.text(blocks[1:])
	}
	s := *r.section()
	s.Kind, s.level = KindSecurity, h.Level
	r.sections = append(r.sections, s)
	r.addEntry(markdown, blocks[0].Start)
	r.closeSections(h.Level)
}

func bold(markdown string) string {
	if strings.Contains(markdown, "**") {
		return markdown
	}
	return "**" + markdown + "**"
}

// addNotes keeps prose as the release's notes, under the headings that it stood under.
func (r *reader) addNotes(markdown string, line int) {
	const notesLevel = "#### " // below the releases and sections of any rendering
	markdown = inline.ResolveLinks(inline.StripComments(markdown), r.doc.Links)
	if markdown == "" {
		return
	}
	d := r.draft(line)
	if s := r.section(); s.title != "" && !s.noted {
		s.noted = true
		d.notes = append(d.notes, notesLevel+s.title)
	}
	d.notes = append(d.notes, markdown)
}
