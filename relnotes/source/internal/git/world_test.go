package git

import (
	"context"
	"io/fs"
	"net/http"
	"net/http/cgi" //nolint:gosec // it serves only the test, on loopback
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// world is a folder of repositories, with settings and a cache of its own.
type world struct {
	*testing.T
	dir  string
	opts Options
}

// newWorld makes the repository orchard, whose NOTES say "one" at v1 and "two" at v2, the newest commit of main.
func newWorld(t *testing.T) *world {
	t.Helper()
	for _, program := range []string{"git", "sh"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not installed", program)
		}
	}
	w := &world{T: t}
	var err error
	w.dir, err = filepath.EvalSymlinks(t.TempDir())
	w.must(err)
	w.opts.CacheDir = w.path("cache")
	t.Setenv("GIT_CONFIG_GLOBAL", w.path("gitconfig"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_ASKPASS", "")
	t.Setenv("no_proxy", "*")
	w.must(os.WriteFile(w.path("gitconfig"), []byte(
		"[user]\nname = team-cellar\nemail = cellar@example.com\n[uploadpack]\nallowFilter = true\n"), 0o600))
	w.sh("git init -q -b main orchard; cd orchard; release v1 one; release v2 two")
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) fails(err error, words string) {
	w.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		w.Errorf("got the error %v, want one with %q", err, words)
	}
}

func (w *world) same(what, got, want string) {
	w.Helper()
	if got != want {
		w.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func (w *world) path(name string) string { return filepath.Join(w.dir, name) }
func (w *world) url(name string) string  { return "file://" + filepath.ToSlash(w.path(name)) }

// sh runs a script in the world's folder, in which "note TEXT" commits and "release TAG TEXT" tags as well.
func (w *world) sh(script string) string {
	w.Helper()
	const verbs = `note() { echo "$1" >NOTES; git add -A; git commit -qm "$1"; }
		release() { note "$2"; git tag "$1"; }; `
	cmd := exec.CommandContext(w.Context(), "sh", "-ec", verbs+script)
	cmd.Dir = w.dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		w.Fatalf("%s: %v\n%s", script, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (w *world) open(location string) *Repository {
	w.Helper()
	// A git that runs away is stopped here, where the test's own timeout would leave it running.
	ctx, cancel := context.WithTimeout(w.Context(), 20*time.Second)
	defer cancel()
	r, err := Open(ctx, location, w.opts)
	w.must(err)
	w.Cleanup(r.Close)
	return r
}

func (w *world) ask(r *Repository, args ...string) string {
	w.Helper()
	out, err := r.run(w.Context(), nil, args...)
	w.must(err)
	return strings.Join(strings.Fields(string(out)), " ")
}

// notes returns what NOTES holds at the revisions.
func (w *world) notes(r *Repository, revisions ...string) string {
	w.Helper()
	blobs := w.blobs(r, revisions...)
	w.must(r.fetchMissing(w.Context(), blobs))
	return w.ask(r, append([]string{"show"}, blobs...)...)
}

func (w *world) blobs(r *Repository, revisions ...string) (ids []string) {
	w.Helper()
	for _, revision := range revisions {
		ids = append(ids, w.ask(r, "rev-parse", revision+":NOTES"))
	}
	return ids
}

// contents returns the names and bytes of all files under a folder.
func (w *world) contents(folder string) string {
	w.Helper()
	var all strings.Builder
	files := os.DirFS(w.path(folder))
	w.must(fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, path)
		all.WriteString(path + "\n" + string(data) + "\n")
		return err
	}))
	return all.String()
}

// forge serves the world's repositories on loopback.
type forge struct {
	// host is the address without its scheme.
	host string
	// visits counts the runs of git that have called.
	visits atomic.Int32
}

// serve starts a forge. The gate, if there is one, may answer a request itself and return false.
func (w *world) serve(gate func(http.ResponseWriter, *http.Request) bool) *forge {
	program, err := exec.LookPath("git")
	w.must(err)
	backend := &cgi.Handler{
		Path: program, Args: []string{"http-backend"}, Stderr: w.Output(),
		Env:        []string{"GIT_PROJECT_ROOT=" + w.dir, "GIT_HTTP_EXPORT_ALL=1"},
		InheritEnv: []string{"GIT_CONFIG_GLOBAL", "GIT_CONFIG_NOSYSTEM"},
	}
	f := &forge{}
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, request *http.Request) {
		if strings.HasSuffix(request.URL.Path, "/info/refs") {
			f.visits.Add(1)
		}
		if gate == nil || gate(out, request) {
			backend.ServeHTTP(out, request)
		}
	}))
	w.Cleanup(server.Close)
	f.host = server.Listener.Addr().String()
	return f
}

func (f *forge) url(name string) string { return "http://" + f.host + "/" + name }
