package relnotes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/forge"
)

// votes counts the links to each repository.
type votes map[string]int

// repositoryPages are the pages that only a repository has; any other link may lead to a mere website.
var repositoryPages = []string{
	"pull", "pulls", "issues", "commit", "commits", "merge_requests", "pull-requests",
	"compare", "releases", "tree", "tags",
}

func (v votes) add(link string) {
	root, _, rest := forge.Split(link)
	page, _, _ := strings.Cut(rest, "/")
	if slices.Contains(repositoryPages, page) {
		v[root]++
	}
}

// winner breaks a tie by name, so that the answer does not depend on the map's order.
func (v votes) winner() string {
	best := ""
	for root, count := range v {
		if count > v[best] || (count == v[best] && root < best) {
			best = root
		}
	}
	return best
}

// mostCited returns the address of the repository that credits and release links cite most.
func (r *reader) mostCited() string {
	const unlinkedPerVote, convincing = 20, 3
	cited := votes{}
	unlinked := 0
	for _, d := range r.drafts {
		cited.add(d.link)
		for i := range d.Entries {
			for _, ref := range d.Entries[i].Refs {
				if ref.URL == "" && ref.Repo == "" {
					unlinked++
				} else {
					cited.add(ref.URL)
				}
			}
		}
	}
	best := cited.winner()
	if best == "" || cited[best]*unlinkedPerVote >= unlinked {
		return best
	}
	// A file that writes its own numbers bare links only those of other
	// repositories, so its few links count only if its prose bears them out.
	anywhere := votes{}
	for _, line := range r.doc.Lines {
		for _, link := range strings.Split(line, "https://")[1:] {
			anywhere.add("https://" + link)
		}
	}
	best = anywhere.winner()
	if cited[best] == 0 || anywhere[best] < convincing {
		return ""
	}
	return best
}

// nameProjects gives each release its project, and sorts them. On the way in,
// a release's project is its package, if it has one.
func nameProjects(releases []Release, given string) {
	several := slices.ContainsFunc(releases, func(r Release) bool { return r.Project != releases[0].Project })
	for i := range releases {
		r := &releases[i]
		if given != "" && several && r.Project != "" {
			r.Project = given + "/" + r.Project
		} else {
			r.Project = cmp.Or(given, r.Project, r.site().Name())
		}
	}
	sortReleases(releases)
}
