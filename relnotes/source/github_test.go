package source

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

const testToken = "key-to-the-cellar"

// setGitHubEnv replaces the user's own settings by these NAME=VALUE pairs.
func setGitHubEnv(t *testing.T, pairs ...string) {
	for _, name := range []string{
		"GH_HOST", "GITHUB_SERVER_URL", "GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN",
	} {
		t.Setenv(name, "")
	}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		t.Setenv(name, value)
	}
}

// serveGitHub makes handler the user's Enterprise server, and returns options with an empty cache.
func serveGitHub(t *testing.T, handler http.HandlerFunc) *Options {
	setGitHubEnv(t, "GH_HOST="+serve(t, handler), "GH_ENTERPRISE_TOKEN="+testToken)
	return &Options{CacheDir: t.TempDir()}
}

// releasesAPI lists one release on each page, and notes its answers.
type releasesAPI struct {
	mu       sync.Mutex
	tags     []string
	statuses []int
}

func (api *releasesAPI) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	api.mu.Lock()
	defer api.mu.Unlock()
	number := pageNumber(r)
	body := "[]"
	if number <= len(api.tags) {
		body = fmt.Sprintf(`[{"tag_name": %q, "body": "- Oil the wheel (#7)"}]`, api.tags[number-1])
	}
	etag := strconv.Quote(url.QueryEscape(body))
	if r.Header.Get("If-None-Match") == etag {
		api.statuses = append(api.statuses, http.StatusNotModified)
		w.WriteHeader(http.StatusNotModified)
		return
	}
	api.statuses = append(api.statuses, http.StatusOK)
	w.Header().Set("ETag", etag)
	if number < len(api.tags) {
		w.Header().Set("Link", fmt.Sprintf(`<?page=%d>; rel="next"`, number+1))
	}
	_, _ = io.WriteString(w, body)
}

func (api *releasesAPI) publish(tags ...string) {
	api.mu.Lock()
	defer api.mu.Unlock()
	api.tags = tags
}

// answers returns the statuses since it was last asked.
func (api *releasesAPI) answers() string {
	api.mu.Lock()
	defer api.mu.Unlock()
	statuses := fmt.Sprint(api.statuses)
	api.statuses = nil
	return statuses
}

func TestGitHubInputs(t *testing.T) {
	const public = "https://api.github.com/repos/example/mill/releases?per_page=100"
	const own = "https://git.example.com/api/v3/repos/example/mill/releases?per_page=100"
	tests := []struct{ env, input, want string }{
		{"", "example/mill", public},
		{"", "github.com/example/mill.git", public},
		{"", "http://www.GitHub.com/example/mill/releases/", public},
		{"", "git.example.com/example/mill", own},
		{"GH_HOST=git.example.com", "example/mill", own},
		{"GH_HOST=git.example.com", "github.com/example/mill", public},
		{"GITHUB_SERVER_URL=https://git.example.com", "example/mill", own},
		{"", "farm.ghe.com/example/mill", "https://api.farm.ghe.com/repos/example/mill/releases?per_page=100"},
		{"", "", ""}, {"", "mill", ""}, {"", "example/", ""}, {"", "../mill", ""}, {"", "a/b/c/d", ""},
		{"", "example/mill?x", ""}, {"", "example/mill#x", ""}, {"", "example/a%2Fb", ""}, {"", "example/a b", ""},
		{"", "https://mill:secret@git.example.com/example/mill", ""},
	}
	for _, test := range tests {
		setGitHubEnv(t, strings.Fields(test.env)...)
		got := ""
		r, err := parseGitHub(test.input)
		if err == nil {
			got = r.releases().String()
		}
		if got != test.want || (err != nil && !errors.Is(err, relnotes.ErrInvalid)) {
			t.Errorf("%s github:%s: got %q, %v, want %q", test.env, test.input, got, err, test.want)
		}
	}
}

