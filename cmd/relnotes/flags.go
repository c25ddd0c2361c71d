package main

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/feed"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

// inputFlags say how inputs are read.
type inputFlags struct {
	version, dates, state string
	maxMarkdown, maxJSON  size
	repositories          []string
	maxDepth              int
	timeout               time.Duration
}

func (f *inputFlags) register(cmd *cobra.Command) {
	f.maxMarkdown, f.maxJSON = relnotes.DefaultMaxMarkdownBytes, relnotes.DefaultMaxJSONBytes
	flags := cmd.Flags()
	flags.StringArrayVar(&f.repositories, "repo", nil, "`[NAME=]URL` of the repository of a changelog that cites none; can be repeated")
	flags.StringVar(&f.version, "assume-version", "", "give this `version` to notes that stand under none")
	flags.StringVar(&f.dates, "dates", "", "`file` with a version and a date on each line, for releases without one")
	flags.StringVar(&f.state, "state", "", "`file` that holds ids and first-seen times still between runs")
	flags.Var(&f.maxMarkdown, "max-markdown-size", "largest Markdown input")
	flags.Var(&f.maxJSON, "max-json-size", "largest JSON input")
	flags.IntVar(&f.maxDepth, "max-depth", relnotes.DefaultMaxDepth, "deepest nesting of lists and quotes")
	flags.DurationVar(&f.timeout, "timeout", time.Minute, "time allowed for each URL, retries included")
}

// filterFlags select what is shown.
type filterFlags struct {
	relnotes.Filter
	kinds []string
}

func (f *filterFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Var((*list)(&f.kinds), "kind", "only these kinds, such as fix,security")
	flags.Var((*list)(&f.Groups), "group", "only these SIGs or teams")
	flags.Var((*list)(&f.Scopes), "scope", "only these components")
	flags.Var((*list)(&f.Authors), "author", "only these authors")
	flags.Var((*list)(&f.Match), "match", "only notes with all the words of one of these phrases")
	flags.Var((*list)(&f.Projects), "project", "only these projects")
	flags.Var((*list)(&f.Releases), "release", "only these releases or lines")
	flags.BoolVar(&f.ActionRequired, "action-required", false, "only urgent and breaking changes")
	flags.BoolVar(&f.Security, "security", false, "only security changes and notes that name a CVE")
	flags.StringVar(&f.Since, "since", "", "only releases after this `version` or date")
	flags.StringVar(&f.Until, "until", "", "only releases up to and including this `version` or date")
	flags.BoolVar(&f.Latest, "latest", false, "only each project's highest final release")
	var kinds []string
	for _, kind := range relnotes.Kinds() {
		kinds = append(kinds, string(kind))
	}
	complete(cmd, "kind", kinds)
}

func (f *filterFlags) filter() relnotes.Filter {
	filter := f.Filter
	for _, kind := range f.kinds {
		filter.Kinds = append(filter.Kinds, relnotes.Kind(kind))
	}
	return filter
}

// feedFlags shape the feeds.
type feedFlags struct {
	feed.Renderer
	limit uint
}

func (f *feedFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.Title, "title", "", "`title` of a feed or page")
	flags.StringVar(&f.Link, "link", "", "`URL` of the site that a feed is about (default: the repository)")
	flags.UintVar(&f.limit, "limit", feed.DefaultLimit, "`number` of feed items, rounded up to a whole release; 0 is no limit")
	flags.BoolVar(&f.Prereleases, "prereleases", false, "put pre-releases and unreleased notes in a feed")
	flags.BoolVar(&f.PerRelease, "per-release", false, "make a feed item of each release, not of each change")
}

func (f *feedFlags) renderer() (r feed.Renderer, err error) {
	r = f.Renderer
	if r.Limit = int(min(f.limit, 1<<30)); r.Limit == 0 {
		r.Limit = feed.NoLimit
	}
	r.Now, err = sourceDate()
	return r, err
}

// outputFlags say what is written, and where.
type outputFlags struct {
	feed                    feedFlags
	files                   []string
	format, template, carry string
	force, strict           bool
	quiet, verbose          bool
	bom, semicolon, indent  bool
	maxWorkbook             size
}

func (f *outputFlags) register(cmd *cobra.Command) {
	f.maxWorkbook = xlsx.DefaultMaxWorkbookBytes
	flags := cmd.Flags()
	flags.StringArrayVarP(&f.files, "output", "o", nil, "write to this `file`, not to standard output; can be repeated")
	flags.StringVarP(&f.format, "format", "f", "", "`name` of the format (default: by the extension of -o, else text)")
	flags.StringVar(&f.template, "template", "", "run the Go text/template in this `file`")
	flags.StringVar(&f.carry, "carry", "", "take the team's columns from this `workbook` (default: the one being replaced)")
	flags.BoolVar(&f.force, "force", false, "replace a workbook although something typed in it would be lost")
	flags.Var(&f.maxWorkbook, "max-workbook-size", "largest workbook to carry from, unzipped")
	flags.BoolVar(&f.indent, "indent", false, "indent JSON, as it is on a terminal")
	flags.BoolVar(&f.bom, "bom", false, "start CSV with a byte order mark, for Excel")
	flags.BoolVar(&f.semicolon, "semicolon", false, "set CSV fields apart by semicolons")
	f.feed.register(cmd)
	flags.StringVar(&f.feed.Self, "self", "", "`URL` at which a feed is published")
	flags.BoolVar(&f.strict, "strict", false, "exit 3 if there is any diagnostic")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "print no diagnostics or progress")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "print every diagnostic")
	var names []string
	for _, format := range new(outputs).formats() {
		names = append(names, format.Name)
	}
	complete(cmd, "format", names)
}

func complete(cmd *cobra.Command, flag string, values []string) {
	// It fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// list is a flag whose values are set apart by commas; pflag's own would choke on a quote.
type list []string

func (l *list) Type() string   { return "list" }
func (l *list) String() string { return strings.Join(*l, ",") }

func (l *list) Set(value string) error {
	for item := range strings.SplitSeq(value, ",") {
		if item = strings.TrimSpace(item); item != "" {
			*l = append(*l, item)
		}
	}
	if len(*l) == 0 {
		return errors.New("it is empty")
	}
	return nil
}

// size is a flag for a number of bytes, such as 64MiB.
type size int64

func (s *size) Type() string   { return "size" }
func (s *size) String() string { return strconv.FormatInt(int64(*s)>>20, 10) + "MiB" }

func (s *size) Set(value string) error {
	digits := strings.TrimRight(value, "KMGkmgiIBb ")
	shift, known := map[string]int{"": 0, "k": 10, "m": 20, "g": 30}[strings.Trim(strings.ToLower(value[len(digits):]), "ib ")]
	n, err := strconv.ParseInt(digits, 10, 32)
	if err != nil || !known || n < 1 {
		return errors.New("expected a size such as 500KiB, 64MiB or 1GiB")
	}
	*s = size(n << shift)
	return nil
}
