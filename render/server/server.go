// Package server serves a changelog as a page, as feeds and as downloads. Its
// Handler can be mounted in any program, also under http.StripPrefix.
//
// The routes are /, /feed.rss, /feed.atom, /feed.json, /changes.json,
// /changes.xlsx, /changes.csv, /changes.md and /healthz. The feeds and downloads
// take the filters as query parameters, and from and to for an upgrade. A request
// can never name a file or an address to read.
package server

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"math"
	"net/http"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/feed"
)

// Options adjusts a Handler.
type Options struct {
	// Feed gives the feeds their title, link, limit and other defaults.
	Feed feed.Renderer
	// BaseURL is the public address of the handler, for rel=self. The default
	// is the address by which each request came.
	BaseURL string
	// Logger defaults to slog.Default.
	Logger *slog.Logger
	// MaxCacheBytes bounds the responses that are kept; the default is 64 MiB. All responses
	// together, with those that are being made or sent, take at most 64 MiB of memory more.
	MaxCacheBytes int64
	// MaxRenders bounds the responses that are made at once; the default is the number of
	// cores, and at least two. Downloads get half of these places, and at most two.
	MaxRenders int
	// RenderTimeout bounds the wait for a response and its making; the default is 30 seconds.
	RenderTimeout time.Duration
	// SpoolDir takes what a response has past its first MiB, in files without a name. The default
	// is os.TempDir. If it cannot be written to, responses stay in memory as far as they fit.
	SpoolDir string
	// MaxSpoolBytes bounds those files together; the default is 2 GiB.
	MaxSpoolBytes int64
	// StallTimeout is how long a client may take nothing of a response before it is cut off; the
	// default is a minute. Middleware that wraps the http.ResponseWriter needs an Unwrap method
	// for this; see http.ResponseController. An http.Server's WriteTimeout still holds.
	StallTimeout time.Duration
}

// Handler serves the last changelog that loaded. Make one with New.
type Handler struct {
	load  func(context.Context) (*relnotes.Changelog, error)
	opts  Options
	turns turns
	cache *cache
	spool *spool

	refreshing sync.Mutex
	current    atomic.Pointer[snapshot]
	health     atomic.Pointer[health]
}

// snapshot is one state of the data.
type snapshot struct {
	changelog  *relnotes.Changelog
	feed       feed.Renderer
	generation int
}

// health is the body of /healthz.
type health struct {
	// Status is "ok", "stale" while refreshes or some inputs fail, or "partial" while rows of a plan do.
	Status   string    `json:"status"`
	LoadedAt time.Time `json:"loaded_at"`
	Releases int       `json:"releases"`
	Error    string    `json:"error,omitempty"`
	// NotCovered names the rows of a plan that could not be answered.
	NotCovered []string `json:"not_covered,omitempty"`
	// Stale names the inputs whose last good data is served.
	Stale []staleInput `json:"stale,omitempty"`
}

// staleInput is an input that could not be refreshed, and why.
type staleInput struct {
	Input string `json:"input"`
	Error string `json:"error"`
}

// New returns a handler for what load gives, and fails if the first load does.
// Call Refresh to load again.
//
// A changelog that is linked, or collapsed, keeps its ids and its grouping; any
// other is linked with the default rules. For feed ids that hold still, link
// with a relnotes.State in load.
func New(
	ctx context.Context, load func(context.Context) (*relnotes.Changelog, error), opts *Options,
) (*Handler, error) {
	if load == nil {
		return nil, fmt.Errorf("%w: the server needs a function that loads its changelog", relnotes.ErrInvalid)
	}
	h := &Handler{load: load}
	if opts != nil {
		h.opts = *opts
	}
	h.opts.Logger = cmp.Or(h.opts.Logger, slog.Default())
	h.opts.MaxCacheBytes = cmp.Or(max(h.opts.MaxCacheBytes, 0), 64<<20)
	h.opts.RenderTimeout = cmp.Or(max(h.opts.RenderTimeout, 0), 30*time.Second)
	h.opts.StallTimeout = cmp.Or(max(h.opts.StallTimeout, 0), time.Minute)
	h.turns = newTurns(cmp.Or(max(h.opts.MaxRenders, 0), max(runtime.GOMAXPROCS(0), 2)))
	h.cache = newCache(h.opts.MaxCacheBytes)
	h.spool = h.newSpool()
	if err := h.reload(ctx); err != nil {
		return nil, err
	}
	return h, nil
}

