package relnotes

import (
	"fmt"
	"slices"
)

// Condition is something in an upgrade report that should stop a pipeline, as
// the command's --fail-on names it. Later releases may add conditions.
type Condition string

// The conditions. What the user has already meets none.
const (
	// ConditionActionRequired is what Summary.ActionRequired counts.
	ConditionActionRequired Condition = "action-required"
	// ConditionBreaks is what Summary.Breaks and Summary.Due count.
	ConditionBreaks Condition = "breaks"
	// ConditionLost is what Summary.Lost counts.
	ConditionLost Condition = "lost"
	// ConditionSecurity is what Summary.Security counts.
	ConditionSecurity Condition = "security"
	// ConditionUses is what Summary.UsedBreaks counts.
	ConditionUses Condition = "uses"
	// ConditionVulnerable is what Summary.Vulnerable counts. No entry meets it by itself.
	ConditionVulnerable Condition = "vulnerable"
)

// Conditions returns every condition, sorted.
func Conditions() []Condition {
	return []Condition{
		ConditionActionRequired, ConditionBreaks, ConditionLost, ConditionSecurity, ConditionUses, ConditionVulnerable,
	}
}

// ParseCondition returns the condition with a name. The error for an unknown
// one lists those that are known, and matches ErrInvalid.
func ParseCondition(name string) (Condition, error) {
	if !slices.Contains(Conditions(), Condition(name)) {
		return "", invalid(fmt.Sprintf("unknown condition %q; the known ones are %s", name, join(Conditions())))
	}
	return Condition(name), nil
}

// Holds reports whether an entry of a report meets the condition.
func (c Condition) Holds(e *Entry) bool {
	switch c {
	case ConditionActionRequired:
		return e.ActionRequired && e.mayArrive()
	case ConditionBreaks:
		return e.Impact == ImpactBreaks && e.mayArrive()
	case ConditionLost:
		return e.Status == StatusLost
	case ConditionSecurity:
		return e.Security() && (e.mayArrive() || e.Status == StatusLost)
	case ConditionUses:
		return e.Used() && e.mayArrive() && (e.Impact == ImpactBreaks || e.ActionRequired || e.retires())
	}
	return false
}

// Count returns how often a report meets the condition.
func (c Condition) Count(report *Changelog) int {
	s := Summarize(report)
	return map[Condition]int{
		ConditionActionRequired: s.ActionRequired,
		ConditionBreaks:         s.Breaks + s.Due,
		ConditionLost:           s.Lost,
		ConditionSecurity:       s.Security,
		ConditionUses:           s.UsedBreaks,
		ConditionVulnerable:     s.Vulnerable,
	}[c]
}
