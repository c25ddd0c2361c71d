package csv

import (
	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// planRows lead a plan: what it lacks, a row for each project, and one for each requirement.
func planRows(c *relnotes.Changelog, overviews []report.Overview) []otherRow {
	rows := doubtRows(c, "")
	for _, o := range overviews {
		status := "upgrade"
		if o.Error != "" {
			status = "not-covered"
		}
		rows = append(rows, otherRow{
			report.ProjectHeader: o.Project,
			report.StatusHeader:  status,
			report.ReleaseHeader: string(o.To),
			report.ChangeHeader:  o.Title() + ": " + o.Summary(),
			report.SourceHeader:  report.Place(o.Report.Upgrade.Row),
		})
	}
	for _, r := range report.Requirements(c) {
		rows = append(rows, otherRow{
			report.ProjectHeader: r.Name,
			report.StatusHeader:  "requirement-" + r.Change,
			report.ReleaseHeader: r.To,
			report.ChangeHeader:  report.RequirementText(r),
			report.SourceHeader:  report.Place(r.Source),
		})
	}
	return rows
}
