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
	Tables        []planTable
	Legend        string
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
	Anchor             string
	Title, Marks, Help string
	Facts              []report.Fact
	Dependencies       []relnotes.Dependency
	Urgent             bool
	Notes              template.HTML
	Changes            []change
	Points             []report.Point
}

type change struct {
	report.Item
	Anchor string
	Note   template.HTML
	// Releases and GroupList are the values that the filters match, each between bars.
	Releases, GroupList string
	// Label names the release, in a section that mixes several.
	Label   string
	Links   []link
	Details []string
}

type link struct{ Name, URL string }

//nolint:gosec // the style and script are this package's
func newPage(r Renderer, c *relnotes.Changelog) page {
	items := report.Items(c)
	p := page{
		Title:       report.OneLine(cmp.Or(r.Title, report.Title(c))),
		Policy:      policy(),
		Style:       template.CSS(style),
		Script:      template.JS(script),
		Alternates:  r.Alternates,
		Facts:       report.Facts(c, items),
		Bars:        bars(items),
		Filters:     filters(c, items),
		Sections:    releaseSections(c),
		Diagnostics: diagnostics(c.Diagnostics),
		Empty:       len(items) == 0,
	}
	switch {
	case c.IsPlan():
		rows := report.Overviews(c)
		p.Tables, p.Legend = planTables(rows), report.Legend(rows)
		p.Sections = planSections(c, rows)
		p.Empty = false // a plan without changes may be one whose rows all failed
	case c.Upgrade != nil:
		p.Sections = upgradeSections(c, items, anchors{})
		p.Dependencies = c.Upgrade.Dependencies
	}
	return p
}

// bars returns the chart of changes by kind. The longest bar is full, and none is too short to see.
func bars(items []report.Item) []bar {
	kinds := report.ByKind(items)
	most := 1
	for _, s := range kinds {
		most = max(most, len(s.Items))
	}
	var all []bar
	for _, s := range kinds {
		all = append(all, bar{Kind: s.Kind, Count: len(s.Items), Percent: max(1, 100*len(s.Items)/most)})
	}
	return all
}

// diagnostics returns the first of them as text, and says how many it left out.
func diagnostics(all []relnotes.Diagnostic) []string {
	const most = 100
	var lines []string
	for _, d := range all[:min(len(all), most)] {
		lines = append(lines, report.OneLine(d.String()))
	}
	if len(all) > most {
		lines = append(lines, "… and "+strconv.Itoa(len(all)-most)+" more")
	}
	return lines
}

// filters returns those that have a choice to offer.
func filters(c *relnotes.Changelog, items []report.Item) []filter {
	releases, groups, impacts := map[relnotes.Version]bool{}, map[string]bool{}, map[string]bool{}
	for _, it := range items {
		if it.Impact != "" {
			impacts[string(it.Impact)] = true
		}
		for _, name := range releasesOf(it) {
			releases[relnotes.Version(name)] = true
		}
		for _, group := range it.Groups {
			groups[group] = true
		}
	}
	var projects, versions, kinds, statuses []string
	if names := c.Projects(); len(names) > 1 {
		projects = names
	}
	for _, v := range slices.SortedFunc(maps.Keys(releases), highestFirst) {
		versions = append(versions, string(v))
	}
	for _, s := range report.ByKind(items) {
		kinds = append(kinds, string(s.Kind))
	}
	for _, s := range report.ByStatus(items) {
		statuses = append(statuses, s.Title)
	}
	all := []filter{
		{Name: "project", Label: "Project", Options: projects},
		{Name: "release", Label: "Release", Options: versions},
		{Name: "kind", Label: "Kind", Options: kinds},
		{Name: "impact", Label: "Impact", Options: slices.Sorted(maps.Keys(impacts))},
		{Name: "group", Label: "Group", Options: slices.Sorted(maps.Keys(groups))},
		{Name: "status", Label: "Status", Options: statuses},
	}
	return slices.DeleteFunc(all, func(f filter) bool { return len(f.Options) == 0 })
}

