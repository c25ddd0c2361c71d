package relnotes

import (
	"fmt"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/upgrade"
)

// newReport writes a route through a project as an upgrade report, with every occurrence of each change.
func newReport(project *Changelog, route *upgrade.Route, gaps upgrade.Gaps) *Changelog {
	undone := revertsIn(project.Releases, route.Point)
	route.Undone = undone.undone
	classified := route.Classify()
	info := &UpgradeInfo{
		Project:        project.Releases[0].Project,
		From:           Version(route.From.Version),
		To:             Version(route.To.Version),
		Path:           versionsAt(route.Path()),
		Stops:          versionsAt(route.Stops()),
		Beside:         versionsAt(route.Beside()),
		Missing:        gaps.Missing,
		LosslessTarget: Version(classified.LosslessTarget),
	}
	info.ProseOnly = []Version{}
	for i := range slices.Backward(project.Releases) {
		r := &project.Releases[i]
		if route.Brings(route.Point(i)) && r.onlyInProse() {
			info.ProseOnly = append(info.ProseOnly, r.Version)
		}
	}
	for _, d := range route.NetDependencies() {
		info.Dependencies = append(info.Dependencies, Dependency{d.Name, DependencyChange(d.Change), d.From, d.To})
	}
	report := project.with(reportReleases(project.Releases, classified.Findings, route))
	undone.markForUpgrade(report.Releases, project.Releases, route)
	report.Upgrade = info
	report.Search = nil
	if project.Filtered || project.Search != nil {
		report.Filtered = true
		const message = "the input holds only a selection of the notes, so changes and lost fixes may be missing; " +
			"give the whole changelog, and filter the upgrade"
		report.Diagnostics = append(report.Diagnostics, Diagnostic{Code: CodeFiltered, Message: message})
	}
	report.Diagnostics = append(report.Diagnostics, gapDiagnostics(gaps)...)
	noteOrigin(report, project, route)
	return report
}

func versionsAt(points []*history.Point) []Version {
	var versions []Version
	for _, p := range points {
		versions = append(versions, Version(p.Version))
	}
	return versions
}

// reportReleases returns the releases that the upgrade brings whole, and any other only for its findings.
func reportReleases(all []Release, findings []upgrade.Finding, route *upgrade.Route) []Release {
	// Entries are large, so each release gets room for all of its own at once.
	counts := map[int]int{}
	for _, f := range findings {
		counts[f.Under]++
	}
	entries := map[int][]Entry{}
	for under, count := range counts {
		entries[under] = make([]Entry, 0, count)
	}
	for _, f := range findings {
		e := all[f.Release].Entries[f.Note]
		e.Status = Status(f.Status)
		e.StatusVersion = Version(f.At)
		entries[f.Under] = append(entries[f.Under], e)
	}
	var releases []Release
	for i, r := range all {
		r.Entries = entries[i]
		if route.Brings(route.Point(i)) {
			releases = append(releases, r)
		} else if len(r.Entries) > 0 {
			releases = append(releases, r.entriesOnly())
		}
	}
	return releases
}

func gapDiagnostics(gaps upgrade.Gaps) []Diagnostic {
	var all []Diagnostic
	add := func(message string) { all = append(all, Diagnostic{Code: CodeGap, Message: message}) }
	for _, n := range gaps.Misdated {
		add(fmt.Sprintf("%s is dated before %s, so it is taken not to include that; check the dates",
			n.Version.Key(), join(n.Bypassed)))
	}
	if len(gaps.Missing) > 0 {
		add("this report is incomplete: the input lacks " + join(gaps.Missing))
	}
	if len(gaps.Skipped) > 0 {
		add("the changelog has no " + join(gaps.Skipped) + "; if that was released, this report lacks its changes")
	}
	return all
}
