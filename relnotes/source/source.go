// Package source reads changelogs from wherever they are, as the command does.
// It is the only package of the library that dials.
//
// An input is written as on the command line:
//
//	CHANGELOG.md                       a file, recognised by its content
//	CHANGELOG/                         a folder of changelogs
//	https://example.org/CHANGELOG.md   an http or https address
//	github:example/mill                the releases of a repository on GitHub
//	git:../orchard#press               a git repository, and a file or folder in it
//	https://github.com/farm/orchard    the same, by its address
//	-                                  standard input
//	mill=CHANGELOG.md                  any of these, with a name for its project
//
// An input can name any file or address that the program can reach, so do not
// take one from a stranger.
package source

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"os"
	"slices"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/document"
	"github.com/gorelnotes/go-relnotes/relnotes/ghreleases"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/settle"
	"github.com/gorelnotes/go-relnotes/relnotes/k8snotes"
)

// DefaultTimeout applies where Options leaves the timeout zero.
const DefaultTimeout = time.Minute

// Options adjusts Load and New.
type Options struct {
	// ParseOptions apply to every input. Importers are tried before the built-in
	// ones, Project and Repository are for the inputs without a name, and File is ignored.
	relnotes.ParseOptions
	// Dates is the path of a file with dates for releases that have none; see relnotes.ReadDates.
	Dates string
	// Repositories are the addresses of changelogs that cite none: NAME=URL for
	// the inputs of that name, or a URL for the inputs without a name.
	Repositories []string
	// Stdin is what "-" reads. The default is os.Stdin.
	Stdin io.Reader
	// Client fetches URLs. The default is http.DefaultClient.
	Client *http.Client
	// Timeout is the time allowed for each URL, retries and further pages included.
	Timeout time.Duration
	// CacheDir holds the copies of remote git repositories. The default is relnotes in os.UserCacheDir.
	CacheDir string
	// Offline reads those copies as they are, and fails for any other input that needs the network.
	Offline bool
	// Progress, if set, is told in a line of each slow step, such as a first clone. Calls may come at once.
	Progress func(line string)
	// Commits names releases that have no tag, as Go's pseudo-versions do, each with the hash of
	// its commit or the start of that. It is for git inputs.
	Commits map[relnotes.Version]string
	// Wanted are versions that will be asked for. A git input then has their tags as releases even
	// where it would leave them out, as it does a pre-release that its final's notes sum up.
	Wanted []string
	// Held is the version that an upgrade starts from, if the changelog is for nothing else. A git
	// input then lists no commits for the earlier lines that it includes, which may be thousands.
	Held string
	// Settle is how long a file must have been left alone before it is taken, so that none is read
	// while it is written. Load waits up to a minute for that, unless it has last good data.
	// A file that looks like its last text cut short needs 15 times as long.
	Settle time.Duration
	// KeepLastGood lets each input, each file of a folder and the dates file fail alone once a Loader
	// has loaded. What it gave last stands in, with a diagnostic that has relnotes.CodeStale.
	KeepLastGood bool
}

// Importers returns the built-in readers of JSON: for the project's own
// document, for the forges' releases and for Kubernetes' release notes.
func Importers() []relnotes.Importer {
	return []relnotes.Importer{document.Importer(), ghreleases.Importer(), k8snotes.Importer()}
}

// Load reads the inputs, merges them and gives them their dates. It does not
// link them, so that the caller may do that with a state or with rules of its own.
// If any input cannot be read, the whole load fails and the error names it.
func Load(ctx context.Context, opts *Options, inputs ...string) (*relnotes.Changelog, error) {
	loader, err := New(opts, inputs...)
	if err != nil {
		return nil, err
	}
	return loader.Load(ctx)
}

// Loader reads the same inputs as often as it is asked to, as a server's
// refreshes need. It fetches a URL again only if that has changed, and keeps
// what was piped in. It is safe for concurrent use. Make one with New.
type Loader struct {
	places []place
	// readers has an item for each place, which may guard against its changes and failures.
	readers []place
	dates   string
	// watchedDates is set if the dates file needs such a guard.
	watchedDates *settle.File[relnotes.Dates]
	// parse holds the limits for the dates file.
	parse relnotes.ParseOptions
}

