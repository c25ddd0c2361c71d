package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func planTitle(c *relnotes.Changelog) string {
	if len(c.Upgrades) == 0 {
		return "Upgrade plan"
	}
	return "Upgrade plan for " + Count(len(c.Upgrades), "project")
}

// PlanFacts sum up a plan, whose rows are given. They start with what it does not cover.
func PlanFacts(c *relnotes.Changelog, rows []Overview) []Fact {
	facts := append(Doubts(c), planVerdict(c, rows))
	facts = append(facts, FilesFacts(c)...)
	if c.Filtered {
		facts = append(facts, filteredFact)
	}
	facts = append(facts, staleFacts(c)...)
	if len(c.Requirements) > 0 {
		value := RequirementCounts(c) + "; no notes are read for these"
		facts = append(facts, Fact{Label: RequirementsTitle, Value: value})
	}
	return facts
}

// InputFacts say what is wrong with a plan's inputs, which no row's own report knows.
func InputFacts(c *relnotes.Changelog) []Fact { return append(selectionDoubts(c), staleFacts(c)...) }

// planDoubts say what a plan as a whole lacks. Each row has doubts of its own.
func planDoubts(c *relnotes.Changelog) []Fact {
	const mostNamed = 5
	var failed []string
	for _, u := range c.Upgrades {
		if u.Error != "" {
			failed = append(failed, OneLine(u.Project))
		}
	}
	var facts []Fact
	if len(failed) > 0 {
		value := fmt.Sprintf("%d of %d not covered", len(failed), len(c.Upgrades))
		if names := Join(failed); names != "" && len(failed) <= mostNamed {
			value += ": " + names
		}
		facts = append(facts, Fact{Label: incompleteLabel, Value: value, Urgent: true})
	}
	return append(facts, selectionDoubts(c)...)
}

func selectionDoubts(c *relnotes.Changelog) []Fact {
	if !hasCode(c, relnotes.CodeFiltered) {
		return nil
	}
	return []Fact{{Label: incompleteLabel, Value: "an input holds only a selection of the notes", Urgent: true}}
}

// tally counts the rows that are covered, and those of them with each sort of finding.
type tally struct{ covered, breaking, vulnerable, losing, yanked, weak, marked, weaklyMarked int }

func tallyOf(rows []Overview) tally {
	var t tally
	for _, o := range rows {
		if o.Error != "" {
			continue
		}
		t.covered++
		t.breaking += min(o.Breaks, 1)
		t.vulnerable += min(o.Open, 1)
		t.marked += o.Marked
		t.weaklyMarked += o.WeaklyMarked
		t.losing += min(o.Lost, 1)
		if targetYanked(o.Report) {
			t.yanked++
		}
		if o.Weak {
			t.weak++
		}
	}
	return t
}

func planVerdict(c *relnotes.Changelog, rows []Overview) Fact {
	t := tallyOf(rows)
	switch {
	case len(rows) == 0:
		return Fact{Label: verdictLabel, Value: "Nothing is upgraded."}
	case t.covered == 0:
		return Fact{Label: verdictLabel, Value: "Unknown, since no project is covered.", Urgent: true}
	}
	var sentences []string
	say := func(n int, one, several string) {
		if n > 0 {
			sentences = append(sentences, countAs(n, one, several))
		}
	}
	say(t.breaking, "project has breaks to review.", "projects have breaks to review.")
	say(t.vulnerable, "target has known vulnerabilities.", "targets have known vulnerabilities.")
	say(t.losing, "target loses fixes that you have.", "targets lose fixes that you have.")
	say(t.yanked, "target was withdrawn.", "targets were withdrawn.")
	urgent := len(sentences) > 0
	if t.breaking == 0 {
		sentences = append(sentences, allClear(c, rows, t))
	}
	say(t.weak, "project's counts may miss changes.", "projects' counts may miss changes.")
	verdict := Fact{Label: verdictLabel, Value: strings.Join(sentences, " "), Urgent: urgent}
	return verdict.withMarks(c.Uses, t.marked, t.weaklyMarked)
}

// allClear claims no more than the rows show.
func allClear(c *relnotes.Changelog, rows []Overview, t tally) string {
	sentence := "No break was found"
	if t.covered < len(rows) {
		sentence += " in what is covered"
	}
	var reasons []string
	if c.Filtered {
		reasons = append(reasons, "only a selection was looked at")
	}
	if slices.ContainsFunc(rows, func(o Overview) bool { return o.Error == "" && crossesMajor(o.Report.Upgrade) }) {
		reasons = append(reasons, "a new major version usually has some")
	}
	if len(reasons) > 0 {
		sentence += ", but " + inWords(reasons)
	}
	return sentence + "."
}
