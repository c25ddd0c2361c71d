package markdown

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// marks writes a bullet for each name, with its places.
func (w writer) marks(indent string, marks []report.Mark) {
	for _, m := range marks {
		w.Print(indent, "- ", m.Styled(exactCode), "\n")
	}
}

// exactCode is code for a path, which must keep its spaces and backticks.
func exactCode(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// files says how far the user's files were read, if any were to be.
func (w writer) files(c *relnotes.Changelog) {
	if facts := report.FilesFacts(c); len(facts) > 0 {
		w.facts(facts)
	}
}

// markedPreface lists a changelog's marked notes in a quotation before its first
// release. Under the notes, a parser would take the places for a part of them.
func (w writer) markedPreface(c *relnotes.Changelog) {
	for _, f := range report.FilesFacts(c) {
		w.block("> ", f.Label, ": ", f.Value)
	}
	for _, s := range report.MarkedSections(c) {
		w.Print(">\n> **", s.Heading(), "**\n>\n")
		for _, p := range s.Points {
			w.Print("> - ", point(p), "\n")
			w.marks(">   ", p.Marks)
		}
	}
}
