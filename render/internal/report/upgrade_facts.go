package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// UpgradeFacts sums up an upgrade report so that its risk shows at a glance.
func UpgradeFacts(c *relnotes.Changelog, items []Item) []Fact {
	if c.Upgrade.Error != "" { // a count would claim that the notes were read
		return Doubts(c)
	}
	return slices.Concat(leadFacts(c), markedFacts(c), countFacts(c, items), closingFacts(c))
}

// leadFacts say how far the report can be trusted, what it comes to, and what it is about.
func leadFacts(c *relnotes.Changelog) []Fact {
	return slices.Concat(Doubts(c), verdictFacts(c), FilesFacts(c), rangeFacts(c))
}

// closingFacts tell of what is no change of the range.
func closingFacts(c *relnotes.Changelog) []Fact {
	var facts []Fact
	var prose []relnotes.Version
	for _, r := range ProseOnly(c) {
		prose = append(prose, r.Version)
	}
	if len(prose) > 0 {
		facts = append(facts, Fact{Label: ProseTitle, Value: describePath(prose)})
	}
	if n := len(c.Upgrade.Dependencies); n > 0 {
		facts = append(facts, Fact{Label: "Dependency changes", Value: strconv.Itoa(n)})
	}
	return append(facts, unnamedFact)
}

// Doubts say why an upgrade report or a plan may lack changes. Any other changelog has none.
func Doubts(c *relnotes.Changelog) []Fact {
	switch {
	case c.IsPlan():
		return planDoubts(c)
	case c.Upgrade == nil:
		return nil
	case c.Upgrade.Error != "":
		return []Fact{{Label: NotCovered, Value: failure(c.Upgrade), Urgent: true}}
	}
	var facts []Fact
	incomplete := func(why string) { facts = append(facts, Fact{Label: incompleteLabel, Value: why, Urgent: true}) }
	if len(c.Upgrade.Missing) > 0 {
		incomplete("the input lacks " + Join(c.Upgrade.Missing))
	}
	const mostNamed = 3
	for i, d := range c.Upgrade.Unread {
		if i == mostNamed {
			more := fmt.Sprintf("and %d more in this range", len(c.Upgrade.Unread)-i)
			facts = append(facts, Fact{Label: unreadLabel, Value: more, Urgent: true})
			break
		}
		fact := Fact{Label: unreadLabel, Value: Place(d.Source) + ": " + d.Message, Urgent: true}
		if d.Code == relnotes.CodeShallow {
			fact.Label = incompleteLabel
		}
		facts = append(facts, fact)
	}
	if hasCode(c, relnotes.CodeFiltered) {
		incomplete("the input holds only a selection of the notes")
	}
	return facts
}

const (
	unreadLabel     = "NOT UNDERSTOOD"
	pathLabel       = "Path"
	incompleteLabel = "INCOMPLETE"
	verdictLabel    = "Verdict"
)

var (
	filteredFact = Fact{Label: "Filtered", Value: "the counts cover only the selected changes"}
	unnamedFact  = Fact{Label: "Not covered", Value: "vulnerabilities that the notes do not name"}
)

func rangeFacts(c *relnotes.Changelog) []Fact {
	u := c.Upgrade
	var facts []Fact
	if c.Filtered {
		facts = append(facts, filteredFact)
	}
	if u.FromAsked != "" {
		facts = append(facts, Fact{Label: "From", Value: fmt.Sprintf("took %s for %q", u.From, u.FromAsked)})
	}
	if u.ToAsked != "" {
		facts = append(facts, Fact{Label: "To", Value: fmt.Sprintf("took %s for %q", u.To, u.ToAsked)})
	}
	facts = append(facts, pathFact(u))
	facts = append(facts, originFacts(c)...)
	if len(u.Stops) > 0 {
		facts = append(facts, Fact{Label: "Stops", Value: describePath(u.Stops) + ", if you must go a line at a time"})
	}
	if len(u.Beside) > 0 {
		beside := describePath(u.Beside) + ", whose changes you probably get"
		facts = append(facts, Fact{Label: "Beside the path", Value: beside})
	}
	if targetYanked(c) {
		facts = append(facts, Fact{Label: "Yanked", Value: string(u.To) + " was withdrawn", Urgent: true})
	}
	return facts
}

func targetYanked(c *relnotes.Changelog) bool {
	return slices.ContainsFunc(c.Releases, func(r relnotes.Release) bool { return r.Yanked && r.Version == c.Upgrade.To })
}

