package server_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/server"
)

func serving(t *testing.T, opts server.Options) *server.Handler {
	t.Helper()
	opts.Logger = slog.New(slog.DiscardHandler)
	return fixture.Must(server.New(t.Context(), func(context.Context) (*relnotes.Changelog, error) { return fixture.Orchard(t), nil }, &opts))(t)
}

func ask(h http.Handler, method, target string, header ...string) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequest(method, target, nil), httptest.NewRecorder()
	for i := 0; i+1 < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	h.ServeHTTP(answer, request)
	return answer
}

func TestRoutes(t *testing.T) {
	h := http.StripPrefix("/at", serving(t, server.Options{}))
	for _, tc := range []struct {
		target         string
		code           int
		mediaType, has string
	}{
		{"/?kind=fix&q=a", 200, "text/html", `<link rel="alternate" type="application/atom&#43;xml" title="Atom" href="feed.atom?kind=fix&amp;q=a">`},
		{"/?from=2.3.2&to=2.5.0", 200, "text/html", `href="changes.xlsx?from=2.3.2&amp;to=2.5.0"`},
		{"/feed.rss?kind=fix&group=Auth", 200, "application/rss+xml", "refuse a token"},
		{"/feed.atom?limit=1&kind=fix", 200, "application/atom+xml", `href="http://example.com/at/feed.atom?kind=fix&amp;limit=1" rel="self"`},
		{"/feed.json?match=nothing", 200, "application/feed+json", `"items": []`},
		{"/changes.json?from=2.3.2&to=2.5.0", 200, "application/json", `"lossless_target":"2.5.1"`},
		{"/changes.xlsx", 200, "application/vnd.openxmlformats", "PK"},
		{"/changes.csv?security", 200, "text/csv", "CVE-2099-1001"},
		{"/changes.md?latest=true", 200, "text/markdown", "## 2.5.1"},
		{"/healthz", 200, "application/json", `"status":"ok"`},
		{"/feed.rss?kind=bugs", 400, "text/plain", `unknown kind "bugs"`},
		{"/feed.rss?limit=-1", 400, "text/plain", "no value for limit"},
		{"/feed.rss?file=CHANGELOG.md", 400, "text/plain", `unknown parameter "file"`},
		{"/changes.md?from=2.3.2", 400, "text/plain", "both from and to"},
		{"/changes.md?from=2.3.9&to=latest", 400, "text/plain", "the nearest known are"},
		{"/changes.md?a=%zz", 400, "text/plain", "malformed"},
		{"/?from=2.3.2&to=&fbclid=a&gclid=b&utm_source=c", 200, "text/html", "2.3.2 → 2.5.1"},
		{"/?page=99", 200, "text/html", "<article"},
		{"/?page=next", 400, "text/html", "no value for page"},
		{"/?from=2.3.9&to=latest", 400, "text/html", `name="from" value="2.3.9"`},
		{"/?release=2.9", 400, "text/html", "unknown release"},
		{"/?a=%zz", 400, "text/html", "malformed"},
		{"/feed.rss?group=Auht", 400, "text/plain", `unknown group "Auht"; the notes have Auth`},
		{"/feed.rss?release=2.9", 200, "application/rss+xml", "<channel>"},
		{"/feed.rss?release=two", 400, "text/plain", "unknown release"},
		{"/feed.rss?page=2", 400, "text/plain", `unknown parameter "page"`},
		{"/changes.csv?q=512", 200, "text/csv", "conveyor"},
		{"/CHANGELOG.md", 404, "text/plain", "not found"},
	} {
		answer := ask(h, http.MethodGet, "/at"+tc.target)
		if answer.Code != tc.code || !strings.HasPrefix(answer.Header().Get("Content-Type"), tc.mediaType) || !strings.Contains(answer.Body.String(), tc.has) {
			t.Errorf("%s: %d %v\n%.600s", tc.target, answer.Code, answer.Header(), answer.Body)
		}
	}
	fixture.Equal(t, ask(h, http.MethodPost, "/at/feed.rss").Code, http.StatusMethodNotAllowed)
}

