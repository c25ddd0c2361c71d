package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

const millLog = "## 1.0.0\n- Oil the wheel\n"

func TestATimeoutNamesItsFlag(t *testing.T) {
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/stalled" {
			<-r.Context().Done()
		}
		w.Header().Set("Retry-After", "3600")
		w.WriteHeader(http.StatusTooManyRequests)
	}))
	defer web.Close()
	for _, tc := range []struct{ path, timeout, want string }{
		{"/stalled", "50ms", "/stalled: no whole answer within 50ms; raise it with --timeout\n"},
		{"/busy", "1m", " UTC; the next attempt, in 1h0m0s, would be past --timeout\n"},
	} {
		var said strings.Builder
		code := run(t.Context(), []string{"export", web.URL + tc.path, "--timeout", tc.timeout}, nil, &said, &said)
		if code != exitFailure || !strings.HasSuffix(said.String(), tc.want) {
			t.Errorf("%s: exit code %d, said %q", tc.path, code, &said)
		}
	}
}
