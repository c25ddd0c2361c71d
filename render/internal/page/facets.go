package page

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/query"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// facet is a group of check boxes. More are folded away.
type facet struct {
	ID, Title     string
	Choices, More []choice
}

type choice struct {
	// ID lets the script give the focus back after it has replaced the form.
	ID, Parameter, Value, Label string
	Count                       int
	Chosen                      bool
	// Within are the releases of a line.
	Within []choice
}

const switchesTitle = "Show only"

var (
	facetTitles = map[string]string{
		"project": "Project", "status": "Status", "impact": "Impact", "kind": "Kind", "group": "Group",
		"scope": "Component", "release": "Release",
	}
	switchLabels = map[string]string{
		"only-used": "in your files", "action-required": "action required", "security": "security",
	}
)

func spellings(facets []query.Facet) map[string]string {
	spelling := map[string]string{}
	for _, f := range facets {
		if f.Parameter != "group" {
			continue
		}
		for _, c := range f.Choices {
			for _, other := range c.Spellings {
				spelling[other] = c.Value
			}
		}
	}
	return spelling
}

// facets leaves out a filter that offers no choice, unless it is set.
func (v view) facets(all []query.Facet) []facet {
	var facets []facet
	for _, f := range all {
		var choices []choice
		for _, c := range f.Choices {
			choices = append(choices, newChoice(f.Parameter, c))
		}
		isSwitch := switchLabels[f.Parameter] != ""
		switch {
		case isSwitch && len(facets) > 0 && facets[len(facets)-1].Title == switchesTitle:
			facets[len(facets)-1].Choices = append(facets[len(facets)-1].Choices, choices...)
		case isSwitch:
			facets = append(facets, facet{ID: "switches", Title: switchesTitle, Choices: choices})
		case f.Parameter == "project" && len(choices) == 1 && !choices[0].Chosen:
		case f.Parameter == "release":
			facets = append(facets, v.folded(f.Parameter, v.byLine(choices)))
		default:
			facets = append(facets, v.folded(f.Parameter, choices))
		}
	}
	return facets
}

func newChoice(parameter string, c query.Choice) choice {
	label := cmp.Or(switchLabels[parameter], report.OneLine(c.Value))
	// On this page "security" is always the switch, which also takes a fix that names a vulnerability.
	if parameter == "kind" && c.Value == "security" {
		label = "filed under security"
	}
	return choice{
		ID:        parameter + "-" + strings.Trim(strings.ReplaceAll(strconv.QuoteToASCII(c.Value), " ", "_"), `"`),
		Parameter: parameter, Value: c.Value, Label: label, Count: c.Count, Chosen: c.Chosen,
	}
}

// folded shows the first choices and those that are set. A served page drops the rarest of a very long list.
func (v view) folded(parameter string, choices []choice) facet {
	const shown, mostServed = 7, 80
	f := facet{ID: parameter, Title: facetTitles[parameter]}
	for i, c := range choices {
		switch {
		case i < shown || len(choices) == shown+1 || c.isSet():
			f.Choices = append(f.Choices, c)
		case v.static || (c.Count > 0 && len(f.More) < mostServed):
			f.More = append(f.More, c)
		}
	}
	return f
}

func (c choice) isSet() bool {
	return c.Chosen || slices.ContainsFunc(c.Within, func(inner choice) bool { return inner.Chosen })
}

// byLine puts each release under its line. A line of one release is just that release.
func (v view) byLine(choices []choice) []choice {
	var lines []choice
	for _, c := range choices {
		last := len(lines) - 1
		if last >= 0 && strings.HasSuffix(lines[last].Value, ".x") && isOfLine(c.Value, lines[last].Value) {
			lines[last].Within = append(lines[last].Within, c)
		} else {
			lines = append(lines, c)
		}
	}
	for i, line := range lines {
		if len(line.Within) == 1 && !line.Chosen {
			lines[i] = line.Within[0]
		}
	}
	return lines
}

func isOfLine(release, line string) bool {
	return !strings.HasSuffix(release, ".x") && relnotes.Version(release).Line()+".x" == line
}

// Open reports whether a line's releases are shown.
func (c choice) Open() bool { return c.isSet() }
