package relnotes

// Requirement is a difference between two go.mod files that is no upgrade, so that no notes are read for it.
type Requirement struct {
	// Name is the module's path, or "go" or "toolchain" for those lines.
	Name string `json:"name"`
	// Change says what happened: added, removed, downgraded, raised or replaced. Later releases may add others.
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
		reports = append(reports, &Changelog{Upgrade: row, Filtered: c.Filtered, Releases: byProject[row.Project]})
	}
	return reports
}
