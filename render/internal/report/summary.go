package report

import (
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
	case c.IsPlan():
		return planTitle(c)
	case c.Upgrade != nil:
		return OneLine(fmt.Sprintf("%s %s → %s", c.Upgrade.Project, c.Upgrade.From, targetOf(c.Upgrade)))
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

// targetOf names the target of an upgrade, which a row that failed may have left open.
func targetOf(u *relnotes.UpgradeInfo) relnotes.Version {
	if u.To == "" && u.Error != "" {
		return "latest"
	}
	return u.To
}

// Count writes "1 release" and "2 releases".
func Count(n int, noun string) string { return countAs(n, noun, noun+"s") }

// countAs is Count for words whose plural is no matter of an s.
func countAs(n int, one, several string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + several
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
	if r.FromCommits {
		marks = append(marks, FromCommitsMark)
	}
	return marks
}

// Facts sums up any changelog.
func Facts(c *relnotes.Changelog, items []Item) []Fact {
	if c.IsPlan() {
		return PlanFacts(c, Overviews(c))
	}
	if c.Upgrade != nil {
		return UpgradeFacts(c, items)
	}
	summary := relnotes.Summarize(c)
	facts := []Fact{
		{Label: "Releases", Value: describeReleases(c)},
		{Label: "Changes", Value: strconv.Itoa(len(items))},
		{Label: "Action required", Value: strconv.Itoa(summary.ActionRequired), Urgent: summary.ActionRequired > 0},
		{Label: "Breaking changes", Value: strconv.Itoa(summary.Breaks), Urgent: summary.Breaks > 0},
		{Label: "Security", Value: strconv.Itoa(summary.Security), Urgent: summary.Security > 0},
	}
	facts = slices.Concat(facts, markedFacts(c), FilesFacts(c))
	if c.Search == nil {
		return facts
	}
	if findings := Findings(c); len(findings) == 1 {
		facts = append(facts, findings[0].Facts...)
	}
	return facts
}

// describeReleases counts the releases, and gives their range if they are of one project.
func describeReleases(c *relnotes.Changelog) string {
	versioned := slices.DeleteFunc(slices.Clone(c.Releases), func(r relnotes.Release) bool { return r.Version == "" })
	if len(versioned) < 2 || len(c.Projects()) > 1 {
		return strconv.Itoa(len(c.Releases))
	}
	return fmt.Sprintf("%d (%s to %s)", len(c.Releases), versioned[len(versioned)-1].Version, versioned[0].Version)
}
