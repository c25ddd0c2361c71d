package relnotes

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/unread"
)

// reportUnread tells of the places of the file that may have been misread.
func (r *reader) reportUnread() {
	if r.exact {
		return
	}
	file := unread.File{Document: r.doc}
	for _, d := range r.drafts {
		for i := range d.Entries {
			file.Notes = append(file.Notes, d.Entries[i].Source.Line-1)
		}
		if d.Version != "" || d.Unreleased {
			needsDate := d.Date == "" && d.date == nil && !d.Unreleased
			found := unread.Release{Version: string(d.Version), Line: d.Source.Line - 1, NeedsDate: needsDate}
			file.Releases = append(file.Releases, found)
		}
	}
	for _, d := range r.diagnostics {
		if d.Code == CodeRepeatedVersion {
			file.Releases = append(file.Releases, unread.Release{Line: d.Source.Line - 1})
		}
	}
	slices.SortFunc(file.Releases, func(a, b unread.Release) int { return a.Line - b.Line })
	slices.Sort(file.Notes)
	for _, p := range unread.Find(file) {
		d := Diagnostic{Code: CodeUnread, Message: p.Message, Source: r.source(p.Line), Version: Version(p.Version)}
		r.diagnostics = append(r.diagnostics, d)
	}
}
