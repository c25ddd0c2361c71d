package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// conditions are the values of --fail-on. What the user has already trips none.
var conditions = map[string]func(*relnotes.Entry) bool{
	"action-required": func(e *relnotes.Entry) bool { return e.ActionRequired && arrives(e) },
	"security":        func(e *relnotes.Entry) bool { return e.Security() && (arrives(e) || e.Status == relnotes.StatusLost) },
	"lost":            func(e *relnotes.Entry) bool { return e.Status == relnotes.StatusLost },
}

func arrives(e *relnotes.Entry) bool {
	return e.Status == relnotes.StatusNew || e.Status == relnotes.StatusPrereleaseOnly
}

func (a *app) upgradeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "upgrade FROM TO INPUT...",
		Short: "Report what changes for someone who runs FROM",
		Long: `Upgrade follows the real path from FROM to TO and lists each change once:

  new              in a final release on the path
  already-have     on the path, and also in a release that FROM includes
  prerelease-only  only in a pre-release on the path, so perhaps reverted
  lost             FROM has it as a backport, and it comes back only after TO
  unconfirmed      FROM has it as a backport, and no later note matches

A version can be 1.27.4, v1.27.4, 1.27 (its .0 for FROM, its newest patch for
TO), latest, or as a cluster reports it, such as v1.27.4-eks-2d98532.

` + inputHelp,
		Example: `  relnotes upgrade v1.24.3 v1.27.4 CHANGELOG/
  relnotes upgrade 1.25.12 latest CHANGELOG/ -o plan.xlsx
  relnotes upgrade 1.26.7 1.27 CHANGELOG/ --fail-on lost,action-required`,
		Args: needs(3, "FROM, TO and at least one INPUT"),
	}
	var failOn list
	known := slices.Sorted(maps.Keys(conditions))
	cmd.Flags().Var(&failOn, "fail-on", "exit 3 if the report has any of: "+strings.Join(known, ", "))
	complete(cmd, "fail-on", known)
	j := a.newJob(cmd, "allow-gaps", "keep-duplicates")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		for _, name := range failOn {
			if conditions[name] == nil {
				return usageError(fmt.Sprintf("unknown condition %q for --fail-on; the known ones are %s",
					name, strings.Join(known, ", ")))
			}
		}
		j.question.From, j.question.To = args[0], args[1]
		report, err := j.run(cmd.Context(), args[2:], j.upgrade)
		if err != nil {
			return err
		}
		return trip(report, failOn)
	}
	return cmd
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

func trip(report *relnotes.Changelog, failOn []string) error {
	var found []string
	for _, name := range failOn {
		count := 0
		for _, e := range report.Entries() {
			if conditions[name](e) {
				count++
			}
		}
		if count > 0 {
			found = append(found, fmt.Sprintf("%d %s", count, name))
		}
	}
	if len(found) > 0 {
		return trippedError("--fail-on: " + strings.Join(found, ", "))
	}
	return nil
}
