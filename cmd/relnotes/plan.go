package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/plan"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

func (a *app) planCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "plan FILE",
		Short: "Report on a table of upgrades",
		Long: `Plan answers a table of upgrades in one report: first a line for each project,
then the details. FILE is CSV with any usual separator, a Markdown table, an
.xlsx workbook, or - for standard input:

  name,from,to,input
  mill,1.4.2,2.0,https://github.com/example/mill
  oak,0.4.0,,vendor/oak/CHANGELOG.md

An empty "to" is latest, and relative inputs start at the table. Versions and
inputs are those of upgrade. Titles, comments and other columns are ignored.

A row that cannot be answered is shown as not covered. The others are still
written, and the exit code is 1, also if --fail-on trips.`,
		Example: `  relnotes plan stack.csv
  relnotes plan stack.csv -o plan.xlsx -o plan.html
  relnotes plan stack.xlsx --brief -f markdown --fail-on breaks,vulnerable`,
		Args: cobra.MatchAll(needs(1, "the FILE of a table"), cobra.MaximumNArgs(1)),
	}
	j := a.newUpgradeJob(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := j.prepareUses(args); err != nil {
			return err
		}
		limit := j.output.options.XLSX.MaxWorkbookBytes
		p, err := a.readPlan(cmd.Context(), args[0], &xlsx.ReadOptions{MaxWorkbookBytes: limit})
		if err != nil {
			return err
		}
		return j.runPlan(cmd.Context(), p)
	}
	return cmd
}

// runPlan answers p and writes its report. No output may replace a file of keep.
func (j *upgradeJob) runPlan(ctx context.Context, p *plan.Plan, keep ...string) error {
	conditions, err := j.conditions()
	if err != nil {
		return err
	}
	in, err := j.newPlanInputs(&j.input, j.question.UpgradeOptions(), &planLoader{plan: p})
	if err != nil {
		return err
	}
	in.keep = keep
	asItIs := func(_ context.Context, report *relnotes.Changelog) (*relnotes.Changelog, error) { return report, nil }
	report, err := j.runOn(ctx, in, asItIs)
	if report == nil {
		return err
	}
	if err == nil {
		err = trip(report, conditions)
	}
	failed := len(report.NotCovered())
	if failed == 0 {
		return err
	}
	// Exit 3 says that the whole plan was checked, so a failure outranks it.
	if err != nil {
		j.say(err.Error())
	}
	return fmt.Errorf("not covered: %d of %d rows", failed, len(report.Upgrades))
}

// tellNotCovered names the rows that failed, also under --quiet, since they are errors.
func (a *app) tellNotCovered(report *relnotes.Changelog) {
	for _, row := range report.NotCovered() {
		a.line(fmt.Sprintf("%s (%s is not covered)", row.Error, row.Project))
	}
}
