package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// Fact is a line of a summary.
type Fact struct {
	Label, Value string
	// Urgent marks a fact that calls for action.
	Urgent bool
}

// Title names what a changelog or a report is about.
func Title(c *relnotes.Changelog) string {
	switch {
	case c.Upgrade != nil:
		return strings.TrimSpace(fmt.Sprintf("%s %s → %s", c.Upgrade.Project, c.Upgrade.From, c.Upgrade.To))
	case c.Search != nil:
		return "Releases that mention " + c.Search.Query
	}
	const mostNamed = 4
	projects := c.Projects()
	if len(projects) > mostNamed {
		return "Changes in " + Count(len(projects), "project")
	}
	if names := Join(projects); names != "" {
		return "Changes in " + names
	}
	return "Changes"
}

// UpgradeFacts sums up an upgrade report so that its risk shows at a glance.
func UpgradeFacts(c *relnotes.Changelog, items []Item) []Fact {
	u := c.Upgrade
	var facts []Fact
	add := func(label, value string, urgent bool) { facts = append(facts, Fact{label, value, urgent}) }
	if len(u.Missing) > 0 {
		add("INCOMPLETE", "the input lacks "+Join(u.Missing), true)
	}
	if u.FromAsked != "" {
		add("From", fmt.Sprintf("took %s for %q", u.From, u.FromAsked), false)
	}
	if u.ToAsked != "" {
		add("To", fmt.Sprintf("took %s for %q", u.To, u.ToAsked), false)
	}
	add("Path", describePath(u.Path), false)
	for i := range c.Releases {
		if r := &c.Releases[i]; r.Yanked && r.Version == u.To {
			add("Yanked", string(u.To)+" was withdrawn", true)
		}
	}
	var in [len(upgradeSections)][]Item
	for _, it := range items {
		in[sectionOf(it)] = append(in[sectionOf(it)], it)
	}
	arriving := Where(items, Item.Arrives)
	add("New changes", strconv.Itoa(len(arriving)), false)
	for i, s := range upgradeSections {
		value := strconv.Itoa(len(in[i])) + sectionDetail(i, in[i], arriving, u)
		if i != rest && (len(in[i]) > 0 || s.Urgent) {
			add(s.Title, value, s.Urgent && len(in[i]) > 0 || i == prereleaseOnly && slices.ContainsFunc(in[i], func(it Item) bool { return it.ActionRequired }))
		}
	}
	var prose []relnotes.Version
	for _, r := range ProseOnly(c) {
		prose = append(prose, r.Version)
	}
	if len(prose) > 0 {
		add(ProseTitle, describePath(prose), false)
	}
	if len(u.Dependencies) > 0 {
		add("Dependency changes", strconv.Itoa(len(u.Dependencies)), false)
	}
	return facts
}

// ProseTitle heads the releases of ProseOnly.
const ProseTitle = "Described only in prose"

// ProseOnly returns the releases on an upgrade's path whose notes list no
// changes, which a report would otherwise pass over in silence.
func ProseOnly(c *relnotes.Changelog) []*relnotes.Release {
	var releases []*relnotes.Release
	for i := range slices.Backward(c.Releases) {
		r := &c.Releases[i]
		if _, text, _ := strings.Cut(r.Notes, ")"); len(r.Entries) == 0 && r.Notes != "" && (r.Notes[0] != '[' || text != "") {
			releases = append(releases, r)
		}
	}
	return releases
}

func sectionDetail(section int, items, arriving []Item, u *relnotes.UpgradeInfo) string {
	mention := func(n int, what string) string {
		if n == 0 {
			return ""
		}
		return fmt.Sprintf(" (%d %s)", n, what)
	}
	secure := func(it Item) bool { return it.Security() }
	switch {
	case section == lost && len(items) > 0 && u.LosslessTarget != "":
		return mention(len(Where(items, secure)), "security") + "; the lowest target that loses nothing is " + string(u.LosslessTarget)
	case section == lost && len(items) > 0:
		return mention(len(Where(items, secure)), "security") + "; no known release has them all"
	case section == security:
		return mention(len(Where(arriving, func(it Item) bool { return it.Security() && it.ActionRequired })), "more under Action required")
	case section == unconfirmed:
		return mention(len(Where(items, secure)), "security")
	case section == prereleaseOnly:
		return mention(len(Where(items, func(it Item) bool { return it.ActionRequired })), "action required")
	}
	return ""
}

func describePath(path []relnotes.Version) string {
	const mostNamed, eachEnd = 12, 3
	if len(path) > mostNamed {
		return fmt.Sprintf("%s … %s (%d releases)", Join(path[:eachEnd]), Join(path[len(path)-eachEnd:]), len(path))
	}
	return cmp.Or(Join(path), "no releases")
}

// Count writes "1 release" and "2 releases".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// Join lists items apart by commas.
func Join[S ~string](items []S) string {
	parts := make([]string, 0, len(items))
	for _, item := range items {
		if item != "" {
			parts = append(parts, string(item))
		}
	}
	return strings.Join(parts, ", ")
}

// ReleaseMarks returns the words that qualify a release.
func ReleaseMarks(r *relnotes.Release) []string {
	var marks []string
	if r.Date != "" {
		marks = append(marks, string(r.Date))
	}
	if r.Prerelease {
		marks = append(marks, "pre-release")
	}
	if r.Unreleased && r.Version != "" {
		marks = append(marks, "unreleased")
	}
	if r.Yanked {
		marks = append(marks, "yanked")
	}
	return marks
}

// Facts sums up any changelog.
func Facts(c *relnotes.Changelog, items []Item) []Fact {
	if c.Upgrade != nil {
		return UpgradeFacts(c, items)
	}
	count := func(label string, pass func(Item) bool) Fact {
		n := len(Where(items, pass))
		return Fact{label, strconv.Itoa(n), n > 0}
	}
	releases := strconv.Itoa(len(c.Releases))
	versioned := slices.DeleteFunc(slices.Clone(c.Releases), func(r relnotes.Release) bool { return r.Version == "" })
	if len(versioned) > 1 && len(c.Projects()) == 1 {
		releases += fmt.Sprintf(" (%s to %s)", versioned[len(versioned)-1].Version, versioned[0].Version)
	}
	facts := []Fact{
		{Label: "Releases", Value: releases},
		{Label: "Changes", Value: strconv.Itoa(len(items))},
		count("Action required", func(it Item) bool { return it.ActionRequired }),
		count("Security", func(it Item) bool { return it.Security() }),
	}
	if c.Search != nil {
		if findings := Findings(c); len(findings) == 1 {
			facts = append(facts, findings[0].Facts...)
		}
	}
	return facts
}
