package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/query"
	"github.com/gorelnotes/go-relnotes/render/server"
)

type serveFlags struct {
	input         inputFlags
	feed          feedFlags
	addr, baseURL string
	refresh       time.Duration
	// plan is the path of a table, and question what is asked of its rows.
	plan     string
	question query.Question
}

func (a *app) serveCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve INPUT...",
		Short: "Serve a page, feeds and downloads over HTTP",
		Long: `Serve reads its inputs again at every refresh, and answers on these paths:

  /                                 the page
  /feed.rss /feed.atom /feed.json   feeds
  /changes.json /changes.xlsx       downloads
  /changes.csv /changes.md
  /healthz                          which inputs are stale, if any

Feeds and downloads take the filters as parameters (?kind=fix&group=Node), and
from and to for an upgrade. An input that fails keeps its last good data.
With --plan, every path gives the report on a table of upgrades; see plan.

` + inputHelp,
		Example: `  relnotes serve CHANGELOG/ --state state.json
  relnotes serve https://github.com/OWNER/NAME/blob/main/CHANGELOG.md --refresh 1h
  relnotes serve --plan stack.csv`,
		Args: func(cmd *cobra.Command, args []string) error {
			if f.plan != "" {
				return nil
			}
			return needs(1, "at least one INPUT, or --plan FILE")(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error { return a.serve(cmd.Context(), &f, args) },
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&f.addr, "addr", "127.0.0.1:8080", "`address` to listen on")
	cmd.Flags().DurationVar(&f.refresh, "refresh", 15*time.Minute, "time between refreshes; 0 is never")
	cmd.Flags().DurationVar(&f.input.Settle, "settle", 2*time.Second,
		"time that a file must have been left alone before it is read")
	cmd.Flags().StringVar(&f.baseURL, "base-url", "", "public `URL` of the server, if it stands behind a proxy")
	cmd.Flags().StringVar(&f.plan, "plan", "", "serve the report on this `table` of upgrades, in place of any INPUT")
	cmd.Flags().BoolVar(&f.question.AllowGaps, "allow-gaps", false,
		"with --plan, report on a row although releases are missing")
	f.feed.register(cmd)
	f.input.register(cmd)
	return cmd
}

func (a *app) serve(ctx context.Context, f *serveFlags, args []string) error {
	if f.refresh < 0 || f.input.Settle < 0 {
		return usageError("--refresh and --settle cannot be negative")
	}
	f.input.KeepLastGood = true
	feed, err := f.feed.renderer()
	if err != nil {
		return err
	}
	logger := slog.New(slog.NewTextHandler(a.stderr, nil))
	f.input.Progress = func(step string) { logger.Info(step) }
	if err := a.keepStdin(f.input.uses); err != nil {
		return err
	}
	mark, err := a.newMarker(&f.input, append(args, f.plan))
	if err != nil {
		return err
	}
	in, err := a.servedInputs(ctx, f, args)
	if err != nil {
		return err
	}
	if err := in.open(); err != nil {
		return err
	}
	defer in.close()
	next := &schedule{every: f.refresh, soonest: max(f.input.Settle, time.Second)}
	load := func(ctx context.Context) (*relnotes.Changelog, error) {
		c, err := in.load(ctx)
		if err == nil && mark != nil {
			c, err = mark(ctx, c)
		}
		next.note(err != nil || slices.ContainsFunc(c.Diagnostics, isStale))
		return c, err
	}
	handler, err := server.New(ctx, load, &server.Options{Feed: feed, BaseURL: f.baseURL, Logger: logger})
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", f.addr)
	if err != nil {
		return err
	}
	web := newWebServer(handler, logger)
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	logger.Info("listening", "url", "http://"+listener.Addr().String()+"/")
	if f.input.state == "" {
		logger.Warn("without --state, feed ids and dates may move when the inputs change")
	}
	for {
		select {
		case <-next.due():
			_ = handler.Refresh(ctx) // it logs a failure, and keeps the last good data
		case err := <-failed:
			return err
		case <-ctx.Done():
			logger.Info("shutting down")
			return shutDown(context.WithoutCancel(ctx), web)
		}
	}
}

func isStale(d relnotes.Diagnostic) bool { return d.Code == relnotes.CodeStale }

// schedule times the refreshes. While an input is stale they come sooner, since most faults are brief.
type schedule struct {
	every, soonest time.Duration
	// retry is the wait after the last load if that failed. It doubles with each failure.
	retry time.Duration
}

func (s *schedule) note(failed bool) {
	s.retry = min(max(2*s.retry, s.soonest), s.every)
	if !failed {
		s.retry = 0
	}
}

func (s *schedule) due() <-chan time.Time {
	if s.every == 0 {
		return nil
	}
	return time.After(cmp.Or(s.retry, s.every))
}

// limitSendBuffer keeps the system from taking megabytes for a client, behind which its progress would not show.
func limitSendBuffer(conn net.Conn, state http.ConnState) {
	if tcp, ok := conn.(*net.TCPConn); ok && state == http.StateNew {
		_ = tcp.SetWriteBuffer(256 << 10) // the system's own size works too
	}
}

// newWebServer sets limits, so that a client cannot hold a connection for ever.
// There is no WriteTimeout, which would end a slow download: the handler cuts off one that stalls.
func newWebServer(handler http.Handler, logger *slog.Logger) *http.Server {
	return &http.Server{
		Handler:           handler,
		ErrorLog:          slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
		MaxHeaderBytes:    16 << 10,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		ConnState:         limitSendBuffer,
		IdleTimeout:       2 * time.Minute,
	}
}

// shutDown gives the running requests some time to end, and then cuts them off.
func shutDown(ctx context.Context, web *http.Server) error {
	const grace = 10 * time.Second
	ctx, cancel := context.WithTimeout(ctx, grace)
	defer cancel()
	if err := web.Shutdown(ctx); errors.Is(err, context.DeadlineExceeded) {
		return web.Close()
	}
	return nil
}
