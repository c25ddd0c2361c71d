package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/source"
)

// defaultParallel is more than most machines have cores, since a row mostly waits for the network.
const defaultParallel = 6

// Options adjusts Report and Loader.
type Options struct {
	// Source says how the inputs are read. Each row gives its own Project and
	// Commits, and each of the Repositories must be NAME=URL, with the name of a row.
	Source source.Options
	// Upgrade applies to each row, but its Mark is called once, with the whole
	// report. The Projects of its Filter select rows; the others are not read.
	Upgrade relnotes.UpgradeOptions
	// Link, if set, stands in for relnotes.Link, and gets the notes of all rows
	// at once. With a relnotes.State, it holds ids and times still between runs.
	Link func(context.Context, *relnotes.Changelog) (*relnotes.Changelog, error)
	// Parallel bounds the rows that are worked on at once. The default is 6.
	Parallel int
	// Describe words the failure of a row. The default is the error's own text.
	Describe func(error) string
}

// Report answers the rows side by side. Its Upgrades have an item for each, in
// the plan's order. A row that cannot be answered is no error here: its item has
// an Error, and Changelog.NotCovered lists those. The error is for options that
// are wrong whatever the rows hold, and for a context that has ended.
//
// A name that several rows share is numbered from the second on, as "mill (2)".
func (p *Plan) Report(ctx context.Context, opts *Options) (*relnotes.Changelog, error) {
	loader, err := p.Loader(opts)
	if err != nil {
		return nil, err
	}
	return loader.Load(ctx)
}

// Load reads the inputs anew, and returns what Plan.Report does.
func (l *Loader) Load(ctx context.Context) (*relnotes.Changelog, error) {
	answers := make([]answer, len(l.tasks))
	for i := range answers {
		answers[i] = answer{task: &l.tasks[i], err: l.tasks[i].Err}
	}
	if l.opts.Link == nil {
		// A row's whole notes are let go as soon as it is answered.
		l.each(ctx, answers, (*answer).read, (*answer).link, (*answer).upgrade)
	} else {
		l.each(ctx, answers, (*answer).read)
		if err := l.linkTogether(ctx, answers); err != nil {
			return nil, err
		}
		l.each(ctx, answers, (*answer).upgrade)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := checkKinds(answers, l.opts.Upgrade.Filter.Kinds); err != nil {
		return nil, err
	}
	return l.mark(ctx, l.join(answers))
}

func (l *Loader) mark(ctx context.Context, report *relnotes.Changelog) (_ *relnotes.Changelog, err error) {
	upgrade := &l.opts.Upgrade
	if upgrade.Mark != nil {
		if report, err = upgrade.Mark(ctx, report); err != nil {
			return nil, err
		}
	}
	if !upgrade.Filter.Used {
		return report, nil
	}
	return relnotes.Filter{Used: true}.Apply(report)
}

// step takes a row one stage further.
type step func(*answer, context.Context) error

// each takes every row through the steps, until it fails.
func (l *Loader) each(ctx context.Context, answers []answer, steps ...step) {
	var group errgroup.Group
	group.SetLimit(cmp.Or(max(l.opts.Parallel, 0), defaultParallel))
	for i := range answers {
		a := &answers[i]
		group.Go(func() error {
			for _, next := range steps {
				if a.err == nil && ctx.Err() == nil {
					a.err = next(a, ctx)
				}
			}
			return nil
		})
	}
	_ = group.Wait() // each row keeps its own error
}

// linkTogether links all rows in one call. Given one at a time, a state would
// take a row for the new name of another that has the same notes.
func (l *Loader) linkTogether(ctx context.Context, answers []answer) error {
	linked, err := l.opts.Link(ctx, joinNotes(answers))
	if err != nil {
		// The rows that cannot be linked by themselves drop out.
		l.each(ctx, answers, (*answer).link)
		linked, err = l.opts.Link(ctx, joinNotes(answers))
	}
	if err != nil {
		return err
	}
	byProject := map[string][]relnotes.Release{}
	for _, r := range linked.Releases {
		byProject[r.Project] = append(byProject[r.Project], r)
	}
	for _, a := range answers {
		if a.err == nil {
			a.notes.Releases = byProject[a.label]
		}
	}
	return nil
}

// joinNotes merges the notes of the rows that have not failed.
func joinNotes(answers []answer) *relnotes.Changelog {
	var all []*relnotes.Changelog
	for _, a := range answers {
		if a.err == nil && a.notes != nil {
			all = append(all, &relnotes.Changelog{
				Releases: a.notes.Releases, Filtered: a.notes.Filtered, Diagnostics: a.diagnostics(),
			})
		}
	}
	return relnotes.Merge(all...)
}

// join makes one report of the answers.
func (l *Loader) join(answers []answer) *relnotes.Changelog {
	report := joinNotes(answers)
	report.Requirements = slices.Clone(l.requirements)
	report.Upgrades = make([]relnotes.UpgradeInfo, len(answers))
	for i, a := range answers {
		info := &report.Upgrades[i]
		if a.err == nil {
			*info = *a.notes.Upgrade
		} else {
			info.From, info.To = relnotes.Version(a.From), relnotes.Version(a.To)
			info.Error = l.describe(a.Source, a.err)
		}
		info.Project, info.Row, info.Indirect = a.label, a.Source, a.Indirect
	}
	return report
}

func (l *Loader) describe(row relnotes.Source, err error) string {
	text := err.Error()
	if l.opts.Describe != nil {
		text = l.opts.Describe(err)
	}
	// An empty Error would pass for an answer.
	text = cmp.Or(text, "the row cannot be answered")
	if row == (relnotes.Source{}) {
		return text
	}
	return fmt.Sprintf("%s: %s", row, text)
}
