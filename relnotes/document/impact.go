package document

import (
	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/impact"
)

// judgeImpacts fills in the impacts of a document from a build that knew none,
// which would otherwise seem to break nothing. One that states any is taken at its word.
func judgeImpacts(c *relnotes.Changelog) {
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
		e.Impact = relnotes.Impact(note.Impact())
	}
}
