package html

import (
	"cmp"
	"html/template"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// page is the template's data.
type page struct {
	Title, Policy string
	Style         template.CSS
	Script        template.JS
	Alternates    []Alternate
	Facts         []report.Fact
	Bars          []bar
	Filters       []filter
	Sections      iter.Seq[section]
	Dependencies  []relnotes.Dependency
	Diagnostics   []string
	Empty         bool
}

type bar struct {
	Kind           relnotes.Kind
	Count, Percent int
}

type filter struct {
	Name, Label string
	Options     []string
}

type section struct {
	Title, Marks, Help string
	Urgent             bool
	Notes              template.HTML
	Changes            []change
}

type change struct {
	report.Item
	Anchor string
	Note   template.HTML
	// Releases and GroupList are the values that the filters match, each between bars.
	Releases, GroupList string
	Label               string
	Links               []link
	Details             []string
}

type link struct{ Name, URL string }

//nolint:gosec // the style and script are this package's, and notes pass through relnotes.HTML
func newPage(r Renderer, c *relnotes.Changelog) page {
	const mostDiagnostics = 100
	items := report.Items(c)
	p := page{
		Title: report.OneLine(cmp.Or(r.Title, report.Title(c))), Policy: policy(), Style: template.CSS(style), Script: template.JS(script),
		Alternates: r.Alternates, Facts: report.Facts(c, items), Filters: filters(c, items), Sections: sections(c, items), Empty: len(items) == 0,
	}
	kinds, most := report.ByKind(items), 1
	for _, s := range kinds {
		most = max(most, len(s.Items))
	}
	for _, s := range kinds {
		p.Bars = append(p.Bars, bar{s.Kind, len(s.Items), max(1, 100*len(s.Items)/most)})
	}
	if c.Upgrade != nil {
		p.Dependencies = c.Upgrade.Dependencies
	}
	for _, d := range c.Diagnostics[:min(len(c.Diagnostics), mostDiagnostics)] {
		p.Diagnostics = append(p.Diagnostics, report.OneLine(d.String()))
	}
	if more := len(c.Diagnostics) - mostDiagnostics; more > 0 {
		p.Diagnostics = append(p.Diagnostics, "… and "+strconv.Itoa(more)+" more")
	}
	return p
}

// filters returns those that have a choice to offer.
func filters(c *relnotes.Changelog, items []report.Item) []filter {
	releases, groups := map[relnotes.Version]bool{}, map[string]bool{}
	for _, it := range items {
		for _, name := range releasesOf(it) {
			releases[relnotes.Version(name)] = true
		}
		for _, group := range it.Groups {
			groups[group] = true
		}
	}
	all := []filter{
		{"project", "Project", c.Projects()}, {"release", "Release", nil}, {"kind", "Kind", nil},
		{"group", "Group", slices.Sorted(maps.Keys(groups))}, {"status", "Status", nil},
	}
	for _, v := range slices.SortedFunc(maps.Keys(releases), func(a, b relnotes.Version) int { return cmp.Or(b.Compare(a), cmp.Compare(a, b)) }) {
		all[1].Options = append(all[1].Options, string(v))
	}
	for _, s := range report.ByKind(items) {
		all[2].Options = append(all[2].Options, string(s.Kind))
	}
	for _, s := range report.ByStatus(items) {
		all[4].Options = append(all[4].Options, s.Title)
	}
	return slices.DeleteFunc(all, func(f filter) bool { return len(f.Options) == 0 || f.Name == "project" && len(f.Options) == 1 })
}

// releasesOf names every release that has the change, so that a filter on any of them shows it.
func releasesOf(it report.Item) []string {
	names := []string{it.Release.Name()}
	for _, o := range it.Occurrences {
		if o.Version != "" && o.Version != it.Release.Version && names[len(names)-1] != string(o.Version) {
			names = append(names, string(o.Version))
		}
	}
	return names
}

// sections renders each section only as the template reaches it.
func sections(c *relnotes.Changelog, items []report.Item) iter.Seq[section] {
	anchors := map[string]int{}
	changes := func(items []report.Item) []change {
		all := make([]change, len(items))
		for i, it := range items {
			all[i] = newChange(it, c.Upgrade != nil)
			if anchors[it.ID]++; anchors[it.ID] > 1 {
				all[i].Anchor += "-" + strconv.Itoa(anchors[it.ID])
			}
		}
		return all
	}
	return func(yield func(section) bool) {
		if c.Upgrade != nil {
			for _, s := range report.UpgradeSections(items) {
				if !yield(section{Title: s.Title, Help: s.Help, Urgent: s.Urgent, Changes: changes(s.Items)}) {
					return
				}
			}
			for _, r := range report.ProseOnly(c) {
				if !yield(section{Title: report.OneLine(r.Name()), Marks: report.ProseTitle, Notes: notesOf(r)}) {
					return
				}
			}
			return
		}
		several := len(c.Projects()) > 1
		for i := range c.Releases {
			r := &c.Releases[i]
			s := section{Title: r.Name(), Marks: report.Join(report.ReleaseMarks(r)), Changes: changes(report.ByUrgency(report.Of(r)))}
			if several {
				s.Title = r.Project + " " + s.Title
			}
			s.Title, s.Notes = report.OneLine(s.Title), notesOf(r)
			if (len(s.Changes) > 0 || s.Notes != "" && !r.Prerelease) && !yield(s) {
				return
			}
		}
	}
}

//nolint:gosec // notes pass through relnotes.HTML
func newChange(it report.Item, nameRelease bool) change {
	c := change{
		Item: it, Anchor: it.ID, Note: template.HTML(report.NoteHTML(it)),
		Releases: "|" + strings.Join(releasesOf(it), "|") + "|", GroupList: "|" + strings.Join(it.Groups, "|") + "|",
	}
	if nameRelease {
		c.Label = it.Release.Name()
	}
	for _, ref := range it.Refs {
		c.Links = append(c.Links, link{report.OneLine(it.RefName(ref)), it.RefLink(ref)})
	}
	add := func(prefix, text string) {
		if text != "" {
			c.Details = append(c.Details, report.OneLine(prefix+text))
		}
	}
	add("", it.Evidence())
	add("@", strings.Join(it.Authors, ", @"))
	add("", report.Join(it.Groups))
	add("also in ", report.Join(it.AlsoIn()))
	if it.Truncated {
		add("", "cut off in the source")
	}
	return c
}

func notesOf(r *relnotes.Release) template.HTML {
	return template.HTML(relnotes.HTML(r.Notes, r.Repository)) //nolint:gosec // it is made safe
}
