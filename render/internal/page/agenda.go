package page

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// agenda is what the brief report has of one upgrade.
type agenda struct {
	// Anchor and Title are set for a row of a plan, and Folded if it starts closed.
	Anchor, Title string
	Folded        bool
	Facts, Rest   []report.Fact
	Picture       *picture
	Topics        []topic
}

type topic struct {
	Anchor, Heading, Help string
	Urgent, Open          bool
	Groups                []pointGroup
}

// pointGroup is a run of points under one subheading, which may be empty.
type pointGroup struct {
	Title  string
	Points []point
}

type point struct {
	report.Point
	// Whole leads to the note that the sentence is from.
	Whole string
}

func (v view) agenda(c *relnotes.Changelog) agenda {
	brief := report.NewBrief(c, report.Items(c))
	a := agenda{Facts: brief.Lead, Rest: brief.Rest, Picture: newPicture(c, v.whole), Topics: v.topics(brief.Topics)}
	if v.static {
		// The file has no other place for what the brief report only counts.
		for _, s := range report.BesideChanges(c) {
			if !slices.ContainsFunc(brief.Topics, func(shown report.Section) bool { return shown.Title == s.Title }) {
				a.Topics = append(a.Topics, v.topics([]report.Section{s})...)
			}
		}
	}
	return a
}

// topics start open until a screen or two is full, so that the headings of the others stay in sight.
func (v view) topics(sections []report.Section) []topic {
	const mostOpen = 30
	var topics []topic
	open := 0
	for _, s := range sections {
		t := topic{Heading: s.Heading(), Help: s.Help, Urgent: s.Urgent}
		t.Open = open == 0 || open+len(s.Points) <= mostOpen
		open += len(s.Points)
		for _, p := range s.Points {
			if len(t.Groups) == 0 || t.Groups[len(t.Groups)-1].Title != p.Group {
				t.Groups = append(t.Groups, pointGroup{Title: p.Group})
			}
			group := &t.Groups[len(t.Groups)-1]
			group.Points = append(group.Points, point{p, v.wholeNote(p)})
		}
		topics = append(topics, t)
	}
	return topics
}

// wholeNote returns the link to a point's note. What falls due is no change of the range, and has none.
func (v view) wholeNote(p report.Point) string {
	if p.Item.Entry == nil || p.Item.Status == "" {
		return ""
	}
	return v.changeAddress(p.Item.ID, p.Item.ID)
}
