package relnotes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/decode"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/prose"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// reader walks the blocks of one Markdown file. It knows how releases,
// sections and notes nest; what each of them means is left to its rules.
type reader struct {
	ctx   context.Context
	opts  *ParseOptions
	doc   *block.Document
	links *inline.Links
	rules []Dialect
	read  readings
	// exact is set for the Markdown renderer's own layout, which needs no guesses.
	exact bool

	drafts []*draft
	room   room
	byKey  map[releaseKey]*draft
	// current are the releases of the last release heading; notes go to the first.
	current     []*draft
	sections    []section
	folds       []fold
	diagnostics []Diagnostic

	// releaseLevel is the level of the last release heading.
	releaseLevel int
	// listing is set while the current release is one that a list or a table gave.
	listing bool
	// headed is what headedVersions has found.
	headed map[string]bool
	// size is the file's, in bytes.
	size int
	// copies counts the notes that were given to a further release of their heading.
	copies int
	// refusal is set once the file has passed a limit, and ends the walk.
	refusal error
}

// section is an open heading.
type section struct {
	Section
	level int
	line  int
	title string
	path  string
	// statesKind is set if the heading itself, not one above it, gave a kind or urgency.
	statesKind bool
	// known is set if every word of the heading was understood.
	known bool
	// hasEntries is set once the section has a note.
	hasEntries bool
	// elaborates is set below a section that has notes, where prose explains those notes.
	elaborates bool
	// titleCopied is set once the heading has been copied to the release's notes.
	titleCopied bool
}

func parseMarkdown(ctx context.Context, text []byte, opts *ParseOptions) (*Changelog, error) {
	r := &reader{
		ctx: ctx, opts: opts, size: len(text), exact: isExactLayout(text),
		read: newReadings(), byKey: map[releaseKey]*draft{},
	}
	var err error
	r.doc, err = block.Parse(ctx, text, block.Options{
		MaxDepth: opts.MaxDepth, Verbatim: r.exact, IsRelease: heading.Clear, IsLabel: r.isLabel,
	})
	if deep, ok := errors.AsType[*block.DepthError](err); ok {
		limit := &LimitError{Limit: "MaxDepth", Max: int64(opts.MaxDepth)}
		return nil, &InputError{Source: r.source(deep.Line), Err: fmt.Errorf("lists or quotes nest %w", limit)}
	}
	if err != nil {
		return nil, err
	}
	defer r.doc.Release()
	r.links = inline.NewLinks(r.doc.Links, len(text))
	for _, p := range r.doc.Problems {
		r.report(CodeUnclosed, p.Line, p.Message)
	}
	if err := r.walk(); err != nil {
		return nil, err
	}
	releases := r.finish()
	versioned := slices.ContainsFunc(releases, func(r Release) bool { return r.Version != "" })
	foreign := decode.Foreign(text)
	switch {
	case foreign != "" && !versioned:
		return nil, fmt.Errorf("%w: this looks like %s, which cannot be read; convert it to Markdown",
			ErrNotChangelog, foreign)
	case foreign != "":
		r.report(CodeForeignMarkup, 0, "this looks like "+foreign+"; it was read as Markdown, so check the result")
	case len(releases) == 0 && !r.exact:
		return nil, fmt.Errorf("%w: found no release heading and no list of changes", ErrNotChangelog)
	}
	return (&Changelog{Filtered: isSelection(text), Diagnostics: sortDiagnostics(r.diagnostics)}).with(releases), nil
}

// isLabel lets a dialect, like the built-in rules, take a plain line for a release heading.
func (r *reader) isLabel(line string, afterBlank bool) bool {
	if r.exact || prose.Opens(line) || prose.Closes(line) {
		return false
	}
	for _, d := range r.opts.Dialects {
		if d.Release == nil || !afterBlank {
			continue
		}
		releases, decided := d.Release(Heading{Text: inline.Text(line), Markdown: line, Level: block.LabelLevel})
		if decided && len(releases) > 0 {
			return true
		}
	}
	return heading.IsLabel(line, afterBlank)
}