func (h *Handler) newSpool() *spool {
	var once sync.Once
	warn := func(err error) {
		once.Do(func() { h.opts.Logger.Warn("large responses stay in memory, so fewer fit at once", "error", err) })
	}
	s := &spool{dir: h.opts.SpoolDir, evict: h.cache.evict, warn: warn}
	s.memory.limit = min(h.opts.MaxCacheBytes, math.MaxInt64-sendingBytes) + sendingBytes
	s.disk.limit = cmp.Or(max(h.opts.MaxSpoolBytes, 0), 2<<30)
	return s
}

// Refresh loads the changelog again. If that fails, the handler keeps serving
// the last good one, and says so in the log and in /healthz. It does the same for
// each diagnostic with relnotes.CodeStale, which is no error; see source.Options.KeepLastGood.
func (h *Handler) Refresh(ctx context.Context) error {
	h.refreshing.Lock()
	defer h.refreshing.Unlock()
	err := h.reload(ctx)
	if err != nil && ctx.Err() == nil {
		stale := *h.health.Load()
		stale.Status = "stale"
		stale.Error = err.Error()
		h.health.Store(&stale)
		h.opts.Logger.ErrorContext(ctx, "refresh failed; serving the last good data",
			"error", err, "loaded_at", stale.LoadedAt)
	}
	return err
}

func (h *Handler) reload(ctx context.Context) error {
	c, err := h.load(ctx)
	if err != nil {
		return err
	}
	c, err = relnotes.EnsureLinked(ctx, ownCopy(c))
	if err != nil {
		return err
	}
	now := time.Now().UTC().Truncate(time.Second)
	state := h.examine(ctx, c, now)
	// Unchanged data keeps its responses, and so its ETags.
	old := h.current.Load()
	if old == nil || !reflect.DeepEqual(old.changelog, c) {
		next := &snapshot{changelog: c, feed: h.opts.Feed, generation: h.cache.renew()}
		if next.feed.Now.IsZero() {
			next.feed.Now = now
		}
		h.current.Store(next)
		h.opts.Logger.InfoContext(ctx, "loaded", "releases", len(c.Releases), "diagnostics", len(c.Diagnostics))
	}
	h.health.Store(state)
	return nil
}

// examine returns the health of data that has just loaded, and logs what it lacks.
func (h *Handler) examine(ctx context.Context, c *relnotes.Changelog, now time.Time) *health {
	state := &health{Status: "ok", LoadedAt: now, Releases: len(c.Releases)}
	var reasons []string
	for _, d := range c.Diagnostics {
		if d.Code == relnotes.CodeStale {
			state.Status = "stale"
			state.Stale = append(state.Stale, staleInput{Input: d.Source.File, Error: d.Message})
			reasons = append(reasons, d.String())
			h.opts.Logger.WarnContext(ctx, "stale input", "input", d.Source.File, "error", d.Message)
		}
	}
	state.Error = strings.Join(reasons, "; ")
	for _, row := range c.NotCovered() {
		state.Status, state.NotCovered = "partial", append(state.NotCovered, row.Project)
		h.opts.Logger.WarnContext(ctx, "not covered", "project", row.Project, "error", row.Error)
	}
	if last := h.health.Load(); last != nil && last.Status != "ok" && state.Status == "ok" {
		h.opts.Logger.InfoContext(ctx, "all inputs are fresh again")
	}
	return state
}

// ownCopy copies the releases and entries of c. A load function may return the
// same value each time, with edits, and a refresh must see the difference.
func ownCopy(c *relnotes.Changelog) *relnotes.Changelog {
	own := *cmp.Or(c, &relnotes.Changelog{})
	own.Upgrades = slices.Clone(own.Upgrades)
	own.Releases = slices.Clone(own.Releases)
	for i := range own.Releases {
		own.Releases[i].Entries = slices.Clone(own.Releases[i].Entries)
	}
	return &own
}

// ServeHTTP answers GET and HEAD.
func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w = paced(w, r, h.opts.StallTimeout)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	path := "/" + strings.TrimPrefix(r.URL.Path, "/")
	route, known := routes[path]
	switch {
	case !known && path != "/healthz":
		http.NotFound(w, r)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "only GET and HEAD are allowed", http.StatusMethodNotAllowed)
	case known:
		h.serve(w, r, path, route)
	default:
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		_ = json.NewEncoder(w).Encode(h.health.Load()) // the client is gone
	}
}
