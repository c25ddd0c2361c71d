package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/document"
	"github.com/gorelnotes/go-relnotes/render/formats"
)

func (a *app) schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of the document",
		Example: "  relnotes schema > relnotes.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := a.stdout.Write(document.Schema())
			return err
		},
	}
}

func (a *app) validateCommand() *cobra.Command {
	var opts relnotes.ParseOptions
	cmd := &cobra.Command{
		Use:     "validate FILE",
		Short:   "Check a JSON document against the schema",
		Example: "  relnotes validate all.json\n  relnotes export CHANGELOG.md -f json | relnotes validate -",
		Args:    cobra.MatchAll(needs(1, "a FILE, or - for standard input"), cobra.MaximumNArgs(1)),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.validate(cmd.Context(), args[0], opts) },
	}
	cmd.Flags().Var(sizeIn(&opts.MaxJSONBytes, relnotes.DefaultMaxJSONBytes), "max-json-size", "largest document")
	return cmd
}

func (a *app) validate(ctx context.Context, path string, opts relnotes.ParseOptions) error {
	input := a.stdin
	opts.File = "stdin"
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // it was only read
		input = file
		opts.File = path
	}
	c, err := interruptible(ctx, func(ctx context.Context) (*relnotes.Changelog, error) {
		return document.Read(ctx, input, &opts)
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(a.stdout, "%s: valid; releases: %d\n", opts.File, len(c.Releases))
	return err
}

func (a *app) formatsCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "formats",
		Short:   "List the output formats",
		Example: "  relnotes formats",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
			for _, f := range formats.Registry(nil) {
				extensions := strings.Join(f.Extensions, " ")
				_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", f.Name, extensions, f.Description) // Flush reports it
			}
			return table.Flush()
		},
	}
}
