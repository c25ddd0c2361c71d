package server

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// response is a finished answer to a query.
type response struct {
	mediaType, tag string
	body, gzipped  []byte
}

func (h *Handler) serve(w http.ResponseWriter, r *http.Request, path string, route route) {
	now := h.current.Load()
	q, err := parseQuery(r.URL.RawQuery, route, now.feed)
	if err != nil {
		h.fail(w, r, err)
		return
	}
	key := path + q.canonical
	if route.isFeed {
		base := h.baseURL(r, path)
		key = base + key
		q.feed.Self, q.home = key, base+"/"
	}
	ready, err := now.cache.get(r.Context(), key, func() (*response, error) { return h.render(r.Context(), now, q, route) })
	if err != nil {
		h.fail(w, r, err)
		return
	}
	body, tag, header := ready.body, ready.tag, w.Header()
	if ready.gzipped != nil && acceptsGzip(r.Header.Get("Accept-Encoding")) {
		body, tag = ready.gzipped, tag+"-gzip"
		header.Set("Content-Encoding", "gzip")
		header.Set("Content-Length", strconv.Itoa(len(body))) // ServeContent omits it for an encoded body
		r = withoutRange(r)
	}
	header.Set("Content-Type", ready.mediaType)
	header.Set("ETag", `"`+tag+`"`)
	header.Set("Cache-Control", "no-cache")
	header.Add("Vary", "Accept-Encoding")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

func withoutRange(r *http.Request) *http.Request {
	if r.Header.Get("Range") != "" {
		r = r.Clone(r.Context())
		r.Header.Del("Range")
	}
	return r
}

// render makes a response. It outlives the request that started it, since others may wait for it.
func (h *Handler) render(ctx context.Context, now *snapshot, q *query, route route) (*response, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), h.opts.RenderTimeout)
	defer cancel()
	select {
	case h.renders <- struct{}{}:
		defer func() { <-h.renders }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	c, err := q.answer(ctx, now.changelog)
	if err != nil {
		return nil, err
	}
	if route.isFeed {
		// The link must not depend on what the other filters leave.
		whole, err := relnotes.Filter{Projects: q.filter.Projects}.Apply(now.changelog)
		if err != nil {
			return nil, err
		}
		q.feed.Link = cmp.Or(q.feed.WithDefaults(whole).Link, q.home)
	}
	format := route.format(q)
	var body, gzipped bytes.Buffer
	if err := format.Renderer.Render(ctx, &body, c); err != nil {
		return nil, err
	}
	sum := sha256.Sum256(body.Bytes())
	ready := &response{mediaType: format.MediaType, tag: hex.EncodeToString(sum[:12]), body: body.Bytes()}
	if format.Binary {
		return ready, nil
	}
	packer := gzip.NewWriter(&gzipped)
	_, err = packer.Write(ready.body)
	err = errors.Join(err, packer.Close())
	ready.gzipped = gzipped.Bytes()
	return ready, err
}

func (h *Handler) fail(w http.ResponseWriter, r *http.Request, err error) {
	_, unknownVersion := errors.AsType[*relnotes.VersionError](err)
	_, gap := errors.AsType[*relnotes.GapError](err)
	_, tooLarge := errors.AsType[*relnotes.LimitError](err)
	switch {
	case gap:
		http.Error(w, err.Error()+"; add allow-gaps to get it anyway", http.StatusBadRequest)
	case unknownVersion || tooLarge || errors.Is(err, relnotes.ErrInvalid):
		http.Error(w, err.Error(), http.StatusBadRequest)
	case errors.Is(err, errBusy) || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled):
		w.Header().Set("Retry-After", "5")
		http.Error(w, "the server is busy; try again", http.StatusServiceUnavailable)
	default:
		h.opts.Logger.ErrorContext(r.Context(), "render failed", "path", r.URL.Path, "error", err)
		http.Error(w, "the response could not be made; see the server's log", http.StatusInternalServerError)
	}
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
		if strings.EqualFold(name, "gzip") {
			q, err := strconv.ParseFloat(weight, 64)
			return !weighted || err == nil && q > 0
		}
	}
	return false
}
