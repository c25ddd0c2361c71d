package relnotes

import (
	"cmp"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// addEntry runs the rules on a note and files it under the current release.
func (r *reader) addEntry(markdown string, line int) {
	if r.ctx.Err() != nil {
		return
	}
	s := r.section()
	s.hasEntries = true
	d := r.draft(line)
	d.Entries = append(d.Entries, Entry{})
	e := &d.Entries[len(d.Entries)-1]
	r.readEntry(e, markdown, line, s)
	if e.Truncated {
		r.report(CodeTruncated, line, "this note is cut off")
	}
	keptAsWritten := len(e.Text) == len(e.Markdown) // a cheap test that spares most notes the scan
	if keptAsWritten && inline.TooIntricate(e.Markdown) {
		r.report(CodeIntricate, line, "this note has too much markup to parse; it was kept as written")
	}
	r.shareWithPackages(e)
}

// readEntry makes e the entry of a note that stands in s.
func (r *reader) readEntry(e *Entry, markdown string, line int, s *section) {
	*e = Entry{
		Kind:           s.Kind,
		ActionRequired: s.ActionRequired,
		Section:        s.path,
		Markdown:       r.resolveLinks(markdown, line),
		Source:         r.source(line),
	}
	r.applyRules(e)
	e.fillBlanks(s)
	e.judgeImpact(r.draft(line).Version)
}

// applyRules runs the rules on e until one of them decides.
func (r *reader) applyRules(e *Entry) {
	for i, rule := range r.rules {
		if rule.Entry == nil {
			continue
		}
		// A caller's rule sees Text in step with Markdown. The built-in ones set it once, in plainText.
		callers := i < len(r.opts.Dialects)
		if callers {
			e.Text = inline.Text(e.Markdown)
		}
		decided := rule.Entry(e)
		if decided {
			e.Text = inline.Text(e.Markdown)
			return
		}
	}
}

// fillBlanks gives e a default, or its section's value, where the rules left nothing.
func (e *Entry) fillBlanks(s *section) {
	if e.Text == "" {
		e.Markdown = cmp.Or(e.Markdown, wording.NoDescription)
		e.Text = e.Markdown
	}
	e.Kind = cmp.Or(e.Kind, KindOther)
	e.Scope = cmp.Or(e.Scope, s.Scope)
	if len(e.Groups) == 0 {
		e.Groups = s.Groups
	}
}
