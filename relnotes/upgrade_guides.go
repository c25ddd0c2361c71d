package relnotes

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/guide"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/upgrade"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// guidesOnPath returns the upgrade guides that the notes of a route link to, those of its pre-releases included.
func guidesOnPath(project *Changelog, route *upgrade.Route) []Guide {
	var list guide.List
	for i := range slices.Backward(project.Releases) {
		// The releases that are left behind are involved too, but none of them comes after FROM.
		if !route.Involves(i) || version.Compare(route.Point(i).Parsed, route.From.Parsed) <= 0 {
			continue
		}
		r := &project.Releases[i]
		site := r.site()
		resolve := func(target string) string { return webAddress(site.Resolve(r.Folder, target)) }
		list.Read(string(r.Version), r.Notes, resolve)
		for j := range r.Entries {
			list.Read(string(r.Version), r.Entries[j].Markdown, resolve)
		}
	}
	var guides []Guide
	for _, link := range list.Links() {
		guides = append(guides, Guide{Version: Version(link.Release), Title: link.Title, URL: link.URL})
	}
	return guides
}
