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
	agenda := report.NewAgenda(c, report.Items(c))
	p.patterns = commonPatterns(agenda.Topics)
	p.wrap(bold, "", report.Title(c))
	p.Print("\n")
	p.facts(agenda.Lead)
	for _, topic := range agenda.Topics {
		p.section(topic, "", withRelease)
	}
	p.Print("\n")
	p.wrap(cyan, "", report.RestTitle+", in the full report (--full)")
	var counts []string
	for _, f := range agenda.Rest {
		counts = append(counts, f.Label+": "+f.Value+".")
	}
	p.wrap(plain, "", strings.Join(counts, " "))
	for _, link := range p.patterns {
		p.wrap(dim, "", link.name+"N is at "+link.start+"N")
	}
}

func (p printer) points(points []report.Point) {
	group := ""
	for _, point := range points {
		if point.Group != group {
			group = point.Group
			p.wrap(bold, "", group+":")
		}
		link := point.Link.URL
		if link == "" || slices.Contains(p.patterns, patternOf(point)) {
			link = point.Link.Name
		}
		p.wrap(plain, "- ", strings.TrimSpace(point.String()+" "+report.OneLine(link)))
	}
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
