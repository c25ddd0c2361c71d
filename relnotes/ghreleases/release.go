package ghreleases

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/credit"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/jsonpos"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/tag"
)

// fields are what the forges call the facts of a release.
type fields struct {
	// GitHub's REST API, which Gitea and Forgejo follow.
	Tag        string `json:"tag_name"`
	Name       string `json:"name"`
	Body       string `json:"body"`
	Page       string `json:"html_url"`
	Draft      bool   `json:"draft"`
	Prerelease bool   `json:"prerelease"`
	Published  string `json:"published_at"`
	// URL is the API's address there, and the page's for gh and GraphQL.
	URL string `json:"url"`

	// gh and GraphQL.
	TagName      string `json:"tagName"`
	IsDraft      bool   `json:"isDraft"`
	IsPrerelease bool   `json:"isPrerelease"`
	PublishedAt  string `json:"publishedAt"`

	// GitLab, in REST and in GraphQL.
	Description     string `json:"description"`
	Released        string `json:"released_at"`
	ReleasedAt      string `json:"releasedAt"`
	Upcoming        bool   `json:"upcoming_release"`
	UpcomingRelease bool   `json:"upcomingRelease"`
	Links           struct {
		Self string `json:"self"`
	} `json:"_links"`
	Commit json.RawMessage `json:"commit"`
}

// release is a release of any forge.
type release struct {
	tag, title, body  string
	page, repository  string
	draft, prerelease bool
	// published is the time as it is written.
	published string
	line      int
	// unread names the fields that seem to hold notes and are not read.
	unread []string
	// named is what the tag or the title names.
	named tag.Release
}

func decodeRelease(o jsonpos.Object) (*release, error) {
	var f fields
	if err := json.Unmarshal(o.Text, &f); err != nil {
		return nil, &jsonpos.Error{Line: o.Line, Err: err}
	}
	r := &release{
		tag:        cmp.Or(f.Tag, f.TagName),
		title:      f.Name,
		body:       cmp.Or(f.Body, f.Description),
		page:       cmp.Or(f.Page, f.Links.Self),
		draft:      f.Draft || f.IsDraft || f.Upcoming || f.UpcomingRelease,
		prerelease: f.Prerelease || f.IsPrerelease,
		published:  cmp.Or(f.Published, f.PublishedAt, f.Released, f.ReleasedAt),
		line:       o.Line,
	}
	ofAPI := repositoryOfAPI(f.URL)
	if ofAPI == "" {
		r.page = cmp.Or(r.page, f.URL)
	}
	r.repository = cmp.Or(repositoryOfPage(r.page), ofAPI, repositoryOfPage(f.commitPage()))
	r.unread = unreadFields(o, r.body)
	return r, nil
}

// commitPage returns the address of GitLab's commit. In other JSON the commit is a bare hash.
func (f *fields) commitPage() string {
	var commit struct {
		Page string `json:"web_url"`
	}
	if json.Unmarshal(f.Commit, &commit) != nil {
		return ""
	}
	return commit.Page
}

// time returns when the release came out, which is zero for a draft.
// It reports false for a time that is given and cannot be read.
func (r *release) time() (time.Time, bool) {
	if r.draft || r.published == "" {
		return time.Time{}, true
	}
	for _, layout := range []string{time.RFC3339, time.DateTime, time.DateOnly} {
		at, err := time.Parse(layout, r.published)
		if err == nil {
			return at.UTC(), true
		}
	}
	return time.Time{}, false
}

func repositoryOfPage(page string) string {
	root, _, _ := credit.SplitURL(page)
	// A forge may be served below a path, as in example.org/git/example/mill.
	before, _, found := strings.Cut(page, "/releases/tag/")
	if found && root != "" && len(before) > len(root) && !strings.Contains(page, "/-/") {
		return before
	}
	return root
}

// apiAddress matches a release in the API of github.com, of an Enterprise server, or of Gitea.
var apiAddress = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(https?://)(?:api\.([^/]+)|(.+)/api/v\d)/repos(/[^/]+/[^/]+)/releases/`)
})

func repositoryOfAPI(address string) string {
	match := apiAddress().FindStringSubmatch(address)
	if match == nil {
		return ""
	}
	return strings.Join(match[1:], "")
}

// pathOf returns the whole path of a repository, with any subgroups.
func pathOf(repository string) string {
	_, path, _ := credit.SplitURL(repository + "/-/")
	return path
}
