package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/source"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/feed"
)

const inputHelp = `An INPUT is a changelog, a folder of them, an http(s) URL, - for standard input,
a repository (its address, or git:LOCATION[#PATH]), or github:OWNER/NAME for its
releases. A changelog may be Markdown, reStructuredText, AsciiDoc, plain text,
Debian's format, a relnotes document, the releases JSON of GitHub, GitLab or
Gitea, or Kubernetes' release-notes JSON. Write NAME=INPUT to name its project.`

// inputs are the arguments of one run, and its state if it has one.
type inputs struct {
	loader loader
	// isPlan is set if the loader gives a plan's report, which it has linked itself.
	isPlan bool
	// keep are further files that no output may replace.
	keep      []string
	statePath string
	// state is set by open.
	state *feed.StateFile
}

// loader is that of package source or of package plan.
type loader interface {
	render.Inputs
	Load(ctx context.Context) (*relnotes.Changelog, error)
}

// newInputs reads nothing yet.
func (a *app) newInputs(flags *inputFlags, args []string) (*inputs, error) {
	opts, err := a.sourceOptions(flags)
	if err != nil {
		return nil, err
	}
	loader, err := source.New(opts, args...)
	if err != nil {
		return nil, err
	}
	return &inputs{loader: loader, statePath: flags.state}, nil
}

func (a *app) sourceOptions(flags *inputFlags) (*source.Options, error) {
	opts := flags.Options
	opts.Stdin = a.stdin
	// The library would take a zero for its default.
	if flags.MaxDepth < 1 || flags.Timeout <= 0 {
		return nil, usageError("--max-depth and --timeout must be above zero")
	}
	return &opts, nil
}

// stateFiles returns the state and its lock, which lies beside the file that a link leads to.
func (in *inputs) stateFiles() []string {
	if in.statePath == "" {
		return nil
	}
	resolved, _ := filepath.EvalSymlinks(in.statePath) // there is no state on the first run
	return []string{in.statePath, cmp.Or(resolved, in.statePath) + ".lock"}
}

// open locks the state, which close releases.
func (in *inputs) open() (err error) {
	if in.statePath != "" {
		in.state, err = feed.OpenState(in.statePath)
	}
	return err
}

func (in *inputs) close() {
	if in.state != nil {
		_ = in.state.Close() // the lock ends with the process anyway
	}
}

// load returns the inputs merged, dated and linked.
func (in *inputs) load(ctx context.Context) (*relnotes.Changelog, error) {
	c, err := interruptible(ctx, in.loader.Load)
	if errors.Is(err, source.ErrTimeout) {
		// The flag is named here, so that the server's log has it too.
		return nil, errors.New(withRemedy(err))
	}
	if err != nil || in.isPlan {
		return c, err
	}
	return in.link(ctx, c)
}

func (in *inputs) link(ctx context.Context, c *relnotes.Changelog) (*relnotes.Changelog, error) {
	if in.state == nil {
		// Documents have their ids, but a change that two of them list is joined only by linking again.
		return relnotes.Link(ctx, c, nil)
	}
	now, err := sourceDate()
	if err != nil {
		return nil, err
	}
	c, err = in.state.Link(ctx, c, now, nil)
	if err != nil {
		return nil, err
	}
	// Saved before any output, so that nothing is published that a crash could make new again.
	return c, in.state.Save()
}

// interruptible returns soon after ctx ends, even if read is blocked on a pipe or a terminal.
func interruptible[T any](ctx context.Context, read func(context.Context) (*T, error)) (*T, error) {
	var c *T
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		c, err = read(ctx)
	}()
	select {
	case <-done:
		return c, err
	case <-ctx.Done():
	}
	// A git that is at work must be stopped before this process ends.
	const grace = 300 * time.Millisecond
	select {
	case <-done:
	case <-time.After(grace):
	}
	return nil, ctx.Err()
}

// sourceDate returns the time that SOURCE_DATE_EPOCH sets, or the zero time.
func sourceDate() (time.Time, error) {
	const year9999 = 253402300799
	value := os.Getenv("SOURCE_DATE_EPOCH")
	if value == "" {
		return time.Time{}, nil
	}
	seconds, err := strconv.ParseInt(value, 10, 64)
	if err != nil || seconds < 0 || seconds > year9999 {
		message := fmt.Sprintf("SOURCE_DATE_EPOCH is %q, not a number of seconds since 1970", value)
		return time.Time{}, usageError(message)
	}
	return time.Unix(seconds, 0).UTC(), nil
}
