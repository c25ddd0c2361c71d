package report

import (
	"fmt"
	"slices"
)

// RowAgenda is the agenda of one row of a plan.
type RowAgenda struct {
	Title string
	Agenda
}

// PlanAgendas returns an agenda for each row that needs review, without what the table and its legend say.
// Long topics are cut, so that a comment on a pull request can hold them.
func PlanAgendas(rows []Overview) []RowAgenda {
	var all []RowAgenda
	for _, o := range rows {
		if !o.NeedsReview() {
			continue
		}
		a := NewBrief(o.Report, Items(o.Report))
		a.Lead = WithoutFiles(a.Lead)
		a.Lead = slices.DeleteFunc(a.Lead, func(f Fact) bool { return f.Label == pathLabel || f == filteredFact })
		saidAbove := func(f Fact) bool { return f == unnamedFact || f.Label == unconfirmedIDsLabel }
		a.Rest = slices.DeleteFunc(a.Rest, saidAbove)
		all = append(all, RowAgenda{Title: o.Title(), Agenda: a})
	}
	most := pointsPerTopic(all)
	for _, a := range all {
		for i, topic := range a.Topics {
			a.Topics[i] = topic.Compact().cut(most)
		}
	}
	return all
}

// pointsPerTopic returns how many points each topic may keep. Only the longest
// topics are cut, so that one large project does not crowd out the others.
func pointsPerTopic(all []RowAgenda) int {
	const budget = 150 // of some 200 characters each
	for most := budget; most > 1; most-- {
		total := 0
		for _, a := range all {
			for _, topic := range a.Topics {
				total += min(len(topic.Points), most)
			}
		}
		if total <= budget {
			return most
		}
	}
	return 1
}

// cut keeps the first points of a section, and one that counts the others. Len stays as it was.
func (s Section) cut(most int) Section {
	if len(s.Points) <= most+1 { // the count would take the room of the one point
		return s
	}
	left := s.Len() - most
	more := Point{Group: s.Points[most-1].Group, Text: fmt.Sprintf("and %d more in the full report", left)}
	s.Points = append(slices.Clone(s.Points[:most]), more)
	s.omitted = left - 1
	return s
}

// Unreviewed accounts for the covered rows that have no agenda, or is "".
func Unreviewed(rows []Overview) string {
	t := tallyOf(slices.DeleteFunc(Covered(rows), Overview.NeedsReview))
	if t.covered == 0 {
		return ""
	}
	projects := Join([]string{Count(t.covered, "project"), ifAny(t.weak, "with weak counts")})
	return "Nothing to review was found in " + projects + ". The full report lists every change."
}

// RowFacts are UpgradeFacts without what a plan says once for all its rows.
func RowFacts(o Overview, items []Item) []Fact {
	return slices.DeleteFunc(WithoutFiles(UpgradeFacts(o.Report, items)), func(f Fact) bool { return f == unnamedFact })
}
