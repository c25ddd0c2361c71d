package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/json"
)

func (a *app) schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of the document",
		Example: "  relnotes schema > relnotes.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := a.stdout.Write(json.Schema())
			return err
		},
	}
}

func (a *app) validateCommand() *cobra.Command {
	limit := size(relnotes.DefaultMaxJSONBytes)
	cmd := &cobra.Command{
		Use:     "validate FILE",
		Short:   "Check a JSON document against the schema",
		Example: "  relnotes validate all.json\n  relnotes export CHANGELOG.md -f json | relnotes validate -",
		Args:    cobra.MatchAll(needs(1, "a FILE, or - for standard input"), cobra.MaximumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			source, opts := a.stdin, &relnotes.ParseOptions{File: "stdin", MaxJSONBytes: int64(limit)}
			if args[0] != "-" {
				file, err := os.Open(args[0])
				if err != nil {
					return err
				}
				defer func() { _ = file.Close() }() // it was only read
				source, opts.File = file, args[0]
			}
			c, err := interruptible(cmd.Context(), func(ctx context.Context) (*relnotes.Changelog, error) { return json.Read(ctx, source, opts) })
			if err == nil {
				_, err = fmt.Fprintf(a.stdout, "%s: valid; releases: %d\n", opts.File, len(c.Releases))
			}
			return err
		},
	}
	cmd.Flags().Var(&limit, "max-json-size", "largest document")
	return cmd
}

func (a *app) formatsCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "formats",
		Short:   "List the output formats",
		Example: "  relnotes formats",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
			for _, f := range new(outputs).formats() {
				_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", f.Name, strings.Join(f.Extensions, " "), f.Description) // Flush reports it
			}
			return table.Flush()
		},
	}
}