// highestFirst orders versions. The text decides between equal ones, such as 1.0 and 1.0.0.
func highestFirst(a, b relnotes.Version) int { return cmp.Or(b.Compare(a), cmp.Compare(a, b)) }

// releasesOf names every release that has the change, so that a filter on any of them shows it.
func releasesOf(it report.Item) []string {
	names := []string{it.Release.Name()}
	for _, o := range it.Occurrences {
		repeated := names[len(names)-1] == string(o.Version)
		if o.Version != "" && o.Version != it.Release.Version && !repeated {
			names = append(names, string(o.Version))
		}
	}
	return names
}

// yieldMarked leads with the notes that name something in the user's files.
func yieldMarked(yield func(section) bool, c *relnotes.Changelog) bool {
	for _, s := range report.MarkedSections(c) {
		if !yield(section{Title: s.Heading(), Help: s.Help, Urgent: s.Urgent, Points: s.Points}) {
			return false
		}
	}
	return true
}

// upgradeSections renders each section of an upgrade only as the template reaches it.
func upgradeSections(c *relnotes.Changelog, items []report.Item, used anchors) iter.Seq[section] {
	return func(yield func(section) bool) {
		if !yieldMarked(yield, c) {
			return
		}
		for _, s := range report.UpgradeSections(c, items) {
			changes := newChanges(s.Items, used)
			for i := range changes {
				changes[i].Label = changes[i].Release.Name()
			}
			if !yield(section{Title: s.Title, Help: s.Help, Urgent: s.Urgent, Changes: changes, Points: s.Points}) {
				return
			}
		}
		for _, r := range report.ProseOnly(c) {
			if !yield(section{Title: report.OneLine(r.Name()), Marks: report.ProseTitle, Notes: notesOf(r)}) {
				return
			}
		}
	}
}

// releaseSections renders each release only as the template reaches it.
func releaseSections(c *relnotes.Changelog) iter.Seq[section] {
	return func(yield func(section) bool) {
		if !yieldMarked(yield, c) {
			return
		}
		used := anchors{}
		severalProjects := len(c.Projects()) > 1
		for i := range c.Releases {
			r := &c.Releases[i]
			title := r.Name()
			if severalProjects {
				title = r.Project + " " + title
			}
			s := section{
				Title:   report.OneLine(title),
				Marks:   report.Join(report.ReleaseMarks(r)),
				Notes:   notesOf(r),
				Changes: newChanges(report.ByUrgency(report.Of(r)), used),
			}
			// Prose alone earns a section, but not for a pre-release, whose changes are listed under the final one.
			if len(s.Changes) == 0 && (s.Notes == "" || r.Prerelease) {
				continue
			}
			if !yield(s) {
				return
			}
		}
	}
}

// anchors counts the uses of each id. A change may be listed in several releases, but an anchor must be unique.
type anchors map[string]int

// next returns id the first time, and then id-2, id-3 and so on.
func (a anchors) next(id string) string {
	a[id]++
	if a[id] == 1 {
		return id
	}
	return id + "-" + strconv.Itoa(a[id])
}

func newChanges(items []report.Item, used anchors) []change {
	all := make([]change, len(items))
	for i, it := range items {
		all[i] = newChange(it, used.next(it.ID))
	}
	return all
}

//nolint:gosec // notes pass through Release.HTML
func newChange(it report.Item, anchor string) change {
	c := change{
		Item:      it,
		Anchor:    anchor,
		Note:      template.HTML(report.NoteHTML(it)),
		Releases:  "|" + strings.Join(releasesOf(it), "|") + "|",
		GroupList: "|" + strings.Join(it.Groups, "|") + "|",
	}
	for _, ref := range it.Refs {
		c.Links = append(c.Links, link{Name: report.OneLine(it.RefName(ref)), URL: it.RefLink(ref)})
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
	return template.HTML(r.HTML(r.Notes)) //nolint:gosec // it is made safe
}
