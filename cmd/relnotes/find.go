package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func (a *app) findCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "find QUERY INPUT...",
		Short: "Show every release that carries a change",
		Long: `Find shows every release that carries a change, backports under other numbers
included, and the first fixed version on each line. QUERY is a pull request's
number or URL, a commit, a CVE, GHSA, GO, RUSTSEC or PYSEC id, or words. It
exits 1 if nothing matches.

` + inputHelp,
		Example: `  relnotes find 70353 CHANGELOG/
  relnotes find CVE-2023-2728 CHANGELOG/ --in 1.26.3
  relnotes find "conntrack udp" CHANGELOG/ -f json`,
		Args: needs(2, "QUERY and at least one INPUT"),
	}
	j := a.newJob(cmd, "in")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		j.question.Search = args[0]
		_, err := j.run(cmd.Context(), args[1:], j.find)
		return err
	}
	return cmd
}

// find fails if nothing matches, as grep does.
func (j *job) find(ctx context.Context, linked *relnotes.Changelog) (*relnotes.Changelog, error) {
	// A question without a search would be answered with every change.
	if j.question.Search == "" {
		return nil, usageError("the query is empty")
	}
	found, err := j.question.Answer(ctx, linked)
	if err == nil && len(found.Releases) == 0 {
		return nil, fmt.Errorf("%s is not mentioned in the selected releases", j.question.Search)
	}
	return found, err
}
