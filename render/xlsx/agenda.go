package xlsx

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// agenda adds the agenda of an upgrade, as the brief report has it.
//
// Formulas look a count up by its label, and find the first row that has it. So
// a topic's heading is that row, with the count beside it, and the rest has the other counts.
func (p *page) agenda(c *relnotes.Changelog) {
	items := report.Items(c)
	agenda := report.NewAgenda(c, items)
	counts := slices.DeleteFunc(report.Facts(c, items), func(f report.Fact) bool {
		return slices.Contains(agenda.Lead, f)
	})
	// take returns the count with a label, if it has not been shown yet.
	take := func(otherwise report.Fact) report.Fact {
		at := slices.IndexFunc(counts, func(f report.Fact) bool { return f.Label == otherwise.Label })
		if at < 0 {
			return otherwise
		}
		count := counts[at]
		counts = slices.Delete(counts, at, at+1)
		return count
	}
	p.facts(agenda.Lead)
	beside := report.BesideChanges(c)
	for _, topic := range append(report.MarkedSections(c), agenda.Topics...) {
		topic, where := wholeTopic(topic, beside)
		count := take(report.Fact{Label: topic.Title, Value: strconv.Itoa(len(topic.Points))})
		p.topic(count, topic, where)
	}
	for i, f := range agenda.Rest {
		agenda.Rest[i] = take(f)
	}
	p.heading(report.RestTitle)
	p.facts(slices.Concat(counts, agenda.Rest))
}

// wholeTopic returns a topic with all its points, since a workbook is its own full report, and where else they are.
func wholeTopic(topic report.Section, beside []report.Section) (whole report.Section, where string) {
	at := slices.IndexFunc(beside, func(s report.Section) bool { return s.Title == topic.Title })
	if at < 0 || len(beside[at].Points) == 0 {
		return topic, "on " + changesSheet
	}
	return beside[at], homeOf(beside[at].Points[0])
}

// homeOf says where all points are that are of one kind with this, which is no change of the range.
func homeOf(point report.Point) string {
	switch {
	case point.Item.Entry != nil:
		return "on " + dueSheet
	case point.Label != "":
		return "on " + vulnerabilitySheet
	}
	return "in the full report as text or Markdown"
}

// topic adds a heading with its count, and the points. It says where those are that it has no room for.
func (p *page) topic(count report.Fact, topic report.Section, where string) {
	const most, mostPlaces = 200, 3
	style := p.styles.label
	if count.Urgent {
		style = p.styles.urgent
	}
	p.add()
	p.add(text(count.Label).styled(p.styles.heading), text(count.Value).styled(style))
	if topic.Help != "" {
		p.add(cell{}, text(topic.Help).styled(p.styles.quiet))
	}
	points := topic.Points
	for _, point := range points[:min(len(points), most)] {
		belongsTo, sentence, link := p.pointCells(point)
		if len(point.Marks) > 0 {
			sentence = text(sentence.text + "\n" + p.places(point.Item.Entry, mostPlaces))
		}
		p.add(belongsTo, sentence, link)
	}
	if len(points) > most {
		p.add(cell{}, text(fmt.Sprintf("… and %d more, %s", len(points)-most, where)))
	}
}

// pointCells returns what the point belongs to, its sentence, and its link.
func (b *book) pointCells(point report.Point) (belongsTo, sentence, link cell) {
	place := point.Group
	switch {
	case point.Item.Entry == nil:
		place = point.Label
		point.Label = ""
	case place == "":
		place = point.Item.Release.Name()
	}
	name := point.Link.Name
	if point.Link.URL != "" {
		name = cmp.Or(name, "link")
	}
	link = b.link(name, point.Link.URL)
	if link.formula == "" && point.Link.URL != "" {
		link = text(point.Link.URL) // too long for a formula
	}
	if link.formula == "" {
		link.style = b.styles.quiet
	}
	return text(place).styled(b.styles.body), text(point.String()), link
}