// countFacts gives the library's counts. A change is listed in one section
// only, so a count says where those stand that its own section lacks.
func countFacts(c *relnotes.Changelog, items []Item) []Fact {
	s := relnotes.Summarize(c)
	facts := []Fact{{Label: "New changes", Value: strconv.Itoa(s.New)}}
	gap := blindSpot(c)
	add := func(section, count int, detail string) {
		about := upgradeSections[section]
		if count == 0 && gap != "" {
			detail += ", but " + gap
		}
		if count > 0 || about.Urgent { // an urgent count is news even at zero
			urgent := about.Urgent && count > 0
			facts = append(facts, Fact{Label: about.Title, Value: strconv.Itoa(count) + detail, Urgent: urgent})
		}
	}
	meets := func(condition relnotes.Condition) []Item {
		return Where(items, func(it Item) bool { return condition.Holds(it.Entry) })
	}
	newOfKind := func(kind relnotes.Kind) []Item {
		return Where(items, func(it Item) bool { return it.Arrives() && it.Kind == kind })
	}
	add(lost, s.Lost, securityAmong(items, relnotes.StatusLost)+wayOut(c.Upgrade, s.Lost))
	add(openVulnerabilities, s.Vulnerable, "")
	add(actionRequired, s.ActionRequired, listedElsewhere(meets(relnotes.ConditionActionRequired), actionRequired))
	add(breaks, s.Breaks, listedElsewhere(meets(relnotes.ConditionBreaks), breaks))
	add(due, s.Due, "")
	add(security, s.Security, listedElsewhere(meets(relnotes.ConditionSecurity), security))
	add(closedVulnerabilities, s.Closed, "")
	add(unconfirmedVulnerabilities, len(vulnerabilityPoints(c.Upgrade, relnotes.VulnerabilityUnconfirmed)), "")
	retiring := Where(items, func(it Item) bool { return it.Arrives() && it.retires() })
	add(removals, s.Retirements, listedElsewhere(retiring, removals))
	add(apiChanges, s.APIChanges, listedElsewhere(newOfKind(relnotes.KindAPIChange), apiChanges))
	add(knownIssues, s.KnownIssues, listedElsewhere(newOfKind(relnotes.KindKnownIssue), knownIssues))
	add(unconfirmed, s.Unconfirmed, securityAmong(items, relnotes.StatusUnconfirmed))
	add(prereleaseOnly, s.PrereleaseOnly, "")
	add(alreadyHave, s.AlreadyHave, "")
	return facts
}

// listedElsewhere writes " (2 under Lost fixes)" for the items that stand outside a section.
func listedElsewhere(items []Item, home int) string {
	var counts [len(upgradeSections)]int
	for _, it := range items {
		counts[sectionOf(it)]++
	}
	var places []string
	for section, n := range counts {
		if n > 0 && section != home {
			places = append(places, fmt.Sprintf("%d under %s", n, upgradeSections[section].Title))
		}
	}
	if len(places) == 0 {
		return ""
	}
	return " (" + Join(places) + ")"
}

func securityAmong(items []Item, status relnotes.Status) string {
	n := len(Where(items, func(it Item) bool { return it.Status == status && it.Security() }))
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(" (%d security)", n)
}

// wayOut says what to do about lost fixes.
func wayOut(u *relnotes.UpgradeInfo, lost int) string {
	switch {
	case lost == 0:
		return ""
	case u.LosslessTarget == "":
		return "; no known release has them all"
	}
	return "; the lowest target that loses nothing is " + string(u.LosslessTarget)
}

// ProseTitle heads the releases of ProseOnly.
const ProseTitle = "Described only in prose"

// ProseOnly returns the releases on an upgrade's path whose notes list no
// changes, which a report would otherwise pass over in silence.
func ProseOnly(c *relnotes.Changelog) []*relnotes.Release {
	var releases []*relnotes.Release
	for i := range slices.Backward(c.Releases) {
		r := &c.Releases[i]
		onlyProse := slices.Contains(c.Upgrade.ProseOnly, r.Version)
		if c.Upgrade.ProseOnly == nil { // a stored report that does not say
			onlyProse = len(r.Entries) == 0 && r.Notes != "" && !isLoneLink(r.Notes)
		}
		if onlyProse {
			releases = append(releases, r)
		}
	}
	return releases
}

// isLoneLink recognises notes such as "[Documentation](…)", which tell of no change.
func isLoneLink(markdown string) bool {
	_, after, _ := strings.Cut(markdown, ")")
	return strings.HasPrefix(markdown, "[") && after == ""
}

func describePath(path []relnotes.Version) string {
	const mostNamed, eachEnd = 12, 3
	if len(path) > mostNamed {
		return fmt.Sprintf("%s … %s (%d releases)", Join(path[:eachEnd]), Join(path[len(path)-eachEnd:]), len(path))
	}
	return cmp.Or(Join(path), "no releases")
}
