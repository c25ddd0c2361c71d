package server_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/server"
)

func ExampleNew() {
	load := func(ctx context.Context) (*relnotes.Changelog, error) {
		return relnotes.Parse(ctx, strings.NewReader("## 1.2.0\n- Fix the lid"), nil)
	}
	handler, err := server.New(context.Background(), load, &server.Options{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/changes/", http.StripPrefix("/changes", handler))

	answer := httptest.NewRecorder()
	mux.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/changes/feed.atom?kind=fix", nil))
	fmt.Println(answer.Code, answer.Header().Get("Content-Type"))
	// Output:
	// 200 application/atom+xml; charset=utf-8
}
