package report

import (
	"cmp"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// verdictFacts say in a sentence what the upgrade asks of its reader, and which release to take.
func verdictFacts(c *relnotes.Changelog) []Fact {
	u := c.Upgrade
	s := relnotes.Summarize(c)
	harm := harmOf(u, s)
	work := workOf(c, s)
	verdict := Fact{Label: verdictLabel, Urgent: harm != "" || work != ""}
	switch gap := commitsGap(u); {
	case u.From == u.To:
		work = "You run " + string(u.To) + " already, so nothing changes."
	case work == "" && gap == "":
		work = "The notes tell of nothing that breaks" + reservation(c) + "."
	case work == "":
		work = "Nothing that was read tells of a break" + reservation(c) + "."
	case gap != "":
		work += " There may be more, since " + gap + "."
	}
	verdict.Value = strings.TrimSpace(harm + " " + work)
	sure, weak := markedNotes(c)
	facts := []Fact{verdict.withMarks(c.Uses, len(sure), len(weak))}
	switch {
	case u.RecommendedTarget != "":
		line := cmp.Or(u.To.Line(), string(u.To))
		advice := string(u.RecommendedTarget) + ", which loses nothing and has " + line + "'s security fixes"
		facts = append(facts, Fact{Label: "Better target", Value: advice, Urgent: harm != ""})
	case s.Lost > 0:
		facts = append(facts, Fact{Label: "Better target", Value: "no known release has every fix", Urgent: true})
	}
	return facts
}

// harmOf says what speaks against the target, or "".
func harmOf(u *relnotes.UpgradeInfo, s relnotes.Summary) string {
	var harms []string
	if s.Lost > 0 {
		harms = append(harms, "loses "+countAs(s.Lost, "fix", "fixes")+" that you have")
	}
	if s.Vulnerable > 0 {
		harms = append(harms, "has "+countAs(s.Vulnerable, "known vulnerability", "known vulnerabilities"))
	}
	if len(harms) == 0 {
		return ""
	}
	return string(u.To) + " " + inWords(harms) + "."
}

// workOf says what must be read before the upgrade, or "".
func workOf(c *relnotes.Changelog, s relnotes.Summary) string {
	var work []string
	noun := "breaking change"
	if s.ActionRequired > 0 {
		work = append(work, Count(s.ActionRequired, "urgent note"))
		noun = "other breaking change"
	}
	if n := otherBreaks(c); n > 0 {
		work = append(work, Count(n, noun))
	}
	if s.Due > 0 {
		work = append(work, Count(s.Due, "announced removal"))
	}
	if len(work) == 0 {
		return ""
	}
	return "Review " + inWords(work) + " first."
}

// otherBreaks counts the breaking changes that are not urgent notes as well.
func otherBreaks(c *relnotes.Changelog) int {
	n := 0
	for _, e := range c.Entries() {
		if relnotes.ConditionBreaks.Holds(e) && !e.ActionRequired {
			n++
		}
	}
	return n
}

// reservation says why notes that tell of no break are no all-clear, or "".
func reservation(c *relnotes.Changelog) string {
	var reasons []string
	if c.Filtered {
		reasons = append(reasons, "only a selection was looked at")
	}
	if gap := blindSpot(c); gap != "" {
		reasons = append(reasons, gap)
	}
	if crossesMajor(c.Upgrade) {
		reasons = append(reasons, "a new major version usually does")
	}
	if len(reasons) == 0 {
		return ""
	}
	return ", but " + inWords(reasons)
}

// blindSpot says what the counts cannot cover, or "". A count of zero is a claim, so this stands beside it.
func blindSpot(c *relnotes.Changelog) string {
	var gaps []string
	if len(Doubts(c)) > 0 {
		gaps = append(gaps, "the notes were read only in part")
	}
	if n := len(ProseOnly(c)); n > 0 {
		gaps = append(gaps, countAs(n, "release is", "releases are")+" only prose")
	}
	if gap := commitsGap(c.Upgrade); gap != "" {
		gaps = append(gaps, gap)
	}
	return inWords(gaps)
}

// crossesMajor reports whether the first number changes, unless that is a year.
func crossesMajor(u *relnotes.UpgradeInfo) bool {
	from, _, fromDotted := strings.Cut(string(u.From), ".")
	to, _, toDotted := strings.Cut(string(u.To), ".")
	return fromDotted && toDotted && from != to && len(to) < len("2024")
}

// inWords lists parts as "a, b and c".
func inWords(parts []string) string {
	if len(parts) < 2 {
		return Join(parts)
	}
	last := len(parts) - 1
	return Join(parts[:last]) + " and " + parts[last]
}
