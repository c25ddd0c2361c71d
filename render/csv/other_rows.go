package csv

import (
	"maps"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// otherRow is a row that is no change, since CSV has no summary and no second sheet. It maps headers to fields.
type otherRow map[string]string

func (r otherRow) value(column report.Column) string { return r[column.Header] }

// doubtRows lead a report that may lack changes. In a plan they name their project.
func doubtRows(c *relnotes.Changelog, project string) []otherRow {
	var rows []otherRow
	for _, doubt := range report.Doubts(c) {
		text := doubt.Label + ": " + doubt.Value
		rows = append(rows, otherRow{report.ProjectHeader: project, report.ChangeHeader: text})
	}
	return rows
}

// closingRows follow the changes of an upgrade. Their status says what they are.
func closingRows(c *relnotes.Changelog) []otherRow {
	u := c.Upgrade
	if u == nil {
		return commitRows(c)
	}
	var rows []otherRow
	add := func(status string, release relnotes.Version, row otherRow) {
		row[report.ProjectHeader] = u.Project
		row[report.StatusHeader] = status
		row[report.ReleaseHeader] = string(release)
		rows = append(rows, row)
	}
	if u.RecommendedTarget != "" {
		add("recommended-target", u.RecommendedTarget, otherRow{})
	}
	for _, v := range u.Vulnerabilities {
		add("vulnerability-"+string(v.State), v.FixedIn, otherRow{
			report.ChangeHeader: v.Title,
			report.CVEsHeader:   report.Join(append([]string{v.ID}, v.Aliases...)),
			report.SourceHeader: report.Place(v.Source),
		})
	}
	for i := range u.Due {
		row := otherRow{}
		for _, column := range allColumns(c) {
			row[column.Header] = valueOf(report.DueItem(c, &u.Due[i]), column)
		}
		delete(row, report.IDHeader)
		add("due-in-"+string(u.Due[i].Version), u.Due[i].Announced, row)
	}
	for _, g := range u.Guides {
		add("guide", g.Version, otherRow{report.ChangeHeader: g.Title, report.PullHeader: report.WebURL(g.URL)})
	}
	if words := report.TagsInWords(u); words != "" {
		add("by-tags", "", otherRow{report.ChangeHeader: words})
	}
	if words := report.CommitsInWords(u.FromCommits); words != "" {
		add(string(relnotes.CodeFromCommits), "", otherRow{report.ChangeHeader: words})
	}
	return rows
}

// filesRows say how far the user's files were read, if any were to be.
func filesRows(c *relnotes.Changelog) []otherRow {
	var rows []otherRow
	for _, f := range report.FilesFacts(c) {
		rows = append(rows, otherRow{report.StatusHeader: "files-read", report.ChangeHeader: f.Label + ": " + f.Value})
	}
	return rows
}

// commitRows follow a changelog, with one for each project that has commit subjects for notes.
func commitRows(c *relnotes.Changelog) []otherRow {
	versions := map[string][]relnotes.Version{}
	for i := range slices.Backward(c.Releases) {
		if r := &c.Releases[i]; r.FromCommits {
			versions[r.Project] = append(versions[r.Project], relnotes.Version(r.Name()))
		}
	}
	var rows []otherRow
	for _, project := range slices.Sorted(maps.Keys(versions)) {
		rows = append(rows, otherRow{
			report.ProjectHeader: project,
			report.StatusHeader:  string(relnotes.CodeFromCommits),
			report.ChangeHeader:  report.CommitsInWords(versions[project]),
		})
	}
	return rows
}
