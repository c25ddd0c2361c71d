package document

import (
	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/impact"
)

// markPendingImpacts marks the notes that have an impact in a document from a build that
// knew none, which would otherwise seem to break nothing. One that states any is taken at its word.
//
// Impact itself stays empty, so that writing the document again gives what was stored. Harmless
// notes get no mark, so that a document of only those reads back equal to what was written.
func markPendingImpacts(c *relnotes.Changelog) {
	for _, e := range c.Entries() {
		if e.Impact != "" {
			return
		}
	}
	for r, e := range c.Entries() {
		note := impact.Note{
			Text: e.Text, Kind: string(e.Kind), Section: e.Section, Urgent: e.ActionRequired,
			Version: string(r.Version),
		}
		e.ImpactPending = note.Impact() != ""
	}
}
