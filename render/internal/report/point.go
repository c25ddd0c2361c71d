package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// Point is a thing that a review must settle, told in one sentence.
type Point struct {
	// Group heads a run of points, as their release line does.
	Group string
	// Label leads the sentence, as a vulnerability's id does.
	Label string
	Text  string
	// Remark follows it, such as "fixed in 1.2.4".
	Remark string
	// Link leads to the whole story. It has no name if it belongs to the label, or else to the text.
	Link Link
	// Item is the note that the sentence is from. It is zero for a vulnerability and a guide.
	Item Item
	// Marks are set in the sections of marked notes.
	Marks []Mark
}

// Link is a safe address with its name. Either may be empty.
type Link struct{ Name, URL string }

// NeedsLabel reports whether the label says anything that the text does not.
func (p Point) NeedsLabel() bool {
	return !strings.Contains(strings.ToLower(p.Text), strings.ToLower(p.Label))
}

// String returns the point on one line, without its link.
func (p Point) String() string {
	text := p.Text
	if p.NeedsLabel() {
		text = strings.TrimSuffix(p.Label+": "+text, ": ")
	}
	if p.Remark != "" {
		text += " (" + p.Remark + ")"
	}
	return OneLine(text)
}

// WithGroup is String for a list that has no headings.
func (p Point) WithGroup() string {
	if p.Group == "" {
		return p.String()
	}
	return OneLine(p.Group) + ": " + p.String()
}

// longestSentence bounds a note that runs on without a full stop.
const longestSentence = 340

func changePoint(it Item) Point {
	return Point{
		Label:  it.Scope, // "Drop the lid" means little without "crates"
		Text:   shorten(it.KeySentence(), longestSentence),
		Remark: it.Evidence(),
		Link:   it.mainLink(),
		Item:   it,
	}
}

// mainLink leads to the change's pull request or other ref. One that cites none is found by its place.
func (it Item) mainLink() Link {
	address := it.Link()
	for _, ref := range it.Refs {
		if it.RefLink(ref) == address {
			return Link{Name: it.RefName(ref), URL: address}
		}
	}
	return Link{Name: Place(it.Source), URL: WebURL(it.Release.URL)}
}

// vulnerabilityPoints returns those in any of the states.
func vulnerabilityPoints(u *relnotes.UpgradeInfo, states ...relnotes.VulnerabilityState) []Point {
	var points []Point
	for _, v := range u.Vulnerabilities {
		if !slices.Contains(states, v.State) {
			continue
		}
		remarks := []string{v.Severity}
		if v.State == relnotes.VulnerabilityReopened {
			remarks = append(remarks, "reopened")
		}
		if v.FixedIn != "" {
			remarks = append(remarks, "fixed in "+string(v.FixedIn))
		}
		title := shorten(v.Title, longestSentence)
		points = append(points, Point{Label: v.ID, Text: title, Remark: Join(remarks), Link: Link{URL: WebURL(v.URL)}})
	}
	return points
}

// DueItem returns the note of an announcement, in a release that gives its links.
// The release that made it is no part of the report, but any other has the same repository.
func DueItem(c *relnotes.Changelog, due *relnotes.Due) Item {
	release := relnotes.Release{Project: c.Upgrade.Project, Version: due.Announced}
	for i := range c.Releases {
		release.Repository = cmp.Or(release.Repository, c.Releases[i].Repository)
	}
	return Item{Release: &release, Entry: &due.Entry}
}

func duePoints(c *relnotes.Changelog) []Point {
	var points []Point
	for i := range c.Upgrade.Due {
		due := &c.Upgrade.Due[i]
		p := changePoint(DueItem(c, due))
		p.Group = "Announced in " + string(due.Announced) + " for " + string(due.Version)
		p.Text = shorten(cmp.Or(due.Sentence, p.Text), longestSentence)
		points = append(points, p)
	}
	return points
}

func guidePoints(u *relnotes.UpgradeInfo) []Point {
	var points []Point
	for _, g := range u.Guides {
		p := Point{Text: g.Title, Link: Link{URL: WebURL(g.URL)}}
		if line := g.Version.Line(); g.Title != "" && !strings.Contains(g.Title, line) {
			p.Remark = line
		}
		points = append(points, p)
	}
	return points
}
