package main

import (
	"context"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/gorelnotes/go-relnotes/relnotes/source"
	"github.com/gorelnotes/go-relnotes/render"
)

const cacheDirUsage = "`folder` for copies of remote repositories (default: relnotes in the user's cache folder)"

func (a *app) cacheCommand() *cobra.Command {
	opts := &source.Options{Progress: a.sayStep}
	cmd := &cobra.Command{
		Use:     "cache",
		Short:   "List the cached copies of remote repositories",
		Example: "  relnotes cache\n  relnotes cache clear",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.listCache(cmd.Context(), opts) },
	}
	cmd.PersistentFlags().StringVar(&opts.CacheDir, "cache-dir", "", cacheDirUsage)
	cmd.AddCommand(&cobra.Command{
		Use:     "clear",
		Short:   "Remove the cached copies, and nothing else in their folder",
		Example: "  relnotes cache clear",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.clearCache(cmd.Context(), opts) },
	})
	return cmd
}

func (a *app) listCache(ctx context.Context, opts *source.Options) error {
	copies, err := source.ListCache(ctx, opts)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	for _, c := range copies {
		state := "fetched " + c.Fetched.Format("2006-01-02 15:04")
		if c.Fetched.IsZero() {
			state = "not cloned"
		}
		location := render.Sanitize(c.Location)
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", location, byteCount(c.Size), state) // Flush reports it
	}
	_, _ = fmt.Fprintln(table, "the cache holds", sumOf(copies))
	return table.Flush()
}

func (a *app) clearCache(ctx context.Context, opts *source.Options) error {
	removed, err := source.ClearCache(ctx, opts)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(a.stdout, "removed", sumOf(removed))
	return err
}

// sumOf gives the number and size of the copies.
func sumOf(copies []source.CachedRepository) string {
	var total int64
	for _, c := range copies {
		total += c.Size
	}
	switch len(copies) {
	case 0:
		return "no repositories"
	case 1:
		return "1 repository, " + byteCount(total)
	}
	return fmt.Sprintf("%d repositories, %s", len(copies), byteCount(total))
}

func byteCount(n int64) string {
	const kib, mib, gib = 1 << 10, 1 << 20, 1 << 30
	switch {
	case n >= gib:
		return fmt.Sprintf("%.1f GiB", float64(n)/gib)
	case n >= mib:
		return fmt.Sprintf("%.1f MiB", float64(n)/mib)
	}
	return fmt.Sprintf("%.1f KiB", float64(n)/kib)
}
