package relnotes

import (
	"context"
	"slices"
	"time"
)

// advance links a project's current releases in place, and returns the memory after them.
//
// What is remembered and no longer in the input takes part in the linking all
// the same, so that the usual rules recognise its backports: each release gets
// back its former wordings, and each release that vanished is restored.
func (p stateProject) advance(
	ctx context.Context, current []Release, now time.Time, opts *DedupOptions,
) (stateProject, error) {
	expand(current)
	p = p.withDrafts(current)
	former, vanished := p.recall(current, now)
	old := p.reread(current, former, vanished)
	next := stateProject{Name: current[0].Project, Releases: vanished, Reading: currentReading}
	whole := &Changelog{Releases: slices.Clone(current)}
	for i := range current {
		whole.Releases[i].Entries = slices.Concat(current[i].Entries, restoreEntries(former[i]))
	}
	for _, r := range vanished {
		whole.Releases = append(whole.Releases, r.restore(next.Name))
	}
	whole, err := linker{custom: opts, keepIDsApart: true}.link(ctx, whole)
	if err != nil {
		return p, err
	}
	next.Changes = announce(p.Changes, whole, old, now)

	linked := map[stateKey]Release{}
	for _, r := range whole.Releases {
		linked[memoryOf(&r).key()] = r
	}
	for i := range current {
		r := &current[i]
		own := len(r.Entries)
		*r = linked[memoryOf(r).key()]
		r.Entries = slices.Clip(r.Entries[:own])
		memory := memoryOf(r)
		for j := range r.Entries {
			e := &r.Entries[j]
			change := next.Changes[e.ID]
			e.FirstSeen, e.Published = change.FirstSeen, change.Published
			e.Backlog = change.Backlog
			memory.Notes = append(memory.Notes, noteOf(e))
		}
		memory.Notes = append(memory.Notes, former[i]...)
		next.Releases = append(next.Releases, memory)
	}
	next.tidy()
	return next, nil
}

// announce fixes, for each change, the release by which it first came out. Its
// time follows that release, so a date that arrives later still corrects it.
// A change that is first met in old releases alone is backlog.
func announce(before map[string]stateChange, whole *Changelog, old oldNews, now time.Time) map[string]stateChange {
	changes := make(map[string]stateChange, len(before))
	for key, notes := range byChange(whole.Releases) {
		change, known := before[key.id]
		if !known {
			change.FirstSeen = firstAppearance(notes, now)
		}
		if r := change.announcedBy(notes); r != nil {
			// What only pre-releases had is news with its final release, unless that is old too.
			if change.Published.IsZero() {
				change.Backlog = old.hasRelease(r)
			}
			change.Release, change.Published = r.Version, r.Time()
		}
		if !known {
			change.Backlog = old.hasChange(notes)
		}
		changes[key.id] = change
	}
	return changes
}

// firstAppearance returns the time of a change's earliest release, or now if none is out.
func firstAppearance(notes []Note, now time.Time) time.Time {
	var first time.Time
	for _, n := range notes {
		if !n.Release.Unreleased {
			first = earliest(first, n.Release.Time())
		}
	}
	if first.IsZero() {
		return now
	}
	return first
}

// announcedBy returns the final release that a change was announced by, or else its earliest, or nil.
func (c stateChange) announcedBy(notes []Note) *Release {
	var found *Release
	for _, n := range notes {
		r := n.Release
		switch {
		case r.Prerelease || r.Unreleased:
		case !c.Published.IsZero():
			if r.Version.Compare(c.Release) == 0 {
				found = r
			}
		case found == nil || r.Time().Before(found.Time()):
			found = r
		}
	}
	return found
}
