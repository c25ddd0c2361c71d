package relnotes

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/impact"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/prose"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// passage is a run of prose that would become one entry.
type passage struct {
	// blocks are what it is made of.
	blocks []block.Block
	// markdown is its text without the marks of a callout.
	markdown string
	// callout is the kind of callout that it stands in, or empty.
	callout string
	line    int
}

// readPassage reads the prose that starts with b, and returns how many of the blocks after b belong to it.
func (r *reader) readPassage(b block.Block, after []block.Block) int {
	if r.mayWarn() {
		p := r.passageAt(b, after)
		if r.lift(p) {
			return len(p.blocks) - 1
		}
	}
	markdown := r.text([]block.Block{b})
	if b.Kind == block.Paragraph {
		markdown = strings.TrimSpace(markdown)
	}
	r.addNotes(markdown, b.Start)
	return 0
}

// mayWarn rules out thanks and lists of dependencies, and the exact layout, which states what its entries are.
func (r *reader) mayWarn() bool {
	s := r.section()
	return !r.exact && !s.Prose && s.Dependencies == ""
}

// passageAt returns the callout that starts with b, or else b with all that it introduces.
func (r *reader) passageAt(b block.Block, after []block.Block) passage {
	p, isCallout := r.calloutAt(b, after)
	if isCallout {
		return p
	}
	p = passage{blocks: []block.Block{b}, line: b.Start}
	for i, next := range after {
		last := p.blocks[len(p.blocks)-1]
		if !r.continues(last, next) && !r.explains(p, next, after[i+1:]) {
			break
		}
		p.blocks = append(p.blocks, next)
	}
	p.markdown = strings.TrimSpace(r.text(p.blocks))
	if b.Kind == block.Quote {
		p.markdown = unquoted(p.markdown)
	}
	p.callout, p.markdown = prose.Unflag(prose.Balance(p.markdown))
	return p
}

// continues reports whether next belongs to the passage that ends with last.
func (r *reader) continues(last, next block.Block) bool {
	switch {
	case last.Kind == block.Quote:
		return false
	case next.Kind == block.Code:
		return last.Kind != block.Code // one listing is enough to show what is meant
	case next.Kind == block.List && last.Kind == block.Paragraph:
		return r.introduces(last, next)
	}
	return false
}

// explains reports whether next only goes on about p under a heading such as "Breaking
// changes", which would make an entry of each "For example" and "And afterwards".
func (r *reader) explains(p passage, next block.Block, after []block.Block) bool {
	const mostBlocks = 12 // so that an essay is not one entry, nor read again from each of its paragraphs
	if !r.section().warns() || p.blocks[0].Kind != block.Paragraph || len(p.blocks) >= mostBlocks {
		return false
	}
	if next.Kind != block.Paragraph || r.startsCallout(next) || r.hasTable(next) {
		return false
	}
	// A paragraph above a list belongs with that.
	if len(after) > 0 && after[0].Kind == block.List {
		return false
	}
	markdown := r.text([]block.Block{next})
	return !isSigned(markdown) && !wordsWarn(inline.Text(markdown), "")
}

// introduces reports whether a list only completes the paragraph above it, as
// names complete "These flags are removed:". Any other list holds notes of its own.
func (r *reader) introduces(paragraph, list block.Block) bool {
	leadIn := prose.LeadIn(inline.Text(r.text([]block.Block{paragraph})))
	if leadIn == "" || slices.ContainsFunc(list.Children, r.credited) || r.listsReleases(list.Children) {
		return false
	}
	isSentence := func(item block.Block) bool { return !prose.IsDetail(r.doc.ItemText(item, item.End)) }
	if !slices.ContainsFunc(list.Children, isSentence) {
		return true
	}
	// Each bullet under "These changes are breaking:" deserves its own line in a report.
	if r.section().warns() || namesChanges(leadIn) {
		return false
	}
	areSteps := strings.HasPrefix(strings.TrimSpace(r.doc.Lines[list.Start]), "1.")
	return areSteps || wordsWarn(leadIn, "")
}

// namesChanges reports whether a lead-in announces a list of changes, and not of the things that one change is about.
func namesChanges(leadIn string) bool { return strings.Contains(strings.ToLower(leadIn), "changes") }

