package relnotes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/samechange"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// absorb adds to r what another copy of it knows, and tells where the two disagree.
func (r *Release) absorb(other *Release) []Diagnostic {
	conflicts := r.conflictsWith(other)
	r.Date = cmp.Or(r.Date, other.Date)
	r.Previous = cmp.Or(r.Previous, other.Previous)
	r.Tag = cmp.Or(r.Tag, other.Tag)
	r.BuiltOn = orElse(r.BuiltOn, other.BuiltOn)
	r.Scheme = cmp.Or(r.Scheme, other.Scheme)
	r.Epoch = max(r.Epoch, other.Epoch)
	r.Forge = cmp.Or(r.Forge, other.Forge)
	r.Folder = cmp.Or(r.Folder, other.Folder)
	r.URL = cmp.Or(r.URL, other.URL)
	r.Repository = cmp.Or(r.Repository, other.Repository)
	r.FirstSeen = earliest(r.FirstSeen, other.FirstSeen)
	r.LastPull = max(r.LastPull, other.LastPull)
	r.Prerelease = r.Prerelease || other.Prerelease
	r.Yanked = r.Yanked || other.Yanked
	r.Unreleased = r.Unreleased && other.Unreleased
	r.Notes = joinProse(r.Notes, other.Notes)
	r.Dependencies = union(r.Dependencies, other.Dependencies)
	r.Downloads = unionFunc(r.Downloads, other.Downloads, func(d Download) string { return cmp.Or(d.URL, d.Name) })
	r.Images = unionFunc(r.Images, other.Images, func(i Image) string { return i.Name })
	conflicts = append(conflicts, r.absorbEntries(other)...)
	r.Imported = r.Imported && other.Imported
	r.FromCommits = r.FromCommits && other.FromCommits
	return conflicts
}

func (r *Release) conflictsWith(other *Release) []Diagnostic {
	var conflicts []Diagnostic
	const timeZones = 24 * time.Hour // a day's difference is no conflict
	if r.Date != "" && other.Date != "" && r.Date.Time().Sub(other.Date.Time()).Abs() > timeZones {
		conflicts = append(conflicts, conflict(r.Name()+" has the date", other.Date, other.Source, r.Date, r.Source))
	}
	if r.Previous != "" && other.Previous != "" && !r.follows(other.Previous) {
		subject := r.Name() + " has the previous version"
		conflicts = append(conflicts, conflict(subject, other.Previous, other.Source, r.Previous, r.Source))
	}
	return conflicts
}

// follows reports whether v, however it is spelt, is r's previous version.
func (r *Release) follows(v Version) bool {
	return r.Previous.read(r.setting()).compare(v.read(r.setting())) == 0
}

func conflict[S ~string](subject string, dropped S, droppedAt Source, kept S, keptAt Source) Diagnostic {
	message := fmt.Sprintf("%s %s here, but %s at %s, which was kept", subject, dropped, kept, keptAt)
	return Diagnostic{Code: CodeConflict, Message: message, Source: droppedAt}
}

// joinProse returns both texts, or just the one that holds the other.
func joinProse(a, b string) string {
	switch {
	case strings.Contains(b, a):
		return b
	case strings.Contains(a, b):
		return a
	}
	return a + "\n\n" + b
}

// absorbEntries makes one entry of each note that both copies have, and appends the rest.
func (r *Release) absorbEntries(other *Release) (conflicts []Diagnostic) {
	oneImported := r.Imported != other.Imported
	partners := samechange.PairCopies(r.Repository, comparedNotes(r.Entries), comparedNotes(other.Entries), oneImported)
	r.Entries = slices.Clone(r.Entries)
	for i, at := range partners {
		e := &other.Entries[i]
		if at == samechange.NoPartner {
			r.Entries = append(r.Entries, *e)
			continue
		}
		kept := &r.Entries[at]
		if kept.Kind != e.Kind && kept.kindStated() && e.kindStated() && !other.Imported {
			conflicts = append(conflicts, conflict("this note has the kind", e.Kind, e.Source, kept.Kind, kept.Source))
		}
		kept.absorb(e)
		kept.absorbCredit(e, r.Repository)
		if len(e.Occurrences) > len(kept.Occurrences) {
			kept.Occurrences = e.Occurrences
		}
	}
	return conflicts
}

// absorb adds to e what another copy of its note knows, but for its credit.
func (e *Entry) absorb(other *Entry) {
	e.absorbText(other)
	e.absorbFacts(other)
	e.RevertedIn = cmp.Or(e.RevertedIn, other.RevertedIn)
}

// absorbText keeps the fuller of two copies in one release. Either may stand
// under the heading that tells the impact, so the graver one counts.
func (e *Entry) absorbText(other *Entry) {
	impact := cmp.Or(e.Impact, other.Impact)
	if other.Impact == ImpactBreaks {
		impact = ImpactBreaks
	}
	if other.fuller(e) {
		e.takeText(other)
	}
	e.Impact = impact
}

// absorbFacts adds what holds for a change in whichever release it is noted.
func (e *Entry) absorbFacts(other *Entry) {
	e.Reverts = cmp.Or(e.Reverts, other.Reverts)
	if other.kindRank() > e.kindRank() {
		e.Kind, e.KindInferred = other.Kind, other.KindInferred
	}
	e.ID = cmp.Or(e.ID, other.ID)
	e.Scope = cmp.Or(e.Scope, other.Scope)
	e.Section = cmp.Or(e.Section, other.Section)
	e.ActionRequired = e.ActionRequired || other.ActionRequired
	e.absorbImpact(other)
	e.Advisory = cmp.Or(e.Advisory, other.Advisory)
	e.Labels = union(e.Labels, other.Labels)
	e.CVEs = union(e.CVEs, other.CVEs)
	e.SecurityIDs = union(e.SecurityIDs, other.SecurityIDs)
	e.Backlog = e.Backlog || other.Backlog
	e.FirstSeen = earliest(e.FirstSeen, other.FirstSeen)
	e.Published = earliest(e.Published, other.Published)
}

func (e *Entry) absorbCredit(other *Entry, repository string) {
	e.Refs = unionFunc(e.Refs, other.Refs, func(ref Ref) string { return ref.compared().Identity(repository) })
	e.Authors = unionFunc(e.Authors, other.Authors, strings.ToLower)
	e.Groups = unionFunc(e.Groups, other.Groups, wording.FoldName)
}

// earliest ignores a zero time.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || (!b.IsZero() && b.Before(a)) {
		return b
	}
	return a
}
