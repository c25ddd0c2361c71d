package page

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/query"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// controls are the forms and links of a served page.
type controls struct {
	// Home leads to the first page, and Action is where the forms go, if that is not here.
	Home    link
	Action  string
	Problem *problem
	// Each task is nil where it is not offered.
	Upgrade   *upgradeForm
	Find      *findForm
	Subscribe []link
	// Versions are offered for the fields that take one.
	Versions []string
	Tabs     []link
	// Kept are the parameters that the filters' form has no control for.
	Kept []field
	// Chips each take one filter away, and Clear all.
	Chips []link
	Clear string
	// Flags are the filters as the command takes them.
	Flags            string
	Feeds, Downloads []Alternate
	Previous, Next   string
}

type problem struct {
	Message string
	// Ways lead out of it.
	Ways []link
}

type upgradeForm struct {
	Projects          []string
	Project, From, To string
}

// findForm has Projects where there are several, since a version is that of one. Project is "" for any.
type findForm struct {
	Projects           []string
	Project, Query, In string
}

type field struct{ Name, Value string }

// newControls offers all three tasks on the first page, and later the one that is under way.
func newControls(c *relnotes.Changelog, asked Request) *controls {
	at := address(asked.Values)
	ctl := &controls{Action: asked.Base, Home: link{Name: cmp.Or(asked.Title, report.Title(c)), URL: asked.Base + "?"}}
	isUpgrade := at.get("from") != "" || at.get("to") != ""
	isSearch := !isUpgrade && at.get(SearchParameter) != ""
	if c.IsPlan() || c.Upgrade != nil {
		return ctl
	}
	project := chosenProject(c, at.get("project"))
	projects := c.Projects()
	if len(projects) == 1 {
		projects = nil
	}
	if !isSearch {
		ctl.Upgrade = &upgradeForm{Projects: projects, Project: project, From: at.get("from"), To: at.get("to")}
	}
	if !isUpgrade {
		ctl.Find = &findForm{Projects: projects, Query: at.get(SearchParameter), In: at.get("in")}
		ctl.Find.Project = labelIf(len(query.SplitList(at.get("project"))) == 1, project)
	}
	if !isUpgrade && !isSearch {
		ctl.Subscribe = suggestedFeeds(c, asked.Base)
	}
	ctl.Versions = versionsOf(c, project)
	return ctl
}

// chosenProject returns the whole name of the one that an address names, or else the first.
func chosenProject(c *relnotes.Changelog, name string) string {
	if selected, err := (relnotes.Filter{Projects: query.SplitList(name)}).Apply(c); err == nil {
		c = selected
	}
	return append(c.Projects(), "")[0]
}

func versionsOf(c *relnotes.Changelog, project string) []string {
	const most = 500
	var versions []string
	for i := range c.Releases {
		if r := &c.Releases[i]; r.Project == project && r.Final() && len(versions) < most {
			versions = append(versions, string(r.Version))
		}
	}
	return versions
}

func suggestedFeeds(c *relnotes.Changelog, base string) []link {
	feeds := []link{
		{Name: "Security", URL: "security=true"},
		{Name: "Breaks and deprecations", URL: "impact=breaks,deprecates"},
		{Name: "All fixes", URL: "kind=fix,security"},
		{Name: "Each release", URL: "per-release=true"},
	}
	if c.Uses != nil {
		feeds = append(feeds, link{Name: "What is in your files", URL: "only-used=true"})
	}
	for i := range feeds {
		feeds[i].URL = base + "feed.atom?" + feeds[i].URL
	}
	return feeds
}

// setSelection gives the links that follow the selection.
func (ctl *controls) setSelection(at address) {
	ctl.Flags = at.flags()
	ctl.Feeds = []Alternate{
		{"Atom", at.of("feed.atom"), "application/atom+xml"},
		{"RSS", at.of("feed.rss"), "application/rss+xml"},
		{"JSON Feed", at.of("feed.json"), "application/feed+json"},
	}
	ctl.Downloads = []Alternate{
		{"Workbook", at.of("changes.xlsx"), "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"},
		{"CSV", at.of("changes.csv"), "text/csv"},
		{"Markdown", at.of("changes.md"), "text/markdown"},
		{"JSON", at.of("changes.json"), "application/json"},
	}
}

// setFilters lists what is set, and keeps in the form what it cannot show. The range stays when all is cleared.
func (ctl *controls) setFilters(at, theRange address, l *list) {
	hasControl := map[string]bool{PageParameter: true, SearchParameter: l.HasSearch}
	for _, f := range l.Facets {
		for _, c := range f.Choices {
			hasControl[c.Parameter] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(at)) {
		if !hasControl[name] {
			ctl.Kept = append(ctl.Kept, field{name, strings.Join(at[name], ",")})
		}
	}
	for _, p := range filterParameters() {
		if theRange[p.Name] == nil {
			ctl.Chips = append(ctl.Chips, chipsOf(at, p)...)
		}
	}
	l.IsSelection = len(ctl.Chips) > 0
	if len(ctl.Chips) > 1 {
		ctl.Clear = theRange.String()
	}
}

func chipsOf(at address, p query.Parameter) []link {
	joined := strings.Join(at[p.Name], ",")
	switch {
	case joined == "" || joined == "false":
		return nil
	case p.Type == query.Bool:
		return []link{{Name: cmp.Or(switchLabels[p.Name], p.Name), URL: at.with(p.Name, "").String()}}
	case p.Name == SearchParameter:
		return []link{{Name: "search: " + joined, URL: at.without("in").with(p.Name, "").String()}}
	case p.Type == query.String:
		return []link{{Name: p.Name + ": " + joined, URL: at.with(p.Name, "").String()}}
	}
	var chips []link
	values := query.SplitList(joined)
	for i, value := range values {
		others := strings.Join(slices.Concat(values[:i], values[i+1:]), ",")
		chips = append(chips, link{Name: p.Name + ": " + value, URL: at.with(p.Name, others).String()})
	}
	return chips
}
