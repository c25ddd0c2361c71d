package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/source"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/feed"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

// usageError is wrong usage that shows only once a command runs.
type usageError string

func (e usageError) Error() string { return string(e) }
func (e usageError) Unwrap() error { return relnotes.ErrInvalid }

// trippedError is a run that worked, and found what --strict or --fail-on asked about.
type trippedError string

func (e trippedError) Error() string { return string(e) }

var limitFlags = map[string]string{
	"MaxMarkdownBytes": "--max-markdown-size", "MaxJSONBytes": "--max-json-size",
	"MaxDepth": "--max-depth", "MaxWorkbookBytes": "--max-workbook-size",
}

// withRemedy adds the flag that helps to a message of the library, which knows no flags.
func withRemedy(err error) string {
	text := strings.Replace(err.Error(), relnotes.ErrInvalid.Error()+": ", "", 1)
	limit, isLimit := errors.AsType[*relnotes.LimitError](err)
	if isLimit && limitFlags[limit.Limit] != "" {
		return strings.Replace(text, " ("+limit.Limit+")", "; raise it with "+limitFlags[limit.Limit], 1)
	}
	if _, ok := errors.AsType[*relnotes.GapError](err); ok {
		return text + "; add the missing changelog, or pass --allow-gaps"
	}
	if _, ok := errors.AsType[*xlsx.LossError](err); ok {
		text = strings.Replace(text, "and Carry takes", "and --carry takes", 1)
		return text + "; write to another file, or pass --force to go on without it"
	}
	switch {
	case errors.Is(err, source.ErrRepository):
		return "--repo " + text
	case errors.Is(err, source.ErrTimeout):
		if start, named := strings.CutSuffix(text, "the timeout"); named {
			return start + "--timeout"
		}
		return text + "; raise it with --timeout"
	case errors.Is(err, render.ErrChanged):
		return text + "; run the command again"
	case errors.Is(err, feed.ErrNoLink):
		return text + "; pass --link URL"
	case errors.Is(err, relnotes.ErrSeveralProjects):
		return text + " with --project"
	}
	return text
}

// say writes a message to standard error.
func (a *app) say(message string) { a.line("relnotes: " + message) }

// sayStep tells of a slow step of the library.
func (a *app) sayStep(step string) { a.say(step + "…") }

// line keeps the input's control characters, which messages may quote, from the terminal.
func (a *app) line(text string) {
	_, _ = fmt.Fprintln(a.stderr, render.Sanitize(text)) // there is nowhere else to tell
}

// report prints a few diagnostics and then a count, or all of them.
func (a *app) report(diagnostics []relnotes.Diagnostic, all bool) {
	const few = 5
	for i, d := range diagnostics {
		switch {
		case i == few && !all:
			a.say(fmt.Sprintf("… and %d more; --verbose shows all", len(diagnostics)-few))
			return
		case d.Source == relnotes.Source{}:
			a.say(d.Message)
		default:
			a.line(d.String())
		}
	}
}

// progress names a step on standard error if it is still running after a while.
func (a *app) progress(step string, quiet bool) (done func()) {
	const patience = 2 * time.Second
	timer := time.AfterFunc(patience, func() {
		if !quiet {
			a.sayStep(step)
		}
	})
	return func() { timer.Stop() }
}

// lockedWriter lets the progress timer write beside the command.
type lockedWriter struct {
	mu sync.Mutex
	w  io.Writer
}

func (l *lockedWriter) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.w.Write(p)
}
