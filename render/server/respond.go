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
	"github.com/gorelnotes/go-relnotes/render"
)

// response is a finished answer to a query.
type response struct {
	mediaType, tag string
	body, gzipped  []byte
}

func (h *Handler) serve(w http.ResponseWriter, r *http.Request, path string, route route) {
	data := h.current.Load()
	asked, err := parseRequest(r.URL.RawQuery, route, data.feed)
	if err != nil {
		h.fail(w, r, err)
		return
	}
	key := path + asked.canonical
	if route.isFeed {
		// A feed holds its own address, so each host name gets a response of its own.
		base := h.baseURL(r, path)
		key = base + key
		asked.feed.Self = key
		asked.home = base + "/"
	}
	build := func() (*response, error) { return h.render(r.Context(), data.changelog, asked, route) }
	ready, err := data.cache.get(r.Context(), key, build)
	if err != nil {
		h.fail(w, r, err)
		return
	}
	ready.send(w, r)
}

// send writes the response, or as much of it as the request's headers ask for.
func (ready *response) send(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	body := ready.body
	tag := ready.tag
	if ready.gzipped != nil && acceptsGzip(r.Header.Get("Accept-Encoding")) {
		body = ready.gzipped
		tag += "-gzip"
		header.Set("Content-Encoding", "gzip")
		// ServeContent omits the length of an encoded body. The one set here is only true of all of it.
		header.Set("Content-Length", strconv.Itoa(len(body)))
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
func (h *Handler) render(ctx context.Context, c *relnotes.Changelog, asked *request, route route) (*response, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), h.opts.RenderTimeout)
	defer cancel()
	select {
	case h.renders <- struct{}{}:
		defer func() { <-h.renders }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	var body bytes.Buffer
	format, err := asked.write(ctx, &body, c, route)
	if err != nil {
		return nil, err
	}
	return newResponse(format, body.Bytes())
}

func newResponse(format render.Format, body []byte) (*response, error) {
	sum := sha256.Sum256(body)
	ready := &response{mediaType: format.MediaType, tag: hex.EncodeToString(sum[:12]), body: body}
	if format.Binary {
		return ready, nil // a workbook is zipped already
	}
	var gzipped bytes.Buffer
	packer := gzip.NewWriter(&gzipped)
	_, err := packer.Write(body)
	err = errors.Join(err, packer.Close())
	ready.gzipped = gzipped.Bytes()
	return ready, err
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
