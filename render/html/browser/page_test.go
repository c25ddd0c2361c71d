// Package browser tests the page in headless Chromium. It is a module of its
// own, so that importers never see the browser's driver.
package browser

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/html"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
)

// tab is a browser tab and the address of a page for it.
type tab struct {
	*rod.Page
	t       *testing.T
	address string
	// requests counts what the tab asked for beyond the page itself.
	requests atomic.Int32
}

func open(t *testing.T, c *relnotes.Changelog) *tab {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("Chromium is not installed")
	}
	file := filepath.Join(t.TempDir(), "page.html")
	fixture.Check(t, render.WriteFiles(t.Context(), c, render.File{Path: file, Renderer: html.Renderer{}}))
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	process := launcher.New().Bin(chromium).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update").Set("host-resolver-rules", "MAP * ~NOTFOUND")
	browser := rod.New().Context(ctx).ControlURL(fixture.Must(process.Launch())(t)).MustConnect()
	t.Cleanup(func() {
		process.Kill()
		process.Cleanup()
		cancel()
	})
	p := &tab{Page: browser.MustPage(), t: t, address: "file://" + filepath.ToSlash(file)}
	go p.EachEvent(func(e *proto.NetworkRequestWillBeSent) {
		if !strings.HasPrefix(e.Request.URL, p.address) && !strings.HasPrefix(e.Request.URL, "data:") {
			p.requests.Add(1)
		}
	}, func(*proto.PageJavascriptDialogOpening) {
		t.Error("a note's script ran")
		cancel()
	})()
	return p
}

func (p *tab) visit(suffix string) {
	p.MustNavigate("about:blank").MustNavigate(p.address + suffix).MustWaitLoad()
}

func (p *tab) wantVisible(n int) {
	p.t.Helper()
	fixture.Equal(p.t, p.MustEval(`() => [...document.querySelectorAll("article")].filter((a) => a.checkVisibility()).length`).Int(), n)
}

func TestSearchAndFiltersCombineAndLiveInTheURL(t *testing.T) {
	p := open(t, fixture.Upgrade(t))
	p.visit("")
	p.wantVisible(12)
	p.MustElement("[name=kind]").MustSelect("fix")
	p.wantVisible(4)
	p.MustElement("[name=group]").MustSelect("Harvest")
	p.wantVisible(2)
	p.MustEval(`() => document.activeElement.blur()`)
	p.Keyboard.MustType(input.Slash, 'l', 'e', 'a', 'k')
	p.wantVisible(1)
	fixture.Equal(t, p.MustEval(`() => location.search`).Str(), "?q=leak&kind=fix&group=Harvest")

	for query, want := range map[string]int{
		"?q=leak&kind=fix&group=Harvest": 1, "?status=lost&release=2.5.1": 2, "?action-required=true": 1, "?action-required=true&status=lost": 0, "?kind=none": 0,
	} {
		p.visit(query)
		p.wantVisible(want)
	}
	p.MustElement("[type=reset]").MustClick()
	p.MustWait(`() => location.search === ""`)
	p.wantVisible(12)
}

func TestAHostileNoteStaysText(t *testing.T) {
	p := open(t, fixture.Parse(t, fixture.Hostile))
	p.visit("")
	fixture.Equal(t, strings.Contains(p.MustElement("main").MustText(), "<script>alert(1)</script> <img src=x onerror=alert(1)>"), true)
	fixture.Equal(t, len(p.MustElements("main script, img, a[href^=javascript], a[href^=data]")), 0)
	fixture.Equal(t, p.requests.Load(), 0)
}

func TestAPhoneWithoutJavaScriptShowsEverything(t *testing.T) {
	p := open(t, fixture.Upgrade(t))
	fixture.Check(t, proto.EmulationSetScriptExecutionDisabled{Value: true}.Call(p))
	p.MustSetViewport(360, 700, 1, true).MustNavigate(p.address + "?kind=fix")
	fixture.Check(t, proto.EmulationSetScriptExecutionDisabled{Value: true}.Call(p))
	for p.MustEval(`() => document.readyState + location.search`).Str() != "complete?kind=fix" {
		time.Sleep(10 * time.Millisecond)
	}
	p.wantVisible(12)
	fixture.Equal(t, p.MustEval(`() => document.getElementById("filters").hidden && document.documentElement.scrollWidth <= 360`).Bool(), true)
}

func TestTheWholeCorpusIsShownInParts(t *testing.T) {
	c := fixture.Dedup(t, fixture.Corpus(t, "kubernetes"))
	var last string
	for _, e := range c.Entries() {
		last = e.ID
	}
	p := open(t, c)
	p.visit("#" + last)
	p.wantVisible(301)
	p.MustElement("#more").MustEval(`() => this.click()`)
	p.wantVisible(1501)
	t.Log("a search took", p.MustEval(`() => {
		const box = document.forms[0].q, start = performance.now();
		box.value = "cgroup";
		box.dispatchEvent(new Event("input", {bubbles: true}));
		document.body.offsetHeight;
		return Math.round(performance.now() - start);
	}`).Int(), "ms")
}
