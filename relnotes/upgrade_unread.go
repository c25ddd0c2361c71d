package relnotes

import (
	"fmt"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/upgrade"
)

// unreadInRange returns the places that were not understood, and that may hold changes of a route through a project.
func unreadInRange(whole, project *Changelog, route *upgrade.Route) []Diagnostic {
	headings := map[string][]headingAt{}
	for i := range project.Releases {
		if r := &project.Releases[i]; r.Version != "" {
			headings[r.Source.File] = append(headings[r.Source.File], headingAt{r.Source.Line, i})
		}
	}
	for _, inFile := range headings {
		slices.SortFunc(inFile, func(a, b headingAt) int { return a.line - b.line })
	}
	withReleases := map[string]bool{}
	for i := range whole.Releases {
		withReleases[whole.Releases[i].Source.File] = true
	}
	var unread []Diagnostic
	for _, d := range project.Diagnostics {
		if d.Code == CodeShallow {
			unread = append(unread, d) // nothing shows which tags and branches it lacks
		}
		if d.Code != CodeUnread && d.Code != CodeBadDate {
			continue
		}
		inFile := headings[d.Source.File]
		// A file that gave no release at all may be about any range of any project.
		if !withReleases[d.Source.File] || touches(d, inFile, route) {
			unread = append(unread, d)
		}
	}
	for i := range project.Releases {
		r := &project.Releases[i]
		if r.Version == "" && !r.Unreleased && len(r.Entries) > 0 && headings[r.Source.File] == nil {
			message := fmt.Sprintf("the notes of this file name no version, so no upgrade lists them (%d)",
				len(r.Entries))
			unread = append(unread, Diagnostic{Code: CodeUnread, Message: message, Source: r.Source})
		}
	}
	return unread
}

// headingAt is the line of a release's heading, with the release's index.
type headingAt struct{ line, release int }

// touches reports whether a place may be about a release of the route: by the
// version that it names, or by the headings of its file that it stands between.
func touches(d Diagnostic, headings []headingAt, route *upgrade.Route) bool {
	if len(headings) == 0 {
		return false // the file is another project's
	}
	below, _ := slices.BinarySearchFunc(headings, d.Source.Line+1, func(h headingAt, line int) int {
		return h.line - line
	})
	if below > 0 && route.Involves(headings[below-1].release) {
		return true // what stands there was credited to that release
	}
	if d.Version != "" {
		from, to := Version(route.From.Version), Version(route.To.Version)
		// Above the first heading stands what is newer than any "latest".
		beyondNewest := below == 0 && route.To.Index == headings[0].release && d.Version.Compare(to) > 0
		return beyondNewest || (d.Version.Compare(from) > 0 && d.Version.Compare(to) <= 0)
	}
	if below == len(headings) || !route.Involves(headings[below].release) {
		return false
	}
	// In a file that runs oldest first, the place lies between FROM and the path.
	return below == 0 || headings[below-1].release > headings[below].release
}