func TestGitHubTokenIsForItsHost(t *testing.T) {
	const all = "GH_TOKEN=gh GITHUB_TOKEN=github GH_ENTERPRISE_TOKEN=own GITHUB_ENTERPRISE_TOKEN=spare "
	const workflow = "GITHUB_TOKEN=github GITHUB_SERVER_URL=https://git.example.com "
	tests := []struct{ env, host, want string }{
		{all, "github.com", "gh"},
		{all + "GH_TOKEN=", "github.com", "github"},
		{all + "GH_TOKEN= GITHUB_SERVER_URL=https://github.com", "github.com", "github"},
		{all + "GH_TOKEN= GITHUB_TOKEN=", "github.com", ""},
		{all + "GH_HOST=git.example.com", "git.example.com", "own"},
		{all + "GH_HOST=git.example.com GH_ENTERPRISE_TOKEN=", "git.example.com", "spare"},
		{all + "GH_HOST=git.example.com", "other.example.com", ""},
		{all + "GH_HOST=http://git.example.com", "http://git.example.com", ""},
		{all, "git.example.com", ""},
		{all, "farm.ghe.com", ""},
		{all + "GH_HOST=farm.ghe.com", "farm.ghe.com", "gh"},
		{workflow, "git.example.com", "github"},
		{workflow, "github.com", ""},
		{workflow + "GH_ENTERPRISE_TOKEN=own", "git.example.com", "own"},
		{workflow + "GH_ENTERPRISE_TOKEN=own GH_HOST=other.example.com", "git.example.com", "github"},
	}
	for _, test := range tests {
		setGitHubEnv(t, strings.Fields(test.env)...)
		r, err := parseGitHub(test.host + "/example/mill")
		if err != nil {
			t.Fatal(err)
		}
		if got := r.token().secret; got != test.want {
			t.Errorf("%s for %s: got %q, want %q", test.env, test.host, got, test.want)
		}
	}
}

func TestGitHubSendsItsHeadersToEveryPage(t *testing.T) {
	api := &releasesAPI{tags: []string{"v1.1.0", "v1.0.0"}}
	opts := serveGitHub(t, func(w http.ResponseWriter, r *http.Request) {
		h := r.Header
		isRight := h.Get("Authorization") == "Bearer "+testToken && h.Get("Accept") == "application/vnd.github+json"
		if !isRight || h.Get("X-GitHub-Api-Version") == "" || h.Get("User-Agent") != "relnotes" {
			t.Errorf("%s was asked for with %v", r.URL, h)
		}
		if r.URL.Path == "/api/v3/repos/example/mill/releases" {
			http.Redirect(w, r, "/api/v3/repositories/1/releases", http.StatusMovedPermanently) // it was renamed
			return
		}
		api.ServeHTTP(w, r)
	})
	c, err := Load(t.Context(), opts, "github:example/mill")
	if got := summary(c, err); got != "1.1.0 1.0.0" {
		t.Fatalf("got %s", got)
	}
	if r := c.Releases[0]; r.Project != "example/mill" || r.Repository != os.Getenv("GH_HOST")+"/example/mill" {
		t.Errorf("the project is %q, at %q", r.Project, r.Repository)
	}
}

func TestGitHubKeepsTheTokenFromOtherServers(t *testing.T) {
	api := &releasesAPI{tags: []string{"v1.1.0", "v1.0.0"}}
	// Only its port differs, which net/http does not count as another host.
	other := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Errorf("%s was sent the token", r.URL)
		}
		api.ServeHTTP(w, r)
	})
	opts := serveGitHub(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/moved/") {
			http.Redirect(w, r, other, http.StatusFound)
			return
		}
		w.Header().Set("Link", "<"+other+`>; rel="next"`)
		_, _ = io.WriteString(w, `[{"tag_name": "v2.0.0"}]`)
	})
	if got := summary(Load(t.Context(), opts, "github:example/moved")); got != "1.1.0 1.0.0" {
		t.Errorf("after a redirect: got %s", got)
	}
	if got := summary(Load(t.Context(), opts, "github:example/mill")); !strings.Contains(got, "on another host") {
		t.Errorf("after a link: got %s", got)
	}
}

