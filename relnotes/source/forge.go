package source

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// rawHost serves the files of GitHub's repositories without a page around them.
const rawHost = "raw.githubusercontent.com"

// forgeFile is a file in a repository.
type forgeFile struct {
	// raw is the file's address without a page around it.
	raw *url.URL
	// project is the repository's path, and repository its address.
	project, repository string
	// folder is empty at the repository's root.
	folder string
}

// filePaths match the path of a file or of its page, in three parts: the
// repository, what the forge puts after it, and the ref with the file.
var filePaths = sync.OnceValue(func() (re struct{ raw, github, gitlab, gitea, bitbucket *regexp.Regexp }) {
	re.raw = regexp.MustCompile(`^/([^/]+/[^/]+)(/)(.+/.+)$`)
	re.github = regexp.MustCompile(`^/([^/]+/[^/]+)(/blob/|/raw/)(.+/.+)$`)
	re.gitlab = regexp.MustCompile(`^/(.+?/.+?)(/-/blob/|/-/raw/)(.+/.+)$`)
	re.gitea = regexp.MustCompile(`^/([^/]+/[^/]+)(/(?:src|raw)/(?:branch|tag|commit)/)(.+/.+)$`)
	re.bitbucket = regexp.MustCompile(`^/([^/]+/[^/]+)(/src/|/raw/)(.+/.+)$`)
	return re
})

// onForge recognises the address of a file, or of its page. GitLab and Gitea
// run on any host, so they are known by their paths alone.
func onForge(u *url.URL) (forgeFile, bool) {
	re := filePaths()
	host := strings.TrimPrefix(strings.ToLower(u.Host), "www.")
	var match []string
	switch {
	case host == rawHost:
		match = re.raw.FindStringSubmatch(u.Path)
	case host == "github.com":
		match = re.github.FindStringSubmatch(u.Path)
	case host == "bitbucket.org":
		match = re.bitbucket.FindStringSubmatch(u.Path)
	case strings.Contains(u.Path, "/-/"):
		match = re.gitlab.FindStringSubmatch(u.Path)
	default:
		match = re.gitea.FindStringSubmatch(u.Path)
	}
	if match == nil {
		return forgeFile{}, false
	}
	project, view, refAndFile := match[1], match[2], match[3]
	raw := *u // with its password and query, which may hold a token
	raw.Path = "/" + project + strings.NewReplacer("blob", "raw", "src", "raw").Replace(view) + refAndFile
	if raw.Path != u.Path {
		raw.RawPath = ""
	}
	repository := url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/" + project}
	if host == "github.com" && view == "/blob/" {
		raw = url.URL{Scheme: "https", Host: rawHost, Path: path.Join("/", project, refAndFile)}
	}
	if host == "github.com" || host == rawHost {
		repository.Scheme = "https"
		repository.Host = "github.com"
	}
	return forgeFile{raw: &raw, project: project, repository: repository.String(), folder: folderOf(refAndFile)}, true
}

// folderOf returns the docs of main/docs/log.md. An address does not show where
// a ref with a slash ends, so only the usual ones are known: refs/heads/main and release/1.2.
func folderOf(refAndFile string) string {
	for _, prefix := range []string{"refs/heads/", "refs/tags/"} {
		refAndFile = strings.TrimPrefix(refAndFile, prefix)
	}
	ref, folder, _ := strings.Cut(path.Dir(refAndFile), "/")
	second, rest, _ := strings.Cut(folder, "/")
	isNumbered := strings.IndexAny(strings.TrimPrefix(second, "v"), "0123456789") == 0
	if isNumbered && slices.Contains([]string{"release", "releases", "stable", "maintenance"}, ref) {
		return rest
	}
	return folder
}

// rawAddress turns the address of a file's page on a forge into that of the file.
func rawAddress(u *url.URL) *url.URL {
	if file, ok := onForge(u); ok {
		return file.raw
	}
	return u
}

// projectOfAddress names the project of a changelog that cites none, as a folder would.
func projectOfAddress(u *url.URL) string {
	if file, ok := onForge(u); ok {
		return file.project
	}
	folder := path.Base(path.Dir(u.Path))
	if folder == "/" || folder == "." {
		return u.Hostname()
	}
	return folder
}