// place is somewhere to read a changelog from. Each kind has a file of its own.
// Its load must be safe for concurrent use.
type place interface {
	load(ctx context.Context) (*relnotes.Changelog, error)
}

// New returns a loader for the inputs. It reads none of them, and its errors
// match relnotes.ErrInvalid.
func New(opts *Options, inputs ...string) (*Loader, error) {
	if len(inputs) == 0 {
		return nil, invalidError("no input was given")
	}
	o := opts.withDefaults()
	distinct := parseInputs(inputs)
	repositories, err := parseRepositories(o.Repositories, distinct)
	if err != nil {
		return nil, err
	}
	l := &Loader{places: o.places(distinct, repositories), dates: o.Dates, parse: o.ParseOptions}
	l.readers = o.readers(l.places)
	if o.Dates != "" && (o.KeepLastGood || o.Settle > 0) {
		l.watchedDates = &settle.File[relnotes.Dates]{
			Path: o.Dates, Watch: settle.Watch{Quiet: o.Settle}, Keep: o.KeepLastGood, Parse: l.readDates,
		}
	}
	return l, nil
}

func (o *Options) withDefaults() *Options {
	var out Options
	if o != nil {
		out = *o
	}
	out.Importers = slices.Concat(out.Importers, Importers())
	out.Client = cmp.Or(out.Client, http.DefaultClient)
	out.Timeout = cmp.Or(max(out.Timeout, 0), DefaultTimeout)
	if out.Stdin == nil {
		out.Stdin = os.Stdin
	}
	return &out
}

// places sorts the inputs by their kind of location.
func (o *Options) places(inputs []input, repositories map[string]string) []place {
	var streams, onDisk []place
	filesByName := map[string]*files{}
	piped := false
	for _, in := range inputs {
		parse := o.ParseOptions
		if in.name != "" {
			parse.Project = in.name
			parse.Repository = ""
		}
		parse.Repository = cmp.Or(repositories[in.name], parse.Repository)

		switch {
		case isGitHub(in.location):
			streams = append(streams, o.github(in.location, parse))
		case isRepository(in.location):
			streams = append(streams, o.repository(in.location, parse))
		case isURL(in.location):
			streams = append(streams, &address{
				text: in.location, parse: parse, client: o.Client, timeout: o.Timeout, offline: o.Offline,
			})
		case in.location == standardInput:
			// There is only one standard input, under however many names it is given.
			if !piped {
				streams = append(streams, newPipe(o.Stdin, parse))
			}
			piped = true
		default:
			if filesByName[in.name] == nil {
				filesByName[in.name] = &files{parse: parse}
				onDisk = append(onDisk, filesByName[in.name])
			}
			filesByName[in.name].add(in.location)
		}
	}
	return append(streams, onDisk...)
}

// Load reads the inputs as the function Load does, but see Options.KeepLastGood.
func (l *Loader) Load(ctx context.Context) (*relnotes.Changelog, error) {
	if len(l.places) == 0 {
		return nil, invalidError("a Loader must be made with New")
	}
	var logs []*relnotes.Changelog
	for _, p := range l.readers {
		c, err := p.load(ctx)
		if err != nil {
			return nil, err
		}
		logs = append(logs, c)
	}
	return l.withDates(ctx, relnotes.Merge(logs...))
}

func (l *Loader) withDates(ctx context.Context, c *relnotes.Changelog) (*relnotes.Changelog, error) {
	if l.dates == "" {
		return c, nil
	}
	if l.watchedDates != nil {
		dates, stale, err := l.watchedDates.Load(ctx)
		if err != nil {
			return nil, err
		}
		if stale != "" {
			c = withDiagnostics(c, staleInput(l.dates, stale))
		}
		return dates.Apply(c), nil
	}
	file, err := os.Open(l.dates)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	dates, err := l.readDates(ctx, file)
	if err != nil {
		return nil, err
	}
	return dates.Apply(c), nil
}

func (l *Loader) readDates(ctx context.Context, r io.Reader) (*relnotes.Dates, error) {
	opts := l.parse
	opts.File = l.dates
	return relnotes.ReadDates(ctx, r, &opts)
}
