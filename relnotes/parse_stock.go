package relnotes

import (
	"slices"
	"strings"
)

// warning is prose that becomes an entry, unless the rest of the file shows it to be a stock paragraph.
type warning struct {
	Entry
	// note is the index of the prose in its draft's notes.
	note int
	// sharedWith are the other packages or versions of its release's heading.
	sharedWith []*draft
	// stock is set if it only repeats what earlier releases say.
	stock bool
}

// settleWarnings moves each release's warnings from its notes to its entries.
func (r *reader) settleWarnings() {
	if !slices.ContainsFunc(r.drafts, func(d *draft) bool { return len(d.warnings) > 0 }) {
		return
	}
	markStock(r.drafts)
	for _, d := range r.drafts {
		isIntroduction := d.preamble && d.Version == "" && len(r.drafts) > 1
		if len(d.warnings) > 0 && !isIntroduction {
			d.takeWarnings()
		}
	}
}

// markStock finds the paragraphs that three or more final releases in a row
// have, such as "Python 2 is deprecated". Only the first of them tells news.
// The backports of a warning are not in a row, so each line keeps its own.
func markStock(drafts []*draft) {
	const shortestRun = 3
	finals := slices.DeleteFunc(slices.Clone(drafts), func(d *draft) bool { return d.Version == "" || d.Prerelease })
	slices.SortStableFunc(finals, func(a, b *draft) int {
		if a.Project != b.Project {
			return strings.Compare(a.Project, b.Project)
		}
		return a.Version.Compare(b.Version)
	})
	var runs map[string][]*warning
	for _, d := range finals {
		next := map[string][]*warning{}
		for i := range d.warnings {
			w := &d.warnings[i]
			key := d.Project + "\n" + strings.ReplaceAll(w.Text, string(d.Version), "")
			run := runs[key]
			run = append(run, w)
			if len(run) >= shortestRun {
				run[1].stock = true
				w.stock = true
			}
			next[key] = run
		}
		runs = next
	}
}

// takeWarnings files d's warnings among its entries, in the order of the file.
func (d *draft) takeWarnings() {
	for i := range d.warnings {
		w := &d.warnings[i]
		if w.stock {
			continue
		}
		d.notes[w.note] = ""
		d.Entries = append(d.Entries, w.Entry)
		for _, other := range w.sharedWith {
			other.shared = append(other.shared, w.Entry)
		}
	}
	slices.SortStableFunc(d.Entries, func(a, b Entry) int { return a.Source.Line - b.Source.Line })

	// A heading goes with the last of its prose.
	var kept []string
	hasProse := false
	for _, note := range slices.Backward(d.notes) {
		isHeading := strings.HasPrefix(note, notesLevel)
		if note == "" || (isHeading && !hasProse) {
			continue
		}
		kept = append(kept, note)
		hasProse = !isHeading
	}
	slices.Reverse(kept)
	d.notes = kept
}
