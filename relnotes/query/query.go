// Package query takes a question to its answer: what the filters select, an
// upgrade report, or the result of a search. The command and the server both
// ask through it, and read a question's parameters from its one table.
package query

import (
	"context"
	"fmt"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// Question is what someone wants to know of a changelog. The zero value asks
// for each change once.
type Question struct {
	// Filter narrows the answer.
	Filter relnotes.Filter
	// From and To ask for an upgrade report; see relnotes.Upgrade. Set both or neither.
	From, To string
	// AllowGaps reports on an upgrade although releases on its path are missing.
	AllowGaps bool
	// KeepDuplicates lists every occurrence of a change, as a search always does.
	KeepDuplicates bool
	// Search asks for every release that carries a change; see relnotes.Find.
	// It cannot be combined with an upgrade.
	Search string
	// In is a version, of which a search then says whether it has each change.
	In string
	// Mark, if set, gives the notes their Uses before they are filtered; see package uses.
	Mark func(context.Context, *relnotes.Changelog) (*relnotes.Changelog, error)
}

// Check reports what is wrong with q whatever the changelog holds. Answer
// calls it too. Its errors match relnotes.ErrInvalid.
func (q Question) Check() error {
	if (q.From == "") != (q.To == "") {
		return fmt.Errorf("%w: an upgrade needs both from and to", relnotes.ErrInvalid)
	}
	if q.From != "" && q.Search != "" {
		return fmt.Errorf("%w: a question is either an upgrade or a search", relnotes.ErrInvalid)
	}
	return nil
}

// UpgradeOptions returns what q asks of an upgrade, or of each row of a plan.
func (q Question) UpgradeOptions() relnotes.UpgradeOptions {
	return relnotes.UpgradeOptions{
		Filter: q.Filter, AllowGaps: q.AllowGaps, KeepDuplicates: q.KeepDuplicates, Mark: q.Mark,
	}
}

// Answer returns the answer as a changelog that any renderer can write, and
// leaves c unchanged. An answer without releases is no error.
//
// It links c only if that has not been done, so the ids of a state and the
// grouping of a caller's own rules hold. Documents that were exported apart and
// then merged count as linked; call relnotes.Link to join changes across them.
func (q Question) Answer(ctx context.Context, c *relnotes.Changelog) (*relnotes.Changelog, error) {
	if err := q.Check(); err != nil {
		return nil, err
	}
	linked, err := relnotes.EnsureLinked(ctx, c)
	if err != nil {
		return nil, err
	}
	if q.From != "" {
		opts := q.UpgradeOptions()
		return relnotes.Upgrade(ctx, linked, q.From, q.To, &opts)
	}
	if q.Mark != nil {
		if linked, err = q.Mark(ctx, linked); err != nil {
			return nil, err
		}
	}
	if q.Search != "" {
		return relnotes.Find(ctx, linked, q.Search, &relnotes.FindOptions{Filter: q.Filter, In: q.In})
	}
	// The filter comes first, since a collapsed change stands in only one of its releases.
	selected, err := q.Filter.Apply(linked)
	if err != nil || q.KeepDuplicates {
		return selected, err
	}
	return relnotes.Collapse(selected, linked), nil
}
