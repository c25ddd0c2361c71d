package server

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/page"
)

func (h *Handler) fail(w http.ResponseWriter, r *http.Request, err error) {
	_, unknownVersion := errors.AsType[*relnotes.VersionError](err)
	_, gap := errors.AsType[*relnotes.GapError](err)
	_, tooLarge := errors.AsType[*relnotes.LimitError](err)
	isAskersFault := gap || unknownVersion || tooLarge || errors.Is(err, relnotes.ErrInvalid)
	switch {
	case isAskersFault && wantsPage(r):
		h.showProblem(w, r, err)
	case gap:
		http.Error(w, err.Error()+"; add allow-gaps to get it anyway", http.StatusBadRequest)
	case isAskersFault:
		http.Error(w, err.Error(), http.StatusBadRequest)
	case errors.Is(err, errBusy) || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled):
		w.Header().Set("Retry-After", "5")
		http.Error(w, "the server is busy; try again", http.StatusServiceUnavailable)
	default:
		h.opts.Logger.ErrorContext(r.Context(), "render failed", "path", r.URL.Path, "error", err)
		http.Error(w, "the response could not be made; see the server's log", http.StatusInternalServerError)
	}
}

func isPagePath(r *http.Request) bool { return strings.TrimPrefix(r.URL.Path, "/") == "" }

// wantsPage reports whether a person will see the answer: it is for the page, or a browser followed a link.
func wantsPage(r *http.Request) bool {
	return isPagePath(r) || strings.HasPrefix(r.Header.Get("Accept"), "text/html")
}

// showProblem answers with a page that keeps what was typed.
func (h *Handler) showProblem(w http.ResponseWriter, r *http.Request, fault error) {
	data := h.current.Load()
	asked := page.Request{Title: data.feed.Title}
	if len(r.URL.RawQuery) <= longestQuery {
		asked.Values = tidied(r.URL.Query())
		maps.DeleteFunc(asked.Values, func(name string, _ []string) bool { return isForTracking(name) })
	}
	if !isPagePath(r) {
		asked.Base = "./"
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(http.StatusBadRequest)
	_ = page.WriteProblem(r.Context(), w, data.changelog, asked, fault) // the client is gone
}
