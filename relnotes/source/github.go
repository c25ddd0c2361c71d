package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

const githubPrefix = "github:"

// errNoReleases matches a repository that publishes no releases.
var errNoReleases = errors.New("the repository publishes no releases")

func isGitHub(location string) bool {
	if !strings.HasPrefix(location, githubPrefix) {
		return false
	}
	_, err := os.Lstat(location)
	return err != nil
}

// githubReleases are the releases of a repository, as GitHub's API lists them.
type githubReleases struct {
	repository githubRepository
	// invalid is set if the input names no repository, or the token cannot be one.
	invalid error
	token   githubToken
	// web fetches the pages, and remembers them from one load to the next.
	web      *address
	cacheDir string
	offline  bool
	progress func(line string)
	// optional is set where commits can stand in for the releases.
	optional bool
}

// github returns the place for github:[HOST/]OWNER/NAME.
func (o *Options) github(location string, parse relnotes.ParseOptions) *githubReleases {
	repository, err := parseGitHub(strings.TrimPrefix(location, githubPrefix))
	if err != nil {
		return &githubReleases{invalid: err}
	}
	g := &githubReleases{
		repository: repository,
		token:      repository.token(),
		cacheDir:   o.CacheDir,
		offline:    o.Offline,
		progress:   o.Progress,
	}
	g.invalid = g.token.check()
	client := *o.Client
	client.Transport = &githubTransport{next: client.Transport, api: repository.api, token: g.token.secret}
	parse.File = repository.String()
	if parse.Repository == "" {
		parse.Repository = repository.page()
	}
	g.web = &address{parse: parse, client: &client, timeout: o.Timeout, refusal: g.refusal}
	return g
}

// releasesOf returns the releases of a repository on github.com, or nil for any
// other, and without a token: the few requests allowed then would not last for a stack.
// Its load fails with errNoReleases if there are none, or none are known offline.
func (o *Options) releasesOf(repository string, parse relnotes.ParseOptions) place {
	if !strings.HasPrefix(strings.ToLower(repository), "https://"+githubHost+"/") {
		return nil
	}
	g := o.github(repository, parse)
	if g.token.secret == "" {
		return nil
	}
	g.optional = true
	return g
}

func (g *githubReleases) load(ctx context.Context) (*relnotes.Changelog, error) {
	if g.invalid != nil {
		return nil, g.invalid
	}
	c, err := g.read(ctx)
	if err == nil {
		return c, nil
	}
	if _, named := errors.AsType[*relnotes.InputError](err); named {
		return nil, g.token.hide(err)
	}
	return nil, &relnotes.InputError{Source: relnotes.Source{File: g.repository.String()}, Err: g.token.hide(err)}
}

func (g *githubReleases) read(ctx context.Context) (*relnotes.Changelog, error) {
	ctx, deadline, cancel := g.web.bound(ctx)
	defer cancel()
	last := g.web.last.Load()
	if last == nil {
		kept, err := g.readCopy()
		if err != nil && g.offline {
			return nil, g.notKept(err)
		}
		last = &fetched{reply: kept}
	}
	got := last.reply
	if !g.offline {
		var err error
		if got, err = g.web.getPages(ctx, deadline, g.repository.releases(), last.pages); err != nil {
			return nil, err
		}
	}
	unchanged := g.offline || got.repeats(last.reply)
	if unchanged && last.changelog != nil {
		return last.changelog, nil
	}
	c, err := g.parse(ctx, got)
	// A page that is no list, such as a proxy's, must not replace a good copy.
	if !unchanged && (err == nil || errors.Is(err, errNoReleases)) {
		if err := g.writeCopy(got); err != nil {
			g.tell(fmt.Sprintf("its releases could not be kept for the next run: %v", err))
		}
	}
	if err != nil {
		return nil, err
	}
	g.web.last.Store(&fetched{reply: got, changelog: c})
	return c, nil
}

func (g *githubReleases) parse(ctx context.Context, got reply) (*relnotes.Changelog, error) {
	isNoList := func(p *page) bool { return !bytes.HasPrefix(bytes.TrimSpace(p.text), []byte("[")) }
	if slices.ContainsFunc(got.pages, isNoList) {
		return nil, fmt.Errorf("%w: the server's answer is no list of releases", relnotes.ErrNotChangelog)
	}
	if len(bytes.Trim(got.text(), "[] \t\r\n")) == 0 {
		return nil, fmt.Errorf("%w; git:%s reads its changelog or its commits", errNoReleases, g.repository.page())
	}
	return got.parse(ctx, &g.web.parse)
}

// notKept is the error for an offline run that has no copy to read.
func (g *githubReleases) notKept(cause error) error {
	switch {
	case g.optional:
		return errNoReleases
	case errors.Is(cause, os.ErrNotExist):
		return errors.New("the run is offline, and the cache has no copy of these releases")
	}
	return fmt.Errorf("the run is offline, and the cache's copy of these releases cannot be read: %w", cause)
}

func (g *githubReleases) tell(line string) {
	if g.progress != nil {
		g.progress(g.repository.String() + ": " + line)
	}
}

// githubTransport adds the API's headers. It sees each request on its own, so
// that no redirect or link takes the token to another host, port or scheme.
type githubTransport struct {
	next  http.RoundTripper
	api   *url.URL
	token string
}

func (t *githubTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Accept", "application/vnd.github+json")
	request.Header.Set("X-GitHub-Api-Version", "2022-11-28")
	if t.token != "" && sameOrigin(request.URL, t.api) {
		request.Header.Set("Authorization", "Bearer "+t.token)
	}
	if t.next == nil {
		return http.DefaultTransport.RoundTrip(request)
	}
	return t.next.RoundTrip(request)
}
