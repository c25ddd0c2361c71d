package relnotes

import "strings"

// Ref is a pull request, issue or commit.
type Ref struct {
	// Type is pull, issue or commit, and absent when the note does not tell.
	Type RefType `json:"type,omitempty"`
	// Repo is the repository, such as owner/name, if the note names it.
	Repo string `json:"repo,omitempty"`
	// ID is the number or the hash.
	ID string `json:"id"`
	// URL is the address that the note links to.
	URL string `json:"url,omitempty"`
}

// RefType is the sort of thing that a Ref points to.
type RefType string

// The types of ref.
const (
	RefPull   RefType = "pull"
	RefIssue  RefType = "issue"
	RefCommit RefType = "commit"
)

// String returns the ref as people write it: #12, or a short hash.
func (r Ref) String() string {
	const shortHash = 7
	switch {
	case r.Type == RefCommit:
		return r.ID[:min(len(r.ID), shortHash)]
	case r.number() > 0:
		return "#" + r.ID
	}
	return r.ID
}

// Link returns the ref's http or https address, or "". For a ref that was written
// without a link it makes one from the address of the project's repository.
func (r Ref) Link(repository string) string {
	link := r.address(repository)
	if strings.HasPrefix(link, "https://") || strings.HasPrefix(link, "http://") {
		return link
	}
	return ""
}

func (r Ref) address(repository string) string {
	if r.URL != "" || repository == "" {
		return r.URL
	}
	if r.Repo != "" { // another repository on the same host
		scheme, rest, _ := strings.Cut(repository, "://")
		host, _, _ := strings.Cut(rest, "/")
		repository = scheme + "://" + host + "/" + r.Repo
	}
	switch {
	case r.Type == RefCommit:
		return repository + "/commit/" + r.ID
	case r.number() == 0:
		return ""
	case r.Type != RefPull:
		return repository + "/issues/" + r.ID // GitHub redirects this to a pull request
	case strings.Contains(repository, "gitlab"):
		return repository + "/-/merge_requests/" + r.ID
	}
	return repository + "/pull/" + r.ID
}

// number returns the number of a pull request or issue, or 0.
func (r Ref) number() int { return r.compared().Number() }
