package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/query"
)

// job is what export, upgrade and find share: read, ask, write.
type job struct {
	*app
	question query.Question
	input    inputFlags
	output   outputFlags
}

// newJob gives cmd the shared flags, and those for the named parameters of the question.
func (a *app) newJob(cmd *cobra.Command, parameters ...string) *job {
	j := &job{app: a}
	cmd.Flags().SortFlags = false
	registerQuestion(cmd, &j.question, parameters)
	j.output.register(cmd)
	j.input.register(cmd)
	j.input.Progress = func(step string) {
		if !j.output.quiet {
			a.sayStep(step)
		}
	}
	return j
}

// asker takes the linked inputs to what is written.
type asker func(ctx context.Context, linked *relnotes.Changelog) (*relnotes.Changelog, error)

// run returns what it wrote. The error of --strict comes with it.
func (j *job) run(ctx context.Context, args []string, ask asker) (*relnotes.Changelog, error) {
	if err := j.prepareUses(args); err != nil {
		return nil, err
	}
	in, err := j.newInputs(&j.input, args)
	if err != nil {
		return nil, err
	}
	return j.runOn(ctx, in, ask)
}

func (j *job) runOn(ctx context.Context, in *inputs, ask asker) (*relnotes.Changelog, error) {
	in.keep = append(in.keep, j.input.uses...)
	done := j.progress("reading the old workbook", j.output.quiet)
	out, err := j.planOutputs(ctx, &j.output, in)
	done()
	if err != nil {
		return nil, err
	}

	if err := in.open(); err != nil {
		return nil, err
	}
	defer in.close()
	done = j.progress("reading the inputs", j.output.quiet)
	linked, err := in.load(ctx)
	done()
	if err != nil {
		return nil, err
	}

	answer, err := ask(ctx, linked)
	if err != nil {
		return nil, err
	}
	whole, err := relnotes.Filter{Projects: j.question.Filter.Projects}.Apply(linked)
	if err != nil {
		return nil, err
	}

	done = j.progress("writing", j.output.quiet)
	err = out.write(ctx, answer, whole)
	done()
	if err != nil {
		return nil, err
	}
	return answer, j.conclude(linked, answer, out.warnings)
}

// conclude prints the diagnostics, and returns the error of --strict.
func (j *job) conclude(linked, answer *relnotes.Changelog, warnings []relnotes.Diagnostic) error {
	diagnostics := slices.Concat(warnings, answer.Diagnostics)
	if !j.output.quiet {
		j.report(diagnostics, j.output.verbose)
		if answer.Search == nil && isEmpty(answer) && !isEmpty(linked) {
			j.say("no change matches, so the output lists none")
		}
	}
	j.tellNotCovered(answer)
	if j.output.strict && len(diagnostics) > 0 {
		return trippedError(fmt.Sprintf("--strict: %d diagnostics", len(diagnostics)))
	}
	return nil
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
