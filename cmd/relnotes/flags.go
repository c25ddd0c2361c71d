package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/query"
	"github.com/gorelnotes/go-relnotes/relnotes/source"
	"github.com/gorelnotes/go-relnotes/render/feed"
	"github.com/gorelnotes/go-relnotes/render/formats"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

// inputFlags say how inputs are read.
type inputFlags struct {
	source.Options
	state string
	// uses are the user's own files and folders.
	uses []string
}

func (f *inputFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.Repositories, "repo", nil,
		"`[NAME=]URL` of the repository of a changelog that cites none; can be repeated")
	flags.StringVar((*string)(&f.Version), "assume-version", "", "give this `version` to notes that stand under none")
	flags.StringVar(&f.Dates, "dates", "", "`file` with a version and a date on each line, for releases without one")
	flags.StringVar(&f.state, "state", "", "`file` that holds ids and first-seen times still between runs")
	flags.StringArrayVar(&f.uses, "uses", nil,
		"mark the notes that name something in this `folder` or file of yours, or in - ; can be repeated")
	flags.Var(sizeIn(&f.MaxMarkdownBytes, relnotes.DefaultMaxMarkdownBytes), "max-markdown-size",
		"largest Markdown input")
	flags.Var(sizeIn(&f.MaxJSONBytes, relnotes.DefaultMaxJSONBytes), "max-json-size", "largest JSON input")
	flags.IntVar(&f.MaxDepth, "max-depth", relnotes.DefaultMaxDepth, "deepest nesting of lists and quotes")
	flags.DurationVar(&f.Timeout, "timeout", source.DefaultTimeout, "time allowed for each URL, retries included")
	flags.BoolVar(&f.Offline, "offline", false, "use no network: read remote repositories from their cached copies")
	flags.StringVar(&f.CacheDir, "cache-dir", "", cacheDirUsage)
}

// registerQuestion makes flags of the named parameters of q, and then of its filters.
func registerQuestion(cmd *cobra.Command, q *query.Question, names []string) {
	var named, filters []query.Parameter
	for _, p := range q.Parameters() {
		if p.Filter {
			filters = append(filters, p)
		} else if slices.Contains(names, p.Name) {
			named = append(named, p)
		}
	}
	for _, p := range slices.Concat(named, filters) {
		flag := cmd.Flags().VarPF(parameter{p}, p.Name, "", p.Usage)
		if p.Type == query.Bool {
			flag.NoOptDefVal = "true"
		}
	}
	var kinds []string
	for _, kind := range relnotes.Kinds() {
		kinds = append(kinds, string(kind))
	}
	complete(cmd, "kind", kinds)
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
	flags.UintVar(&f.limit, "limit", feed.DefaultLimit,
		"`number` of feed items, rounded up to a whole release; 0 is no limit")
	flags.BoolVar(&f.Prereleases, "prereleases", false, "put pre-releases and unreleased notes in a feed")
	flags.BoolVar(&f.PerRelease, "per-release", false, "make a feed item of each release, not of each change")
}

func (f *feedFlags) renderer() (r feed.Renderer, err error) {
	const mostItems = 1 << 30 // fits an int everywhere
	r = f.Renderer
	r.Limit = int(min(f.limit, mostItems))
	if f.limit == 0 {
		r.Limit = feed.NoLimit
	}
	r.Now, err = sourceDate()
	return r, err
}

// outputFlags say what is written, and where.
type outputFlags struct {
	options          formats.Options
	feed             feedFlags
	files            []string
	format, template string
	strict           bool
	quiet, verbose   bool
	// brief and full are the upgrade command's.
	brief, full bool
}

func (f *outputFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	workbook := &f.options.XLSX
	flags.StringArrayVarP(&f.files, "output", "o", nil, "write to this `file`, not to standard output; can be repeated")
	flags.StringVarP(&f.format, "format", "f", "", "`name` of the format (default: by the extension of -o, else text)")
	flags.StringVar(&f.template, "template", "", "run the Go text/template in this `file`")
	flags.StringVar(&workbook.CarryFile, "carry", "",
		"take the team's columns from this `workbook` (default: the one being replaced)")
	flags.BoolVar(&workbook.Force, "force", false, "replace a workbook although something typed in it would be lost")
	flags.Var(sizeIn(&workbook.MaxWorkbookBytes, xlsx.DefaultMaxWorkbookBytes), "max-workbook-size",
		"largest workbook to carry from, unzipped")
	flags.BoolVar(&f.options.JSON.Indent, "indent", false, "indent JSON, as it is on a terminal")
	flags.BoolVar(&f.options.CSV.BOM, "bom", false, "start CSV with a byte order mark, for Excel")
	flags.BoolVar(&f.options.CSV.Semicolon, "semicolon", false, "set CSV fields apart by semicolons")
	f.feed.register(cmd)
	flags.StringVar(&f.feed.Self, "self", "", "`URL` at which a feed is published")
	flags.BoolVar(&f.strict, "strict", false, "exit 3 if there is any diagnostic")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "print no diagnostics or progress")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "print every diagnostic")
	var names []string
	for _, format := range formats.Registry(nil) {
		names = append(names, format.Name)
	}
	complete(cmd, "format", names)
}

func complete(cmd *cobra.Command, flag string, values []string) {
	// It fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
