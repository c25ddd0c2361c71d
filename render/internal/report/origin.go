package report

import (
	"fmt"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// FromCommitsMark qualifies a release whose entries are the subjects of its commits.
const FromCommitsMark = "from commits"

// pathFact names the releases on the path, and says so if git's tags gave it.
func pathFact(u *relnotes.UpgradeInfo) Fact {
	f := Fact{Label: pathLabel, Value: describePath(u.Path)}
	if u.ByTags {
		f.Value += ", by git's tags and their dates"
	}
	return f
}

// TagsInWords says what git's tags gave to an upgrade, or "".
func TagsInWords(u *relnotes.UpgradeInfo) string {
	switch {
	case !u.ByTags:
		return ""
	case len(u.Untagged) > 0:
		return "git's tags gave the path and its dates, but for " + describePath(u.Untagged)
	}
	return "git's tags gave the path and its dates"
}

// CommitsInWords says for which releases commit subjects stood in, or "".
func CommitsInWords(versions []relnotes.Version) string {
	if len(versions) == 0 {
		return ""
	}
	return "commit subjects stood in for the notes of " + describePath(versions)
}

// originFacts name the releases of which git knows less than it should, or knows all that there is.
func originFacts(c *relnotes.Changelog) []Fact {
	u := c.Upgrade
	var facts []Fact
	if len(u.Untagged) > 0 {
		facts = append(facts, Fact{Label: "Untagged", Value: describePath(u.Untagged) + ", whose place is a guess"})
	}
	if len(u.FromCommits) > 0 && !onlyCommits(u) { // else the verdict has said it all
		facts = append(facts, Fact{Label: "From commits", Value: describePath(u.FromCommits) + ", for lack of notes"})
	}
	return append(facts, staleFacts(c)...)
}

// onlyCommits reports whether no release on the path has notes.
func onlyCommits(u *relnotes.UpgradeInfo) bool {
	hasNotes := func(v relnotes.Version) bool { return !slices.Contains(u.FromCommits, v) }
	return len(u.FromCommits) > 0 && !slices.ContainsFunc(u.Path, hasNotes)
}

// commitsGap says how far commit subjects stood in for notes, or "". Few of them own up to a break.
func commitsGap(u *relnotes.UpgradeInfo) string {
	switch {
	case len(u.FromCommits) == 0:
		return ""
	case onlyCommits(u):
		return "commit subjects stood in for notes"
	}
	return "commit subjects stood in for the notes of " + Count(len(u.FromCommits), "release")
}

// staleFacts warn that a later release, with its fixes, may be unknown to the report.
func staleFacts(c *relnotes.Changelog) []Fact {
	var names []string
	for _, d := range c.Diagnostics {
		if d.Code == relnotes.CodeStale && !slices.Contains(names, d.Source.File) {
			names = append(names, d.Source.File)
		}
	}
	if len(names) == 0 {
		return nil
	}
	inputs := countAs(len(names), "input was", "inputs were")
	return []Fact{{Label: "Stale", Value: fmt.Sprintf("%s not refreshed, so newer releases may be missing", inputs)}}
}

func hasCode(c *relnotes.Changelog, code relnotes.Code) bool {
	return slices.ContainsFunc(c.Diagnostics, func(d relnotes.Diagnostic) bool { return d.Code == code })
}