func TestConditionalHeadAndGzip(t *testing.T) {
	h := serving(t, server.Options{})
	plain, packed := ask(h, http.MethodGet, "/feed.atom", "Accept-Encoding", "gzip;q=0"), ask(h, http.MethodGet, "/feed.atom", "Accept-Encoding", "br, gzip")
	fixture.Equal(t, fixture.Must(io.ReadAll(fixture.Must(gzip.NewReader(packed.Body))(t)))(t), plain.Body.Bytes())
	fixture.Equal(t, plain.Header().Get("ETag") != packed.Header().Get("ETag") && packed.Header().Get("Vary") == "Accept-Encoding", true)
	head := ask(h, http.MethodHead, "/feed.atom")
	fixture.Equal(t, head.Body.Len() == 0 && head.Header().Get("Content-Length") == plain.Header().Get("Content-Length"), true)
	fixture.Check(t, h.Refresh(t.Context()))
	fixture.Equal(t, ask(h, http.MethodGet, "/feed.atom", "If-None-Match", plain.Header().Get("ETag")).Code, http.StatusNotModified)
	fixture.Equal(t, ask(h, http.MethodGet, "/feed.atom", "If-None-Match", packed.Header().Get("ETag"), "Accept-Encoding", "gzip").Code, http.StatusNotModified)
}

func TestAFailedRefreshKeepsTheLastGoodData(t *testing.T) {
	var log bytes.Buffer
	text, failure := "## 1.0.0\n- Oil it", error(nil)
	h := fixture.Must(server.New(t.Context(), func(context.Context) (*relnotes.Changelog, error) { return fixture.Parse(t, text), failure },
		&server.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))}))(t)
	has := func(target, words string) bool {
		return strings.Contains(ask(h, http.MethodGet, target).Body.String(), words)
	}
	text, failure = "## 1.0.0\n- Sand it", errors.New("the disk is gone")
	fixture.Equal(t, errors.Is(h.Refresh(t.Context()), failure), true)
	fixture.Equal(t, []bool{has("/feed.rss", "Oil it"), has("/healthz", "stale"), has("/healthz", "the disk is gone"), strings.Contains(log.String(), "the disk is gone")}, []bool{true, true, true, true})
	failure = nil
	fixture.Check(t, h.Refresh(t.Context()))
	fixture.Equal(t, has("/feed.rss", "Sand it") && has("/healthz", `"ok"`), true)
}

func TestManyRequestsWithATinyCache(t *testing.T) {
	h := serving(t, server.Options{MaxCacheBytes: 20 << 10, MaxRenders: 1})
	var group sync.WaitGroup
	for _, kind := range relnotes.Kinds() {
		group.Go(func() {
			for _, path := range []string{"/feed.rss", "/changes.md?kind=" + string(kind), "/feed.rss"} {
				fixture.Equal(t, ask(h, http.MethodGet, path).Code, http.StatusOK)
			}
		})
	}
	fixture.Check(t, h.Refresh(t.Context()))
	group.Wait()
}

func TestARenderThatTakesTooLongGets503(t *testing.T) {
	answer := ask(serving(t, server.Options{RenderTimeout: time.Nanosecond}), http.MethodGet, "/changes.xlsx")
	fixture.Equal(t, answer.Code == http.StatusServiceUnavailable && answer.Header().Get("Retry-After") != "", true)
}

// BenchmarkCachedFeedDuringRefreshes asks for the Kubernetes feed over loopback,
// while the server reloads the changelogs without pause and finds them changed each time.
func BenchmarkCachedFeedDuringRefreshes(b *testing.B) {
	fixture.Corpus(b, "fragments") // skips here, where that is allowed
	var loads atomic.Int64
	h := fixture.Must(server.New(b.Context(), func(context.Context) (*relnotes.Changelog, error) {
		c := fixture.Corpus(b, "kubernetes")
		c.Releases[0].Source.Line = int(loads.Add(1))
		return c, nil
	}, &server.Options{Logger: slog.New(slog.DiscardHandler)}))(b)
	web := httptest.NewServer(h)
	defer web.Close()
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64, DisableCompression: true}}
	ctx, stop := context.WithCancel(b.Context())
	var refreshing sync.WaitGroup
	refreshing.Go(func() {
		for ctx.Err() == nil {
			if err := h.Refresh(ctx); err != nil && ctx.Err() == nil {
				b.Error(err)
			}
		}
	})
	b.SetParallelism(4)
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			if err := fetchFeed(b.Context(), client, web.URL); err != nil {
				b.Error(err)
			}
		}
	})
	b.StopTimer()
	stop()
	refreshing.Wait()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "requests/s")
	b.ReportMetric(float64(loads.Load()-1), "refreshes")
}

func fetchFeed(ctx context.Context, client *http.Client, base string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, base+"/feed.atom?kind=fix", nil)
	if err != nil {
		return err
	}
	request.Header.Set("Accept-Encoding", "gzip")
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	if _, err = io.Copy(io.Discard, response.Body); response.StatusCode != http.StatusOK {
		err = errors.New(response.Status)
	}
	return errors.Join(err, response.Body.Close())
}
