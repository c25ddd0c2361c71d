package feed

import (
	"html"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// doubtItems returns the item that leads the feed of an upgrade that may lack changes, or none.
func doubtItems(c *relnotes.Changelog) []item {
	doubts := report.Doubts(c)
	if len(doubts) == 0 {
		return nil
	}
	var body strings.Builder
	for _, d := range doubts {
		body.WriteString("<p>" + html.EscapeString(report.OneLine(d.Label+": "+d.Value)) + "</p>")
	}
	title := report.OneLine(report.Title(c))
	it := item{id: uuid("doubt", title), title: title + ": this report may be incomplete", html: body.String()}
	// It takes the newest date, so that a reader shows it on top.
	for i := range c.Releases {
		if t := c.Releases[i].Time(); t.After(it.date) {
			it.date = t.UTC()
		}
	}
	return []item{it}
}
