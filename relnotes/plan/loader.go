package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/source"
)

// Loader answers one plan as often as it is asked to, as a server's refreshes
// need. It is also a render.Inputs, which keeps an output from replacing the
// table or an input. It is safe for concurrent use. Make one with Plan.Loader.
type Loader struct {
	opts         Options
	tasks        []task
	requirements []relnotes.Requirement
	// all has the rows that the filter left out too. Their files are still the user's.
	all []task
}

// task is a row that is ready to be read, unless it has an Err.
type task struct {
	Row
	// label is the row's project in the report, which no other row has.
	label   string
	loader  *source.Loader
	options relnotes.UpgradeOptions
}

// Loader returns a loader for the plan. It reads no input, and its errors match relnotes.ErrInvalid.
func (p *Plan) Loader(opts *Options) (*Loader, error) {
	p = cmp.Or(p, &Plan{})
	l := &Loader{opts: *cmp.Or(opts, &Options{}), all: labelled(p.Rows)}
	for _, text := range l.opts.Source.Repositories {
		name, _ := source.Split(text)
		if !slices.ContainsFunc(l.all, func(t task) bool { return t.Name == name }) {
			return nil, fmt.Errorf("%s: %w", text, source.ErrRepository)
		}
	}
	for i := range l.all {
		if err := l.all[i].prepare(&l.opts); err != nil {
			return nil, err
		}
	}
	return l, l.choose(p.Requirements)
}

// labelled gives each row a name, a target, and a label of its own.
func labelled(rows []Row) []task {
	tasks := make([]task, len(rows))
	// Labels differ by more than their case, which filters and the names of sheets ignore.
	taken := map[string]bool{}
	for i, row := range rows {
		row.Name = cmp.Or(strings.TrimSpace(row.Name), nameOf(row.Inputs), fmt.Sprintf("row %d", i+1))
		row.To = cmp.Or(strings.TrimSpace(row.To), latest)
		tasks[i].Row = row
		if key := strings.ToLower(row.Name); !taken[key] {
			taken[key], tasks[i].label = true, row.Name
		}
	}
	numbers := map[string]int{}
	for i := range tasks {
		for t := &tasks[i]; t.label == ""; {
			numbers[t.Name]++
			label := fmt.Sprintf("%s (%d)", t.Name, numbers[t.Name]+1)
			if key := strings.ToLower(label); !taken[key] {
				taken[key], t.label = true, label
			}
		}
	}
	return tasks
}

// prepare makes the row's loader. A fault of the row becomes its Err, and one of the options is returned.
func (t *task) prepare(opts *Options) error {
	t.options = opts.Upgrade
	t.options.Filter.Projects = nil
	// The rows are marked together, so that the user's files are read once.
	t.options.Mark, t.options.Filter.Used = nil, false

	own := opts.Source
	own.Project, own.Commits, own.Repositories = t.Name, t.Commits, nil
	own.Wanted = []string{t.From, t.To}
	if opts.Link == nil { // it may keep a state, which must see every note
		own.Held = t.From
	}
	for _, text := range opts.Source.Repositories {
		if name, address := source.Split(text); name == t.Name {
			own.Repositories = []string{address}
		}
	}
	var err error
	t.loader, err = source.New(&own, t.locations()...)
	if errors.Is(err, source.ErrRepository) {
		return err
	}
	t.Err = cmp.Or(t.Err, t.blankCell(), err)
	return nil
}

// blankCell reports a cell that the row needs and lacks.
func (t *task) blankCell() error {
	switch {
	case len(t.Inputs) == 0:
		return errors.New("the row has no input")
	case slices.Contains(t.locations(), "-"):
		return errors.New(`the row has no input: "-" does not read standard input here`)
	case strings.TrimSpace(t.From) == "":
		return errors.New(`the row has no "from" version`)
	}
	return nil
}

// locations returns the inputs without their names, since they are all one project's.
func (t *task) locations() []string {
	locations := make([]string, len(t.Inputs))
	for i, input := range t.Inputs {
		_, locations[i] = source.Split(input)
	}
	return locations
}

// choose checks the filter, and keeps the rows and requirements that it selects.
func (l *Loader) choose(requirements []relnotes.Requirement) error {
	outline := &relnotes.Changelog{Upgrades: []relnotes.UpgradeInfo{}, Requirements: requirements}
	for _, t := range l.all {
		outline.Upgrades = append(outline.Upgrades, relnotes.UpgradeInfo{Project: t.label})
	}
	filter := l.opts.Upgrade.Filter
	filter.Kinds = nil // only the notes can tell which there are
	filter.Used = filter.Used && l.opts.Upgrade.Mark == nil
	outline, err := filter.Apply(outline)
	if err != nil {
		return err
	}
	chosen := map[string]bool{}
	for _, row := range outline.Upgrades {
		chosen[strings.ToLower(row.Project)] = true
	}
	for _, t := range l.all {
		if chosen[strings.ToLower(t.label)] || chosen[strings.ToLower(t.Name)] {
			l.tasks = append(l.tasks, t)
		}
	}
	l.requirements = outline.Requirements
	return nil
}

// Named describes the folders that the rows name. Their files are among the
// Others, since a plan's report can extend none of them in place.
func (l *Loader) Named() []fs.FileInfo {
	var named []fs.FileInfo
	for _, t := range l.all {
		if t.loader != nil {
			named = append(named, t.loader.Named()...)
		}
	}
	return slices.DeleteFunc(named, func(info fs.FileInfo) bool { return !info.IsDir() })
}

// Others returns the paths of the files that the rows were written in, and of those that they read.
func (l *Loader) Others(ctx context.Context) []string {
	var paths []string
	for _, t := range l.all {
		paths = append(append(paths, t.Source.File), t.locations()...)
		if t.loader != nil {
			paths = append(paths, t.loader.Others(ctx)...)
		}
	}
	for _, r := range l.requirements {
		paths = append(paths, r.Source.File)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Finds reports whether a folder would give a file at this slash-separated path below it.
func (l *Loader) Finds(ctx context.Context, relative string) bool {
	return new(source.Loader).Finds(ctx, relative)
}
