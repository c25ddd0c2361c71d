package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

const (
	mostAttempts = 4
	firstBackoff = 250 * time.Millisecond
)

// fetcher reads URLs, and asks for one that it has read before only if it changed.
type fetcher struct {
	client  *http.Client
	timeout time.Duration
	seen    map[input]fetched
}

type fetched struct {
	tag, modified string
	changelog     *relnotes.Changelog
}

func newFetcher(timeout time.Duration) *fetcher {
	return &fetcher{client: &http.Client{}, timeout: timeout, seen: map[input]fetched{}}
}

// temporaryError is a failure that another attempt may not meet.
type temporaryError struct {
	error
	// wait is what the server asked for, or 0.
	wait time.Duration
}

func (f *fetcher) fetch(ctx context.Context, address string, opts *relnotes.ParseOptions) (*relnotes.Changelog, error) {
	target, err := url.Parse(address)
	if err != nil || target.Host == "" {
		return nil, usageError("an input starts like a URL but is not a valid one")
	}
	// The name goes into documents and logs, so it must carry no password or token.
	opts.File = (&url.URL{Scheme: target.Scheme, Host: target.Host, Path: target.Path}).String()
	ctx, cancel := context.WithTimeout(ctx, f.timeout)
	defer cancel()
	fail := func(err error) error {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			err = fmt.Errorf("no whole answer within %s; raise it with --timeout", f.timeout)
		}
		return &relnotes.InputError{Source: relnotes.Source{File: opts.File}, Err: err}
	}
	for attempt := 1; ; attempt++ {
		c, err := f.attempt(ctx, rawAddress(target), opts)
		temporary, again := errors.AsType[temporaryError](err)
		switch _, placed := errors.AsType[*relnotes.InputError](err); {
		case err == nil, placed && ctx.Err() == nil:
			return c, err
		case !again || attempt == mostAttempts:
			return nil, fail(err)
		}
		wait := max(temporary.wait, firstBackoff<<(attempt-1))
		if deadline, _ := ctx.Deadline(); time.Until(deadline) < wait {
			return nil, fail(fmt.Errorf("%w; the next attempt, in %s, would be past --timeout", err, wait.Round(time.Millisecond)))
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil, fail(ctx.Err())
		}
	}
}

func (f *fetcher) attempt(ctx context.Context, target *url.URL, opts *relnotes.ParseOptions) (*relnotes.Changelog, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target.String(), nil)
	if err != nil {
		return nil, err
	}
	key := input{opts.Project, target.String()}
	before := f.seen[key]
	for name, value := range map[string]string{"User-Agent": "relnotes", "If-None-Match": before.tag, "If-Modified-Since": before.modified} {
		if value != "" {
			request.Header.Set(name, value)
		}
	}
	response, err := f.client.Do(request)
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		return nil, temporaryError{error: urlErr.Err} // without the address, which may hold a token
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	switch status, wait := response.StatusCode, retryAfter(response.Header.Get("Retry-After")); {
	case status == http.StatusNotModified && before.changelog != nil:
		return before.changelog, nil
	case status == http.StatusTooManyRequests, status >= http.StatusInternalServerError, status == http.StatusForbidden && wait > 0:
		return nil, temporaryError{errors.New("the server answered " + response.Status), wait}
	case status != http.StatusOK:
		return nil, errors.New("the server answered " + response.Status)
	}
	c, err := relnotes.Parse(ctx, response.Body, opts)
	if err != nil {
		return nil, err
	}
	for i := range c.Releases {
		if r := &c.Releases[i]; r.Project == "" {
			r.Project = projectOfAddress(target)
		}
	}
	f.seen[key] = fetched{response.Header.Get("ETag"), response.Header.Get("Last-Modified"), c}
	return c, nil
}

func retryAfter(value string) time.Duration {
	if seconds, err := strconv.ParseUint(value, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(value); err == nil {
		return time.Until(at)
	}
	return 0
}

// rawAddress turns the address of a file's page on GitHub into that of the file.
func rawAddress(u *url.URL) *url.URL {
	parts := strings.SplitN(u.Path, "/", 5)
	if !strings.EqualFold(strings.TrimPrefix(u.Host, "www."), "github.com") || len(parts) < 5 || parts[3] != "blob" {
		return u
	}
	return &url.URL{Scheme: "https", Host: "raw.githubusercontent.com", Path: path.Join("/", parts[1], parts[2], parts[4])}
}

// projectOfAddress names the project of a changelog that cites none, as a folder would.
func projectOfAddress(u *url.URL) string {
	if parts := strings.Split(u.Path, "/"); u.Host == "raw.githubusercontent.com" && len(parts) > 3 {
		return parts[1] + "/" + parts[2]
	}
	if folder := path.Base(path.Dir(u.Path)); folder != "/" && folder != "." {
		return folder
	}
	return u.Hostname()
}
