package plan

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

const latest = "latest"

// answer is a row on its way through one load.
type answer struct {
	*task
	// notes are the row's whole changelog, and in the end its report.
	notes *relnotes.Changelog
	// lacks are the kinds of the filter that are neither built in nor in the notes.
	lacks []relnotes.Kind
	err   error
}

// read loads the row's notes, as one project under the row's label.
func (a *answer) read(ctx context.Context) error {
	c, err := a.loader.Load(ctx)
	if err != nil {
		return err
	}
	if c.Upgrade != nil || c.IsPlan() {
		return errors.New("the input is itself a report; give the changelogs that it was made from")
	}
	if projects := c.Projects(); len(projects) > 1 {
		c, err = relnotes.Filter{Projects: []string{a.Name}}.Apply(c)
		if err != nil || len(c.Projects()) > 1 {
			for i := range projects {
				projects[i] = strings.TrimPrefix(projects[i], a.Name+"/")
			}
			return fmt.Errorf("the input has several projects; name the row after one of %s",
				strings.Join(projects, ", "))
		}
	}
	for i := range c.Releases {
		c.Releases[i].Project = a.label
	}
	a.notes = c
	return a.checkNumbers()
}

func (a *answer) link(ctx context.Context) (err error) {
	a.notes, err = relnotes.Link(ctx, a.notes, nil)
	return err
}

func (a *answer) upgrade(ctx context.Context) error {
	opts := a.options
	notes := a.admitKinds(&opts.Filter)
	report, err := relnotes.Upgrade(ctx, notes, a.From, a.To, &opts)
	// Someone who runs a pre-release, or a withdrawn release, may be ahead of the latest.
	if strings.EqualFold(a.To, latest) && errors.Is(err, relnotes.ErrInvalid) {
		report, err = relnotes.Upgrade(ctx, notes, a.From, a.From, &opts)
	}
	a.notes = report
	return err
}

// admitKinds returns notes for which Upgrade accepts the filter. It refuses a
// kind that its input lacks, but another row may have that kind. So the kinds
// stand in a nameless project, which the filter then leaves out.
func (a *answer) admitKinds(filter *relnotes.Filter) *relnotes.Changelog {
	var standIn relnotes.Release
	for _, kind := range filter.Kinds {
		if isBuiltIn(kind) {
			continue
		}
		if _, err := (relnotes.Filter{Kinds: []relnotes.Kind{kind}}).Apply(a.notes); err != nil {
			a.lacks = append(a.lacks, kind)
			standIn.Entries = append(standIn.Entries, relnotes.Entry{Kind: kind})
		}
	}
	if len(a.lacks) == 0 {
		return a.notes
	}
	filter.Projects = []string{a.label}
	notes := *a.notes
	notes.Releases = append([]relnotes.Release{standIn}, notes.Releases...)
	return &notes
}

func isBuiltIn(kind relnotes.Kind) bool { return slices.Contains(relnotes.Kinds(), kind) }

// checkKinds refuses a kind that no answered row has, since it is most likely misspelt.
func checkKinds(answers []answer, kinds []relnotes.Kind) error {
	for _, kind := range kinds {
		lacks := func(a answer) bool { return slices.Contains(a.lacks, kind) }
		has := func(a answer) bool { return a.err == nil && !lacks(a) }
		if slices.ContainsFunc(answers, lacks) && !slices.ContainsFunc(answers, has) {
			_, err := relnotes.Filter{Kinds: []relnotes.Kind{kind}}.Apply(nil)
			return err
		}
	}
	return nil
}

// diagnostics returns those of the notes. One that has no place would not say which row it is about.
func (a *answer) diagnostics() []relnotes.Diagnostic {
	all := slices.Clone(a.notes.Diagnostics)
	for i, d := range all {
		if d.Source == (relnotes.Source{}) {
			all[i].Source = a.Source
			all[i].Message = a.label + ": " + d.Message
		}
	}
	return all
}
