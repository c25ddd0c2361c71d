package relnotes

import (
	"iter"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/parallel"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/samechange"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/upgrade"
)

// The engines under internal have small types of their own. This file gives them the model in those types.

func (r *Release) facts() history.Facts {
	return history.Facts{
		Version:    string(r.Version),
		Previous:   string(r.Previous),
		Date:       string(r.Date),
		File:       r.Source.File,
		Prerelease: r.Prerelease,
		Unreleased: r.Unreleased,
		Yanked:     r.Yanked,
		Setting:    r.setting(),
		Merged:     r.merged(),
		Tagged:     r.Tag != "",
		BuiltOn:    asStrings(r.BuiltOn),
	}
}

// merged returns the versions and lines that r's notes say were merged into it.
func (r *Release) merged() []string {
	merged := history.MergedByProse(r.Notes)
	for i := range r.Entries {
		merged = append(merged, history.MergedBy(r.Entries[i].Text)...)
	}
	return merged
}

// locate builds the history of one project's releases, and returns a point for each.
func locate(releases []Release) ([]*history.Point, *history.History) {
	facts := make([]history.Facts, len(releases))
	parallel.Each(len(releases), func(i int) { facts[i] = releases[i].facts() })
	return history.Locate(facts)
}

func (r Ref) compared() samechange.Ref {
	return samechange.Ref{Type: string(r.Type), Repo: r.Repo, ID: r.ID, MergeRequest: r.isMergeRequest()}
}

// compared returns what "the same change" may know of e, but for its release.
func (e *Entry) compared() samechange.Note {
	refs := make([]samechange.Ref, len(e.Refs))
	for i, ref := range e.Refs {
		refs[i] = ref.compared()
	}
	var kind Kind
	if e.kindStated() {
		kind = e.Kind
	}
	return samechange.Note{
		Kind:       string(kind),
		ID:         e.ID,
		Text:       e.Text,
		Markdown:   e.Markdown,
		Section:    e.Section,
		Scope:      e.Scope,
		File:       e.Source.File,
		Refs:       refs,
		Authors:    e.Authors,
		Advisory:   e.Advisory != nil,
		CutOff:     e.Truncated,
		KnownIssue: e.Kind == KindKnownIssue,
	}
}

func comparedNotes(entries []Entry) []samechange.Note {
	notes := make([]samechange.Note, len(entries))
	for i := range entries {
		notes[i] = entries[i].compared()
	}
	return notes
}

func upgradeReleases(releases []Release) []upgrade.Release {
	all := make([]upgrade.Release, len(releases))
	parallel.Each(len(releases), func(i int) {
		r := &releases[i]
		all[i] = upgrade.Release{Facts: r.facts(), LastPull: r.LastPull, Notes: make([]upgrade.Note, len(r.Entries))}
		for j := range r.Entries {
			all[i].Notes[j] = upgradeNote(&r.Entries[j], r.Repository)
			all[i].Notes[j].Merge = len(all[i].Merged) > 0 && history.MergedBy(r.Entries[j].Text) != nil
		}
		all[i].Dependencies = upgradeDependencies(r.Dependencies)
	})
	return all
}

// upgradeDependencies converts only when asked, since few releases are on a route.
func upgradeDependencies(dependencies []Dependency) iter.Seq[upgrade.Dependency] {
	return func(yield func(upgrade.Dependency) bool) {
		for _, d := range dependencies {
			if !yield(upgrade.Dependency{Name: d.Name, Change: string(d.Change), From: d.From, To: d.To}) {
				return
			}
		}
	}
}

func upgradeNote(e *Entry, repository string) upgrade.Note {
	n := upgrade.Note{ID: e.ID, KnownIssue: e.Kind == KindKnownIssue, FixedIn: e.Advisory.fixedVersions()}
	n.Reverts = e.Reverts
	n.CVEs = orElse(e.CVEs, e.SecurityIDs) // beside a CVE, another id is mostly its alias
	for _, ref := range e.Refs {
		if ref.Type != RefPull {
			continue
		}
		key := uint64(ref.compared().Key(repository))
		if len(e.Refs) == 1 {
			n.Pull = key
		} else if !samechange.SaysUnchanged(e.Text) {
			n.SumsUp = append(n.SumsUp, key)
		}
	}
	return n
}
