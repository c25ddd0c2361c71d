package source

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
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
	stalled := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	cutShort := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", "1000")
		whole(w, r)
	}
	endless := func(w http.ResponseWriter, _ *http.Request) {
		for err := error(nil); err == nil; {
			_, err = io.WriteString(w, millLog)
		}
	}
	type answers []http.HandlerFunc
	for _, tc := range []struct {
		name     string
		answers  answers
		timeout  time.Duration
		requests int32
		want     string
		timedOut bool
	}{
		{name: "at once", answers: answers{whole}, requests: 1, want: "mill 1.0.0"},
		{name: "after a retry", answers: answers{status(503, "0"), whole}, requests: 2, want: "mill 1.0.0"},
		{name: "after a rate limit", answers: answers{status(403, "1"), whole}, requests: 2, want: "mill 1.0.0"},
		{name: "never", answers: answers{status(500, "")}, requests: mostAttempts, want: "the server answered 500"},
		{name: "forbidden", answers: answers{status(403, "")}, requests: 1, want: "the server answered 403"},
		{name: "not found", answers: answers{status(404, "")}, requests: 1, want: "/mill/log.md: the server answered 404"},
		{name: "cut short", answers: answers{cutShort}, requests: mostAttempts, want: "cut short: unexpected EOF"},
		{name: "cut short once", answers: answers{cutShort, whole}, requests: 2, want: "mill 1.0.0"},
		{name: "endless", answers: answers{endless}, requests: 1, want: "over the limit of 1 MiB"},
		{
			name: "asked to wait too long", answers: answers{status(429, "3600")},
			requests: 1, want: "in 1h0m0s, would be past the timeout", timedOut: true,
		},
		{
			name: "stalled", answers: answers{stalled}, timeout: 500 * time.Millisecond,
			requests: 1, want: "no whole answer within 500ms", timedOut: true,
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			var requests atomic.Int32
			web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				tc.answers[min(int(requests.Add(1)), len(tc.answers))-1](w, r)
			}))
			defer web.Close()
			opts := &Options{Timeout: tc.timeout}
			opts.MaxMarkdownBytes = 1 << 20
			withSecrets := strings.Replace(web.URL, "//", "//user:secret@", 1) + "/mill/log.md?token=secret"
			c, err := Load(t.Context(), opts, withSecrets)
			var got string
			if err != nil {
				got = err.Error()
			} else {
				got = c.Releases[0].Project + " " + c.Releases[0].Name() + " " + c.Releases[0].Source.File
			}
			if !strings.Contains(got, tc.want) || strings.Contains(got, "secret") || requests.Load() != tc.requests {
				t.Errorf("after %d requests: %s", requests.Load(), got)
			}
			if errors.Is(err, ErrTimeout) != tc.timedOut {
				t.Errorf("%v: want it to match ErrTimeout: %t", err, tc.timedOut)
			}
		})
	}
}

func TestLaterLoadsAreConditional(t *testing.T) {
	var bodies atomic.Int32
	web := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", `"1"`)
		if r.Header.Get("If-None-Match") == "" {
			bodies.Add(1)
		}
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(millLog))
	}))
	defer web.Close()
	// Only the server's own client trusts its certificate.
	loader, err := New(&Options{Client: web.Client()}, web.URL)
	if err != nil {
		t.Fatal(err)
	}
	load := func() {
		c, err := loader.Load(t.Context())
		if err != nil || len(c.Releases) != 1 || bodies.Load() != 1 {
			t.Errorf("got %v (%v) after %d bodies", c, err, bodies.Load())
		}
	}
	load()
	var loads sync.WaitGroup
	for range 4 {
		loads.Go(load)
	}
	loads.Wait()
}

func TestRawAddressAndItsProject(t *testing.T) {
	for _, tc := range []struct{ address, raw, project string }{
		{"https://github.com/example/mill/blob/main/docs/log.md?plain=1#L3", "https://raw.githubusercontent.com/example/mill/main/docs/log.md", "example/mill"},
		{"https://example.org/example/mill/blob/main/log.md", "https://example.org/example/mill/blob/main/log.md", "main"},
		{"https://example.org/log.md", "https://example.org/log.md", "example.org"},
	} {
		u, err := url.Parse(tc.address)
		if err != nil {
			t.Fatal(err)
		}
		raw := rawAddress(u)
		if raw.String() != tc.raw || projectOfAddress(raw) != tc.project {
			t.Errorf("%s became %s, of %s", tc.address, raw, projectOfAddress(raw))
		}
	}
}
