package git

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func TestACopyFollowsItsRemote(t *testing.T) {
	w := newWorld(t)
	var told []string
	var mu sync.Mutex
	w.opts.Progress = func(line string) {
		mu.Lock()
		defer mu.Unlock()
		told = append(told, line)
	}
	first := w.open(w.url("orchard"))
	w.same("notes", w.notes(first, first.Head), "two")
	w.sh("cd orchard; git tag -d v1; git branch -m main/next; release v1/x three")
	w.sh("cd orchard; git tag -f v2; git branch main2 HEAD~2")
	// The first is still open, which must not hold up the second.
	second := w.open(w.url("orchard") + "/")
	w.same("Stale", second.Stale, "")
	w.same("tags", w.ask(second, "tag"), "v1/x v2")
	w.same("the moved tag", w.notes(second, "v2"), "three")
	w.same("Head", w.notes(second, second.Head), "three")
	w.sh("cd orchard; git switch -q main2")
	third := w.open(w.url("orchard"))
	w.same("the new default branch", w.notes(third, third.Head), "one")
	mu.Lock()
	defer mu.Unlock()
	if n := strings.Count(fmt.Sprint(told), "cloning "+w.url("orchard")); n != 1 {
		t.Errorf("got the progress lines %q, want one clone", told)
	}
}

func TestEveryKindOfServerIsCloned(t *testing.T) {
	for name, script := range map[string]string{
		"without filters":        "git -C orchard config uploadpack.allowFilter false",
		"banning the filter":     "git -C orchard config uploadpackfilter.blob:none.allow false",
		"with a HEAD to nowhere": "git -C orchard symbolic-ref HEAD refs/heads/gone",
		"with SHA-256":           "rm -rf orchard; git init -q --object-format=sha256 orchard; cd orchard; note two",
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.sh(script)
			address := w.serve(nil).url("orchard")
			for range 2 {
				r := w.open(address)
				w.same("notes", w.notes(r, r.Head)+r.Stale, "two")
			}
		})
	}
}

func TestBlobsComeInOneFetchAndNeverOffline(t *testing.T) {
	w := newWorld(t)
	w.sh("cd orchard; release v3 three")
	f := w.serve(nil)
	w.opts.Offline = true
	_, err := Open(t.Context(), f.url("orchard"), w.opts)
	w.fails(err, "no copy of it in the cache")

	w.opts.Offline = false
	r := w.open(f.url("orchard"))
	w.same("notes", w.notes(r, "v1", "v2"), "one two")
	w.same("notes again", w.notes(r, "v1"), "one")

	w.opts.Offline = true
	r = w.open(f.url("orchard"))
	w.same("notes offline", w.notes(r, "v2"), "two")
	unread := w.blobs(r, "v3")
	w.fails(r.fetchMissing(t.Context(), unread), "cannot be fetched offline")
	if _, err := r.run(t.Context(), nil, "cat-file", "blob", unread[0]); err == nil {
		t.Error("a blob that was never fetched could be read")
	}
	if n := f.visits.Load(); n != 2 {
		t.Errorf("the server had %d visits, want one for the refs and one for the blobs", n)
	}
}

func TestAFailedRefreshLeavesTheCopyStale(t *testing.T) {
	w := newWorld(t)
	head := w.open(w.url("orchard")).Head
	w.sh("mv orchard away")
	r := w.open(w.url("orchard"))
	w.same("Head", r.Head, head)
	w.fails(errors.New(r.Stale), "does not appear to be a git repository")
	w.fails(errors.New(r.Stale), "the copy is from 2")
	w.fails(r.fetchMissing(t.Context(), w.blobs(r, "v1")), "could not be fetched")
}

func TestADamagedCopyIsRepaired(t *testing.T) {
	for _, damage := range []string{"rm HEAD", "rm -f objects/pack/*", "touch refs/tags/v3.lock packed-refs.lock"} {
		w := newWorld(t)
		w.open(w.url("orchard")).Close()
		w.sh("(cd orchard; release v3 three); cd cache/git/*/clone.git; " + damage)
		r := w.open(w.url("orchard"))
		w.same("after "+damage, r.Stale+w.notes(r, "v1", "v3"), "one three")
	}
}

func TestAnInterruptedCloneIsNotKept(t *testing.T) {
	w := newWorld(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	hungUp := make(chan struct{})
	var calls atomic.Int32
	f := w.serve(func(_ http.ResponseWriter, request *http.Request) bool {
		if calls.Add(1) > 1 {
			return true
		}
		cancel()
		<-request.Context().Done()
		close(hungUp)
		return false
	})
	if _, err := Open(ctx, f.url("orchard"), w.opts); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want the context's error", err)
	}
	<-hungUp
	_, err := Open(t.Context(), f.url("orchard"), Options{CacheDir: w.opts.CacheDir, Offline: true})
	w.fails(err, "no copy")
	w.same("notes", w.notes(w.open(f.url("orchard")), "v2"), "two")
}

