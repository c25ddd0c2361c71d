package report

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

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
	// Points stand in the place of items that are no changes of the range, or that are told briefly.
	Points []Point
	// byLine is set if the points' groups are release lines.
	byLine bool
	// omitted counts the points that were cut, less the one that stands for them.
	omitted int
}

// Len returns the number of items or points.
func (s Section) Len() int { return len(s.Items) + len(s.Points) + s.omitted }

// Heading returns the title with the count.
func (s Section) Heading() string { return s.Title + " (" + strconv.Itoa(s.Len()) + ")" }

// The sections of an upgrade report, in their order.
const (
	lost = iota
	openVulnerabilities
	actionRequired
	breaks
	due
	security
	closedVulnerabilities
	unconfirmedVulnerabilities
	guides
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
	openVulnerabilities:   {Title: "Open vulnerabilities", Urgent: true},
	actionRequired:        {Title: "Action required", Urgent: true},
	breaks:                {Title: "Breaking changes", Urgent: true},
	due:                   {Title: "Falls due", Urgent: true, Help: "Plans slip, so check that each removal took place."},
	security:              {Title: "Security", Urgent: true},
	closedVulnerabilities: {Title: "Closed vulnerabilities"},
	unconfirmedVulnerabilities: {Title: "Unconfirmed vulnerabilities",
		Help: "No note says whether the target has these fixes, or needs them."},
	guides:      {Title: "Upgrade guides"},
	removals:    {Title: "Removals and deprecations"},
	apiChanges:  {Title: "API changes"},
	knownIssues: {Title: "Known issues", Help: "As noted for each release; a later one may have fixed them."},
	unconfirmed: {Title: "Unconfirmed",
		Help: "You have these as backports, and no note on the path or after it matches. " +
			"Many concern only your line; check those you rely on."},
	rest: {Title: "Other changes"},
	prereleaseOnly: {Title: "Only in pre-releases",
		Help: "This project's final notes repeat its pre-releases, but omit these. Some may have been reverted."},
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
	case it.Impact == relnotes.ImpactBreaks:
		return breaks
	case it.Kind == relnotes.KindKnownIssue:
		return knownIssues
	case it.Security():
		return security
	case it.retires():
		return removals
	case it.Kind == relnotes.KindAPIChange:
		return apiChanges
	}
	return rest
}

// UpgradeSections sorts the items of an upgrade report by what they mean for the reader.
func UpgradeSections(c *relnotes.Changelog, items []Item) []Section {
	all := sectionsWithPoints(c)
	for i, p := range all[due].Points {
		// The agenda has the sentence alone. Here there is room for the note around it.
		if whole := OneLine(p.Item.Text); strings.Contains(whole, strings.TrimSuffix(p.Text, "…")) {
			all[due].Points[i].Text = whole
		}
	}
	for _, it := range ByUrgency(items) {
		s := &all[sectionOf(it)]
		s.Items = append(s.Items, it)
	}
	var sections []Section
	for i, s := range all {
		if i == rest {
			sections = append(sections, ByKind(s.Items)...)
		} else if s.Len() > 0 {
			sections = append(sections, s)
		}
	}
	return sections
}

// sectionsWithPoints returns every section, with what the report knows besides its changes.
func sectionsWithPoints(c *relnotes.Changelog) [len(upgradeSections)]Section {
	u := c.Upgrade
	all := upgradeSections
	all[openVulnerabilities].Points = vulnerabilityPoints(u, relnotes.VulnerabilityReopened, relnotes.VulnerabilityOpen)
	all[closedVulnerabilities].Points = vulnerabilityPoints(u, relnotes.VulnerabilityClosed)
	all[unconfirmedVulnerabilities].Points = vulnerabilityPoints(u, relnotes.VulnerabilityUnconfirmed)
	all[due].Points = duePoints(c)
	all[guides].Points = guidePoints(u)
	return all
}

// BesideChanges returns the sections that hold no changes: vulnerabilities, what falls due, and guides.
func BesideChanges(c *relnotes.Changelog) []Section {
	all := sectionsWithPoints(c)
	return slices.DeleteFunc(all[:], func(s Section) bool { return s.Len() == 0 })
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
