package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gorelnotes/go-relnotes/relnotes/plan"
)

// depsJob is one run of deps.
type depsJob struct {
	*upgradeJob
	direct, table bool
	// files are the names of the two go.mod files, once they are read.
	files []string
}

func (a *app) depsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "deps OLD NEW",
		Short: "Report on the difference between two go.mod files",
		Long: `Deps reports on every module whose version rises from one go.mod file to
another, from the notes, tags and commits of its git repository. Additions,
removals, downgrades, replacements and the go and toolchain lines are listed.

OLD and NEW are files, or folders that hold a go.mod. If nothing has the name
OLD, it is a git revision of NEW's repository.

A module that cannot be answered is shown as not covered. The others are still
written, and the exit code is 1, also if --fail-on trips.`,
		Example: `  relnotes deps origin/main go.mod -f markdown --brief
  relnotes deps HEAD . --direct --fail-on breaks,vulnerable
  relnotes deps old/go.mod new/go.mod --table > stack.csv`,
		Args: cobra.MatchAll(needs(2, "OLD and NEW"), cobra.MaximumNArgs(2)),
	}
	j := &depsJob{upgradeJob: a.newUpgradeJob(cmd)}
	cmd.Flags().BoolVar(&j.direct, "direct", false, "leave out indirect modules, and say how many")
	cmd.Flags().BoolVar(&j.table, "table", false, "print the table that 'relnotes plan' reads, and read no notes")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := j.checkTableFlags(cmd.Flags()); err != nil {
			return err
		}
		if err := j.prepareUses(nil); err != nil {
			return err
		}
		p, err := interruptible(cmd.Context(), func(ctx context.Context) (*plan.Plan, error) {
			return j.compare(ctx, args[0], args[1])
		})
		if err != nil {
			return err
		}
		if len(p.Rows)+len(p.Requirements) == 0 && !j.output.quiet {
			j.say(fmt.Sprintf("%s and %s do not differ in their requirements", j.files[0], j.files[1]))
		}
		if j.table {
			return j.writeTable(p)
		}
		return j.runPlan(cmd.Context(), p, j.files...)
	}
	return cmd
}

// checkTableFlags refuses the flags of a report beside --table, since a --fail-on that is ignored would pass.
func (j *depsJob) checkTableFlags(flags *pflag.FlagSet) (err error) {
	heeded := []string{"table", "direct", "offline", "cache-dir", "timeout", "quiet"}
	flags.Visit(func(flag *pflag.Flag) {
		if j.table && !slices.Contains(heeded, flag.Name) {
			err = usageError(fmt.Sprintf("--table prints no report, so it takes no --%s", flag.Name))
		}
	})
	return err
}

func (j *depsJob) compare(ctx context.Context, oldName, newName string) (*plan.Plan, error) {
	reading, err := j.sourceOptions(&j.input)
	if err != nil {
		return nil, err
	}
	opts := &plan.GoModOptions{Source: *reading, Direct: j.direct}
	before, after, err := plan.ReadGoMods(ctx, oldName, newName, opts)
	if err != nil {
		return nil, err
	}
	j.files = []string{before.Name, after.Name}
	done := j.progress("finding the repositories", j.output.quiet)
	defer done()
	return plan.FromGoMods(ctx, before, after, opts)
}

// writeTable fails after writing if a row has no input, which the user must then fill in.
func (j *depsJob) writeTable(p *plan.Plan) error {
	if err := p.WriteTable(j.stdout); err != nil {
		return err
	}
	failed := 0
	for _, row := range p.Rows {
		if row.Err != nil {
			j.line(fmt.Sprintf("%s: %v", row.Source, row.Err))
			failed++
		}
	}
	if failed > 0 {
		return fmt.Errorf("without an input: %d of %d rows", failed, len(p.Rows))
	}
	return nil
}
