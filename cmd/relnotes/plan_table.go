package main

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/plan"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

// standardInput is the path that stands for it.
const standardInput = "-"

func (a *app) readPlan(ctx context.Context, path string, opts *xlsx.ReadOptions) (*plan.Plan, error) {
	name, table := "stdin", a.stdin
	if path != standardInput {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }() // it was only read
		name, table = path, file
	}
	return parsePlan(ctx, table, name, opts)
}

// parsePlan refuses a table without rows, whose empty report would pass for an all-clear.
func parsePlan(ctx context.Context, table io.Reader, name string, opts *xlsx.ReadOptions) (*plan.Plan, error) {
	p, err := interruptible(ctx, func(ctx context.Context) (*plan.Plan, error) {
		return xlsx.ReadPlan(ctx, table, name, opts)
	})
	if err == nil && len(p.Rows)+len(p.Requirements) == 0 {
		return nil, fmt.Errorf("%s: the table has no row below its header", name)
	}
	return p, err
}

// planLoader answers a plan, and knows the table that it came from.
type planLoader struct {
	*plan.Loader
	plan *plan.Plan
	opts *plan.Options
	// piped is standard input, if that is a file.
	piped fs.File
	// follower, if set, reads the table anew for each load.
	follower *plan.Follower
}

// Named adds the file behind "- < FILE".
func (l *planLoader) Named() []fs.FileInfo {
	named := l.Loader.Named()
	if l.piped != nil {
		if info, err := l.piped.Stat(); err == nil {
			named = append(named, info)
		}
	}
	return named
}

// Load answers the plan.
func (l *planLoader) Load(ctx context.Context) (*relnotes.Changelog, error) {
	if l.follower != nil {
		return l.follower.Load(ctx)
	}
	return l.Loader.Load(ctx)
}

// newPlanInputs reads nothing yet. Their load gives the plan's report.
func (a *app) newPlanInputs(flags *inputFlags, upgrade relnotes.UpgradeOptions, l *planLoader) (*inputs, error) {
	reading, err := a.sourceOptions(flags)
	if err != nil {
		return nil, err
	}
	in := &inputs{loader: l, statePath: flags.state, isPlan: true}
	l.opts = &plan.Options{Source: *reading, Upgrade: upgrade, Describe: withRemedy}
	if flags.state != "" {
		l.opts.Link = in.link
	}
	l.piped, _ = a.stdin.(fs.File)
	if l.plan == nil {
		return in, nil // a follower will read it
	}
	l.Loader, err = l.plan.Loader(l.opts)
	return in, err
}

// servedInputs returns those of serve: its arguments, or else the plan of --plan.
func (a *app) servedInputs(ctx context.Context, f *serveFlags, args []string) (*inputs, error) {
	switch {
	case f.plan == "" && f.question.AllowGaps:
		return nil, usageError("--allow-gaps is for --plan; a request for an upgrade takes it as a parameter")
	case f.plan == "":
		return a.newInputs(&f.input, args)
	case len(args) > 0:
		return nil, usageError("--plan takes its inputs from the table, so give no INPUT")
	}
	l := &planLoader{}
	// A pipe gives its table only once.
	if info, err := os.Stat(f.plan); err != nil || !info.Mode().IsRegular() || f.plan == standardInput {
		if l.plan, err = a.readPlan(ctx, f.plan, nil); err != nil {
			return nil, err
		}
	}
	in, err := a.newPlanInputs(&f.input, f.question.UpgradeOptions(), l)
	if l.plan == nil {
		read := func(ctx context.Context, r io.Reader) (*plan.Plan, error) { return parsePlan(ctx, r, f.plan, nil) }
		l.follower = plan.Follow(f.plan, read, l.opts)
	}
	return in, err
}
