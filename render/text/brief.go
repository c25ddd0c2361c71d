package text

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

func (p printer) brief(c *relnotes.Changelog) {
	p.wrap(bold, "", report.Title(c))
	p.Print("\n")
	p.agenda(report.NewBrief(c, report.Items(c)))
}

func (p printer) agenda(agenda report.Agenda) {
	p.patterns = commonPatterns(agenda.Topics)
	p.facts(agenda.Lead)
	for _, topic := range agenda.Topics {
		p.section(topic.Compact(), "", withRelease)
	}
	if len(agenda.Rest) > 0 {
		p.Print("\n")
		p.wrap(cyan, "", report.RestTitle+", in the full report (--full)")
		p.runOn(agenda.Rest)
	}
	for _, link := range p.patterns {
		p.wrap(dim, "", link.name+"N is at "+link.start+"N")
	}
}

// runOn prints facts one after another, and breaks a row between two of them where it can.
func (p printer) runOn(facts []report.Fact) {
	row := ""
	for _, f := range facts {
		fact := f.Label + ": " + f.Value + "."
		if row != "" && columns(row+" "+fact) > p.width {
			p.wrap(plain, "", row)
			row = ""
		}
		row = strings.TrimSpace(row + " " + fact)
	}
	p.wrap(plain, "", row)
}

func (p printer) points(points []report.Point) {
	group := ""
	for i := 0; i < len(points); i++ {
		point := points[i]
		if point.Group != group {
			group = point.Group
			p.wrap(bold, "", group+":")
		}
		link := p.linkOf(point)
		// One update often mends several vulnerabilities, which then share a line.
		for link == "" && i+1 < len(points) && p.linkOf(points[i+1]) == "" && saySame(point, points[i+1]) {
			i++
			point.Label += ", " + points[i].Label
		}
		p.wrap(plain, "- ", strings.TrimSpace(point.String()+" "+link))
		p.marks("    ", point.Marks)
	}
}

func saySame(a, b report.Point) bool {
	return a.Label != "" && a.Group == b.Group && a.Text == b.Text && a.Remark == b.Remark
}

// linkOf returns a point's address, or only its name if a pattern tells the address.
func (p printer) linkOf(point report.Point) string {
	if point.Link.URL == "" || slices.Contains(p.patterns, patternOf(point)) {
		return report.OneLine(point.Link.Name)
	}
	return point.Link.URL
}

// pattern is how an address follows from a name: "#12" is at start + "12".
type pattern struct{ name, start string }

// patternOf returns that of a point's link, or the zero pattern if its name does not tell its address.
func patternOf(point report.Point) pattern {
	name := cmp.Or(point.Link.Name, point.Label)
	for _, prefix := range []string{"#", "CVE-"} {
		number, hasPrefix := strings.CutPrefix(name, prefix)
		start, endsInIt := strings.CutSuffix(point.Link.URL, number)
		if hasPrefix && endsInIt {
			return pattern{name: prefix, start: start}
		}
	}
	return pattern{}
}

// commonPatterns returns the commonest pattern for each sort of name, if the
// links are so many that to spell each out would bury the sentences.
func commonPatterns(topics []report.Section) []pattern {
	const many = 20
	counts := map[pattern]int{}
	commonest := map[string]pattern{}
	total := 0
	for _, topic := range topics {
		for _, point := range topic.Points {
			p := patternOf(point)
			if p.name == "" {
				continue
			}
			total++
			counts[p]++
			if counts[p] > counts[commonest[p.name]] {
				commonest[p.name] = p
			}
		}
	}
	if total < many {
		return nil
	}
	return slices.SortedFunc(maps.Values(commonest), func(a, b pattern) int { return cmp.Compare(a.name, b.name) })
}
