package main

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gorelnotes/go-relnotes/render/server"
)

func TestAServedPlanFollowsItsTable(t *testing.T) {
	flags := &serveFlags{plan: filepath.Join(t.TempDir(), "stack.csv")}
	flags.input.MaxDepth, flags.input.Timeout = 50, time.Minute
	table := "name,from,input\norchard,2.3.2," + filepath.Join(root, "testdata", "orchard") + "\n"
	check(t, os.WriteFile(flags.plan, []byte(table), 0o600))
	in, err := new(app).servedInputs(t.Context(), flags, nil)
	check(t, err)
	handler, err := server.New(t.Context(), in.load, &server.Options{Logger: slog.New(slog.DiscardHandler)})
	check(t, err)
	want := func(path string, status int, text string) {
		t.Helper()
		got := httptest.NewRecorder()
		handler.ServeHTTP(got, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
		if got.Code != status || !strings.Contains(got.Body.String(), text) {
			t.Errorf("%s gave %d %.300q, want %d with %q", path, got.Code, got.Body, status, text)
		}
	}
	want("/healthz", http.StatusOK, `"ok"`)
	want("/changes.json?from=2.3.2&to=2.5.0", http.StatusBadRequest, "of a plan")
	want("/changes.json?plan=other.csv", http.StatusBadRequest, "unknown parameter")

	check(t, os.WriteFile(flags.plan, []byte(table+"cellar,1.0,\n"), 0o600))
	check(t, handler.Refresh(t.Context()))
	want("/healthz", http.StatusOK, `"not_covered":["cellar"]`)
	want("/changes.json?project=orchard&kind=fix", http.StatusOK, "the row has no input")

	check(t, os.WriteFile(flags.plan, nil, 0o600))
	if handler.Refresh(t.Context()) == nil {
		t.Error("an empty table was taken")
	}
	want("/changes.json", http.StatusOK, "cellar")
}
