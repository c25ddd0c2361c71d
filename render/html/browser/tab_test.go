// Package browser tests the page in headless Chromium. It is a module of its
// own, so that importers never see the browser's driver.
package browser

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/query"
	"github.com/gorelnotes/go-relnotes/render/formats"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/server"
)

// tab is a browser tab and the address of a page for it. It fails the test
// if the page asks for anything elsewhere, or if a script throws or opens a dialog.
type tab struct {
	*rod.Page
	t       *testing.T
	address string
}

func openStatic(t *testing.T, c *relnotes.Changelog) *tab {
	t.Helper()
	return openFile(t, c, nil)
}

// openAnswer opens the file that the command would write for a question.
func openAnswer(t *testing.T, c *relnotes.Changelog, q query.Question) *tab {
	t.Helper()
	linked := fixture.Must(relnotes.Link(t.Context(), c, nil))(t)
	return openFile(t, fixture.Must(q.Answer(t.Context(), linked))(t), linked)
}

func openFile(t *testing.T, c, whole *relnotes.Changelog) *tab {
	t.Helper()
	file := filepath.Join(t.TempDir(), "page.html")
	fixture.Check(t, formats.WriteFiles(t.Context(), c, &formats.Options{Whole: whole}, file))
	return open(t, "file://"+filepath.ToSlash(file))
}

// openServed mounts the handler under a prefix, which no link may lose.
func openServed(t *testing.T, c *relnotes.Changelog) *tab {
	t.Helper()
	load := func(context.Context) (*relnotes.Changelog, error) { return c, nil }
	handler := fixture.Must(server.New(t.Context(), load, &server.Options{Logger: slog.New(slog.DiscardHandler)}))(t)
	site := httptest.NewServer(http.StripPrefix("/notes", handler))
	t.Cleanup(site.Close)
	return open(t, site.URL+"/notes/")
}

// inBothForms runs a test on the static page and on the served one.
func inBothForms(t *testing.T, c *relnotes.Changelog, test func(p *tab)) {
	t.Helper()
	t.Run("static", func(t *testing.T) { test(openAnswer(t, c, query.Question{})) })
	t.Run("served", func(t *testing.T) { test(openServed(t, c)) })
}

func open(t *testing.T, address string) *tab {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("Chromium is not installed")
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	process := launcher.New().Bin(chromium).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update").Set("no-proxy-server").
		Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	browser := rod.New().Context(ctx).ControlURL(fixture.Must(process.Launch())(t)).MustConnect()
	p := &tab{Page: browser.MustPage(), t: t, address: address}
	watch := p.EachEvent(func(e *proto.NetworkRequestWillBeSent) {
		if !strings.HasPrefix(e.Request.URL, address) && !strings.HasPrefix(e.Request.URL, "data:") {
			t.Errorf("the page asked for %s", e.Request.URL)
		}
	}, func(e *proto.RuntimeExceptionThrown) {
		t.Errorf("the script failed: %s", e.ExceptionDetails.Exception.Description)
	}, func(*proto.PageJavascriptDialogOpening) {
		t.Error("a note's script ran")
		cancel()
	})
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		watch()
	}()
	t.Cleanup(func() {
		cancel()
		<-watched
		process.Kill()
		process.Cleanup()
	})
	return p
}

// visit polls for the load, since the driver's own wait fails if the page moves on, as it does for an anchor.
func (p *tab) visit(suffix string) {
	p.t.Helper()
	p.MustNavigate("about:blank").MustNavigate(p.address + suffix)
	p.want(`location.protocol !== "about:"`, "true")
}

// want waits until an expression has a value, since the page may be loading. The limit only ends a failure.
func (p *tab) want(expression, value string) {
	p.t.Helper()
	got := ""
	for end := time.Now().Add(30 * time.Second); time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		result, err := p.Eval(`() => document.readyState === "complete" ? String(` + expression + `) : "loading"`)
		if err != nil {
			got = err.Error()
		} else if got = result.Value.Str(); got == value {
			return
		}
	}
	p.t.Fatalf("%s is %q, want %q", expression, got, value)
}

const (
	shown   = `[...document.querySelectorAll("article")].filter((a) => a.checkVisibility())`
	count   = `parseInt(document.getElementById("count").textContent)`
	checked = `[...document.querySelectorAll("#filters :checked")].map((box) => box.value)`
	focused = `document.activeElement.id`
)

func (p *tab) wantText(selector, words string) {
	p.t.Helper()
	p.want(`document.querySelector("`+selector+`").innerText.includes("`+words+`")`, "true")
}

// choose clicks a check box, after whatever it is folded under.
func (p *tab) choose(id string) {
	box := p.MustElement(`[id="` + id + `"]`)
	for !box.MustEval(`() => this.checkVisibility()`).Bool() {
		p.MustElementByJS(`(id) => {
			let fold = null;
			for (let e = document.getElementById(id); e; e = e.parentElement) {
				if (e.matches("details:not([open])")) fold = e;
			}
			return fold.firstElementChild;
		}`, id).MustClick()
	}
	box.MustClick()
}

func (p *tab) click(text string) { p.MustElementR("a, button, summary", text).MustClick() }

// tabTo presses Tab until the focus is on an element.
func (p *tab) tabTo(selector string) {
	p.t.Helper()
	for range 200 {
		if p.MustEval(`(selector) => document.activeElement.matches(selector)`, selector).Bool() {
			return
		}
		p.Keyboard.MustType(input.Tab)
	}
	p.t.Fatalf("Tab never reaches %s", selector)
}

func (p *tab) back() { p.MustEval(`() => history.back()`) }

// download returns what the link with a text leads to.
func (p *tab) download(text string) string {
	p.t.Helper()
	address := p.MustElementR("a", text).MustProperty("href").Str()
	request := fixture.Must(http.NewRequestWithContext(p.t.Context(), http.MethodGet, address, nil))(p.t)
	answer, err := http.DefaultClient.Do(request)
	fixture.Check(p.t, err)
	defer func() { _ = answer.Body.Close() }() // it was only read
	fixture.Equal(p.t, answer.StatusCode, http.StatusOK)
	return string(fixture.Must(io.ReadAll(answer.Body))(p.t))
}
