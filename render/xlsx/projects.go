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
	// A name that the plan still has stands for the same project, whatever has become of its range.
	gone := gists{}
	gone.addLines(carry.sheet(changesSheet))
	gone.addLines(carry.sheet(orphanSheet))
	if listed[""] == nil {
		delete(gone, "")
	}
	for _, row := range c.Reports() {
		delete(gone, projectName(row.Upgrade.Project))
	}
	arrived := gists{}
	for _, it := range items {
		name := projectName(it.Release.Project)
		delete(gone, name)
		if listed[name] == nil {
			arrived.add(name, gistOfItem(it))
		}
	}
	p.renamed = pairUp(gone, arrived)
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
			message := fmt.Sprintf("%q has the changes that %q had, and takes over the work on it", p.renamed[was], was)
			all = append(all, relnotes.Diagnostic{Code: relnotes.CodeDisplaced, Message: message})
		}
	}
	return all
}

// gistHeaders head the cells that say what a row is about, whatever its project is called.
var gistHeaders = []string{
	report.ReleaseHeader, report.ChangeHeader, dueForHeader, sentenceHeader, topicHeader, pointHeader,
	"Dependency", "File", "Image",
}

// gistOf hashes a row's cells under gistHeaders.
func gistOf(text func(header string) string) uint32 {
	const prime = 31
	var gist uint32
	for _, header := range gistHeaders {
		gist = gist*prime + fingerprint(text(header))
	}
	return gist
}

// gistOfItem is gistOf for the item's row on Changes.
func gistOfItem(it report.Item) uint32 {
	return gistOf(func(header string) string {
		switch header {
		case report.ReleaseHeader:
			return text(it.Release.Name()).text
		case report.ChangeHeader:
			return text(it.Text).text
		}
		return ""
	})
}

// gists has those of each project's changes.
type gists map[string]map[uint32]bool

func (g gists) add(project string, gist uint32) {
	if g[project] == nil {
		g[project] = map[uint32]bool{}
	}
	g[project][gist] = true
}

func (g gists) addLines(s *oldSheet) {
	for _, row := range s.lines {
		g.add(report.OneLine(row.project), row.gist)
	}
}

// pairUp takes a project that arrived for one that is gone, if most changes of
// the smaller are the other's too. Their ranges may differ, as after a new target.
func pairUp(gone, arrived gists) map[string]string {
	type pair struct {
		was, is string
		// likeness is the share of their changes that both have.
		likeness float64
	}
	var pairs []pair
	for was, old := range gone {
		for is, fresh := range arrived {
			shared := 0
			for gist := range old {
				if fresh[gist] {
					shared++
				}
			}
			if 2*shared > min(len(old), len(fresh)) {
				pairs = append(pairs, pair{was, is, float64(shared) / float64(len(old)+len(fresh)-shared)})
			}
		}
	}
	slices.SortFunc(pairs, func(a, b pair) int {
		return cmp.Or(cmp.Compare(b.likeness, a.likeness), cmp.Compare(a.was, b.was), cmp.Compare(a.is, b.is))
	})
	renamed, taken := map[string]string{}, map[string]bool{}
	for _, p := range pairs {
		if renamed[p.was] == "" && !taken[p.is] {
			renamed[p.was], taken[p.is] = p.is, true
		}
	}
	return renamed
}
