package relnotes

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
)

// Merge joins changelogs, and their releases on project and version. Merging a
// changelog with itself changes nothing, and the order of the arguments does
// not change the result. Like every step, it fills in pending impacts.
//
// A note that two inputs both give for a release becomes one entry with the
// fields of both. Repeats within one input stay, for Link to find. Where inputs
// disagree, a changelog outranks what was imported, and a diagnostic tells of it.
func Merge(logs ...*Changelog) *Changelog {
	out := &Changelog{}
	var keys []releaseKey
	copies := map[releaseKey][]*Release{}
	for _, c := range logs {
		if c == nil {
			continue
		}
		// Once it is stored beside notes that state their impact, a note without one would pass for harmless.
		c = c.Judged()
		out.Diagnostics = append(out.Diagnostics, c.Diagnostics...)
		out.Filtered = out.Filtered || c.Filtered
		for i := range c.Releases {
			key := c.Releases[i].key()
			if copies[key] == nil {
				keys = append(keys, key)
			}
			copies[key] = append(copies[key], &c.Releases[i])
		}
	}
	out.Releases = slices.Grow(out.Releases, len(keys))
	for _, key := range keys {
		all := copies[key]
		slices.SortFunc(all, compareCopies)
		merged := *all[0]
		for _, other := range all[1:] {
			out.Diagnostics = append(out.Diagnostics, merged.absorb(other)...)
		}
		out.Releases = append(out.Releases, merged)
	}
	joinEpochs(out.Releases, logs)
	sortReleases(out.Releases)
	out.Diagnostics = sortDiagnostics(out.Diagnostics)
	out.keepReport(logs)
	out.keepMarks(logs)
	return out
}

// keepReport keeps the range or the query of a report that was merged with
// nothing else. Among other changelogs, its statuses would no longer be true.
func (c *Changelog) keepReport(logs []*Changelog) {
	logs = slices.DeleteFunc(slices.Clone(logs), (*Changelog).isBlank)
	if len(logs) == 0 {
		return
	}
	first := logs[0]
	differs := func(l *Changelog) bool {
		return !l.samePlan(first) ||
			!reflect.DeepEqual(l.Upgrade, first.Upgrade) || !reflect.DeepEqual(l.Search, first.Search)
	}
	if !slices.ContainsFunc(logs, differs) {
		c.Upgrade, c.Search = first.Upgrade, first.Search
		c.Upgrades, c.Requirements = first.Upgrades, first.Requirements
		return
	}
	for _, l := range logs {
		c.Diagnostics = append(c.Diagnostics, l.planAsDiagnostics()...)
	}
	c.Diagnostics = sortDiagnostics(c.Diagnostics)
	c.forgetStatuses()
}

// keepMarks keeps the marks of notes that were all matched against the same files.
// Beside notes that never were, they would pass for the only ones that matter.
func (c *Changelog) keepMarks(logs []*Changelog) {
	logs = slices.DeleteFunc(slices.Clone(logs), (*Changelog).isBlank)
	if !slices.ContainsFunc(logs, func(l *Changelog) bool { return l.Uses != nil }) {
		return
	}
	if !slices.ContainsFunc(logs, func(l *Changelog) bool { return !reflect.DeepEqual(l.Uses, logs[0].Uses) }) {
		c.Uses = logs[0].Uses
		return
	}
	c.ownEntries()
	for _, e := range c.Entries() {
		e.Uses = nil
	}
}

// forgetStatuses makes plain notes of a report's.
func (c *Changelog) forgetStatuses() {
	c.Filtered = true // a report holds only a part of its project
	c.ownEntries()
	for _, e := range c.Entries() {
		e.Status, e.StatusVersion = "", ""
	}
}

// isBlank reports whether c holds diagnostics at most.
func (c *Changelog) isBlank() bool {
	return c == nil || (len(c.Releases) == 0 && !c.reportsUpgrades() && c.Search == nil)
}

// compareCopies puts first the copy of a release whose facts count most. It
// looks at content before file names, so that renaming a file changes nothing.
func compareCopies(a, b *Release) int {
	order := cmp.Or(
		compareBool(a.Imported, b.Imported),
		len(b.Entries)-len(a.Entries),
		slices.CompareFunc(a.Entries, b.Entries, func(x, y Entry) int { return cmp.Compare(x.Markdown, y.Markdown) }),
		a.Source.compare(b.Source),
	)
	if order != 0 || reflect.DeepEqual(a, b) {
		return order
	}
	// Any order will do now, as long as it is not that of Merge's arguments.
	return cmp.Compare(fmt.Sprint(*a), fmt.Sprint(*b))
}
