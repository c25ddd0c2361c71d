package relnotes

import (
	"cmp"
	"context"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/parallel"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/samechange"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// DedupOptions replaces or extends the rule for "the same change". Its
// functions must be safe for concurrent use and must not modify a note.
type DedupOptions struct {
	// Same decides whether two notes of one project are one change, and returns
	// why, or "". It gets the built-in rules' answer, which it may pass on. It
	// is asked only about candidates: notes that share a ref, much of their
	// wording, or one of the Keys. Two notes that it joins against the built-in
	// rules are always joined. Two that it refuses are not joined directly, but
	// may be through a third.
	Same func(a, b Note, builtin Reason) Reason
	// Keys returns further index keys for a note, such as a ticket's number.
	// Notes that share one become candidates.
	Keys func(Note) []string
}

// Note is an entry in its release.
type Note struct {
	Release *Release
	Entry   *Entry
}

// Reason says why two notes are one change. The set is open.
type Reason string

// The reasons of the built-in rules.
const (
	// ReasonID joins notes that already had the same id.
	ReasonID Reason = "same-id"
	// ReasonRef joins notes that cite the same pull request, issue or commit.
	ReasonRef Reason = "same-ref"
	// ReasonAdvisory joins advisories for the same vulnerability.
	ReasonAdvisory Reason = "same-advisory"
	// ReasonRepeat joins a note with its repeat in the same release, its final release or an excerpt.
	ReasonRepeat Reason = "repeated-text"
	// ReasonCutOff joins a cut-off note with a whole copy.
	ReasonCutOff Reason = "cut-off-copy"
	// ReasonBackport joins notes with the same words on lines that were maintained side by side.
	ReasonBackport Reason = "backport"
	// ReasonRewordedBackport is ReasonBackport for notes that differ in a few harmless words.
	ReasonRewordedBackport Reason = "reworded-backport"
)

// Dedup links c and collapses it, so that each change appears once.
func Dedup(ctx context.Context, c *Changelog, opts *DedupOptions) (*Changelog, error) {
	linked, err := Link(ctx, c, opts)
	if err != nil {
		return nil, err
	}
	return Collapse(linked, nil), nil
}

// Link gives all occurrences of one change one ID, and spreads action required
// and security ids to all of them. Changes never link across projects. Entries that
// share an ID stay one change, which keeps that ID unless it is joined with
// another. A collapsed entry returns to the releases that it lists.
//
// A note that reverts a change gets that change's id as Reverts, and the notes
// of the change that the revert's release includes get RevertedIn.
//
// The same releases give the same ids, in any order. The project's name is part
// of an id, and ParseFS takes that from the folder where a file cites no repository.
func Link(ctx context.Context, c *Changelog, opts *DedupOptions) (*Changelog, error) {
	return linker{custom: opts}.link(ctx, c)
}

// linker runs the rules for "the same change" on the model.
type linker struct {
	custom *DedupOptions
	// keepIDsApart never joins two changes that both have an id.
	keepIDsApart bool
	// onJoin, if set, is told of each join.
	onJoin func(a, b Note, reason Reason)
}

func (l linker) link(ctx context.Context, c *Changelog) (*Changelog, error) {
	out := c.Judged().sorted()
	out.ownEntries()
	for releases := range projectRuns(out.Releases) {
		if !out.reportsUpgrades() { // a report's occurrences only say where else a change is
			expand(releases)
		}
		if err := l.linkProject(ctx, releases); err != nil {
			return nil, err
		}
	}
	return out, ctx.Err()
}

// linkProject links the releases of one project in place.
func (l linker) linkProject(ctx context.Context, releases []Release) error {
	points, _ := locate(releases)
	parallel.Each(len(releases), func(i int) { releases[i].LastPull = releases[i].lastPull() })
	notes := make([]Note, 0, countEntries(releases))
	under := make(map[*Release]*samechange.Release, len(releases))
	for i := range slices.Backward(releases) {
		r := &releases[i]
		under[r] = &samechange.Release{Point: *points[i], Key: r.idKey(), Repository: r.Repository}
		for j := range r.Entries {
			notes = append(notes, Note{r, &r.Entries[j]})
		}
	}
	noteAt := func(i int) samechange.Note {
		n := notes[i].Entry.compared()
		n.Release = under[notes[i].Release]
		return n
	}
	changes, err := samechange.Link(ctx, releases[0].Project, len(notes), noteAt, l.options(notes))
	if err != nil {
		return err
	}
	if err := spreadAll(ctx, changes, notes); err != nil {
		return err
	}
	undone := revertsIn(releases, func(i int) *history.Point { return points[i] })
	for _, change := range changes {
		for _, id := range change.Reverts {
			for _, i := range change.Notes {
				undone.add(id, undoing{in: points[under[notes[i].Release].Index], by: change.ID})
			}
		}
	}
	undone.mark(releases, points)
	return nil
}

// idKey is the part of r that goes into the ids of its changes. It keeps the
// "Final" of 1.2.Final, since an id must never change.
func (r *Release) idKey() string { return version.Key(r.Name()) }

// lastPull returns the highest of the project's own pull request numbers that r cites, or cited before a filter.
func (r *Release) lastPull() int {
	last := r.LastPull
	for i := range r.Entries {
		for _, ref := range r.Entries[i].Refs {
			last = max(last, ref.compared().OwnPull(r.Repository))
		}
	}
	return last
}

// options hands the engine the caller's functions, which want notes where it has indexes.
func (l linker) options(notes []Note) samechange.Options {
	opts := samechange.Options{KeepIDsApart: l.keepIDsApart}
	if l.onJoin != nil {
		opts.OnJoin = func(a, b int, reason samechange.Reason) { l.onJoin(notes[a], notes[b], Reason(reason)) }
	}
	if l.custom != nil && l.custom.Keys != nil {
		opts.Keys = func(i int) []string { return l.custom.Keys(notes[i]) }
	}
	if l.custom != nil && l.custom.Same != nil {
		opts.Same = func(a, b int, builtin samechange.Reason) samechange.Reason {
			return samechange.Reason(l.custom.Same(notes[a], notes[b], Reason(builtin)))
		}
	}
	return opts
}

// spreadAll works on all cores, since no two changes have a note in common.
func spreadAll(ctx context.Context, changes []samechange.Change, notes []Note) error {
	errs := make([]error, parallel.CountParts(len(changes)))
	err := parallel.InParts(ctx, len(changes), func(part, start, end int) {
		for i := start; i < end && errs[part] == nil; i++ {
			errs[part] = spread(changes[i], notes)
		}
	})
	return cmp.Or(append(errs, err)...)
}

// spread gives every note of a change its id, and all that must not hide behind a filter.
func spread(change samechange.Change, notes []Note) error {
	spreadImpact(change.Notes, notes)
	var urgent bool
	var cves, securityIDs []string
	for _, i := range change.Notes {
		urgent = urgent || notes[i].Entry.ActionRequired
		cves = union(cves, notes[i].Entry.CVEs)
		securityIDs = union(securityIDs, notes[i].Entry.SecurityIDs)
		if (len(cves)+len(securityIDs))*(len(change.Notes)-1) > mostSpreadIDs {
			const what = "this change has too many vulnerability ids to give them to each of its notes"
			return tooMuch(notes[i].Entry.Source, what, "copies of ids", mostSpreadIDs)
		}
	}
	for _, i := range change.Notes {
		e := notes[i].Entry
		e.ID = change.ID
		if len(change.Reverts) > 0 {
			e.Reverts = change.Reverts[0]
		}
		e.ActionRequired = urgent
		e.CVEs = cves
		e.SecurityIDs = securityIDs
	}
	return nil
}
