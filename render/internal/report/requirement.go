package report

import (
	"maps"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// The titles of a plan's requirements.
const (
	RequirementsTitle         = "Requirements"
	IndirectRequirementsTitle = "Indirect requirements"
)

// RequirementSections returns a section for the direct requirements and one for the indirect ones, if there are any.
func RequirementSections(c *relnotes.Changelog) []Section {
	direct, indirect := Section{Title: RequirementsTitle}, Section{Title: IndirectRequirementsTitle}
	for _, r := range c.Requirements {
		s := &direct
		if r.Indirect {
			s, r.Indirect = &indirect, false // the title says it
		}
		s.Points = append(s.Points, Point{Text: RequirementText(r)})
	}
	return slices.DeleteFunc([]Section{direct, indirect}, func(s Section) bool { return s.Len() == 0 })
}

// RequirementCounts sums up the requirements, as in "go raised from 1.24 to 1.26, 2 added, 1 downgraded".
func RequirementCounts(c *relnotes.Changelog) string {
	var parts []string
	counts := map[string]int{}
	for _, r := range c.Requirements {
		// Those two lines bind everyone who builds the module, and an omission is a count already.
		if r.Name == "go" || r.Name == "toolchain" || r.Change == "omitted" {
			parts = append(parts, RequirementText(r))
		} else {
			counts[OneLine(r.Change)]++
		}
	}
	for _, change := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, ifAny(counts[change], change))
	}
	return Join(parts)
}

// Requirements returns those of a plan, in its order, but with the direct ones before the indirect ones.
func Requirements(c *relnotes.Changelog) []relnotes.Requirement {
	var direct, indirect []relnotes.Requirement
	for _, r := range c.Requirements {
		if r.Indirect {
			indirect = append(indirect, r)
		} else {
			direct = append(direct, r)
		}
	}
	return append(direct, indirect...)
}

// RequirementChange says what became of a requirement, as in "downgraded from v1.2.0 to v1.1.0 (indirect)".
func RequirementChange(r relnotes.Requirement) string {
	words := r.Change
	switch {
	case r.From != "" && r.To != "":
		words += " from " + r.From + " to " + r.To
	case r.From != "":
		words += ", was " + r.From
	case r.To != "" && r.Change == "added":
		words += " at " + r.To
	case r.To != "":
		words += " to " + r.To
	}
	if r.Indirect {
		words += " (indirect)"
	}
	return OneLine(words)
}

// RequirementText is RequirementChange after the requirement's name.
func RequirementText(r relnotes.Requirement) string {
	return strings.TrimSpace(OneLine(r.Name) + " " + RequirementChange(r))
}
