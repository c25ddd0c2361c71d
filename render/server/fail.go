package server

import (
	"context"
	"errors"
	"net/http"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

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
