package text

import (
	"fmt"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// marks prints each name with its places. A row breaks only between places, so that a path with spaces stays whole.
func (p printer) marks(indent string, marks []report.Mark) {
	for _, m := range marks {
		var parts []string
		for _, place := range m.Places {
			parts = append(parts, place+",")
		}
		parts[len(parts)-1] = strings.TrimSuffix(parts[len(parts)-1], ",")
		if m.More > 0 {
			parts = append(parts, fmt.Sprintf("and %d more", m.More))
		}
		row := indent + m.Name + m.Doubt() + ":"
		for _, part := range parts {
			if columns(row+" "+part) > p.width {
				p.line(bold, row)
				row = indent + " "
			}
			row += " " + part
		}
		p.line(bold, row)
	}
}

// files leads a changelog or a search result with how far the user's files were read, if any were to be.
func (p printer) files(c *relnotes.Changelog) {
	for _, f := range report.FilesFacts(c) {
		p.facts([]report.Fact{f})
		p.Print("\n")
	}
}
