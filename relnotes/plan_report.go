package relnotes

import (
	"fmt"
	"reflect"
	"slices"
)

// Requirement is a difference between two go.mod files that is no upgrade, so that no notes are read for it.
type Requirement struct {
	// Name is the module's path, or "go" or "toolchain" for those lines.
	Name string `json:"name"`
	// Change says what happened: added, removed, downgraded, raised or replaced. Later releases may add others.
	// With "omitted", Name counts the modules that were left out on request.
	Change string `json:"change"`
	// From is what the old file asks for, if anything.
	From string `json:"from,omitempty"`
	// To is what the new file asks for, if anything.
	To string `json:"to,omitempty"`
	// Indirect marks a module that only other modules need.
	Indirect bool `json:"indirect,omitempty"`
	// Source is the line in the new file, or else in the old one.
	Source Source `json:"source,omitzero"`
}

// IsPlan reports whether c is the report of a plan, which may have no rows.
func (c *Changelog) IsPlan() bool { return c != nil && (c.Upgrades != nil || len(c.Requirements) > 0) }

// Reports returns an upgrade report for each row of a plan, in the plan's order.
// That of a row which could not be answered has an Upgrade.Error and no releases.
// An upgrade report gives itself, and any other changelog nothing. The reports
// share their entries with c, and the diagnostics stay with c.
func (c *Changelog) Reports() []*Changelog {
	if c == nil {
		return nil
	}
	if c.Upgrade != nil {
		return []*Changelog{c}
	}
	byProject := map[string][]Release{}
	for run := range projectRuns(c.Releases) {
		name := run[0].Project
		byProject[name] = append(byProject[name], run...)
	}
	var reports []*Changelog
	for i := range c.Upgrades {
		row := &c.Upgrades[i]
		releases := byProject[row.Project]
		reports = append(reports, &Changelog{Upgrade: row, Uses: c.Uses, Filtered: c.Filtered, Releases: releases})
	}
	return reports
}

// NotCovered returns the rows of a plan that could not be answered. While there
// are any, no count of the report is an all-clear.
func (c *Changelog) NotCovered() []UpgradeInfo {
	if c == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.Upgrades), func(row UpgradeInfo) bool { return row.Error == "" })
}

// reportsUpgrades reports whether c is the report of one upgrade or of a plan.
func (c *Changelog) reportsUpgrades() bool { return c.Upgrade != nil || c.IsPlan() }

func (c *Changelog) samePlan(other *Changelog) bool {
	return reflect.DeepEqual(c.Upgrades, other.Upgrades) && slices.Equal(c.Requirements, other.Requirements)
}

// withoutPlan returns the notes of a plan's report, for a step whose result is no plan.
func (c *Changelog) withoutPlan() *Changelog {
	if !c.IsPlan() {
		return c
	}
	out := c.sorted()
	out.Upgrades, out.Requirements = nil, nil
	out.Diagnostics = append(out.Diagnostics, c.planAsDiagnostics()...)
	out.forgetStatuses()
	return out
}

// planAsDiagnostics tells of what a plan holds no notes for, where its rows cannot be kept.
func (c *Changelog) planAsDiagnostics() []Diagnostic {
	var all []Diagnostic
	for _, row := range c.NotCovered() {
		message := fmt.Sprintf("%s is not covered: %s", row.Project, row.Error)
		all = append(all, Diagnostic{Code: CodeNotCovered, Message: message})
	}
	for _, r := range c.Requirements {
		message := fmt.Sprintf("%s was %s, and no notes were read for that", r.Name, r.Change)
		all = append(all, Diagnostic{Code: CodeNotCovered, Message: message, Source: r.Source})
	}
	return all
}

// selectable returns the names that a filter may select. A plan's row need not have any release.
func (c *Changelog) selectable() []string {
	names := c.Projects()
	if !c.IsPlan() {
		return names
	}
	for i := range c.Upgrades {
		names = append(names, c.Upgrades[i].Project)
	}
	for _, r := range c.Requirements {
		names = append(names, r.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// applyToRows gives a plan the rows and requirements that f selects. A row that
// is not covered always stays: what a filter would have found in it is not known.
func (f Filter) applyToRows(c *Changelog) {
	if !c.IsPlan() {
		return
	}
	selects := func(project string) bool {
		isProject := func(name string) bool { return namesProject(name, project) }
		return len(f.Projects) == 0 || slices.ContainsFunc(f.Projects, isProject)
	}
	rows := []UpgradeInfo{}
	for _, row := range c.Upgrades {
		if selects(row.Project) || row.Error != "" {
			row.Due = f.selectDue(row.Due)
			rows = append(rows, row)
		}
	}
	var requirements []Requirement
	for _, r := range c.Requirements {
		if selects(r.Name) {
			requirements = append(requirements, r)
		}
	}
	c.Upgrades, c.Requirements = rows, requirements
}

// selectDue returns the announcements whose notes f selects.
func (f Filter) selectDue(all []Due) []Due {
	selected := allOf(f.entryTests())
	return slices.DeleteFunc(slices.Clone(all), func(d Due) bool { return !selected(nil, &d.Entry) })
}
