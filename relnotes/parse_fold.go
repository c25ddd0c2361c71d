package relnotes

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
)

// fold is an open <details> element whose summary heads a section.
type fold struct {
	// end is the line after its closing tag.
	end int
	// outside are the sections that were open before it, and are open again after it.
	outside []section
	// floor counts the sections that no heading inside it can close.
	floor int
}

// unfold decides what each <details> element is. Its summary becomes a heading if it names a release
// or stands over notes, and is passed over if it says only "Click to expand". Any other stays one block.
func (r *reader) unfold() {
	if len(r.doc.Details) == 0 {
		return
	}
	blocks := r.doc.Blocks
	nextHeading := nextLines(blocks, func(b block.Block) bool {
		return b.Kind == block.Heading || (b.Kind == block.Fold && heading.Clear(r.summaryText(b)))
	})
	nextNotes := nextLines(blocks, func(b block.Block) bool {
		return b.Kind == block.List || (b.Kind == block.Paragraph && r.hasTable(b))
	})
	var out []block.Block
	release := block.Block{Level: 2} // the last release heading; most files have them at this level
	for i := 0; i < len(blocks); i++ {
		b := blocks[i]
		if b.Kind == block.Heading && heading.Clear(inline.Text(b.Title)) {
			release = b
		}
		if b.Kind != block.Fold {
			out = append(out, b)
			continue
		}
		details := r.doc.Details[b.Start]
		summary := r.summaryText(b)
		_, namesRelease := heading.ReadRelease(summary)
		namesSection := heading.ReadSection(summary).Classifies()
		touchesList := len(out) > 0 && out[len(out)-1].Kind == block.List && out[len(out)-1].End == b.Start
		holdsNotes := nextHeading[i] < details.End || (nextNotes[i] < details.End && !touchesList)
		switch {
		case heading.Clear(summary) && !heading.SameVersion(summary, inline.Text(release.Title)):
			b.Kind, b.Level = block.Heading, release.Level
		case !namesRelease && !namesSection && !holdsNotes && details.End > 0:
			for i+1 < len(blocks) && blocks[i+1].Start < details.End {
				i++
			}
			b.End = blocks[i].End
		case heading.OnlyInvites(summary) && details.Text == "":
			b.Kind = block.Ignored
		default:
			b.Kind, b.Level = block.Heading, block.LabelLevel
		}
		b.Title = details.Summary
		out = append(out, b)
	}
	r.doc.Blocks = out
}

func (r *reader) summaryText(b block.Block) string {
	return heading.Clean(inline.Text(r.doc.Details[b.Start].Summary))
}

// nextLines returns, for each block, the line of the next one that matches, or a line past all blocks.
func nextLines(blocks []block.Block, matches func(block.Block) bool) []int {
	lines := make([]int, len(blocks))
	next := 0
	for i, b := range slices.Backward(blocks) {
		if i == len(blocks)-1 {
			next = b.End + 1
		}
		lines[i] = next
		if matches(b) {
			next = b.Start
		}
	}
	return lines
}

// openFold starts the section that a summary heads.
func (r *reader) openFold(h Heading, details *block.Details, line int) {
	if details.End == 0 || len(r.folds) == r.opts.MaxDepth {
		r.openSection(h, line)
		return
	}
	outside := slices.Clone(r.sections)
	// "Dependencies" after the notes of "Breaking changes" stands beside that section, not in it.
	if r.section().hasEntries && heading.ReadSection(heading.Clean(h.Text)).Classifies() {
		r.closeSections(r.section().level)
	}
	r.pushSection(h, line)
	r.folds = append(r.folds, fold{end: details.End, outside: outside, floor: len(r.sections)})
}

// foldEndsBy reports whether the innermost fold is closed before line.
func (r *reader) foldEndsBy(line int) bool {
	return len(r.folds) > 0 && r.folds[len(r.folds)-1].end <= line
}

// closeFolds ends the folds that are closed before line.
func (r *reader) closeFolds(line int) {
	for r.foldEndsBy(line) {
		last := len(r.folds) - 1
		r.sections = r.folds[last].outside
		r.folds = r.folds[:last]
	}
}

// readFoldText reads what follows a summary on its own line.
func (r *reader) readFoldText(details *block.Details, line int) {
	if details != nil && details.Text != "" {
		r.addNotes(details.Text, line)
	}
}
