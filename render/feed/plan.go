package feed

import (
	"cmp"
	"strconv"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// planItems lead the feed of a plan: an item for each row, and one for the
// requirements. No limit cuts them, so each row's agenda is in its item.
func planItems(c *relnotes.Changelog) []item {
	var items []item
	newest := newestDate(c)
	caveats := factsHTML(report.InputFacts(c))
	repeats := map[string]int{}
	for _, o := range report.Overviews(c) {
		it := rowItem(o)
		it.html += caveats
		if it.date.IsZero() {
			it.date = newest
		}
		// A row that was written twice fails twice, and ids must still differ.
		repeats[it.id]++
		if n := repeats[it.id]; n > 1 {
			it.id = uuid(it.id, strconv.Itoa(n))
		}
		items = append(items, it)
	}
	if facts := report.FilesFacts(c); len(facts) > 0 {
		// Its id follows the warning, so that it is news when no file could be read.
		id := uuid("files", strconv.FormatBool(facts[0].Urgent))
		items = append(items, item{id: id, title: report.FilesLabel, date: newest, html: factsHTML(facts)})
	}
	if len(c.Requirements) > 0 {
		it := requirementsItem(c)
		it.date = newest
		items = append(items, it)
	}
	return items
}

// rowItem has an id that depends only on the project, the range, and whether the row is
// covered. So a new target is news, and so is a failure, but not a failure's wording.
func rowItem(o report.Overview) item {
	c := o.Report
	if o.Error != "" {
		return item{
			id: uuid("not-covered", o.Title()), title: o.Title() + ": " + report.NotCovered,
			html: factsHTML(report.Doubts(c)), categories: []string{"not-covered"},
		}
	}
	changes := report.Items(c)
	facts := report.WithoutFiles(report.UpgradeFacts(c, changes))
	it := item{
		id: uuid("row", o.Title()), title: o.Title() + ": " + o.Summary(), date: newestDate(c),
		html:       factsHTML(facts) + topicsHTML(report.NewBrief(c, changes).Topics),
		categories: []string{"upgrade"},
	}
	for i := range c.Releases {
		it.link = cmp.Or(it.link, report.WebURL(c.Releases[i].Repository))
	}
	return it
}

// requirementsItem is news whenever the requirements differ.
func requirementsItem(c *relnotes.Changelog) item {
	basis := []string{"requirements"}
	for _, r := range c.Requirements {
		basis = append(basis, r.Name, r.Change, r.From, r.To)
	}
	return item{
		id: uuid(basis...), title: report.RequirementsTitle + ": " + report.RequirementCounts(c),
		html: topicsHTML(report.RequirementSections(c)), categories: []string{"requirements"},
	}
}
