// Package plan answers several upgrades in one report.
package plan

import "github.com/gorelnotes/go-relnotes/relnotes"

// Plan is a list of upgrades.
type Plan struct {
	// Rows are the upgrades, in the order in which the report has them.
	Rows []Row
	// Requirements are listed in the report as they are.
	Requirements []relnotes.Requirement
}

// Row is one upgrade of a plan.
type Row struct {
	// Name names the project in the report. The default is taken from the first input.
	Name string
	// From and To are versions as relnotes.Upgrade takes them. An empty To is the latest release.
	From, To string
	// FromIsNumber and ToIsNumber mark a version that a spreadsheet kept as a number.
	// The row fails if the notes show that it is in doubt, as 1.1 is where there is a 1.10.
	FromIsNumber, ToIsNumber bool
	// Inputs hold the project's notes, as source.Load takes them.
	Inputs []string
	// Commits gives the commit of a From or To that has no tag; see source.Options.
	Commits map[relnotes.Version]string
	// Indirect marks a module that only other modules need.
	Indirect bool
	// Source is where the row was written.
	Source relnotes.Source
	// Err, if set, says why the row cannot be answered. The report shows it as not covered.
	Err error
}