// announcesBreaks reports whether b ends as "This release has these breaking changes:" does.
func (r *reader) announcesBreaks(b block.Block) bool {
	if b.Kind != block.Paragraph || !r.mayWarn() {
		return false
	}
	markdown := r.text([]block.Block{b})
	if !namesChanges(markdown) {
		return false
	}
	leadIn := prose.LeadIn(inline.Text(markdown))
	// A list of "fixes and breaking changes" is not urgent throughout.
	mixed := strings.Contains(leadIn, " and ") || strings.Contains(leadIn, ",")
	return namesChanges(leadIn) && !mixed && heading.ReadSection(heading.Clean(leadIn)).Urgent
}

// readTheme lifts a whole section if its heading is a title, such as "Removal
// of the old sieves", and that or its first paragraph warns.
func (r *reader) readTheme(blocks []block.Block) bool {
	s := r.section()
	if !r.mayWarn() || blocks[0].Kind != block.Paragraph || !s.isTitled() {
		return false
	}
	// Under the name of a component, each paragraph tells of another change.
	titleWarns := wordsWarn(inline.Text(s.title), "")
	if s.Scope != "" && !titleWarns {
		return false
	}
	// A table, such as that of the downloads, is no essay, and is costly to read as one.
	opening := r.text(blocks[:1])
	if r.hasTable(blocks[0]) || isSigned(opening) {
		return false
	}
	if !titleWarns && !wordsWarn(inline.Text(opening), "") {
		return false
	}
	blocks = r.withoutEnding(blocks)
	if !r.isOneStory(blocks) || slices.ContainsFunc(blocks, r.startsCallout) || r.holdsSeveralNotes(blocks, true) {
		return false
	}
	markdown := bold(s.title) + "\n\n" + strings.TrimSpace(r.text(blocks))
	scope := s.Scope
	s.Scope = ""
	lifted := r.lift(passage{blocks: blocks, markdown: markdown, line: s.line})
	s.Scope = scope
	return lifted
}

// warns reports whether the heading alone makes a warning of the prose under it.
func (s *section) warns() bool {
	explainsNotesAbove := s.elaborates && !s.statesKind
	// What follows the list under "Removed" is mostly the end of the release, such as its images.
	opensRemovals := !s.hasEntries && (s.Kind == KindRemoval || s.Kind == KindDeprecation)
	return !explainsNotesAbove && (s.ActionRequired || opensRemovals)
}

// wordsWarn reports whether plain text tells of a break or a deprecation, needs action, or names a vulnerability.
func wordsWarn(text, callout string) bool {
	return impact.Of(text) != "" || wording.Urgent(text) ||
		prose.AsksForAction(text, callout) || namesVulnerability(text)
}

func namesVulnerability(s string) bool { return len(wording.CVEs(s))+len(wording.SecurityIDs(s)) > 0 }

// lift makes a warning of p if it is one, and reports whether it did.
func (r *reader) lift(p passage) bool {
	markdown := r.resolveLinks(inline.StripComments(p.markdown), p.line)
	text := inline.Text(markdown)
	s := *r.section()
	if p.callout == "deprecated" {
		s.Kind = KindDeprecation
		s.statesKind = true
	}
	// A sentence that only leads into a list of notes says nothing itself.
	onlyLeadsIn := prose.LeadIn(text) == text && len(p.blocks) == 1 && strings.HasSuffix(text, ":")
	if onlyLeadsIn && !namesVulnerability(markdown) {
		return false
	}
	byHeading := s.warns() && tellsOfChange(strings.TrimSuffix(text, ":")) && !prose.SaysLittle(text)
	if !byHeading && !wordsWarn(text, p.callout) && !namesVulnerability(markdown) {
		return false
	}
	s.ActionRequired = s.ActionRequired || prose.AsksForAction(text, p.callout)
	var e Entry
	r.readEntry(&e, markdown, p.line, &s)
	if e.Impact == "" && !e.ActionRequired && len(e.VulnerabilityIDs()) == 0 {
		return false
	}
	if !r.mayShare(&e) {
		return false
	}
	e.FromProse = true
	r.addNotes(r.text(p.blocks), p.line)
	d := r.draft(p.line)
	d.warnings = append(d.warnings, warning{Entry: e, note: len(d.notes) - 1, sharedWith: r.current[1:]})
	return true
}
