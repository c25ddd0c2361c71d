package plan

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/settle"
)

// Follower answers a table that may be edited between its loads, as a server's
// is. It is safe for concurrent use. Make one with Follow.
type Follower struct {
	table settle.File[Plan]
	opts  Options

	mu     sync.Mutex
	plan   *Plan
	loader *Loader
}

// Follow returns a follower of the table at path, which read makes a plan of.
// The Settle and KeepLastGood of the options' Source hold for the table too.
func Follow(path string, read func(context.Context, io.Reader) (*Plan, error), opts *Options) *Follower {
	f := &Follower{opts: *cmp.Or(opts, &Options{})}
	f.table.Path, f.table.Parse = path, read
	f.table.Watch = settle.Watch{Quiet: f.opts.Source.Settle}
	f.table.Keep = f.opts.Source.KeepLastGood
	return f
}

// Load reads the table and its inputs anew, and returns what Plan.Report does.
func (f *Follower) Load(ctx context.Context) (*relnotes.Changelog, error) {
	if f.table.Parse == nil {
		return nil, fmt.Errorf("%w: a Follower needs a function that reads its table", relnotes.ErrInvalid)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	p, stale, err := f.table.Load(ctx)
	if err != nil {
		return nil, err
	}
	if err := f.adopt(p); err != nil {
		if f.loader == nil || !f.table.Keep {
			return nil, err
		}
		stale = settle.Tell(f.table.Path, settle.Kept, err)
	}
	report, err := f.loader.Load(ctx)
	if err != nil {
		return nil, err
	}
	if stale != "" {
		d := relnotes.Diagnostic{Code: relnotes.CodeStale, Message: stale, Source: relnotes.Source{File: f.table.Path}}
		report.Diagnostics = append(report.Diagnostics, d)
	}
	return report, nil
}

// adopt moves on to p. A row that is as it was keeps its loader, which knows what the inputs gave last.
func (f *Follower) adopt(p *Plan) error {
	if f.loader != nil && reflect.DeepEqual(p, f.plan) {
		return nil
	}
	next, err := p.Loader(&f.opts)
	if err != nil {
		return err
	}
	earlier := cmp.Or(f.loader, &Loader{}).tasks
	for i := range next.tasks {
		if at := slices.IndexFunc(earlier, next.tasks[i].readsAs); at >= 0 {
			next.tasks[i].loader = earlier[at].loader
		}
	}
	f.plan, f.loader = p, next
	return nil
}

// readsAs reports whether both rows ask the same of the same inputs.
func (t *task) readsAs(other task) bool {
	return t.Name == other.Name && t.From == other.From && t.To == other.To &&
		slices.Equal(t.Inputs, other.Inputs) && maps.Equal(t.Commits, other.Commits)
}
