package markdown

import (
	"strconv"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

func (w writer) upgrade(c *relnotes.Changelog) {
	items := report.Items(c)
	w.Print("# ", escape(report.Title(c)), "\n")
	w.block("## Summary")
	w.facts(report.UpgradeFacts(c, items))
	w.changes("## ", c, items)
}

// changes writes all of an upgrade report that follows its summary.
func (w writer) changes(level string, c *relnotes.Changelog, items []report.Item) {
	for _, s := range append(report.MarkedSections(c), report.UpgradeSections(c, items)...) {
		w.topic(level, s)
	}
	for _, r := range report.ProseOnly(c) {
		w.block(level, report.ProseTitle, ": ", escape(r.Name()))
		w.block(contained(inert(r.Notes)))
	}
	w.dependencies(level, c.Upgrade.Dependencies)
}

// brief starts a level lower than the full report, since a pull request has a title of its own.
func (w writer) brief(c *relnotes.Changelog) {
	agenda := report.NewBrief(c, report.Items(c))
	w.Print("## ", escape(report.Title(c)), "\n")
	w.facts(agenda.Lead)
	for _, s := range agenda.Topics {
		w.topic("### ", s.Compact())
	}
	w.block("### ", report.RestTitle)
	w.facts(agenda.Rest)
}

func (w writer) topic(level string, s report.Section) {
	w.block(level, escape(s.Title), " (", strconv.Itoa(s.Len()), ")")
	if s.Help != "" {
		w.block(s.Help)
	}
	w.points(s.Points)
	if len(s.Items) > 0 {
		w.Print("\n")
	}
	for _, it := range s.Items {
		w.bullet(it, "_"+escape(report.Join([]string{it.Release.Name(), it.Evidence(), it.Warning()}))+"_")
		w.marks("  ", it.Marks())
	}
}

func (w writer) points(points []report.Point) {
	for i, p := range points {
		if i == 0 || p.Group != points[i-1].Group {
			w.group(p.Group)
		}
		w.Print("- ", point(p), "\n")
		w.marks("  ", p.Marks)
	}
}

// group starts a list, under a name if it has one.
func (w writer) group(name string) {
	if name != "" {
		w.block("**", escape(name), "**")
	}
	w.Print("\n")
}