// walk reads the file's blocks in order.
func (r *reader) walk() error {
	r.unfold()
	blocks := r.doc.Blocks
	headings := r.headings()
	r.room = roomFor(blocks)
	if r.exact {
		r.rules = slices.Concat(r.opts.Dialects, exactRules())
	} else {
		r.rules = slices.Concat(r.opts.Dialects, builtinRules(headings, r.read))
	}
	for i := 0; i < len(blocks) && r.ctx.Err() == nil && r.refusal == nil; {
		i += r.readNext(headings[i:], blocks[i:])
	}
	return cmp.Or(r.ctx.Err(), r.refusal)
}

// readNext reads the body, heading or advisory that blocks start with, and returns how many it took.
func (r *reader) readNext(headings []Heading, blocks []block.Block) int {
	r.closeFolds(blocks[0].Start)
	length := 0
	for length < len(blocks) && r.isBody(headings[length]) && !r.foldEndsBy(blocks[length].Start) {
		length++
	}
	if length > 0 {
		r.readBody(blocks[:length])
		return length
	}
	h := headings[0]
	if !r.exact && h.Level > r.releaseLevel && r.readPending(h.Text) {
		return 1
	}
	details := r.doc.Details[blocks[0].Start]
	if r.startRelease(h, blocks[0].Start) {
		r.readFoldText(details, blocks[0].Start)
		r.room.lendTo(r.current[0])
		return 1
	}
	if details != nil {
		r.openFold(h, details, blocks[0].Start)
		r.readFoldText(details, blocks[0].Start)
		return 1
	}
	if !r.exact && wording.StartsWithCVE(h.Text) {
		length = advisoryLength(headings)
		r.readAdvisory(h, blocks[:length])
		return length
	}
	r.openSection(h, blocks[0].Start)
	return 1
}

// isBody reports whether the block of h is content. In the exact layout, so are
// the small headings in a release's notes, which stand before its first section.
func (r *reader) isBody(h Heading) bool {
	inExactNotes := r.exact && len(r.sections) == 0 && h.Level > exactSectionLevel
	return h.Level == 0 || inExactNotes
}

// closeSections closes the sections that a heading of this level ends.
func (r *reader) closeSections(level int) {
	floor := 0
	if len(r.folds) > 0 {
		floor = r.folds[len(r.folds)-1].floor
	}
	for len(r.sections) > floor && r.sections[len(r.sections)-1].level >= level {
		r.sections = r.sections[:len(r.sections)-1]
	}
}

// openSection starts a section, unless the heading is the exact layout's title or only a detail of the release.
func (r *reader) openSection(h Heading, line int) {
	r.closeSections(h.Level)
	if r.exact && h.Level < exactSectionLevel {
		return
	}
	if !r.exact && r.readReleaseDetail(h.Text, line) {
		return
	}
	r.pushSection(h, line)
}

// pushSection opens a section that inherits its parent's meaning, and lets the rules change that.
func (r *reader) pushSection(h Heading, line int) {
	const longestPath = 500
	parent := *r.section()
	r.sections = append(r.sections, section{
		Section:    parent.Section,
		level:      h.Level,
		line:       line,
		title:      h.Markdown,
		path:       h.Text,
		known:      r.read.section(heading.Clean(h.Markdown)).Known,
		elaborates: parent.hasEntries || parent.elaborates,
	})
	s := r.section()
	if parent.path != "" {
		s.path = parent.path + " / " + h.Text
	}
	if len(s.path) > longestPath {
		s.path = strings.ToValidUTF8(s.path[:longestPath], "") + "…" // every note below repeats it
	}
	for _, rule := range r.rules {
		if rule.Section != nil && rule.Section(h, &s.Section) {
			break
		}
	}
	s.statesKind = s.Kind != parent.Kind || s.ActionRequired != parent.ActionRequired
}

// section returns the innermost open section.
func (r *reader) section() *section {
	if len(r.sections) == 0 {
		return &section{}
	}
	return &r.sections[len(r.sections)-1]
}

// source turns the index of a line, which counts from 0, into its place in the file.
func (r *reader) source(line int) Source { return Source{File: r.opts.File, Line: line + 1} }

func (r *reader) report(code Code, line int, message string) {
	r.diagnostics = append(r.diagnostics, Diagnostic{Code: code, Message: message, Source: r.source(line)})
}
