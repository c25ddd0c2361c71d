package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

const millLog = "## 1.0.0\n- Oil the wheel\n"

func TestFetch(t *testing.T) {
	status := func(code int, retryAfter string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", retryAfter)
			w.WriteHeader(code)
		}
	}
	whole := func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, millLog) }
	for _, tc := range []struct {
		name     string
		answers  []http.HandlerFunc
		timeout  string
		requests int32
		want     string
	}{
		{"at once", []http.HandlerFunc{whole}, "1m", 1, "mill 1.0.0"},
		{"after a retry", []http.HandlerFunc{status(503, "0"), whole}, "1m", 2, "mill 1.0.0"},
		{"never", []http.HandlerFunc{status(500, "")}, "1m", mostAttempts, "the server answered 500"},
		{"not found", []http.HandlerFunc{status(404, "")}, "1m", 1, "/mill/log.md: the server answered 404"},
		{"asked to wait too long", []http.HandlerFunc{status(429, "3600")}, "1m", 1, "in 1h0m0s, would be past --timeout"},
		{"stalled", []http.HandlerFunc{func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }}, "500ms", 1, "no whole answer within 500ms"},
		{"cut short", []http.HandlerFunc{func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Length", "1000")
			whole(w, r)
		}}, "1m", 1, "unexpected EOF"},
		{"endless", []http.HandlerFunc{func(w http.ResponseWriter, _ *http.Request) {
			for err := error(nil); err == nil; {
				_, err = io.WriteString(w, millLog)
			}
		}}, "1m", 1, "raise it with --max-markdown-size"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			var requests atomic.Int32
			web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				tc.answers[min(int(requests.Add(1)), len(tc.answers))-1](w, r)
			}))
			defer web.Close()
			var out strings.Builder
			address := strings.Replace(web.URL, "//", "//user:secret@", 1) + "/mill/log.md?token=secret"
			run(t.Context(), []string{"export", address, "-q", "--timeout", tc.timeout, "--max-markdown-size", "1MiB"}, nil, &out, &out)
			if !strings.Contains(out.String(), tc.want) || strings.Contains(out.String(), "secret") || requests.Load() != tc.requests {
				t.Errorf("after %d requests: %s", requests.Load(), &out)
			}
		})
	}
}

func TestASecondFetchIsConditional(t *testing.T) {
	var bodies atomic.Int32
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("ETag", `"1"`); r.Header.Get("If-None-Match") == "" {
			bodies.Add(1)
		}
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(millLog))
	}))
	defer web.Close()
	f := newFetcher(time.Minute)
	for range 2 {
		c, err := f.fetch(t.Context(), web.URL, &relnotes.ParseOptions{})
		if check(t, err); len(c.Releases) != 1 || bodies.Load() != 1 {
			t.Errorf("%d releases after %d bodies", len(c.Releases), bodies.Load())
		}
	}
}

func TestRawAddress(t *testing.T) {
	for address, want := range map[string]string{
		"https://github.com/example/mill/blob/main/docs/log.md?plain=1#L3": "https://raw.githubusercontent.com/example/mill/main/docs/log.md",
		"https://example.org/example/mill/blob/main/log.md":                "https://example.org/example/mill/blob/main/log.md",
	} {
		u, err := url.Parse(address)
		if check(t, err); rawAddress(u).String() != want {
			t.Errorf("%s became %s", address, rawAddress(u))
		}
	}
}
