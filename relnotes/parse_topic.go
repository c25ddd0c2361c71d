package relnotes

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// readTopic makes one entry of a section that tells of its change in prose: a
// breaking change, a known issue, or "### Fixed" over a sentence.
func (r *reader) readTopic(blocks []block.Block) bool {
	s := r.section()
	if !s.mayBeTopic() {
		return false
	}
	first := slices.IndexFunc(blocks, func(b block.Block) bool { return b.Kind != block.Comment })
	if first < 0 || (blocks[first].Kind != block.Paragraph && blocks[first].Kind != block.Fold) {
		return false
	}
	blocks = r.withoutEnding(blocks[first:])
	titled := s.isTitled()
	// A list under a component's name, as in "Deprecations / Press", holds notes of its own.
	onlyDetails := titled && (s.ActionRequired || s.Kind == KindKnownIssue || s.Scope == "" || r.isOneStory(blocks))
	if r.startsCallout(blocks[0]) || r.holdsSeveralNotes(blocks, onlyDetails) {
		return false
	}
	markdown := strings.TrimSpace(r.text(blocks))
	if !tellsOfChange(markdown) {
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

// isStory reports whether blocks are the prose under one change's title, as in "Other changes / A wider lid".
func (r *reader) isStory(blocks []block.Block) bool {
	if len(r.sections) < 2 || len(r.current) == 0 || blocks[0].Kind != block.Paragraph {
		return false
	}
	s, above := r.section(), &r.sections[len(r.sections)-2]
	if s.Prose || s.Dependencies != "" || s.elaborates || !above.headsChanges() {
		return false
	}
	isList := func(b block.Block) bool { return b.Kind == block.List }
	return !slices.ContainsFunc(blocks, isList) && !r.hasTable(blocks[0]) && s.isTitled()
}

// headsChanges tells "Features" and "Other changes" from "Highlights", whose essays repeat the notes below them.
func (s *section) headsChanges() bool {
	if s.isTitled() || s.Kind == KindDocumentation || s.Kind == KindDependency {
		return false
	}
	return s.statesKind || strings.Contains(strings.ToLower(s.title), "change")
}

// readStory makes one entry of a story, since an upgrade's report lists no other prose.
// A paragraph that warns is still a note of its own, where it is not overlooked.
func (r *reader) readStory(blocks []block.Block) {
	d, s := r.current[0], r.section()
	lifted, notes := len(d.Entries)+len(d.warnings), len(d.notes)
	r.readBlocks(blocks)
	markdown := strings.TrimSpace(r.text(r.withoutEnding(blocks)))
	gaveOnlyProse := r.current[0] == d && len(d.Entries)+len(d.warnings) == lifted && len(d.notes) > notes
	if gaveOnlyProse && tellsOfChange(markdown) {
		d.notes = d.notes[:notes]
		s.Scope = ""
		r.addEntry(bold(s.title)+"\n\n"+markdown, s.line)
	}
}

// isTitled reports whether the heading may be a note's title: "The lid is gone" is, and "Breaking changes" is not.
func (s *section) isTitled() bool { return s.title != "" && !s.statesKind && !s.known }

// isOneStory reports whether each list among blocks only completes the paragraph above it.
func (r *reader) isOneStory(blocks []block.Block) bool {
	for i, b := range blocks {
		if b.Kind == block.List && (i == 0 || !r.continues(blocks[i-1], b)) {
			return false
		}
	}
	return true
}

// withoutEnding returns blocks without those that only separate their section from the next.
func (r *reader) withoutEnding(blocks []block.Block) []block.Block {
	for len(blocks) > 1 && r.endsSection(blocks[len(blocks)-1]) {
		blocks = blocks[:len(blocks)-1]
	}
	return blocks
}

// mayBeTopic reports whether prose under this heading would tell of a change.
func (s *section) mayBeTopic() bool {
	explainsNotesAbove := s.elaborates && !s.statesKind
	if s.Prose || s.Dependencies != "" || explainsNotesAbove {
		return false
	}
	if s.ActionRequired || s.Kind == KindKnownIssue {
		return true
	}
	// Under "Deprecations" or "API additions", each subheading is the title of one change.
	titlesChanges := slices.Contains([]Kind{KindDeprecation, KindRemoval, KindAPIChange, KindSecurity}, s.Kind)
	if titlesChanges && s.isTitled() {
		return true
	}
	// Prose under "Documentation" or "Dependencies" mostly points elsewhere.
	return s.statesKind && s.Kind != "" && s.Kind != KindDocumentation && s.Kind != KindDependency
}

// holdsSeveralNotes reports whether blocks must be read one by one. Under a note's
// title, a table or a list without credits only gives that note's details.
func (r *reader) holdsSeveralNotes(blocks []block.Block, titled bool) bool {
	for i, b := range blocks {
		switch b.Kind {
		case block.List:
			if !titled || slices.ContainsFunc(b.Children, r.credited) {
				return true
			}
		case block.Paragraph:
			if !titled && r.hasTable(b) {
				return true
			}
			if len(blocks) > 1 && isSigned(r.text(blocks[i:i+1])) {
				return true
			}
		}
	}
	return false
}

// tellsOfChange rules out a placeholder, a lead-in to what follows, and a lone word or address.
func tellsOfChange(markdown string) bool {
	const longestWord = 200 // longer text without a space is in a language that writes none
	loneWord := !strings.Contains(markdown, " ") && len(markdown) < longestWord
	return !loneWord && !strings.HasSuffix(markdown, ":") && !wording.Placeholder(markdown)
}

// endsSection reports whether a block only separates a section from the next.
func (r *reader) endsSection(b block.Block) bool {
	isAnchor := b.Kind == block.Paragraph && strings.HasPrefix(r.doc.Lines[b.Start], "<a ")
	return isAnchor || b.Kind == block.Ignored
}

// advisoryLength counts the blocks of the advisory whose heading comes first.
func advisoryLength(headings []Heading) int {
	for i := 1; i < len(headings); i++ {
		h := headings[i]
		if h.Level == 0 {
			continue
		}
		// The parts of an advisory often stand at the level of its own heading.
		inside := h.Level > headings[0].Level || wording.AdvisoryPart(h.Text)
		if !inside || heading.Clear(h.Text) || wording.StartsWithCVE(h.Text) {
			return i
		}
	}
	return len(headings)
}

// readAdvisory makes one security entry of a heading that names a CVE and the blocks under it.
func (r *reader) readAdvisory(h Heading, blocks []block.Block) {
	markdown := bold(h.Markdown)
	if len(blocks) > 1 {
		markdown += "\n\n" + r.text(blocks[1:])
	}
	r.closeSections(h.Level)
	s := *r.section()
	s.Kind = KindSecurity
	s.level = h.Level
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
