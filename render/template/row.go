package template

import (
	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// row is a project of a plan. Its counts are words, so that a row that failed cannot print a zero.
type row struct {
	report.Line
	Summary, Error string
	Indirect, Weak bool
	Report         *relnotes.Changelog
}

func rowsOf(c *relnotes.Changelog) []row {
	var rows []row
	for _, o := range report.Overviews(c) {
		r := row{Line: o.Line(), Summary: o.Summary(), Indirect: o.Indirect, Weak: o.Weak, Report: o.Report}
		if o.Error != "" {
			r.Error = o.Reason()
		}
		rows = append(rows, r)
	}
	return rows
}
