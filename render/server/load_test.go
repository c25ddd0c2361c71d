package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
)

func orchardHandler(t *testing.T, opts Options) *Handler {
	t.Helper()
	opts.Logger = slog.New(slog.DiscardHandler)
	load := func(context.Context) (*relnotes.Changelog, error) { return fixture.Orchard(t), nil }
	return fixture.Must(New(t.Context(), load, &opts))(t)
}

func statusOf(h http.Handler, target string) int {
	answer := httptest.NewRecorder()
	h.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, target, nil))
	return answer.Code
}

func download(h *Handler, n int) cacheKey {
	return cacheKey{generation: h.current.Load().generation, address: fmt.Sprint(n), isHeavy: true}
}

// noise returns bytes in which any shift would show, and a writer of them in uneven pieces.
func noise(size int) ([]byte, writer) {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // it never fails
	return data, func(_ context.Context, w io.Writer) (render.Format, error) {
		_, err := io.CopyBuffer(w, io.LimitReader(bytes.NewReader(data), int64(size)), make([]byte, 50_001))
		return render.Format{}, err
	}
}

func TestLargeBodiesReadBackWhereverTheyLie(t *testing.T) {
	data, write := noise(3<<20 + 7)
	for name, opts := range map[string]Options{
		"on disk":     {SpoolDir: t.TempDir()},
		"a full disk": {SpoolDir: t.TempDir(), MaxSpoolBytes: 1 << 20},
		"no disk":     {SpoolDir: filepath.Join(t.TempDir(), "missing")},
	} {
		t.Run(name, func(t *testing.T) {
			h := orchardHandler(t, opts)
			ready, release, err := h.respond(t.Context(), download(h, 0), write)
			fixture.Check(t, err)
			fixture.Equal(t, h.spool.memory.used.Load() <= smallBytes, name == "on disk")
			h.cache.renew() // a refresh must not take it from its client
			for _, start := range []int{0, 1<<20 - 70_000, 1<<20 + 1, 2 << 20, len(data) - 1} {
				request, answer := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
				request.Header.Set("Range", fmt.Sprintf("bytes=%d-", start))
				ready.send(answer, request)
				fixture.Equal(t, bytes.Equal(answer.Body.Bytes(), data[start:]), true)
			}
			release()
			left, _ := os.ReadDir(opts.SpoolDir) // it may be missing
			fixture.Equal(t, []int64{h.spool.memory.used.Load(), h.spool.disk.used.Load(), int64(len(left))}, []int64{0, 0, 0})
		})
	}
}

func TestHeldDownloadsLeaveRoomForFeeds(t *testing.T) {
	h := orchardHandler(t, Options{MaxCacheBytes: 1, MaxSpoolBytes: 1})
	_, write := noise(20 << 20)
	var releases []func()
	for n := range 2 {
		_, release, err := h.respond(t.Context(), download(h, n), write)
		fixture.Check(t, err)
		releases = append(releases, release)
		h.cache.renew() // the bound is for all snapshots together
	}
	_, _, err := h.respond(t.Context(), download(h, 2), write)
	fixture.Equal(t, errors.Is(err, errBusy), true)
	fixture.Equal(t, statusOf(h, "/feed.atom"), http.StatusOK)
	releases[0]()
	_, _, err = h.respond(t.Context(), download(h, 2), write)
	fixture.Check(t, err)
}

func TestWorkGoesOnOnlyWhileSomeoneWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := orchardHandler(t, Options{MaxRenders: 2})
		started := make(chan context.Context, 2*mostPending)
		ask := func(n int) context.CancelFunc {
			ctx, leave := context.WithCancel(t.Context())
			go func() {
				_, _, _ = h.respond(ctx, download(h, n), func(ctx context.Context, _ io.Writer) (render.Format, error) {
					started <- ctx
					<-ctx.Done()
					return render.Format{}, ctx.Err()
				})
			}()
			synctest.Wait()
			return func() { leave(); synctest.Wait() }
		}
		first, second := ask(0), ask(0)
		running := <-started
		var queued []context.CancelFunc
		for n := range mostPending {
			queued = append(queued, ask(n+1))
		}
		fixture.Equal(t, []int{statusOf(h, "/feed.atom"), statusOf(h, "/"), statusOf(h, "/changes.csv")}, []int{200, 200, 503})
		for _, leave := range queued {
			leave()
		}
		first()
		fixture.Check(t, running.Err())
		second()
		fixture.Equal(t, errors.Is(running.Err(), context.Canceled), true)
		fixture.Equal(t, len(started), 0)
		fixture.Equal(t, statusOf(h, "/changes.csv"), http.StatusOK)
	})
}

