package feed

import (
	"cmp"
	"html"
	"strings"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// leadItems returns the item that leads the feed of an upgrade, with what no
// change's item can tell. An upgrade with nothing of that sort gets none.
func leadItems(c *relnotes.Changelog) []item {
	if c.IsPlan() {
		return planItems(c)
	}
	if c.Upgrade == nil {
		return nil
	}
	doubted := len(report.Doubts(c)) > 0
	topics := append(report.MarkedSections(c), report.BesideChanges(c)...)
	qualified := c.Upgrade.RecommendedTarget != "" || len(c.Upgrade.FromCommits) > 0 || c.Uses != nil
	if !doubted && len(topics) == 0 && !qualified {
		return nil
	}
	title := report.OneLine(report.Title(c))
	it := item{id: uuid("summary", title), title: title + ": summary"}
	if doubted {
		it = item{id: uuid("doubt", title), title: title + ": this report may be incomplete"}
	}
	facts := report.UpgradeFacts(c, report.Items(c))
	it.html = factsHTML(facts) + topicsHTML(topics)
	it.date = newestDate(c)
	return []item{it}
}

// newestDate is the date of a leading item, so that a reader shows it on top.
func newestDate(c *relnotes.Changelog) time.Time {
	var newest time.Time
	for i := range c.Releases {
		if t := c.Releases[i].Time(); t.After(newest) {
			newest = t.UTC()
		}
	}
	return newest
}

func factsHTML(facts []report.Fact) string {
	var b strings.Builder
	for _, f := range facts {
		b.WriteString("<p>" + html.EscapeString(report.OneLine(f.Label+": "+f.Value)) + "</p>")
	}
	return b.String()
}

func topicsHTML(topics []report.Section) string {
	var b strings.Builder
	for _, s := range topics {
		b.WriteString("<h3>" + html.EscapeString(s.Title) + "</h3><ul>")
		for _, p := range s.Points {
			text := html.EscapeString(cmp.Or(p.WithGroup(), p.Link.URL))
			if p.Link.URL != "" {
				text = `<a href="` + html.EscapeString(p.Link.URL) + `">` + text + "</a>"
			}
			b.WriteString("<li>" + text + marksHTML(p.Marks) + "</li>")
		}
		b.WriteString("</ul>")
	}
	return b.String()
}
