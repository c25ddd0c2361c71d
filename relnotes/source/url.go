package source

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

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
	offline bool
	// refusal, if set, describes an answer that is no page in place of statusError.
	refusal func(*http.Response) error
	// last is what the address gave last time, or nil.
	last atomic.Pointer[fetched]
}

// fetched is a changelog, with the reply that it was read from.
type fetched struct {
	reply
	changelog *relnotes.Changelog
}

func (a *address) load(ctx context.Context) (*relnotes.Changelog, error) {
	target, err := url.Parse(a.text)
	if err != nil || target.Host == "" {
		return nil, invalidError("an input starts like a URL but is not a valid one")
	}
	// The name goes into documents and logs, so it must carry no password or token.
	opts := a.parse
	opts.File = (&url.URL{Scheme: target.Scheme, Host: target.Host, Path: target.Path}).String()

	c, err := a.fetch(ctx, rawAddress(target), &opts)
	_, named := errors.AsType[*relnotes.InputError](err)
	if err != nil && !named {
		return nil, &relnotes.InputError{Source: relnotes.Source{File: opts.File}, Err: err}
	}
	return c, err
}

// fetch reads all pages as one input, since a list of releases is judged as a whole.
func (a *address) fetch(
	ctx context.Context, target *url.URL, opts *relnotes.ParseOptions,
) (*relnotes.Changelog, error) {
	if a.offline {
		return nil, errors.New("the run is offline, and only repositories are cached, not files on the web")
	}
	ctx, deadline, cancel := a.bound(ctx)
	defer cancel()
	last := cmp.Or(a.last.Load(), &fetched{})
	got, err := a.getPages(ctx, deadline, target, last.pages)
	if err != nil {
		return nil, err
	}
	if got.repeats(last.reply) {
		return last.changelog, nil
	}
	c, err := got.parse(ctx, opts)
	if err != nil {
		return nil, err
	}
	locate(c, target, got.pages[0].isJSON)
	a.last.Store(&fetched{reply: got, changelog: c})
	return c, nil
}

// bound starts the time that one load is allowed.
func (a *address) bound(ctx context.Context) (_ context.Context, deadline time.Time, _ context.CancelFunc) {
	deadline = time.Now().Add(a.timeout)
	ctx, cancel := context.WithDeadlineCause(ctx, deadline, timeoutError("no whole answer within "+a.timeout.String()))
	return ctx, deadline, cancel
}

// locate gives the releases what their address tells and their text does not.
func locate(c *relnotes.Changelog, target *url.URL, isJSON bool) {
	project := projectOfAddress(target)
	file, _ := onForge(target)
	for i := range c.Releases {
		r := &c.Releases[i]
		r.Project = cmp.Or(r.Project, project)
		// JSON that is kept in a repository may be about any other.
		if !isJSON {
			r.Repository = cmp.Or(r.Repository, file.repository)
			r.Folder = cmp.Or(r.Folder, file.folder)
		}
	}
}
