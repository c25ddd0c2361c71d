package relnotes

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/parallel"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/upgrade"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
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

var statuses = []Status{StatusNew, StatusAlreadyHave, StatusPrereleaseOnly, StatusLost, StatusUnconfirmed}

// UpgradeOptions adjusts Upgrade.
type UpgradeOptions struct {
	// AllowGaps reports on a path that lacks final releases, with a diagnostic,
	// where the default is a *GapError.
	AllowGaps bool
	// Filter narrows the report's changes, and what falls due. The path, the
	// vulnerabilities and the targets are always those of the whole range. If the
	// changelog has several projects, its Projects must select one.
	Filter Filter
	// KeepDuplicates lists every occurrence on the path, not each change once.
	KeepDuplicates bool
	// Mark, if set, gives the report's notes their Uses, which Filter.Used then selects by.
	// Package uses has one.
	Mark func(context.Context, *Changelog) (*Changelog, error)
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
	unmarked := opts.Filter
	unmarked.Used = unmarked.Used && opts.Mark == nil
	project, err := projectToUpgrade(ctx, c, unmarked)
	if err != nil {
		return nil, err
	}
	route, err := upgrade.NewRoute(upgradeReleases(project.Releases), from, to)
	if err != nil {
		return nil, routeError(err, c)
	}
	gaps := route.Gaps()
	if len(gaps.Missing) > 0 && !opts.AllowGaps {
		return nil, &GapError{Missing: gaps.Missing}
	}
	var report *Changelog
	var falling []Due
	var cut []Diagnostic
	parallel.All(func() {
		report = newReport(project, route, gaps)
		report.Upgrade.Unread = unreadInRange(c, project, route)
		report.Upgrade.Guides = guidesOnPath(project, route)
		assessVulnerabilities(report, project, route)
	}, func() {
		falling, cut = fallingDue(project, route)
	})
	report.Upgrade.Due = falling
	if len(cut) > 0 {
		report.Diagnostics = sortDiagnostics(slices.Concat(report.Diagnostics, cut))
	}
	report.Upgrade.FromAsked = looselyAsked(from, route.From)
	report.Upgrade.ToAsked = looselyAsked(to, route.To)

	filter := unmarked
	filter.Projects = nil // it has been applied, and an empty report names no project
	report = filter.search(report, project)
	filter.Search = ""
	report = filter.apply(report)
	report.Upgrade.Due = filter.selectDue(report.Upgrade.Due)
	if !opts.KeepDuplicates {
		report = Collapse(report, project)
	}
	return opts.mark(ctx, report)
}

// mark comes last, so that a change is judged by the one wording that the report shows.
func (opts *UpgradeOptions) mark(ctx context.Context, report *Changelog) (*Changelog, error) {
	if opts.Mark == nil {
		return report, ctx.Err()
	}
	report, err := opts.Mark(ctx, report)
	if err != nil || !opts.Filter.Used {
		return report, err
	}
	used := Filter{Used: true}
	report = used.apply(report)
	info := *report.Upgrade
	info.Due = used.selectDue(info.Due)
	report.Upgrade = &info
	return report, nil
}

// projectToUpgrade returns the one project that the filter selects, whole and linked.
func projectToUpgrade(ctx context.Context, c *Changelog, filter Filter) (*Changelog, error) {
	if c.IsPlan() {
		return nil, invalid("the input is the report of a plan; give the changelogs that it was made from")
	}
	if err := filter.check(c); err != nil {
		return nil, err
	}
	project := Filter{Projects: filter.Projects}.apply(c)
	if names := project.Projects(); len(names) > 1 {
		return nil, fmt.Errorf("%w; select one of %s", ErrSeveralProjects, join(names))
	}
	if project.Upgrade != nil {
		return nil, invalid("the input is itself an upgrade report; give the changelogs that it was made from")
	}
	return linkIfNeeded(ctx, project)
}

// routeError puts an error of the engine in the terms of this package.
func routeError(err error, c *Changelog) error {
	unknown, ok := errors.AsType[*upgrade.UnknownError](err)
	if !ok {
		return invalid(err.Error())
	}
	refusal := &VersionError{Version: unknown.Asked, Nearest: asVersions(unknown.Nearest)}
	for _, d := range c.with(nil).Diagnostics {
		if d.Code == CodeUnread && d.Version.Compare(Version(unknown.Asked)) == 0 {
			refusal.Unread = d.Source
		}
		if d.Code == CodeShallow || d.Code == CodeStale {
			refusal.Cause = d.String()
		}
	}
	return refusal
}

// looselyAsked returns what was typed for a release, unless that was just its version.
func looselyAsked(asked string, found *history.Point) string {
	if version.TrimV(strings.TrimSpace(asked)) == found.Version {
		return ""
	}
	return asked
}
