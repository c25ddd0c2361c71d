package relnotes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/credit"
)

// votes counts the links to each repository.
type votes map[string]int

var repositoryPages = []string{
	"pull", "pulls", "issues", "commit", "commits", "merge_requests", "pull-requests", "compare", "releases", "tree", "tags",
}

// add returns the repository that got the vote, if any.
func (v votes) add(link string) string {
	root, _, rest := credit.SplitURL(link)
	if page, _, _ := strings.Cut(rest, "/"); !slices.Contains(repositoryPages, page) {
		return ""
	}
	v[root]++
	return root
}

func (v votes) winner() string {
	best := ""
	for root, count := range v {
		if count > v[best] || count == v[best] && root < best {
			best = root
		}
	}
	return best
}

// mostCited returns the address of the repository that credits and release links cite most.
func (r *reader) mostCited() string {
	const unlinkedPerVote, convincing = 20, 3
	cited, unlinked, last := votes{}, 0, ""
	for _, d := range r.drafts {
		cited.add(d.link)
		for i := range d.Entries {
			for _, ref := range d.Entries[i].Refs {
				switch {
				case ref.URL == "" && ref.Repo == "":
					unlinked++
				case last != "" && strings.HasPrefix(ref.URL, last) && strings.HasSuffix(last, ref.Repo):
					cited[last]++ // nearly every credit cites what the one before it did
				default:
					last = cited.add(ref.URL)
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
	if best = anywhere.winner(); cited[best] == 0 || anywhere[best] < convincing {
		return ""
	}
	return best
}

// nameProjects gives each release its project, and sorts them. Until now a
// release's project is its package, if it has one.
func nameProjects(releases []Release, given string) {
	several := slices.ContainsFunc(releases, func(r Release) bool { return r.Project != releases[0].Project })
	for i := range releases {
		r := &releases[i]
		_, cited, _ := credit.SplitURL(r.Repository)
		if given != "" && several && r.Project != "" {
			r.Project = given + "/" + r.Project
		} else {
			r.Project = cmp.Or(given, r.Project, cited)
		}
	}
	sortReleases(releases)
}
