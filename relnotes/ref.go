package relnotes

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/credit"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/forge"
)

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
	// MergeRequest marks a pull request that is written !12, as on GitLab, where #12 is an issue.
	MergeRequest bool `json:"merge_request,omitempty"`
}

// RefType is the sort of thing that a Ref points to.
type RefType string

// The types of ref.
const (
	RefPull   RefType = "pull"
	RefIssue  RefType = "issue"
	RefCommit RefType = "commit"
)

// String returns the ref as people write it: #12, !12, or a short hash.
func (r Ref) String() string {
	const shortHash = 7
	switch {
	case r.Type == RefCommit:
		return r.ID[:min(len(r.ID), shortHash)]
	case r.isMergeRequest():
		return "!" + r.ID
	case r.number() > 0:
		return "#" + r.ID
	}
	return r.ID
}

// Link returns the ref's http or https address, or "". For a ref that was written
// without a link it makes one from the address of the project's repository.
func (r Ref) Link(repository string) string { return webAddress(r.address(forge.At(repository, ""))) }

// webAddress returns link if it is an http or https address, or "".
func webAddress(link string) string {
	if strings.HasPrefix(link, "https://") || strings.HasPrefix(link, "http://") {
		return link
	}
	return ""
}

func (r Ref) address(site forge.Site) string {
	if r.URL != "" || site.Root == "" {
		return r.URL
	}
	if r.Repo != "" {
		site = site.Other(r.Repo)
	}
	if r.MergeRequest && site.Kind == "" {
		site.Kind = forge.GitLab
	}
	switch {
	case r.Type == RefCommit:
		return site.Commit(r.ID)
	case r.number() == 0:
		return ""
	case r.MergeRequest && site.Kind == forge.GitHub:
		return "" // the project has moved, and GitHub's number 12 is something else
	case r.Type == RefPull:
		return site.Pull(r.ID)
	}
	return site.Issue(r.ID)
}

// isMergeRequest goes by the address too, since a document need not have the mark.
func (r Ref) isMergeRequest() bool {
	beforeID := r.URL[:max(0, len(r.URL)-len(r.ID))]
	return r.MergeRequest || strings.HasSuffix(beforeID, "/merge_requests/")
}

// number returns the number of a pull request or issue, or 0.
func (r Ref) number() int { return r.compared().Number() }

func refOf(ref credit.Ref) Ref {
	return Ref{Type: RefType(ref.Type), Repo: ref.Repo, ID: ref.ID, URL: ref.URL, MergeRequest: ref.MergeRequest}
}