func TestGitHubRefusals(t *testing.T) {
	reset := time.Now().Add(time.Hour)
	usedUp := fmt.Sprint("X-RateLimit-Remaining=0 X-RateLimit-Reset=", reset.Unix())
	tests := []struct {
		status              int
		headers, body, want string
		anonymous           bool
	}{
		{status: 401, want: "the token in GH_ENTERPRISE_TOKEN is wrong"},
		{status: 401, anonymous: true, want: "set GH_ENTERPRISE_TOKEN"},
		{status: 404, want: "no such repository, or the token"},
		{status: 404, anonymous: true, want: "for a private one, set GH_ENTERPRISE_TOKEN"},
		{status: 403, body: `{"message": "` + testToken + ` needs SSO"}`, want: `"*** needs SSO"`},
		{status: 403, headers: usedUp, want: "used up until " + reset.UTC().Format(time.DateTime)},
		{status: 403, headers: usedUp, anonymous: true, want: "for a higher limit, set GH_ENTERPRISE_TOKEN"},
		{status: 403, headers: usedUp + " Retry-After=120", want: "in 2m0s"},
		{status: 403, body: `{"message": "A secondary rate limit"}`, want: "in 1m0s"},
		{status: 429, want: "in 1m0s"},
		{status: 200, body: "<h1>1.0.0</h1>", want: "no list of releases"},
		{status: 200, body: "[ ]\n", want: "publishes no releases; git:http"},
	}
	for _, test := range tests {
		opts := serveGitHub(t, func(w http.ResponseWriter, _ *http.Request) {
			for header := range strings.FieldsSeq(test.headers) {
				name, value, _ := strings.Cut(header, "=")
				w.Header().Set(name, value)
			}
			w.WriteHeader(test.status)
			_, _ = io.WriteString(w, test.body)
		})
		if test.anonymous {
			t.Setenv("GH_ENTERPRISE_TOKEN", "")
		}
		got := summary(Load(t.Context(), opts, "github:example/mill"))
		if !strings.Contains(got, test.want) || !strings.HasPrefix(got, "github:") || strings.Contains(got, testToken) {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestGitHubRefusesATokenThatIsNone(t *testing.T) {
	opts := serveGitHub(t, func(http.ResponseWriter, *http.Request) { t.Error("the server was asked") })
	t.Setenv("GH_ENTERPRISE_TOKEN", testToken+"\nmore")
	got := summary(Load(t.Context(), opts, "github:example/mill"))
	if !strings.HasPrefix(got, "GH_ENTERPRISE_TOKEN holds") {
		t.Errorf("got %s", got)
	}
}

func TestGitHubWaitsForAShortLimit(t *testing.T) {
	api := &releasesAPI{tags: []string{"v1.0.0"}}
	var once sync.Once
	opts := serveGitHub(t, func(w http.ResponseWriter, r *http.Request) {
		answer := api.ServeHTTP
		once.Do(func() {
			w.Header().Set("Retry-After", "2")
			answer = func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }
		})
		answer(w, r)
	})
	var told string
	opts.Progress = func(line string) { told += line }
	got := summary(Load(t.Context(), opts, "github:example/mill"))
	if got != "1.0.0" || !strings.Contains(told, "waiting 2s") {
		t.Errorf("got %s, and was told %q", got, told)
	}
}

func TestGitHubSaysThatALongListIsCut(t *testing.T) {
	api := &releasesAPI{tags: []string{"v1.1.0", "v1.0.0"}}
	opts := serveGitHub(t, func(w http.ResponseWriter, r *http.Request) {
		if pageNumber(r) > 1 {
			w.WriteHeader(http.StatusUnprocessableEntity)
			_, _ = io.WriteString(w, `{"message": "Only the first results are available."}`)
			return
		}
		api.ServeHTTP(w, r)
	})
	for _, opts.Offline = range []bool{false, false, true} {
		if got := summary(Load(t.Context(), opts, "github:example/mill")); got != "1.1.0 unread" {
			t.Errorf("offline %t: got %s", opts.Offline, got)
		}
	}
}

func TestGitHubAsksOnCondition(t *testing.T) {
	api := &releasesAPI{tags: []string{"v1.1.0", "v1.0.0"}}
	opts := serveGitHub(t, api.ServeHTTP)
	run := func() (*relnotes.Changelog, error) { return Load(t.Context(), opts, "github:example/mill") }
	check := func(step, got, want string) {
		t.Helper()
		if got += " " + api.answers(); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", step, got, want)
		}
	}
	opts.Offline = true
	check("offline at first", summary(run()), "has no copy of these releases []")
	opts.Offline = false
	check("first run", summary(run()), "1.1.0 1.0.0 [200 200]")
	check("second run", summary(run()), "1.1.0 1.0.0 [304 304]")
	api.publish("v1.2.0", "v1.1.0", "v1.0.0")
	check("after a release", summary(run()), "1.2.0 1.1.0 1.0.0 [200 200 200]")
	opts.Offline = true
	check("offline", summary(run()), "1.2.0 1.1.0 1.0.0 []")

	copies, _ := filepath.Glob(filepath.Join(opts.CacheDir, "github", "*"))
	if len(copies) != 1 {
		t.Fatalf("the cache has %v", copies)
	}
	kept, _ := os.ReadFile(copies[0])
	info, err := os.Stat(copies[0])
	if err != nil || strings.Contains(string(kept), testToken) || (runtime.GOOS != "windows" && info.Mode() != 0o600) {
		t.Errorf("the copy is not private: %v, %v, %s", info, err, kept)
	}
	if err := os.WriteFile(copies[0], kept[:len(kept)/2], 0o600); err != nil {
		t.Fatal(err)
	}
	check("damaged, offline", summary(run()), "is damaged []")
	opts.Offline = false
	check("damaged", summary(run()), "1.2.0 1.1.0 1.0.0 [200 200 200]")

	// A loader needs no disk.
	var told []string
	opts.CacheDir = copies[0]
	opts.Progress = func(line string) { told = append(told, line) }
	loader, err := New(opts, "github:example/mill")
	if err != nil {
		t.Fatal(err)
	}
	check("first load", summary(loader.Load(t.Context())), "1.2.0 1.1.0 1.0.0 [200 200 200]")
	check("refresh", summary(loader.Load(t.Context())), "1.2.0 1.1.0 1.0.0 [304 304 304]")
	if !slices.ContainsFunc(told, func(line string) bool { return strings.Contains(line, "could not be kept") }) {
		t.Errorf("was told %q", told)
	}
}

func TestAFileNamedLikeGitHubIsAFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no name has a colon there")
	}
	opts := serveGitHub(t, func(http.ResponseWriter, *http.Request) { t.Error("the server was asked") })
	t.Chdir(t.TempDir())
	notes := []byte("## 3.0\n- Oak")
	err := errors.Join(os.Mkdir("github:example", 0o700), os.WriteFile("github:example/mill", notes, 0o600))
	if err != nil {
		t.Fatal(err)
	}
	if got := summary(Load(t.Context(), opts, "github:example/mill")); got != "3.0" {
		t.Errorf("got %s", got)
	}
}

