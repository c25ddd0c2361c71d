package relnotes

import (
	"fmt"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/upgrade"
)

// noteOrigin tells a report how much of its range git confirms, and where commits stood in for notes.
func noteOrigin(report, project *Changelog, route *upgrade.Route) {
	info := report.Upgrade
	// Within one version, as between two of its pre-releases, the order is the path.
	info.ByTags = route.From.Tagged && route.To.Tagged && route.From.Node == route.To.Node
	var untagged []Version
	var firstFromCommits Source
	for i := range slices.Backward(project.Releases) {
		r := &project.Releases[i]
		brought := route.Brings(route.Point(i))
		if !brought && route.Point(i) != route.From && route.Point(i) != route.To {
			continue
		}
		if r.Tag == "" {
			untagged = append(untagged, r.Version)
		}
		// The oldest tag of a clone is built on nothing, so it shows no path.
		info.ByTags = info.ByTags || len(r.BuiltOn) > 0
		if brought && r.FromCommits {
			info.FromCommits = append(info.FromCommits, r.Version)
			firstFromCommits = r.Source
		}
	}
	if info.ByTags {
		info.Untagged = untagged
	}
	// The input's diagnostic is about all its releases, of which the range may have none.
	report.Diagnostics = slices.DeleteFunc(slices.Clone(report.Diagnostics),
		func(d Diagnostic) bool { return d.Code == CodeFromCommits })
	if len(info.FromCommits) > 0 {
		message := fmt.Sprintf("commit subjects stand in for the notes of %s; few of them own up to a break",
			joinSome(info.FromCommits))
		report.Diagnostics = append(report.Diagnostics,
			Diagnostic{Code: CodeFromCommits, Message: message, Source: firstFromCommits})
	}
}

// joinSome names a few versions, and counts the rest.
func joinSome(versions []Version) string {
	const most = 5
	if len(versions) <= most {
		return join(versions)
	}
	return fmt.Sprintf("%s and %d more", join(versions[:most-1]), len(versions)-most+1)
}
