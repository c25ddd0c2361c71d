package forge

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"
)

// Site is a repository on its forge.
type Site struct {
	Kind Kind
	// Root is the repository's address.
	Root string
}

// At returns the site of a repository. A kind that is given outranks the host's name.
func At(repository string, kind Kind) Site {
	root := strings.TrimSuffix(strings.TrimSuffix(repository, "/"), ".git")
	return Site{Kind: cmp.Or(kind, ByHost(root)), Root: root}
}

// Name returns the repository's name: owner/name, or group/subgroup/name on GitLab.
func (s Site) Name() string {
	address := s.Root
	if s.Kind == GitLab {
		address += "/-/"
	}
	_, name, _ := Split(address)
	return name
}

// Other returns another repository on the same host.
func (s Site) Other(name string) Site {
	origin, _ := cutOrigin(s.Root)
	return Site{Kind: s.Kind, Root: origin + "/" + name}
}

// page returns the address of a page within the repository.
func (s Site) page(name string) string {
	if s.Kind == GitLab {
		return s.Root + "/-/" + name
	}
	return s.Root + "/" + name
}

// Pull returns the address of a pull request or merge request.
func (s Site) Pull(number string) string {
	switch s.Kind {
	case GitLab:
		return s.page("merge_requests/" + number)
	case Bitbucket:
		return s.page("pull-requests/" + number)
	case Gitea:
		return s.page("pulls/" + number)
	default:
		return s.page("pull/" + number)
	}
}

// Issue returns the address of an issue. GitHub and Gitea redirect it to a pull request of that number.
func (s Site) Issue(number string) string { return s.page("issues/" + number) }

// Commit returns the address of a commit.
func (s Site) Commit(hash string) string {
	if s.Kind == Bitbucket {
		return s.page("commits/" + hash)
	}
	return s.page("commit/" + hash)
}

// Release returns the page on which a version is found. That is a search or a
// list, since a changelog does not tell whether the tag of 1.2.0 is v1.2.0.
func (s Site) Release(version string) string {
	query := url.QueryEscape(version)
	switch s.Kind {
	case GitHub, Gitea:
		return s.page("releases?q=" + query)
	case GitLab:
		return s.page("tags?search=" + query)
	case Bitbucket:
		return s.page("downloads/?tab=tags")
	default:
		return s.Root
	}
}

// Tag returns the page of a tag.
func (s Site) Tag(name string) string {
	escaped := (&url.URL{Path: name}).EscapedPath()
	switch s.Kind {
	case GitHub, Gitea:
		return s.page("releases/tag/" + escaped)
	case GitLab:
		return s.page("tags/" + url.PathEscape(name))
	case Bitbucket:
		return s.page("src/" + escaped)
	default:
		return s.Root
	}
}

// Author returns the address of a user's profile, or "" where a login does not give one.
func (s Site) Author(login string) string {
	// Bitbucket's profiles go by an id, and an app such as "mill[bot]" has none.
	if s.Kind == "" || s.Kind == Bitbucket || !IsName(login) {
		return ""
	}
	return s.Other(login).Root
}

// file returns the address of a file on the default branch.
func (s Site) file(name string) string {
	switch s.Kind {
	case Bitbucket:
		return s.page("src/HEAD/" + name)
	case Gitea:
		return s.page("src/" + name) // it redirects to the default branch
	default:
		return s.page("blob/HEAD/" + name)
	}
}

// Resolve returns the address that a link leads to from a file in folder, or ""
// if it leads nowhere else. An absolute address is returned as it is.
func (s Site) Resolve(folder, target string) string {
	u, err := url.Parse(target)
	switch {
	case err != nil:
		return ""
	case u.IsAbs():
		return target
	case u.Host != "":
		return "https:" + target
	case u.Path == "" || s.Root == "":
		return ""
	}
	name := u.EscapedPath()
	if !strings.HasPrefix(name, "/") {
		name = (&url.URL{Path: folder}).EscapedPath() + "/" + name
	}
	suffix := url.URL{RawQuery: u.RawQuery, Fragment: u.Fragment}
	return s.locate(path.Clean(strings.TrimLeft(name, "/"))) + suffix.String()
}

// locate returns the address of a clean path from the repository's root.
func (s Site) locate(name string) string {
	// "../../issues/12" climbs out of "blob/HEAD", to the repository's other pages.
	page, climbs := strings.CutPrefix(name, "../../")
	first, _, _ := strings.Cut(page, "/")
	if climbs && slices.Contains(pages, first) {
		return s.page(page)
	}
	// GitLab keeps a project's attachments outside its files.
	if s.Kind == GitLab && strings.HasPrefix(name, "uploads/") {
		return s.Root + "/" + name
	}
	return s.file(strings.TrimPrefix(path.Clean("/"+name), "/"))
}