func TestAPanicFailsOnlyItsResponse(t *testing.T) {
	h := orchardHandler(t, Options{})
	_, _, err := h.respond(t.Context(), download(h, 0), func(context.Context, io.Writer) (render.Format, error) { panic("grit") })
	fixture.Equal(t, strings.Contains(fmt.Sprint(err), "grit"), true)
	fixture.Equal(t, statusOf(h, "/changes.csv"), http.StatusOK)
}

// pipeListener hands a server connections that have no buffer.
type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, open := <-l; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (l pipeListener) Close() error { close(l); return nil }
func (pipeListener) Addr() net.Addr { return &net.UnixAddr{} }

func TestOnlyAClientThatTakesNothingIsCutOff(t *testing.T) {
	for _, tc := range []struct {
		pause, writeTimeout time.Duration
		whole               bool
	}{
		{pause: 50 * time.Second, whole: true},
		{pause: 70 * time.Second},
		{pause: 50 * time.Second, writeTimeout: time.Minute},
	} {
		synctest.Test(t, func(t *testing.T) {
			c := fixture.Parse(t, "## 1.0.0\n- "+strings.Repeat("Oil the wheel. ", 20_000))
			load := func(context.Context) (*relnotes.Changelog, error) { return c, nil }
			h := fixture.Must(New(t.Context(), load, &Options{Logger: slog.New(slog.DiscardHandler)}))(t)
			web := &http.Server{Handler: h, ReadHeaderTimeout: time.Minute, WriteTimeout: tc.writeTimeout}
			listener := make(pipeListener)
			go func() { _ = web.Serve(listener) }()
			client, served := net.Pipe()
			listener <- served
			fixture.Must(io.WriteString(client, "GET /changes.md HTTP/1.0\r\n\r\n"))(t)
			var got bytes.Buffer
			for err := error(nil); err == nil; time.Sleep(tc.pause) {
				_, err = io.CopyN(&got, client, 64<<10)
			}
			fixture.Equal(t, got.Len() > 300_000, tc.whole)
			fixture.Check(t, web.Close())
		})
	}
}

func TestHealthNamesAStaleInput(t *testing.T) {
	var log bytes.Buffer
	c := fixture.Orchard(t)
	c.Diagnostics = []relnotes.Diagnostic{{Code: relnotes.CodeStale, Message: "gone", Source: relnotes.Source{File: "mill.md"}}}
	load := func(context.Context) (*relnotes.Changelog, error) { return c, nil }
	h := fixture.Must(New(t.Context(), load, &Options{Logger: slog.New(slog.NewTextHandler(&log, nil))}))(t)
	fixture.Equal(t, h.health.Load().Status, "stale")
	fixture.Equal(t, h.health.Load().Stale, []staleInput{{Input: "mill.md", Error: "gone"}})
	fixture.Equal(t, strings.Contains(log.String(), "input=mill.md"), true)
	c.Diagnostics = nil
	fixture.Check(t, h.Refresh(t.Context()))
	fixture.Equal(t, h.health.Load().Status, "ok")
}

// BenchmarkTwentyHeldDownloads reports the heap that twenty different downloads of
// the Kubernetes changelogs keep alive while their clients stall.
func BenchmarkTwentyHeldDownloads(b *testing.B) {
	c := fixture.Corpus(b, "kubernetes")
	load := func(context.Context) (*relnotes.Changelog, error) { return c, nil }
	h := fixture.Must(New(b.Context(), load, &Options{Logger: slog.New(slog.DiscardHandler)}))(b)
	liveMiB := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}
	b.ResetTimer()
	for range b.N {
		idle := liveMiB()
		var releases []func()
		for n := range 20 {
			request := httptest.NewRequest(http.MethodGet, fmt.Sprintf("/changes.json?limit=%d", n+1), nil)
			_, release, err := h.prepare(request, "/changes.json", routes["/changes.json"])
			fixture.Check(b, err)
			releases = append(releases, release)
		}
		b.ReportMetric(liveMiB()-idle, "MiB-held")
		for _, release := range releases {
			release()
		}
		h.cache.renew()
	}
}
