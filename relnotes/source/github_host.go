package source

import (
	"cmp"
	"net/url"
	"os"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/forge"
)

const githubHost = "github.com"

// The input is not repeated, since one that is wrong may hold a password.
var errGitHubInput = invalidError("expected github:OWNER/NAME or github:HOST/OWNER/NAME")

// githubRepository is a repository on github.com or on an Enterprise server.
type githubRepository struct {
	// site is the origin of its pages, and api the root of its API.
	site, api *url.URL
	// name is OWNER/NAME.
	name string
}

// parseGitHub reads OWNER/NAME, HOST/OWNER/NAME or a repository's address.
func parseGitHub(text string) (githubRepository, error) {
	text = strings.TrimSuffix(text, "/")
	if !isURL(text) && strings.Count(text, "/") == 1 {
		text = defaultGitHub() + "/" + text
	}
	u := siteAddress(text)
	if u == nil || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return githubRepository{}, errGitHubInput
	}
	parts := strings.Split(strings.TrimPrefix(u.Path, "/"), "/")
	if len(parts) == 3 && parts[2] == "releases" {
		parts = parts[:2] // the page that people have open
	}
	if len(parts) != 2 {
		return githubRepository{}, errGitHubInput
	}
	parts[1] = strings.TrimSuffix(parts[1], ".git")
	for _, part := range parts {
		if !forge.IsName(part) || strings.Trim(part, ".") == "" {
			return githubRepository{}, errGitHubInput
		}
	}
	r := githubRepository{site: &url.URL{Scheme: u.Scheme, Host: u.Host}, name: strings.Join(parts, "/")}
	r.api = r.site.JoinPath("/api/v3")
	if u.Host == githubHost || isGitHubCloud(u) {
		r.api = &url.URL{Scheme: "https", Host: "api." + u.Host, Path: "/"}
	}
	return r, nil
}

// defaultGitHub returns the host that gh would use, or else the one that a workflow runs on.
func defaultGitHub() string {
	return strings.TrimSuffix(cmp.Or(os.Getenv("GH_HOST"), os.Getenv("GITHUB_SERVER_URL"), githubHost), "/")
}

// siteAddress reads an address whose "https://" may be left out. It returns nil for what is none.
func siteAddress(text string) *url.URL {
	if !isURL(text) {
		text = "https://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" {
		return nil
	}
	u.Host = strings.ToLower(u.Host)
	if strings.TrimPrefix(strings.TrimSuffix(u.Host, ":443"), "www.") == githubHost {
		u.Scheme, u.Host = "https", githubHost
	}
	return u
}

// isGitHubCloud recognises an enterprise that GitHub hosts under a name of its own.
func isGitHubCloud(site *url.URL) bool { return strings.HasSuffix(site.Host, ".ghe.com") }

func sameOrigin(a, b *url.URL) bool {
	return a != nil && a.Scheme == b.Scheme && strings.EqualFold(a.Host, b.Host)
}

// String returns the input that names r.
func (r githubRepository) String() string {
	if r.site.Host == githubHost {
		return githubPrefix + r.name
	}
	return githubPrefix + strings.TrimPrefix(r.page(), "https://")
}

func (r githubRepository) page() string { return r.site.String() + "/" + r.name }

// releases returns the address of the first page of r's releases.
func (r githubRepository) releases() *url.URL {
	first := r.api.JoinPath("repos", r.name, "releases")
	first.RawQuery = "per_page=100"
	return first
}
