package xlsx

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// projects tells which project of an export an old row belongs to. Ids, pull
// requests and CVEs recur in a stack, so there work never crosses from one project to another.
type projects struct {
	// apart is set if the export or the old workbook is a plan's.
	apart bool
	// sole is the old workbook's only project, which its other sheets need not name.
	sole string
	// renamed has the new names by the old ones.
	renamed map[string]string
}

func newProjects(c *relnotes.Changelog, items []report.Item, carry *Annotations) projects {
	wasPlan := carry.sheet(projectSheet).name != "" ||
		carry.sheet(vulnerabilitySheet).projectHeader != "" || carry.sheet(dueSheet).projectHeader != ""
	p := projects{apart: c.IsPlan() || wasPlan}
	if !p.apart || carry == nil {
		return p
	}
	listed := gists{}
	listed.addLines(carry.sheet(changesSheet))
	// A row without a project was added by hand or has lost that column, unless the only project had no name.
	if wasPlan || len(listed) > 1 {
		delete(listed, "")
	}
	if len(listed) == 1 && !wasPlan {
		p.sole = slices.Collect(maps.Keys(listed))[0]
	}
	old := gists{}
	old.addLines(carry.sheet(changesSheet))
	old.addLines(carry.sheet(orphanSheet))
	if listed[""] == nil {
		delete(old, "")
	}
	p.renamed = renamings(c, items, old, listed)
	return p
}

// projectName returns a name as it is compared with a cell's.
func projectName(name string) string { return report.OneLine(text(name).text) }

// of returns the present name of an old row's project, or "" if the row may be of any.
func (p projects) of(s *oldSheet, row oldLine) string {
	if !p.apart {
		return ""
	}
	was := p.oldName(s, row)
	return cmp.Or(p.renamed[was], was)
}

func (p projects) oldName(s *oldSheet, row oldLine) string {
	if s.projectHeader == "" {
		return p.sole
	}
	return report.OneLine(row.project)
}

// isRenamed reports whether an old row's project has another name now, and so its changes have other ids.
func (p projects) isRenamed(s *oldSheet, row oldLine) bool { return p.renamed[p.oldName(s, row)] != "" }

// allows reports whether an old row's work may go to a row of a project.
func (p projects) allows(row *oldRow, project string) bool {
	own := p.of(row.sheet, row.oldLine)
	return own == "" || own == projectName(project)
}

// scope returns a new row's project as of would give it.
func (p projects) scope(project string) string {
	if !p.apart {
		return ""
	}
	return projectName(project)
}

// diagnostics tell of the renamings, since they are inferred and move the team's work.
func (p projects) diagnostics(carry *Annotations) []relnotes.Diagnostic {
	var all []relnotes.Diagnostic
	for _, was := range slices.Sorted(maps.Keys(p.renamed)) {
		if was != "" && carry.hasWork() {
			message := fmt.Sprintf("the work on %q is now under %q, judging by the projects' changes", was, p.renamed[was])
			all = append(all, relnotes.Diagnostic{Code: relnotes.CodeDisplaced, Message: message})
		}
	}
	return all
}
