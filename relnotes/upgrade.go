package relnotes

import (
	"context"
	"fmt"
	"slices"
)

// Status says what a change means for someone who upgrades.
type Status string

// The statuses of an upgrade report.
const (
	// StatusNew is a change in a final release on the path.
	StatusNew Status = "new"
	// StatusAlreadyHave is a change on the path that FROM includes too.
	StatusAlreadyHave Status = "already-have"
	// StatusPrereleaseOnly is a change that only a pre-release on the path has, so it may have been reverted.
	StatusPrereleaseOnly Status = "prerelease-only"
	// StatusLost is a backport that FROM has and TO lacks; it comes back in a later release.
	StatusLost Status = "lost"
	// StatusUnconfirmed is a backport that FROM has, and that no note on the path or after it matches.
	StatusUnconfirmed Status = "unconfirmed"
)

// UpgradeInfo describes the range of an upgrade report.
type UpgradeInfo struct {
	// Project is the project that is upgraded.
	Project string `json:"project,omitempty"`
	// From is the release that the user runs.
	From Version `json:"from"`
	// To is the release that the user upgrades to.
	To Version `json:"to"`
	// FromAsked is what was typed for From, if that named the release only loosely.
	FromAsked string `json:"from_asked,omitempty"`
	// ToAsked is what was typed for To, if that named the release only loosely.
	ToAsked string `json:"to_asked,omitempty"`
	// Path lists the releases that the upgrade brings, oldest first, without the
	// pre-releases that lead to them.
	Path []Version `json:"path,omitempty"`
	// Missing names the releases that the report needed and the input lacks.
	Missing []string `json:"missing,omitempty"`
	// LosslessTarget is the lowest later release that loses nothing. It is absent
	// if To loses nothing, or if no known release will do.
	LosslessTarget Version `json:"lossless_target,omitempty"`
	// Dependencies are the net changes across the range.
	Dependencies []Dependency `json:"dependencies,omitempty"`
}

// UpgradeOptions adjusts Upgrade.
type UpgradeOptions struct {
	// AllowGaps reports on a path that lacks final releases, with a diagnostic,
	// where the default is a *GapError.
	AllowGaps bool
	// Filter narrows the report. If the changelog has several projects, its
	// Projects must select one.
	Filter Filter
	// KeepDuplicates lists every occurrence on the path, not each change once.
	KeepDuplicates bool
}

// Upgrade reports what changes for someone who runs from and moves to to. It
// follows the real path between them, which skips the later patches of lines
// that are passed through, and gives each change a Status. Lost and unconfirmed
// changes stand under the release that gave them to the user.
//
// A version may be written with or without v, as a line ("1.27" is 1.27.0
// for from and its newest patch for to), as "latest", or with a vendor's
// suffix ("1.27.4-gke.900"). An unknown one gives a *VersionError. Upgrade
// links c with the default rules unless it is linked already.
func Upgrade(ctx context.Context, c *Changelog, from, to string, opts *UpgradeOptions) (*Changelog, error) {
	if opts == nil {
		opts = &UpgradeOptions{}
	}
	if err := opts.Filter.check(c); err != nil {
		return nil, err
	}
	project, err := Filter{Projects: opts.Filter.Projects}.Apply(c)
	if err != nil {
		return nil, err
	}
	switch names := project.Projects(); {
	case len(names) > 1:
		return nil, fmt.Errorf("%w; select one of %s", ErrSeveralProjects, join(names))
	case project.Upgrade != nil:
		return nil, invalid("the input is itself an upgrade report; give the changelogs that it was made from")
	}
	if project, err = linked(ctx, project); err != nil {
		return nil, err
	}
	route, err := newRoute(project.Releases, from, to)
	if err != nil {
		return nil, err
	}
	report := project.with(nil)
	report.Search = nil
	if report.Upgrade, err = route.describe(report, opts.AllowGaps); err != nil {
		return nil, err
	}
	report.Upgrade.FromAsked, report.Upgrade.ToAsked = looselyAsked(from, route.from), looselyAsked(to, route.to)
	report.Releases, report.Upgrade.LosslessTarget = route.classify()

	// The report may hold neither the project nor a kind that the input has.
	filter := opts.Filter
	filter.Projects = nil
	if report = filter.apply(report); !opts.KeepDuplicates {
		report = Collapse(report, project)
	}
	return report, ctx.Err()
}

// describe returns the range of the route, and adds its gaps to the report's diagnostics.
func (r *route) describe(report *Changelog, allowGaps bool) (*UpgradeInfo, error) {
	info := &UpgradeInfo{Project: r.to.Project, From: r.from.Version, To: r.to.Version, Dependencies: r.netDependencies()}
	var skipped []string
	for i := range slices.Backward(r.releases) {
		p := &r.releases[i]
		if r.onPath(p) && r.delivers(p) {
			info.Path = append(info.Path, p.Version)
		}
	}
	for _, n := range r.history.Nodes {
		if r.to.node.Includes(n) != r.from.node.Includes(n) {
			info.Missing, skipped = append(info.Missing, n.Missing...), append(skipped, n.Skipped...)
			if len(n.Bypassed) > 0 {
				report.Diagnostics = append(report.Diagnostics, Diagnostic{Code: CodeGap,
					Message: fmt.Sprintf("%s is dated before %s, so it is taken not to include that; check the dates", n.Version.Key(), join(n.Bypassed))})
			}
		}
	}
	if len(info.Missing) > 0 {
		gap := &GapError{info.Missing}
		if !allowGaps {
			return nil, gap
		}
		report.Diagnostics = append(report.Diagnostics, Diagnostic{Code: CodeGap, Message: "this report is incomplete: the input lacks " + join(info.Missing)})
	}
	if len(skipped) > 0 {
		report.Diagnostics = append(report.Diagnostics, Diagnostic{Code: CodeGap,
			Message: fmt.Sprintf("the changelog has no %s; if that was released, this report lacks its changes", join(skipped))})
	}
	return info, nil
}
