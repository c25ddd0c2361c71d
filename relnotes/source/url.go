package source

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// rawHost serves the files of GitHub's repositories without a page around them.
const rawHost = "raw.githubusercontent.com"

func isURL(location string) bool {
	lower := strings.ToLower(location)
	return strings.HasPrefix(lower, "http://") || strings.HasPrefix(lower, "https://")
}

// address is a changelog on the web.
type address struct {
	text    string
	parse   relnotes.ParseOptions
	client  *http.Client
	timeout time.Duration
	// last is what the address gave last time, or nil.
	last atomic.Pointer[fetched]
}

// fetched is a changelog, with the headers by which a server can tell that it has not changed.
type fetched struct {
	etag, lastModified string
	changelog          *relnotes.Changelog
}

func (a *address) load(ctx context.Context) (*relnotes.Changelog, error) {
	target, err := url.Parse(a.text)
	if err != nil || target.Host == "" {
		return nil, invalidError("an input starts like a URL but is not a valid one")
	}
	// The name goes into documents and logs, so it must carry no password or token.
	opts := a.parse
	opts.File = (&url.URL{Scheme: target.Scheme, Host: target.Host, Path: target.Path}).String()

	var c *relnotes.Changelog
	err = retry(ctx, a.timeout, func(ctx context.Context) (err error) {
		c, err = a.fetch(ctx, rawAddress(target), &opts)
		return err
	})
	_, named := errors.AsType[*relnotes.InputError](err)
	if err != nil && !named {
		return nil, &relnotes.InputError{Source: relnotes.Source{File: opts.File}, Err: err}
	}
	return c, err
}

// fetch makes one attempt.
func (a *address) fetch(
	ctx context.Context, target *url.URL, opts *relnotes.ParseOptions,
) (*relnotes.Changelog, error) {
	last := a.last.Load()
	response, err := a.get(ctx, target, last)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	if response.StatusCode == http.StatusNotModified && last != nil {
		return last.changelog, nil
	}
	if response.StatusCode != http.StatusOK {
		return nil, statusError(response)
	}
	c, err := relnotes.Parse(ctx, response.Body, opts)
	if err != nil {
		return nil, err
	}
	for i := range c.Releases {
		if c.Releases[i].Project == "" {
			c.Releases[i].Project = projectOfAddress(target)
		}
	}
	header := response.Header
	a.last.Store(&fetched{etag: header.Get("ETag"), lastModified: header.Get("Last-Modified"), changelog: c})
	return c, nil
}

// get asks for target, unless it is still what it was last time.
func (a *address) get(ctx context.Context, target *url.URL, last *fetched) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "relnotes")
	if last != nil && last.etag != "" {
		request.Header.Set("If-None-Match", last.etag)
	}
	if last != nil && last.lastModified != "" {
		request.Header.Set("If-Modified-Since", last.lastModified)
	}
	response, err := a.client.Do(request)
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		return nil, temporaryError{cause: urlErr.Err} // without the address, which may hold a token
	}
	return response, err
}

// rawAddress turns the address of a file's page on GitHub, which has the path
// /OWNER/NAME/blob/REF/FILE, into that of the file.
func rawAddress(u *url.URL) *url.URL {
	onGitHub := strings.EqualFold(strings.TrimPrefix(u.Host, "www."), "github.com")
	parts := strings.SplitN(u.Path, "/", 5)
	if !onGitHub || len(parts) < 5 || parts[3] != "blob" {
		return u
	}
	return &url.URL{Scheme: "https", Host: rawHost, Path: path.Join("/", parts[1], parts[2], parts[4])}
}

// projectOfAddress names the project of a changelog that cites none, as a folder would.
func projectOfAddress(u *url.URL) string {
	parts := strings.Split(u.Path, "/")
	if u.Host == rawHost && len(parts) > 3 {
		return parts[1] + "/" + parts[2]
	}
	folder := path.Base(path.Dir(u.Path))
	if folder == "/" || folder == "." {
		return u.Hostname()
	}
	return folder
}
