package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// job is what export, upgrade and find share: read, ask, write.
type job struct {
	*app
	input  inputFlags
	filter filterFlags
	output outputFlags
}

func (a *app) newJob(cmd *cobra.Command) *job {
	j := &job{app: a}
	cmd.Flags().SortFlags = false
	j.filter.register(cmd)
	j.output.register(cmd)
	j.input.register(cmd)
	return j
}

// question takes the linked inputs to what is written.
type question func(ctx context.Context, linked *relnotes.Changelog) (*relnotes.Changelog, error)

// run returns what it wrote. The error of --strict comes with it.
func (j *job) run(ctx context.Context, inputs []string, ask question) (*relnotes.Changelog, error) {
	read := []string{j.input.dates, j.output.template}
	for _, arg := range inputs {
		read = append(read, parseInput(arg).location)
	}
	done := j.progress("reading the old workbook", j.output.quiet)
	out, err := j.planOutputs(ctx, &j.output, read, j.input.state)
	if done(); err != nil {
		return nil, err
	}
	loader, err := j.newLoader(&j.input, inputs)
	if err != nil {
		return nil, err
	}
	defer loader.close()
	done = j.progress("reading the inputs", j.output.quiet)
	linked, err := loader.load(ctx)
	if done(); err != nil {
		return nil, err
	}
	c, err := ask(ctx, linked)
	if err != nil {
		return nil, err
	}
	whole, err := relnotes.Filter{Projects: j.filter.Projects}.Apply(linked)
	if err != nil {
		return nil, err
	}
	done = j.progress("writing", j.output.quiet)
	err = out.write(ctx, c, whole)
	if done(); err != nil {
		return nil, err
	}
	diagnostics := slices.Concat(out.warnings, c.Diagnostics)
	if !j.output.quiet {
		j.report(diagnostics, j.output.verbose)
		if c.Search == nil && isEmpty(c) && !isEmpty(linked) {
			j.say("no change matches, so the output lists none")
		}
	}
	if j.output.strict && len(diagnostics) > 0 {
		return c, trippedError(fmt.Sprintf("--strict: %d diagnostics", len(diagnostics)))
	}
	return c, nil
}

func isEmpty(c *relnotes.Changelog) bool {
	return !slices.ContainsFunc(c.Releases, func(r relnotes.Release) bool { return len(r.Entries) > 0 })
}

// needs checks the number of arguments, and names them if some are missing.
func needs(n int, names string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < n {
			return usageError("expected " + names)
		}
		return nil
	}
}