func TestRunsAtOnceShareOneCopy(t *testing.T) {
	w := newWorld(t)
	var clones atomic.Int32
	w.opts.Progress = func(line string) {
		if strings.HasPrefix(line, "cloning") {
			clones.Add(1)
		}
	}
	blob := w.sh("git -C orchard rev-parse v1:NOTES")
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			r, err := Open(t.Context(), w.url("orchard"), w.opts)
			if err != nil {
				t.Error(err)
				return
			}
			defer r.Close()
			if err := r.fetchMissing(t.Context(), []string{blob}); err != nil || r.Stale != "" {
				t.Error(err, r.Stale)
			}
		})
	}
	runs.Wait()
	if n := clones.Load(); n != 1 {
		t.Errorf("got %d clones, want 1", n)
	}
}

func TestCredentialsWorkAndAreKeptNowhere(t *testing.T) {
	w := newWorld(t)
	f := w.serve(func(out http.ResponseWriter, request *http.Request) bool {
		if _, password, _ := request.BasicAuth(); password == "ripe-plums" {
			return true
		}
		out.Header().Set("WWW-Authenticate", `Basic realm="orchard"`)
		out.WriteHeader(http.StatusUnauthorized)
		return false
	})
	t.Setenv("GIT_TRACE", "1")
	login := func(user string) string { return "http://" + user + "@" + f.host + "/orchard" }
	var shown []string
	for _, user := range []string{"cellar:sour-plums", "token-of-plums"} {
		_, err := Open(t.Context(), login(user), w.opts)
		w.fails(err, f.host)
		shown = append(shown, fmt.Sprint(err))
	}
	_, err := Open(t.Context(), f.url("orchard"), w.opts)
	w.fails(err, "needs credentials")

	r := w.open(login("cellar:ripe-plums"))
	w.same("notes", w.notes(r, "v1"), "one")
	stale := w.open(login("cellar:sour-plums")).Stale
	w.fails(errors.New(stale), "Authentication failed")
	for _, text := range append(shown, r.Origin, stale, w.contents("cache")) {
		if strings.Contains(text, "plums") {
			t.Errorf("a password shows in %.300q", text)
		}
	}

	w.sh(`git config --global credential.helper '!printf "username=cellar\npassword=ripe-plums\n"; :'
		git config --global url.` + f.url("") + `.insteadOf forge:`)
	w.same("with the user's helper and rule", w.notes(w.open("forge:orchard"), "v2"), "two")
}

func TestSSHIsKeptFromAsking(t *testing.T) {
	w := newWorld(t)
	// This stands in for ssh, and tells on which ways it could ask.
	w.sh(`printf '%s\n' 'if (: </dev/tty) 2>/dev/null; then tty=yes; fi' \
		'echo "tty=$tty window=$SSH_ASKPASS." >&2; exit 1' >ssh`)
	t.Setenv("GIT_SSH_COMMAND", "sh "+w.path("ssh"))
	t.Setenv("SSH_ASKPASS", "ask-in-a-window")
	t.Setenv("SSH_ASKPASS_REQUIRE", "prefer")
	_, err := Open(t.Context(), "git@example.invalid:orchard", w.opts)
	w.fails(err, "tty= window=;")
}

func TestNoHookRuns(t *testing.T) {
	w := newWorld(t)
	w.sh(`mkdir hooks; printf '#!/bin/sh\ntouch %s/ran\n' "$PWD" >hooks/reference-transaction; chmod +x hooks/*
		git config --global core.hooksPath "$PWD/hooks"`)
	w.open(w.url("orchard"))
	if _, err := os.Stat(w.path("ran")); err == nil {
		t.Error("a hook ran")
	}
}

func TestClearWaitsAndRemovesOnlyCopies(t *testing.T) {
	w := newWorld(t)
	r := w.open(w.url("orchard"))
	w.sh("cd cache; mkdir -p git/mine-0123456789abcdef; touch mine git/mine git/mine-0123456789abcdef/mine")

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	// It says so when it has waited for a while.
	_, err := Clear(ctx, Options{CacheDir: w.opts.CacheDir, Progress: func(string) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want it to wait for the open repository", err)
	}
	r.Close()
	removed, err := Clear(t.Context(), w.opts)
	w.must(err)
	if len(removed) != 1 || removed[0].Dir != filepath.Dir(r.dir) ||
		removed[0].Size == 0 || removed[0].Fetched.IsZero() {
		t.Errorf("removed %+v, want the one copy", removed)
	}
	w.same("what is left", strings.Join(strings.Fields(w.contents("cache")), " "),
		"git/mine git/mine-0123456789abcdef/mine git/relnotes.lock mine")
}
