package relnotes

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
)

// Merge joins changelogs, and their releases on project and version. Merging a
// changelog with itself changes nothing, and the order of the arguments does
// not change the result.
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
		out.Diagnostics = append(out.Diagnostics, c.Diagnostics...)
		for i := range c.Releases {
			key := c.Releases[i].key()
			if copies[key] == nil {
				keys = append(keys, key)
			}
			copies[key] = append(copies[key], &c.Releases[i])
		}
	}
	for _, key := range keys {
		all := copies[key]
		slices.SortFunc(all, compareCopies)
		merged := *all[0]
		for _, other := range all[1:] {
			out.Diagnostics = append(out.Diagnostics, merged.absorb(other)...)
		}
		out.Releases = append(out.Releases, merged)
	}
	sortReleases(out.Releases)
	out.Diagnostics = sortDiagnostics(out.Diagnostics)
	out.keepReport(logs)
	return out
}

// keepReport keeps the range or the query of a report that was merged with nothing else.
func (c *Changelog) keepReport(logs []*Changelog) {
	logs = slices.DeleteFunc(slices.Clone(logs), func(l *Changelog) bool {
		return l == nil || len(l.Releases) == 0 && l.Upgrade == nil && l.Search == nil
	})
	differs := func(l *Changelog) bool {
		return !reflect.DeepEqual(l.Upgrade, logs[0].Upgrade) || !reflect.DeepEqual(l.Search, logs[0].Search)
	}
	switch {
	case slices.ContainsFunc(logs, differs):
		for i := range c.Releases {
			r := &c.Releases[i]
			r.Entries = slices.Clone(r.Entries)
			for j := range r.Entries {
				r.Entries[j].Status, r.Entries[j].StatusVersion = "", ""
			}
		}
	case len(logs) > 0:
		c.Upgrade, c.Search = logs[0].Upgrade, logs[0].Search
	}
}

// compareCopies puts first the copy of a release whose facts count most. It
// looks at content before file names, so that renaming a file changes nothing.
func compareCopies(a, b *Release) int {
	texts := func(x, y Entry) int { return cmp.Compare(x.Markdown, y.Markdown) }
	if c := cmp.Or(
		compareBool(a.Imported, b.Imported), len(b.Entries)-len(a.Entries),
		slices.CompareFunc(a.Entries, b.Entries, texts), a.Source.compare(b.Source),
	); c != 0 || reflect.DeepEqual(a, b) {
		return c
	}
	return cmp.Compare(fmt.Sprint(*a), fmt.Sprint(*b))
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// absorb adds to r what another copy of it knows.
func (r *Release) absorb(other *Release) (conflicts []Diagnostic) {
	conflict := func(what, kept, dropped string) {
		conflicts = append(conflicts, Diagnostic{CodeConflict,
			fmt.Sprintf("%s has the %s %s here, but %s at %s, which was kept", r.Name(), what, dropped, kept, r.Source), other.Source})
	}
	// A day's difference is only a time zone.
	if r.Date != "" && other.Date != "" && r.Date.Time().Sub(other.Date.Time()).Abs() > 24*time.Hour {
		conflict("date", string(r.Date), string(other.Date))
	}
	if r.Previous != "" && other.Previous != "" && r.Previous.Compare(other.Previous) != 0 {
		conflict("previous version", string(r.Previous), string(other.Previous))
	}
	r.Date, r.Previous = cmp.Or(r.Date, other.Date), cmp.Or(r.Previous, other.Previous)
	r.URL, r.Repository = cmp.Or(r.URL, other.URL), cmp.Or(r.Repository, other.Repository)
	r.FirstSeen, r.LastPull = earliest(r.FirstSeen, other.FirstSeen), max(r.LastPull, other.LastPull)
	r.Prerelease, r.Yanked = r.Prerelease || other.Prerelease, r.Yanked || other.Yanked
	r.Unreleased = r.Unreleased && other.Unreleased
	if strings.Contains(other.Notes, r.Notes) {
		r.Notes = other.Notes
	} else if !strings.Contains(r.Notes, other.Notes) {
		r.Notes += "\n\n" + other.Notes
	}
	r.Dependencies = union(r.Dependencies, other.Dependencies)
	r.Downloads = unionFunc(r.Downloads, other.Downloads, func(d Download) string { return cmp.Or(d.URL, d.Name) })
	r.Images = unionFunc(r.Images, other.Images, func(i Image) string { return i.Name })

	partners := pairNotes(r.Repository, r.Entries, other.Entries, func(a, b keyedEntry) bool { return sameNoteInTwoInputs(a, b, r.Imported != other.Imported) })
	r.Entries = slices.Clone(r.Entries)
	for i, at := range partners {
		e := &other.Entries[i]
		if at < 0 {
			r.Entries = append(r.Entries, *e)
			continue
		}
		kept := &r.Entries[at]
		if kept.Kind != e.Kind && kept.kindRank() == 2 && e.kindRank() == 2 && !other.Imported {
			conflicts = append(conflicts, Diagnostic{CodeConflict,
				fmt.Sprintf("this note has the kind %s here, but %s at %s, which was kept", e.Kind, kept.Kind, kept.Source), e.Source})
		}
		kept.absorb(e)
		kept.Refs = unionFunc(kept.Refs, e.Refs, func(ref Ref) string { return ref.identity(r.Repository) })
		kept.Authors, kept.Groups = unionFunc(kept.Authors, e.Authors, strings.ToLower), unionFunc(kept.Groups, e.Groups, foldName)
		if len(e.Occurrences) > len(kept.Occurrences) {
			kept.Occurrences = e.Occurrences
		}
	}
	r.Imported = r.Imported && other.Imported
	return conflicts
}

// absorb adds to e what another copy of its note knows, but for its credit.
func (e *Entry) absorb(other *Entry) {
	if other.fuller(e) {
		e.takeText(other)
	}
	if other.kindRank() > e.kindRank() {
		e.Kind, e.KindInferred = other.Kind, other.KindInferred
	}
	e.ID, e.Scope, e.Section = cmp.Or(e.ID, other.ID), cmp.Or(e.Scope, other.Scope), cmp.Or(e.Section, other.Section)
	e.ActionRequired, e.Advisory = e.ActionRequired || other.ActionRequired, cmp.Or(e.Advisory, other.Advisory)
	e.Labels, e.CVEs = union(e.Labels, other.Labels), union(e.CVEs, other.CVEs)
	e.FirstSeen, e.Published = earliest(e.FirstSeen, other.FirstSeen), earliest(e.Published, other.Published)
}

// earliest ignores a zero time.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// foldName makes "API Machinery", "api-machinery" and "SIG API Machinery" equal.
func foldName(name string) string {
	name = strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == '/' {
			return ' '
		}
		return r
	}, strings.ToLower(strings.TrimSpace(name)))
	return strings.TrimPrefix(name, "sig ")
}