// inProcess answers for every host without dialling.
type inProcess struct{ handler http.Handler }

func (p inProcess) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	p.handler.ServeHTTP(recorder, r)
	return recorder.Result(), nil
}

func TestReleasesOf(t *testing.T) {
	api := &releasesAPI{}
	opts := (&Options{CacheDir: t.TempDir(), Client: &http.Client{Transport: inProcess{api}}}).withDefaults()
	setGitHubEnv(t)
	if opts.releasesOf(millOnGitHub, opts.ParseOptions) != nil {
		t.Error("releases are read without a token")
	}
	setGitHubEnv(t, "GH_TOKEN="+testToken, "GH_HOST=git.example.com", "GH_ENTERPRISE_TOKEN="+testToken)
	for _, repository := range []string{"", "example/mill", "https://git.example.com/a/b", "https://github.com/a"} {
		if opts.releasesOf(repository, opts.ParseOptions) != nil {
			t.Errorf("%q has releases", repository)
		}
	}
	for _, opts.Offline = range []bool{true, false} {
		_, err := opts.releasesOf(millOnGitHub, opts.ParseOptions).load(t.Context())
		if !errors.Is(err, errNoReleases) {
			t.Errorf("offline %t: got %v", opts.Offline, err)
		}
	}
	api.publish("v1.0.0")
	if got := summary(opts.releasesOf(millOnGitHub, opts.ParseOptions).load(t.Context())); got != "1.0.0" {
		t.Errorf("got %s", got)
	}
}

const millOnGitHub = "https://github.com/example/mill"
