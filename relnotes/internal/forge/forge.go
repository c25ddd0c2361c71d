// Package forge knows the addresses of the sites that host repositories.
//
// A repository's kind is told by its host's name, such as gitlab.example.org,
// or else by the shape of a link into it. An unknown host is taken for GitHub.
//
//	           pull request          commit      file
//	GitHub     /pull/12              /commit/…   /blob/HEAD/…
//	GitLab     /-/merge_requests/12  /-/commit/… /-/blob/HEAD/…
//	Bitbucket  /pull-requests/12     /commits/…  /src/HEAD/…
//	Gitea      /pulls/12             /commit/…   /src/…
//
// [Split] takes an address apart, and a [Site] makes addresses.
package forge

import (
	"slices"
	"strings"
)

// Kind is the software that serves a repository.
type Kind string

// The kinds of forge. Gitea stands for Forgejo too, which Codeberg runs.
const (
	GitHub    Kind = "github"
	GitLab    Kind = "gitlab"
	Bitbucket Kind = "bitbucket"
	Gitea     Kind = "gitea"
)

// gitLabHosts are large public GitLabs whose names do not say so.
var gitLabHosts = []string{"salsa.debian.org", "invent.kde.org", "framagit.org", "code.videolan.org"}

// ByHost returns the kind that an address's host is named for, or "".
func ByHost(address string) Kind {
	if strings.HasPrefix(address, "https://github.com/") {
		return GitHub // by far the most common, and asked about for every ref
	}
	origin, _ := cutOrigin(address)
	_, host, _ := strings.Cut(strings.ToLower(origin), "://")
	switch {
	case strings.Contains(host, "gitlab") || slices.Contains(gitLabHosts, host):
		return GitLab
	case strings.Contains(host, "github"):
		return GitHub
	case strings.Contains(host, "bitbucket"):
		return Bitbucket
	case strings.Contains(host, "gitea") || strings.Contains(host, "forgejo") || host == "codeberg.org":
		return Gitea
	}
	return ""
}

// telltales start the pages that only one kind of forge has.
var telltales = map[string]Kind{
	"/-/": GitLab, "/merge_requests/": GitLab, "/pull-requests/": Bitbucket,
	"/pulls/": Gitea, "/src/branch/": Gitea, "/src/tag/": Gitea, "/src/commit/": Gitea,
}

// ByLink returns the kind that a link into a repository gives away, or "".
func ByLink(repository, link string) Kind {
	page, within := strings.CutPrefix(link, repository)
	for start, kind := range telltales {
		if within && strings.HasPrefix(page, start) {
			return kind
		}
	}
	return ""
}

// cutOrigin cuts a web address around the slash after its host. Both parts are empty for any other address.
func cutOrigin(address string) (origin, path string) {
	rest, onWeb := strings.CutPrefix(address, "https://")
	if !onWeb {
		rest, onWeb = strings.CutPrefix(address, "http://")
	}
	if !onWeb {
		return "", ""
	}
	slash := strings.IndexByte(rest, '/')
	if slash < 0 {
		return address, ""
	}
	return address[:len(address)-len(rest)+slash], rest[slash+1:]
}

// Split cuts an address within a repository into the repository's address, its
// name such as owner/name, and the rest. All are empty for any other address.
func Split(address string) (root, name, rest string) {
	origin, path := cutOrigin(address)
	// GitLab's groups nest, so it marks where the name ends.
	name, rest, marked := strings.Cut(path, "/-/")
	if !marked {
		name, rest = cutName(path, mayNest(address))
	}
	if !IsName(name) {
		return "", "", ""
	}
	return address[:len(origin)+len("/")+len(name)], name, rest
}

// mayNest reports whether an address is one of GitLab's, whose older ones have no "/-/".
func mayNest(address string) bool {
	kind := ByHost(address)
	return kind == GitLab || (kind == "" && strings.Contains(address, "/merge_requests/"))
}

// pages start the addresses within a repository. GitLab lets few of them be a project's name.
var pages = []string{
	"merge_requests", "issues", "commit", "commits", "compare", "tags", "releases", "tree", "blob", "raw",
	"wikis", "uploads", "milestones", "labels", "pull", "pulls", "wiki", "discussions", "security", "actions",
}

// cutName cuts a path after owner/name or, where groups nest, before its first page.
func cutName(path string, nests bool) (name, rest string) {
	owner, rest, _ := strings.Cut(path, "/")
	last, rest, _ := strings.Cut(rest, "/")
	if owner == "" || last == "" {
		return "", ""
	}
	end := len(owner) + len("/") + len(last)
	for nests {
		segment, after, _ := strings.Cut(rest, "/")
		if segment == "" || slices.Contains(pages, segment) {
			break
		}
		end += len("/") + len(segment)
		rest = after
	}
	return path[:end], rest
}

// inName marks the bytes of a repository's name. It is a table since every link is checked.
var inName = func() (set [256]bool) {
	for _, c := range []byte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/-_.") {
		set[c] = true
	}
	return set
}()

// IsName reports whether s has only the characters of a repository's name, and has some.
func IsName(s string) bool {
	for i := range len(s) {
		if !inName[s[i]] {
			return false
		}
	}
	return s != ""
}
