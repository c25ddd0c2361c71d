package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// page is one answer of a server.
type page struct {
	address string
	// etag and lastModified let the server tell that the page has not changed.
	etag, lastModified string
	// text is the body, converted from its charset.
	text   []byte
	isJSON bool
	// next is nil on the last page.
	next *url.URL
}

// reply is all the pages of an address.
type reply struct {
	pages []*page
	// changed is set if any page was sent anew.
	changed bool
	// cut is set if the server names a next page and will not give it.
	cut bool
}

func (r reply) text() []byte {
	texts := make([][]byte, len(r.pages))
	for i, p := range r.pages {
		texts[i] = p.text
	}
	return bytes.Join(texts, []byte("\n"))
}

// repeats reports whether r, which was asked for on condition, is what last was.
func (r reply) repeats(last reply) bool {
	return !r.changed && r.cut == last.cut && len(r.pages) == len(last.pages)
}

func (r reply) parse(ctx context.Context, opts *relnotes.ParseOptions) (*relnotes.Changelog, error) {
	c, err := relnotes.Parse(ctx, bytes.NewReader(r.text()), opts)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	if r.cut {
		c.Diagnostics = append(c.Diagnostics, relnotes.Diagnostic{
			Code:    relnotes.CodeUnread,
			Message: fmt.Sprintf("the server gives no page after page %d, so releases are missing", len(r.pages)),
			Source:  relnotes.Source{File: opts.File},
		})
	}
	return c, nil
}

// getPages follows target to its last page. Every page is asked for, since one
// that has not changed says nothing about the next.
func (a *address) getPages(ctx context.Context, deadline time.Time, target *url.URL, last []*page) (reply, error) {
	var r reply
	var size int64
	seen := map[string]bool{}
	for next := target; next != nil; {
		number := len(r.pages) + 1
		if seen[next.String()] {
			return reply{}, fmt.Errorf("page %d leads back to an earlier page", number-1)
		}
		seen[next.String()] = true
		// After a change, releases move from page to page without a new time of their own.
		var known *page
		if !r.changed && number <= len(last) && last[number-1].address == next.String() {
			known = last[number-1]
		}
		var p *page
		var changed bool
		err := retry(ctx, deadline, func(ctx context.Context) (err error) {
			p, changed, err = a.getPage(ctx, next, known, size)
			return err
		})
		switch {
		case number > 1 && errors.Is(err, errUnprocessable):
			r.cut = true // GitHub's way to end a very long list
			return r, nil
		case number > 1 && err != nil:
			return reply{}, fmt.Errorf("page %d: %w", number, err)
		case err != nil:
			return reply{}, err
		}
		r.pages = append(r.pages, p)
		r.changed = r.changed || changed
		size += int64(len(p.text))
		next = p.next
	}
	return r, nil
}

// getPage makes one attempt at a page, which follows pages of that size and may be known from last time.
func (a *address) getPage(
	ctx context.Context, target *url.URL, known *page, size int64,
) (_ *page, changed bool, _ error) {
	response, err := a.get(ctx, target, known)
	if err != nil {
		return nil, false, err
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	unchanged := response.StatusCode == http.StatusNotModified && known != nil
	if !unchanged && response.StatusCode != http.StatusOK {
		if a.refusal != nil {
			return nil, false, a.refusal(response)
		}
		return nil, false, statusError(response)
	}
	next, err := nextPage(response, target)
	if err != nil {
		return nil, false, err
	}
	header := response.Header
	if unchanged {
		p := *known
		// A server need not repeat its links for a page that has not changed.
		if next != nil {
			p.next = next
		}
		return &p, false, nil
	}
	p := &page{
		address:      target.String(),
		etag:         header.Get("ETag"),
		lastModified: header.Get("Last-Modified"),
		next:         next,
	}
	p.text, p.isJSON, err = readBody(response, &a.parse, size)
	return p, true, err
}

// get asks for target, unless it is still what it was last time.
func (a *address) get(ctx context.Context, target *url.URL, known *page) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "relnotes")
	if known != nil && known.etag != "" {
		request.Header.Set("If-None-Match", known.etag)
	}
	if known != nil && known.lastModified != "" {
		request.Header.Set("If-Modified-Since", known.lastModified)
	}
	response, err := a.client.Do(request)
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		return nil, temporaryError{cause: urlErr.Err} // without the address, which may hold a token
	}
	return response, err
}

// nextPage returns the page that follows the answer to asked, or nil. It must
// be on the same host, since the address and the client may carry credentials.
func nextPage(response *http.Response, asked *url.URL) (*url.URL, error) {
	answered := asked
	if response.Request != nil {
		answered = response.Request.URL // after any redirects
	}
	link := nextLink(response.Header)
	if link == "" {
		return numberedPage(answered, response.Header.Get("X-Next-Page")), nil
	}
	next, err := answered.Parse(link)
	if err != nil {
		return nil, errors.New("the reply has a next page, but its address is not valid")
	}
	if next.Scheme != answered.Scheme || !strings.EqualFold(next.Host, answered.Host) {
		// GitLab behind a proxy links to its inner name, but gives the page's number too.
		next = numberedPage(answered, response.Header.Get("X-Next-Page"))
	}
	if next == nil {
		return nil, errors.New("the reply has a next page on another host, which is not followed")
	}
	if next.User == nil {
		next.User = answered.User
	}
	return next, nil
}

// numberedPage returns the address of that page, or nil if there is no number.
func numberedPage(current *url.URL, number string) *url.URL {
	if number == "" {
		return nil
	}
	next := *current
	query := next.Query()
	query.Set("page", number)
	next.RawQuery = query.Encode()
	return &next
}

// linkSyntax matches one link of a Link header with its parameters, and the relation among those.
var linkSyntax = sync.OnceValue(func() (re struct{ link, relation *regexp.Regexp }) {
	re.link = regexp.MustCompile(`<([^>]*)>((?:"[^"]*"|[^<"])*)`)
	re.relation = regexp.MustCompile(`;\s*rel\s*=\s*(?:"([^"]*)"|([^\s;,]*))`)
	return re
})

// nextLink returns the address that has rel="next", or "".
func nextLink(header http.Header) string {
	re := linkSyntax()
	for _, link := range re.link.FindAllStringSubmatch(strings.Join(header.Values("Link"), ","), -1) {
		relation := re.relation.FindStringSubmatch(strings.ToLower(link[2]))
		if relation != nil && slices.Contains(strings.Fields(relation[1]+relation[2]), "next") {
			return link[1]
		}
	}
	return ""
}
