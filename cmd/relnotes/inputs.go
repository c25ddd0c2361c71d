package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/ghreleases"
	"github.com/gorelnotes/go-relnotes/relnotes/k8snotes"
	"github.com/gorelnotes/go-relnotes/render/feed"
	"github.com/gorelnotes/go-relnotes/render/json"
)

const inputHelp = `An INPUT is a changelog, a folder of them, an http(s) URL, or - for standard
input. It may be Markdown, a relnotes document, GitHub's releases JSON or
Kubernetes' release-notes JSON. Write NAME=INPUT to name its project.`

// input is one argument.
type input struct{ project, location string }

func parseInput(arg string) input {
	name, location, named := strings.Cut(arg, "=")
	if _, err := os.Lstat(arg); err == nil || !named || name == "" || location == "" || isURL(arg) {
		return input{location: arg}
	}
	return input{name, location}
}

func isURL(location string) bool {
	lower := strings.ToLower(location)
	return strings.HasPrefix(lower, "http://") || strings.HasPrefix(lower, "https://")
}

// loader reads the inputs, as often as it is asked to.
type loader struct {
	*app
	flags  *inputFlags
	inputs []input
	// repositories are the values of --repo, by the name of their input.
	repositories map[string]string
	fetcher      *fetcher
	state        *feed.StateFile
	// piped is standard input, which can be read only once.
	piped *relnotes.Changelog
}

// newLoader opens the state, if there is one; close the loader to release it.
func (a *app) newLoader(flags *inputFlags, args []string) (l *loader, err error) {
	l = &loader{app: a, flags: flags, fetcher: newFetcher(flags.timeout)}
	for _, arg := range args {
		if in := parseInput(arg); !slices.Contains(l.inputs, in) {
			l.inputs = append(l.inputs, in)
		}
	}
	l.repositories = map[string]string{}
	for _, value := range flags.repositories {
		repo := parseInput(value)
		if !isURL(repo.location) || !slices.ContainsFunc(l.inputs, func(in input) bool { return in.project == repo.project }) {
			return nil, usageError(fmt.Sprintf("--repo %s: expected NAME=URL for an input given as NAME=INPUT, or a URL for the inputs without a name", value))
		}
		l.repositories[repo.project] = repo.location
	}
	if flags.maxDepth < 1 || flags.timeout <= 0 {
		return nil, usageError("--max-depth and --timeout must be above zero")
	}
	if flags.state != "" {
		l.state, err = feed.OpenState(flags.state)
	}
	return l, err
}

func (l *loader) close() {
	if l.state != nil {
		_ = l.state.Close() // the lock ends with the process anyway
	}
}

func (l *loader) options(project string) *relnotes.ParseOptions {
	return &relnotes.ParseOptions{
		Project: project, Repository: l.repositories[project], Version: relnotes.Version(l.flags.version),
		Importers:        []relnotes.Importer{json.Importer(), ghreleases.Importer(), k8snotes.Importer()},
		MaxMarkdownBytes: int64(l.flags.maxMarkdown), MaxJSONBytes: int64(l.flags.maxJSON), MaxDepth: l.flags.maxDepth,
	}
}

// load returns the inputs merged, dated and linked.
func (l *loader) load(ctx context.Context) (*relnotes.Changelog, error) {
	c, err := interruptible(ctx, l.read)
	if err != nil {
		return nil, err
	}
	if l.state == nil {
		return relnotes.Link(ctx, c, nil)
	}
	now, err := sourceDate()
	if err != nil {
		return nil, err
	}
	if c, err = l.state.Link(ctx, c, now, nil); err != nil {
		return nil, err
	}
	// Saved before any output, so that nothing is published that a crash could make new again.
	return c, l.state.Save()
}

// interruptible returns as soon as ctx ends, even if read is blocked on a pipe or a terminal.
func interruptible(ctx context.Context, read func(context.Context) (*relnotes.Changelog, error)) (*relnotes.Changelog, error) {
	var c *relnotes.Changelog
	done := make(chan error, 1)
	go func() {
		var err error
		c, err = read(ctx)
		done <- err
	}()
	select {
	case err := <-done:
		return c, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (l *loader) read(ctx context.Context) (*relnotes.Changelog, error) {
	var logs []*relnotes.Changelog
	var projects []string
	paths := map[string][]string{}
	for _, in := range l.inputs {
		var c *relnotes.Changelog
		var err error
		switch opts := l.options(in.project); {
		case isURL(in.location):
			c, err = l.fetcher.fetch(ctx, in.location, opts)
		case in.location != "-":
			if paths[in.project] == nil {
				projects = append(projects, in.project)
			}
			paths[in.project] = append(paths[in.project], filepath.ToSlash(in.location))
		case l.piped == nil:
			opts.File = "stdin"
			l.piped, err = relnotes.Parse(ctx, l.stdin, opts)
			fallthrough
		default:
			c = l.piped
		}
		if err != nil {
			return nil, err
		}
		logs = append(logs, c)
	}
	for _, project := range projects {
		c, err := relnotes.ParseFS(ctx, disk{}, l.options(project), paths[project]...)
		if err != nil {
			return nil, err
		}
		logs = append(logs, c)
	}
	return l.withDates(ctx, relnotes.Merge(logs...))
}

func (l *loader) withDates(ctx context.Context, c *relnotes.Changelog) (*relnotes.Changelog, error) {
	if l.flags.dates == "" {
		return c, nil
	}
	file, err := os.Open(l.flags.dates)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	opts := l.options("")
	opts.File = l.flags.dates
	dates, err := relnotes.ReadDates(ctx, file, opts)
	return dates.Apply(c), err
}

// disk is the whole file system under the names that a user types. Unlike
// os.DirFS it takes absolute paths and "..", so that sources read as they were given.
type disk struct{}

func (disk) Open(name string) (fs.File, error) { return os.Open(name) }

// Stat resolves the name first, so that "." reports the folder's real name.
func (disk) Stat(name string) (fs.FileInfo, error) {
	if absolute, err := filepath.Abs(name); err == nil && name != "" {
		name = absolute
	}
	return os.Stat(name)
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
		return time.Time{}, usageError(fmt.Sprintf("SOURCE_DATE_EPOCH is %q, not a number of seconds since 1970", value))
	}
	return time.Unix(seconds, 0).UTC(), nil
}
