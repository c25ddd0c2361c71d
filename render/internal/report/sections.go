package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// Section is a titled group of changes.
type Section struct {
	Title string
	// Help says what the reader should make of the section.
	Help string
	// Urgent marks a section that nobody should skip.
	Urgent bool
	// Kind is set on the sections of ByKind.
	Kind  relnotes.Kind
	Items []Item
}

// The sections of an upgrade report, in their order.
const (
	lost = iota
	actionRequired
	security
	removals
	apiChanges
	knownIssues
	unconfirmed
	rest
	prereleaseOnly
	alreadyHave
)

var upgradeSections = [...]Section{
	lost: {Title: "Lost fixes", Urgent: true,
		Help: "You have these as backports, and the target does not have them yet."},
	actionRequired: {Title: "Action required", Urgent: true},
	security:       {Title: "Security", Urgent: true},
	removals:       {Title: "Removals and deprecations"},
	apiChanges:     {Title: "API changes"},
	knownIssues:    {Title: "Known issues", Help: "As noted for each release; a later one may have fixed them."},
	unconfirmed: {Title: "Unconfirmed",
		Help: "You have these as backports, and no note on the path or after it matches. " +
			"Many concern only your line; check those you rely on."},
	rest: {Title: "Other changes"},
	prereleaseOnly: {Title: "Only in pre-releases",
		Help: "The final release's notes omit these. Some were reverted; many projects just do not repeat them."},
	alreadyHave: {Title: "Already have", Help: "These are on the path, and the release that you run has them too."},
}

func sectionOf(it Item) int {
	switch {
	case it.Status == relnotes.StatusLost:
		return lost
	case it.Status == relnotes.StatusUnconfirmed:
		return unconfirmed
	case it.Status == relnotes.StatusPrereleaseOnly:
		return prereleaseOnly
	case it.Status == relnotes.StatusAlreadyHave:
		return alreadyHave
	case it.ActionRequired:
		return actionRequired
	case it.Kind == relnotes.KindKnownIssue:
		return knownIssues
	case it.Security():
		return security
	case it.Kind == relnotes.KindRemoval || it.Kind == relnotes.KindDeprecation:
		return removals
	case it.Kind == relnotes.KindAPIChange:
		return apiChanges
	}
	return rest
}

// UpgradeSections sorts the items of an upgrade report by what they mean for the reader.
func UpgradeSections(items []Item) []Section {
	all := upgradeSections
	for _, it := range ByUrgency(items) {
		s := &all[sectionOf(it)]
		s.Items = append(s.Items, it)
	}
	var sections []Section
	for i, s := range all {
		if i == rest {
			sections = append(sections, ByKind(s.Items)...)
		} else if len(s.Items) > 0 {
			sections = append(sections, s)
		}
	}
	return sections
}

// ByKind groups items by kind, the kinds that matter most first.
func ByKind(items []Item) []Section {
	groups := map[relnotes.Kind][]Item{}
	for _, it := range items {
		kind := cmp.Or(it.Kind, relnotes.KindOther)
		groups[kind] = append(groups[kind], it)
	}
	var sections []Section
	for _, kind := range append(relnotes.Kinds(), slices.Sorted(maps.Keys(groups))...) {
		if len(groups[kind]) > 0 {
			title := cmp.Or(kindTitles[kind], string(kind))
			sections = append(sections, Section{Title: title, Kind: kind, Items: groups[kind]})
			delete(groups, kind)
		}
	}
	return sections
}

// kindTitles are headings that Parse reads back as their kinds.
var kindTitles = map[relnotes.Kind]string{
	relnotes.KindSecurity: "Security", relnotes.KindRemoval: "Removed", relnotes.KindDeprecation: "Deprecated",
	relnotes.KindAPIChange: "API changes", relnotes.KindKnownIssue: "Known issues", relnotes.KindFix: "Fixed",
	relnotes.KindFeature: "Added", relnotes.KindChange: "Changed", relnotes.KindPerformance: "Performance",
	relnotes.KindDependency: "Dependencies", relnotes.KindDocumentation: "Documentation", relnotes.KindTest: "Tests",
	relnotes.KindInternal: "Internal", relnotes.KindOther: "Other",
}

// ByStatus groups the items that have a status, the most worrying first.
func ByStatus(items []Item) []Section {
	var sections []Section
	for _, status := range []relnotes.Status{
		relnotes.StatusLost, relnotes.StatusNew, relnotes.StatusUnconfirmed,
		relnotes.StatusPrereleaseOnly, relnotes.StatusAlreadyHave,
	} {
		group := Where(items, func(it Item) bool { return it.Status == status })
		if len(group) > 0 {
			sections = append(sections, Section{Title: string(status), Items: group})
		}
	}
	return sections
}

// Finding is a change that a search found, with all its occurrences.
type Finding struct {
	// Item is the occurrence that tells of the change best.
	Item
	Occurrences []Item
	// Facts say where the change first shipped.
	Facts []Fact
}

// Findings groups the entries of a search result by change.
func Findings(c *relnotes.Changelog) []Finding {
	byID := map[[2]string][]Item{}
	for _, it := range slices.Backward(Items(c)) {
		key := [2]string{it.Release.Project, it.ID}
		byID[key] = append(byID[key], it)
	}
	var findings []Finding
	for _, m := range c.Search.Matches {
		items := byID[[2]string{m.Project, m.ID}]
		if len(items) == 0 {
			continue
		}
		f := Finding{Item: headOf(items), Occurrences: items}
		if len(m.FirstFixed) > 0 {
			f.Facts = append(f.Facts, Fact{Label: "First fixed in", Value: Join(m.FirstFixed)})
		}
		if m.InheritedFrom != "" {
			f.Facts = append(f.Facts, Fact{Label: "Later lines", Value: "have it from " + string(m.InheritedFrom)})
		}
		f.Facts = append(f.Facts, Fact{Label: "Other lines", Value: "not mentioned"})
		findings = append(findings, f)
	}
	return findings
}

// headOf returns the occurrence whose words a collapsed change would have: a
// final release's, since a pre-release's longer copy is often garbled.
func headOf(items []Item) Item {
	var releases []relnotes.Release
	for i, it := range items {
		if i == 0 || it.Release != items[i-1].Release {
			releases = append(releases, *it.Release)
			releases[len(releases)-1].Entries = nil
		}
		last := &releases[len(releases)-1]
		last.Entries = append(last.Entries, *it.Entry)
	}
	for _, e := range relnotes.Collapse(&relnotes.Changelog{Releases: releases}, nil).Entries() {
		worded := Where(items, func(it Item) bool { return it.Text == e.Text })
		final := slices.IndexFunc(worded, func(it Item) bool { return it.Release.Final() })
		return worded[max(0, final)]
	}
	return items[0]
}

// ReleaseSections groups a release's items by kind, with those that need action first.
func ReleaseSections(items []Item) []Section {
	urgent := upgradeSections[actionRequired]
	urgent.Items = Where(items, func(it Item) bool { return it.ActionRequired })
	sections := ByKind(Where(items, func(it Item) bool { return !it.ActionRequired }))
	if len(urgent.Items) == 0 {
		return sections
	}
	return append([]Section{urgent}, sections...)
}
