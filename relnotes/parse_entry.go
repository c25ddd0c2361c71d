package relnotes

import (
	"cmp"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// addEntry runs the rules on a note and files it under the current release.
func (r *reader) addEntry(markdown string, line int) {
	if r.ctx.Err() != nil {
		return
	}
	s, d := r.section(), r.draft(line)
	s.listed = true
	e := r.newEntry(d)
	e.Kind, e.ActionRequired, e.Section = s.Kind, s.ActionRequired, s.path
	e.Markdown, e.Source = inline.ResolveLinks(markdown, r.doc.Links), r.source(line)
	for i, rule := range r.rules {
		if rule.Entry == nil {
			continue
		}
		custom := i < len(r.opts.Dialects)
		if custom {
			e.Text = inline.Text(e.Markdown)
		}
		if rule.Entry(e) {
			e.Text = inline.Text(e.Markdown)
			break
		}
	}
	if e.Text == "" {
		e.Markdown = cmp.Or(e.Markdown, wording.NoDescription)
		e.Text = e.Markdown
	}
	e.Kind, e.Scope = cmp.Or(e.Kind, KindOther), cmp.Or(e.Scope, s.Scope)
	if len(e.Groups) == 0 {
		e.Groups = s.Groups
	}
	if e.Truncated {
		r.report(CodeTruncated, line, "this note is cut off")
	}
	if len(e.Text) == len(e.Markdown) && inline.TooIntricate(e.Markdown) {
		r.report(CodeIntricate, line, "this note has too much markup to parse; it was kept as written")
	}
	r.shareWithPackages(e)
}

// newEntry appends an empty entry to d. Releases take their entries from one
// array in turn, since entries are large and growing each list would copy them often.
func (r *reader) newEntry(d *draft) *Entry {
	n := len(d.Entries)
	if last := len(r.arena) - 1; len(r.arena) < cap(r.arena) && (n == 0 || last >= 0 && &r.arena[last] == &d.Entries[n-1]) {
		r.arena = r.arena[:last+2]
		d.Entries = slices.Clip(r.arena[last+1-n:])
	} else {
		d.Entries = append(d.Entries, Entry{})
	}
	return &d.Entries[n]
}
