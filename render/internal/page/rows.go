package page

import (
	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// heading is what the rows of one section share.
type heading struct {
	title, marks, help string
	urgent             bool
	// release is set where the section is one, and project where the page has several.
	release      *relnotes.Release
	dependencies []relnotes.Dependency
}

// row is a change under a heading. One without an entry stands for a heading that has only prose or a table.
type row struct {
	*heading
	report.Item
	// repeat is set for a backport, whose change stands under another release.
	repeat bool
	// finding is set in the result of a search.
	finding *report.Finding
}

// rowsOf lists the changes of any changelog in the order of the page. A served page shows a run of them.
func rowsOf(c *relnotes.Changelog) []row {
	switch {
	case c.IsPlan():
		var rows []row
		for _, o := range report.Covered(report.Overviews(c)) {
			rows = append(rows, upgradeRows(o.Report, report.OneLine(o.Project)+": ")...)
		}
		return rows
	case c.Upgrade != nil:
		return upgradeRows(c, "")
	case c.Search != nil:
		return findingRows(c)
	}
	return releaseRows(c)
}

func upgradeRows(c *relnotes.Changelog, prefix string) []row {
	var rows []row
	for _, s := range report.UpgradeSections(c, report.Items(c)) {
		h := &heading{title: prefix + s.Title, help: s.Help, urgent: s.Urgent}
		for _, it := range s.Items {
			rows = append(rows, row{heading: h, Item: it})
		}
	}
	for _, r := range report.ProseOnly(c) {
		rows = append(rows, row{heading: &heading{title: prefix + r.Name(), marks: report.ProseTitle, release: r}})
	}
	if all := c.Upgrade.Dependencies; len(all) > 0 && !c.Filtered {
		rows = append(rows, row{heading: &heading{title: prefix + "Dependencies", dependencies: all}})
	}
	return rows
}

func findingRows(c *relnotes.Changelog) []row {
	var rows []row
	h := &heading{}
	for _, f := range report.Findings(c) {
		rows = append(rows, row{heading: h, Item: f.Item, finding: &f})
	}
	return rows
}

// releaseRows gives each release all that it brought, also what stands under a lower one.
func releaseRows(c *relnotes.Changelog) []row {
	backports := backportsOf(c)
	severalProjects := len(c.Projects()) > 1
	var rows []row
	for i := range c.Releases {
		r := &c.Releases[i]
		h := &heading{title: r.Name(), marks: report.Join(report.ReleaseMarks(r)), release: r}
		if severalProjects {
			h.title = r.Project + " " + h.title
		}
		items := append(report.Of(r), backports[r]...)
		isRepeat := map[*relnotes.Entry]bool{}
		for _, it := range backports[r] {
			isRepeat[it.Entry] = true
		}
		for _, it := range report.ByUrgency(items) {
			rows = append(rows, row{heading: h, Item: it, repeat: isRepeat[it.Entry]})
		}
		// Prose alone earns a section, but not for a pre-release, whose changes are listed under the final one.
		if len(items) == 0 && r.Notes != "" && !r.Prerelease {
			rows = append(rows, row{heading: h})
		}
	}
	return rows
}

// backportsOf returns, for each final release, the changes that it has and that were collapsed into another.
func backportsOf(c *relnotes.Changelog) map[*relnotes.Release][]report.Item {
	finals := map[releaseKey]*relnotes.Release{}
	for i := range c.Releases {
		if r := &c.Releases[i]; r.Final() {
			finals[releaseKey{r.Project, r.Name()}] = r
		}
	}
	backports := map[*relnotes.Release][]report.Item{}
	for home, e := range c.Entries() {
		for _, o := range e.Occurrences {
			r := finals[releaseKey{home.Project, string(o.Version)}]
			listed := backports[r]
			if r == nil || r == home || (len(listed) > 0 && listed[len(listed)-1].ID == e.ID) {
				continue
			}
			copied := *e
			copied.Source = o.Source
			if len(o.Refs) > 0 {
				copied.Refs = o.Refs
			}
			backports[r] = append(listed, report.Item{Release: r, Entry: &copied})
		}
	}
	return backports
}

// countChanges counts a change once, under however many releases it stands.
func countChanges(rows []row) int {
	changes := map[changeKey]bool{}
	for _, r := range rows {
		if r.Entry != nil {
			changes[changeKey{r.Release.Project, r.ID}] = true
		}
	}
	return len(changes)
}
