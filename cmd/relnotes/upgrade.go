package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func (a *app) upgradeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "upgrade FROM TO INPUT...",
		Short: "Report what changes for someone who runs FROM",
		Long: `Upgrade follows the real path from FROM to TO. On a terminal it prints the
agenda of a change review: what is lost, vulnerable, urgent, breaking or due.
The full report lists each change once:

  new              in a release on the path, or in a patch beside it
  already-have     on the path, and also in a release that FROM includes
  prerelease-only  in a pre-release, and left out of final notes that repeat the rest
  lost             FROM has it as a backport, and it comes back only after TO
  unconfirmed      FROM has it as a backport, and no later note matches

A version can be 1.27.4, v1.27.4, 1.27 (its .0 for FROM, its newest patch for
TO), latest, or as a cluster reports it, such as v1.27.4-eks-2d98532.

` + inputHelp,
		Example: `  relnotes upgrade v1.24.3 v1.27.4 CHANGELOG/
  relnotes upgrade 1.25.12 latest CHANGELOG/ -o plan.xlsx
  relnotes upgrade 2.2 3.1 CHANGELOG.md --brief -f markdown
  relnotes upgrade 1.26.7 1.27 CHANGELOG/ --fail-on lost,breaks,vulnerable`,
		Args: needs(3, "FROM, TO and at least one INPUT"),
	}
	j := a.newUpgradeJob(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		conditions, err := j.conditions()
		if err != nil {
			return err
		}
		j.question.From, j.question.To = args[0], args[1]
		j.input.Wanted = args[:2]
		if j.input.state == "" { // a state must see every note, or it would take the rest for new on another run
			j.input.Held = args[0]
		}
		report, err := j.run(cmd.Context(), args[2:], j.upgrade)
		if err != nil {
			return err
		}
		return trip(report, conditions)
	}
	return cmd
}

// upgradeJob is the job of a command that reports on upgrades.
type upgradeJob struct {
	*job
	failOn list
}

// newUpgradeJob gives cmd the flags of upgrade.
func (a *app) newUpgradeJob(cmd *cobra.Command) *upgradeJob {
	j := &upgradeJob{}
	var known []string
	for _, condition := range relnotes.Conditions() {
		known = append(known, string(condition))
	}
	cmd.Flags().Var(&j.failOn, "fail-on", "exit 3 if the report has any of: "+strings.Join(known, ", "))
	complete(cmd, "fail-on", known)
	j.job = a.newJob(cmd, "allow-gaps", "keep-duplicates")
	cmd.Flags().BoolVar(&j.output.brief, "brief", false,
		"write only the agenda, as text or Markdown (default on a terminal)")
	cmd.Flags().BoolVar(&j.output.full, "full", false, "list every change (default for pipes and files)")
	return j
}

// upgrade refuses an empty version, which is most likely a shell variable that
// was not set. A question with two of them would be answered with every change.
func (j *job) upgrade(ctx context.Context, linked *relnotes.Changelog) (*relnotes.Changelog, error) {
	q := j.question
	if q.From == "" || q.To == "" {
		// Upgrade's error lists the versions that would do.
		return relnotes.Upgrade(ctx, linked, q.From, q.To, &relnotes.UpgradeOptions{Filter: q.Filter})
	}
	return q.Answer(ctx, linked)
}

func (j *upgradeJob) conditions() ([]relnotes.Condition, error) {
	var conditions []relnotes.Condition
	for _, name := range j.failOn {
		condition, err := relnotes.ParseCondition(name)
		if err != nil {
			return nil, fmt.Errorf("--fail-on: %w", err)
		}
		conditions = append(conditions, condition)
	}
	return conditions, checkUses(conditions, &j.input)
}

// trip returns an error that names the conditions that the report meets, if any.
func trip(report *relnotes.Changelog, conditions []relnotes.Condition) error {
	if err := checkFilesRead(report, conditions); err != nil {
		return err
	}
	var found []string
	for _, condition := range conditions {
		if count := condition.Count(report); count > 0 {
			found = append(found, fmt.Sprintf("%d %s", count, condition))
		}
	}
	if len(found) > 0 {
		return trippedError("--fail-on: " + strings.Join(found, ", "))
	}
	return nil
}
