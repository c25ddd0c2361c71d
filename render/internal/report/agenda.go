package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// Agenda is an upgrade report cut down to what a change review must settle.
type Agenda struct {
	// Lead has the verdict and the target.
	Lead []Fact
	// Topics are sections of points, in the order in which to take them.
	Topics []Section
	// Rest counts what the topics leave out.
	Rest []Fact
}

// RestTitle heads Agenda.Rest.
const RestTitle = "The rest"

const unconfirmedIDsLabel = "Unconfirmed fixes of"

// mostGuides keeps a project that links a guide from every release from filling the agenda.
const mostGuides = 8

// NewAgenda returns the agenda of an upgrade report, whose items are given.
func NewAgenda(c *relnotes.Changelog, items []Item) Agenda {
	var lostFixes, urgent, breaking []Point
	var others []Item
	for _, it := range oldestFirst(items) {
		switch {
		case it.Status == relnotes.StatusLost:
			lostFixes = append(lostFixes, changePoint(it))
		case relnotes.ConditionActionRequired.Holds(it.Entry):
			urgent = append(urgent, changePoint(it))
		case relnotes.ConditionBreaks.Holds(it.Entry):
			breaking = append(breaking, changePoint(it))
		default:
			others = append(others, it)
		}
	}
	topics := sectionsWithPoints(c)
	topics[lost].Points = lostFixes
	topics[actionRequired].setByLine(urgent)
	topics[breaks].setByLine(breaking)
	topics[guides] = topics[guides].cut(mostGuides)
	topics[unconfirmedVulnerabilities].Points = nil // the rest names them
	repeatsTitle := func(f Fact) bool { return f.Label == pathLabel && f.Value == string(c.Upgrade.To) }
	return Agenda{
		Lead:   slices.DeleteFunc(leadFacts(c), repeatsTitle),
		Topics: slices.DeleteFunc(topics[:], func(s Section) bool { return len(s.Points) == 0 }),
		Rest:   restFacts(c, others),
	}
}

// oldestFirst puts the releases in the order in which an upgrade meets them. Each keeps the order of its notes.
func oldestFirst(items []Item) []Item {
	sorted := make([]Item, 0, len(items))
	for end := len(items); end > 0; {
		start := end - 1
		for start > 0 && items[start-1].Release == items[start].Release {
			start--
		}
		sorted = append(sorted, items[start:end]...)
		end = start
	}
	return sorted
}

// setByLine gives a section its points, grouped by release line.
func (s *Section) setByLine(points []Point) {
	s.Points = points
	s.byLine = true
	for i, p := range points {
		points[i].Group = cmp.Or(p.Item.Release.Version.Line(), p.Item.Release.Name())
	}
}

// Compact returns a topic whose points are all of one release line with that in its title, which saves a heading.
func (s Section) Compact() Section {
	oneLine := s.byLine && s.Points[0].Group == s.Points[len(s.Points)-1].Group
	s.byLine = false // a topic that is cut later may have only its first line left
	if !oneLine {
		return s
	}
	s.Title += " in " + s.Points[0].Group
	s.Points = slices.Clone(s.Points)
	for i := range s.Points {
		s.Points[i].Group = ""
	}
	return s
}

// restFacts counts the items that no topic has, each once, as the full report's sections do.
func restFacts(c *relnotes.Changelog, others []Item) []Fact {
	var counts [len(upgradeSections)]int
	for _, it := range others {
		counts[sectionOf(it)]++
	}
	var facts []Fact
	for section, n := range counts {
		if n == 0 {
			continue
		}
		f := Fact{Label: upgradeSections[section].Title, Value: fmt.Sprint(n)}
		if section == unconfirmed {
			f.Value += securityAmong(others, relnotes.StatusUnconfirmed)
		}
		facts = append(facts, f)
	}
	var ids []string
	for _, p := range vulnerabilityPoints(c.Upgrade, relnotes.VulnerabilityUnconfirmed) {
		ids = append(ids, p.Label)
	}
	if len(ids) > 0 {
		facts = append(facts, Fact{Label: unconfirmedIDsLabel, Value: Join(ids)})
	}
	return slices.Concat(facts, closingFacts(c))
}
