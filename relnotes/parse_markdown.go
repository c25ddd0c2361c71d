package relnotes

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/decode"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// reader walks the blocks of one Markdown file. It knows how releases,
// sections and notes nest; what each of them means is left to its rules.
type reader struct {
	ctx   context.Context
	opts  *ParseOptions
	doc   *block.Document
	rules []Dialect
	// exact is set for the Markdown renderer's own layout, which needs no guesses.
	exact bool

	drafts []*draft
	byKey  map[releaseKey]*draft
	// current are the releases of the last release heading; notes go to the first.
	current     []*draft
	sections    []section
	arena       []Entry
	diagnostics []Diagnostic
}

// section is an open heading.
type section struct {
	Section
	level int
	line  int
	title string
	path  string
	// own is set if the heading itself, not one above it, gave a kind or urgency.
	own bool
	// listed is set once the section has a note, and elaborates on the sections
	// below such a one, whose prose explains those notes.
	listed, elaborates bool
	// noted is set once the heading has been copied to the release's notes.
	noted bool
}

func parseMarkdown(ctx context.Context, text []byte, opts *ParseOptions) (*Changelog, error) {
	r := &reader{ctx: ctx, opts: opts, byKey: map[releaseKey]*draft{}, exact: isExactLayout(text)}
	var err error
	r.doc, err = block.Parse(ctx, text, block.Options{
		MaxDepth: opts.MaxDepth, Verbatim: r.exact, IsRelease: heading.Clear, IsLabel: r.isLabel,
	})
	if deep, ok := errors.AsType[*block.DepthError](err); ok {
		return nil, &InputError{r.source(deep.Line), fmt.Errorf("lists or quotes nest %w", &LimitError{"MaxDepth", int64(opts.MaxDepth)})}
	} else if err != nil {
		return nil, err
	}
	for _, p := range r.doc.Problems {
		r.report(CodeUnclosed, p.Line, p.Message)
	}
	if err := r.walk(); err != nil {
		return nil, err
	}
	releases := r.finish()
	versioned := slices.ContainsFunc(releases, func(r Release) bool { return r.Version != "" })
	switch foreign := decode.Foreign(text); {
	case foreign != "" && !versioned:
		return nil, fmt.Errorf("%w: this looks like %s, which cannot be read; convert it to Markdown", ErrNotChangelog, foreign)
	case foreign != "":
		r.report(CodeForeignMarkup, 0, "this looks like "+foreign+"; it was read as Markdown, so check the result")
	case len(releases) == 0 && !r.exact:
		return nil, fmt.Errorf("%w: found no release heading and no list of changes", ErrNotChangelog)
	}
	return (&Changelog{Diagnostics: sortDiagnostics(r.diagnostics)}).with(releases), nil
}

// isLabel lets a dialect, like the built-in rules, take a plain line for a release heading.
func (r *reader) isLabel(line string, afterBlank bool) bool {
	if r.exact {
		return false
	}
	for _, d := range r.opts.Dialects {
		if d.Release != nil && afterBlank {
			if releases, ok := d.Release(Heading{inline.Text(line), line, block.LabelLevel}); ok && len(releases) > 0 {
				return true
			}
		}
	}
	return heading.IsLabel(line, afterBlank)
}

func (r *reader) walk() error {
	blocks := r.doc.Blocks
	headings := make([]Heading, len(blocks))
	bullets := 0
	for i, b := range blocks {
		if bullets += len(b.Children); b.Kind == block.Heading {
			markdown := inline.ResolveLinks(b.Title, r.doc.Links)
			headings[i] = Heading{inline.Text(markdown), markdown, b.Level}
		}
	}
	r.arena = make([]Entry, 0, bullets+bullets/16)
	if r.rules = slices.Clip(r.opts.Dialects); r.exact {
		r.rules = append(r.rules, exactRules()...)
	} else {
		r.rules = append(r.rules, builtinRules(headings)...)
	}
	for i := 0; i < len(blocks); {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		end := i + 1
		switch h := headings[i]; {
		case h.Level == 0 || r.exact && h.Level > exactSectionLevel && len(r.sections) == 0:
			for end < len(blocks) && (headings[end].Level == 0 || r.exact && headings[end].Level > exactSectionLevel && len(r.sections) == 0) {
				end++
			}
			r.readBody(blocks[i:end])
		case r.startRelease(h, blocks[i].Start):
		case !r.exact && wording.StartsWithCVE(h.Text):
			end = i + advisoryLength(headings[i:], blocks[i:])
			r.closeSections(h.Level)
			r.readAdvisory(h, blocks[i:end])
		default:
			r.openSection(h, blocks[i].Start)
		}
		i = end
	}
	return r.ctx.Err()
}

// advisoryLength counts the blocks of the advisory whose heading comes first.
func advisoryLength(headings []Heading, blocks []block.Block) int {
	for i := 1; i < len(blocks); i++ {
		h := headings[i]
		inside := h.Level == 0 || h.Level > headings[0].Level || wording.AdvisoryPart(h.Text)
		if !inside || h.Level > 0 && (heading.Clear(h.Text) || wording.StartsWithCVE(h.Text)) {
			return i
		}
	}
	return len(blocks)
}

func (r *reader) closeSections(level int) {
	for len(r.sections) > 0 && r.sections[len(r.sections)-1].level >= level {
		r.sections = r.sections[:len(r.sections)-1]
	}
}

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

func (r *reader) pushSection(h Heading, line int) {
	const longestPath = 500
	parent := r.section()
	s := section{Section: parent.Section, level: h.Level, line: line, title: h.Markdown, path: h.Text, elaborates: parent.listed || parent.elaborates}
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
	s.own = s.Kind != parent.Kind || s.ActionRequired != parent.ActionRequired
	r.sections = append(r.sections, s)
}

// section returns the innermost open section.
func (r *reader) section() *section {
	if len(r.sections) == 0 {
		return &section{}
	}
	return &r.sections[len(r.sections)-1]
}

func (r *reader) source(line int) Source { return Source{r.opts.File, line + 1} }

func (r *reader) report(code Code, line int, message string) {
	r.diagnostics = append(r.diagnostics, Diagnostic{code, message, r.source(line)})
}
