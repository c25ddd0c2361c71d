package server

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/feed"
	"github.com/gorelnotes/go-relnotes/render/formats"
)

// response is a finished answer to a query, in one encoding.
type response struct {
	mediaType, tag string
	gzipped        bool
	body           *body
}

func (h *Handler) serve(w http.ResponseWriter, r *http.Request, path string, route route) {
	ready, release, err := h.prepare(r, path, route)
	if err != nil {
		h.fail(w, r, err)
		return
	}
	defer release()
	ready.send(w, r)
}

// prepare is apart from the sending, so that a slow client keeps no snapshot alive.
func (h *Handler) prepare(r *http.Request, path string, route route) (_ *response, release func(), _ error) {
	data := h.current.Load()
	asked, err := parseRequest(r.URL.RawQuery, route, data.feed)
	if err != nil {
		return nil, nil, err
	}
	key := cacheKey{
		generation: data.generation,
		address:    path + asked.canonical,
		gzipped:    acceptsGzip(r.Header.Get("Accept-Encoding")) && !isZipped(route),
		isHeavy:    isHeavy(route, asked.feed.Limit, data.feed.Limit),
	}
	if route.isFeed {
		// A feed holds its own address, so each host name gets a response of its own.
		base := h.baseURL(r, path)
		key.address = base + key.address
		asked.feed.Self = key.address
		asked.home = base + "/"
	}
	write := func(ctx context.Context, w io.Writer) (render.Format, error) {
		return asked.write(ctx, w, data.changelog, route)
	}
	return h.respond(r.Context(), key, write)
}

// isZipped reports whether gzip would gain nothing, as for a workbook.
func isZipped(route route) bool {
	format, err := builtIn.ByName(route.format)
	return err == nil && format.Binary
}

var builtIn = formats.Registry(nil)

// isHeavy reports whether a response may hold the whole changelog: a download, or a feed far past its usual limit.
func isHeavy(route route, limit, usual int) bool {
	const manyItems = 1000
	if route.isFeed {
		return limit != usual && (limit == feed.NoLimit || limit > manyItems)
	}
	return !route.isPage
}

// writer writes the body of a response, and returns its format.
type writer func(context.Context, io.Writer) (render.Format, error)

// respond returns the response for key, which write makes in its turn unless it is cached.
func (h *Handler) respond(ctx context.Context, key cacheKey, write writer) (_ *response, release func(), _ error) {
	return h.cache.get(ctx, key, func(ctx context.Context) (*response, error) {
		ctx, cancel := context.WithTimeout(ctx, h.opts.RenderTimeout)
		defer cancel()
		return h.turns.run(ctx, key.isHeavy, func(ctx context.Context) (*response, error) {
			ready := &response{gzipped: key.gzipped, body: &body{spool: h.spool}}
			if err := ready.fill(ctx, write); err != nil {
				ready.body.free()
				return nil, cmp.Or(ready.body.err, ctx.Err(), err)
			}
			return ready, nil
		})
	})
}

// fill writes the body, and sets the headers that depend on it.
func (ready *response) fill(ctx context.Context, write writer) (err error) {
	// This is no goroutine of net/http, which would recover.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	const bufferBytes = 32 << 10
	buffer := bufio.NewWriterSize(ready.body, bufferBytes)
	var encoded io.Writer = buffer
	finish := func() error { return nil }
	if ready.gzipped {
		packer := gzip.NewWriter(buffer)
		encoded, finish = packer, packer.Close
	}
	sum := sha256.New()
	format, err := write(ctx, io.MultiWriter(sum, encoded))
	if err != nil {
		return err
	}
	ready.mediaType = format.MediaType
	ready.tag = hex.EncodeToString(sum.Sum(nil)[:12])
	return cmp.Or(finish(), buffer.Flush())
}

// send writes the response, or as much of it as the request's headers ask for.
func (ready *response) send(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	size := ready.body.size()
	tag := ready.tag
	if ready.gzipped {
		tag += "-gzip"
		header.Set("Content-Encoding", "gzip")
		// ServeContent omits the length of an encoded body. The one set here is only true of all of it.
		header.Set("Content-Length", strconv.FormatInt(size, 10))
		r = withoutRange(r)
	}
	header.Set("Content-Type", ready.mediaType)
	header.Set("ETag", `"`+tag+`"`)
	header.Set("Cache-Control", "no-cache")
	header.Add("Vary", "Accept-Encoding")
	http.ServeContent(w, r, "", time.Time{}, io.NewSectionReader(ready.body, 0, size))
}

func withoutRange(r *http.Request) *http.Request {
	if r.Header.Get("Range") != "" {
		r = r.Clone(r.Context())
		r.Header.Del("Range")
	}
	return r
}

// baseURL returns the handler's address, with the prefix that it is mounted under.
func (h *Handler) baseURL(r *http.Request, path string) string {
	if h.opts.BaseURL != "" {
		return strings.TrimSuffix(h.opts.BaseURL, "/")
	}
	base := url.URL{Scheme: "http", Host: cmp.Or(r.Host, "localhost")}
	if r.TLS != nil {
		base.Scheme = "https"
	}
	if asked, err := url.ParseRequestURI(r.RequestURI); err == nil {
		base.Path = strings.TrimSuffix(asked.Path, path)
	}
	return base.String()
}

func acceptsGzip(header string) bool {
	for offer := range strings.SplitSeq(header, ",") {
		name, weight, weighted := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q=")
		if !strings.EqualFold(name, "gzip") {
			continue
		}
		if !weighted {
			return true
		}
		// "gzip;q=0" is a refusal.
		quality, err := strconv.ParseFloat(weight, 64)
		return err == nil && quality > 0
	}
	return false
}
