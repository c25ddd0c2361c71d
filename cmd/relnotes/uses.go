package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/source"
	"github.com/gorelnotes/go-relnotes/relnotes/uses"
)

// marker gives notes their marks.
type marker = func(context.Context, *relnotes.Changelog) (*relnotes.Changelog, error)

// newMarker returns what --uses asks for, or nil. A missing folder is found here,
// before anything is cloned or a state is saved. args are the run's other inputs.
func (a *app) newMarker(flags *inputFlags, args []string) (marker, error) {
	paths := flags.uses
	if len(paths) == 0 {
		return nil, nil
	}
	isPiped := func(input string) bool {
		_, location := source.Split(input)
		return location == standardInput
	}
	if slices.Contains(paths, standardInput) && slices.ContainsFunc(args, isPiped) {
		return nil, usageError("standard input can be read only once: give --uses or the input a file")
	}
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil && path != standardInput {
			return nil, fmt.Errorf("--uses: %w", err)
		}
	}
	files := &uses.Files{Paths: paths, Stdin: a.stdin, Settle: flags.Settle, KeepLastGood: flags.KeepLastGood}
	return func(ctx context.Context, c *relnotes.Changelog) (*relnotes.Changelog, error) {
		return interruptible(ctx, func(ctx context.Context) (*relnotes.Changelog, error) { return files.Mark(ctx, c) })
	}, nil
}

// keepStdin lets --uses - be read again at each refresh.
func (a *app) keepStdin(paths []string) error {
	if !slices.Contains(paths, standardInput) {
		return nil
	}
	piped, err := io.ReadAll(a.stdin)
	a.stdin = bytes.NewReader(piped)
	return err
}

// prepareUses gives the job's question its marker.
func (j *job) prepareUses(args []string) (err error) {
	j.question.Mark, err = j.newMarker(&j.input, args)
	return err
}

// checkUses refuses a check of files that were never read, which would always pass.
func checkUses(conditions []relnotes.Condition, flags *inputFlags) error {
	if slices.Contains(conditions, relnotes.ConditionUses) && len(flags.uses) == 0 {
		return usageError("--fail-on uses needs --uses, with the folder of your files")
	}
	return nil
}

// checkFilesRead fails a check that had nothing to look at, as in a folder that was never filled.
func checkFilesRead(report *relnotes.Changelog, conditions []relnotes.Condition) error {
	if slices.Contains(conditions, relnotes.ConditionUses) && report.Uses != nil && report.Uses.Files == 0 {
		return errors.New("--fail-on uses: none of your files was read, so nothing was checked")
	}
	return nil
}
