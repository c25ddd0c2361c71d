package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export INPUT...",
		Short: "Write each change once, in any format",
		Long: `Export merges its inputs and lists each change once, under the lowest final
release that has it. Filters combine with AND, and a comma within one means OR.

` + inputHelp,
		Example: `  relnotes export CHANGELOG.md --latest
  relnotes export CHANGELOG/ -o all.json -o all.xlsx -o all.html
  relnotes export etcd=etcd.md k8s=CHANGELOG/ --kind fix,security --state state.json -o fixes.atom`,
		Args: needs(1, "at least one INPUT"),
	}
	j := a.newJob(cmd, "keep-duplicates")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		_, err := j.run(cmd.Context(), args, j.export)
		return err
	}
	return cmd
}

// export asks the question as it stands by then. A method value of it would be a copy without the marker of --uses.
func (j *job) export(ctx context.Context, linked *relnotes.Changelog) (*relnotes.Changelog, error) {
	return j.question.Answer(ctx, linked)
}
