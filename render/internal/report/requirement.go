package report

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// RequirementsTitle heads the requirements of a plan.
const RequirementsTitle = "Requirements"

// Requirements returns those of a plan, in its order, but with the direct ones before the indirect ones.
func Requirements(c *relnotes.Changelog) []relnotes.Requirement {
	direct := slices.DeleteFunc(slices.Clone(c.Requirements), func(r relnotes.Requirement) bool { return r.Indirect })
	indirect := slices.DeleteFunc(slices.Clone(c.Requirements), func(r relnotes.Requirement) bool { return !r.Indirect })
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
