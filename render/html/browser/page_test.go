package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/query"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
)

// selected returns the number of changes that the library gives for a query string.
func selected(t *testing.T, c *relnotes.Changelog, queryString string) string {
	t.Helper()
	var q query.Question
	for pair := range strings.SplitSeq(strings.Replace(queryString, "q=", "search=", 1), "&") {
		name, value, _ := strings.Cut(pair, "=")
		for _, p := range q.Parameters() {
			if p.Name == name {
				fixture.Check(t, p.Set(value))
			}
		}
	}
	changes := 0
	for range fixture.Must(q.Answer(t.Context(), c))(t).Entries() {
		changes++
	}
	return fmt.Sprint(changes)
}

func TestAnAddressSelectsWhatTheLibraryDoes(t *testing.T) {
	c := fixture.Orchard(t)
	inBothForms(t, c, func(p *tab) {
		for _, queryString := range []string{
			"kind=fix,security", "kind=fix&kind=feature&group=sig-harvest", "security=true",
			"action-required=true", "impact=breaks",
			"release=2.4", "release=v2.5.1,2.3.2", "project=orchard", "q=512",
			"q=https://github.com/example/orchard/pull/512",
			"q=cve-2099-1001", "q=conveyor clock", "q=harvest&kind=fix", "fbclid=1&utm_source=2",
		} {
			p.visit("?" + queryString)
			p.want(`"`+queryString+`: " + `+count, queryString+": "+selected(p.t, c, queryString))
		}
		p.visit("?kind=fix,security")
		p.want(checked, "fix,security")
	})
}

func TestABackportIsFoundByItsOwnKindGroupAndWords(t *testing.T) {
	c := fixture.Parse(t, `## 1.3.1
- Revert "Add a press for pears" (#30)
## 1.3.0
### Security
- Lock the cellar door at night, also in winter (#20, @ada) [SIG Cellar]
### Added
- Add a press for pears (#21)
## 1.2.1
### Fixed
- Lock the cellar door at night (#20) [SIG Yard]
## 1.2.0
- First harvest (#1)`)
	inBothForms(t, c, func(p *tab) {
		for queryString, want := range map[string]string{
			"kind=fix": "1", "security=true": "1", "group=Cellar": "1", "group=Yard": "1",
			"kind=fix&group=Cellar": "0", "security=true&release=1.2.1": "0", "security=true&release=1.3": "1",
			"q=winter": "1", "q=`winter`": "1", "q=@Ada": "1", "q=21": "2",
		} {
			p.visit("?" + queryString)
			p.want(`"`+queryString+`: " + `+count, queryString+": "+want)
		}
	})
}

func TestAFileOfKubernetesCountsAsTheLibraryDoes(t *testing.T) {
	c := fixture.Must(relnotes.Link(t.Context(), fixture.Corpus(t, "kubernetes"), nil))(t)
	for theRange, q := range map[string]query.Question{"": {}, "from=1.24.3&to=1.27.4&": {From: "1.24.3", To: "1.27.4"}} {
		p := openAnswer(t, c, q)
		p.visit("")
		for _, queryString := range []string{
			"security=true", "kind=fix", "impact=breaks", "kind=fix&group=Node", "release=1.25&impact=deprecates",
			"scope=kubeadm&kind=feature", "q=1.20", "q=110572", "q=@liggitt",
		} {
			p.MustEval(`(to) => { history.pushState(null, "", to); dispatchEvent(new Event("popstate")); }`, "?"+queryString)
			p.want(`"`+theRange+queryString+`: " + `+count, theRange+queryString+": "+selected(t, c, theRange+queryString))
		}
	}
}

func TestFiltersTakeSeveralValuesAndBackRestoresThem(t *testing.T) {
	c := fixture.Orchard(t)
	inBothForms(t, c, func(p *tab) {
		p.visit("")
		for _, step := range [][2]string{
			{"kind-fix", "kind=fix"}, {"kind-feature", "kind=feature,fix"},
			{"group-Harvest", "kind=feature,fix&group=Harvest"},
		} {
			p.choose(step[0])
			p.want(count, selected(p.t, c, step[1]))
			p.want(`location.search`, "?"+step[1])
			p.want(focused, step[0])
		}
		p.want(`document.getElementById("kind-fix").nextElementSibling.textContent`,
			selected(p.t, c, "kind=fix&group=Harvest"))
		p.back()
		p.want(checked, "feature,fix")
		p.want(count, selected(p.t, c, "kind=fix,feature"))
		p.click("Clear all")
		p.want(count, selected(p.t, c, ""))
		p.back()
		p.want(checked, "feature,fix")
	})
}

func TestAPatchReleaseShowsAllThatItBrought(t *testing.T) {
	c := fixture.Orchard(t)
	inBothForms(t, c, func(p *tab) {
		p.visit("")
		brought := selected(p.t, c, "release=2.5.1")
		p.want(`document.querySelector("#results > section").querySelectorAll("article").length`, brought)
		p.wantText("#results > section", "conveyor")
		p.choose("release-2.5.1")
		p.want(shown+".length", brought)
	})
}

func TestTheLinkOfAChangeFarDownLeadsToIt(t *testing.T) {
	var notes strings.Builder
	for i := range 700 {
		fmt.Fprintf(&notes, "## 1.%d.0\n- Stack crate number %d (#%d)\n", 700-i, i, i+1)
	}
	c := fixture.Dedup(t, fixture.Parse(t, notes.String()))
	last := c.Releases[len(c.Releases)-1].Entries[0].ID
	inBothForms(t, c, func(p *tab) {
		p.visit("#" + last)
		p.want(focused, last)
		p.want(`document.activeElement.getBoundingClientRect().top < innerHeight`, "true")
		p.visit("")
		p.click("Show more|Next")
		p.want(`document.activeElement.matches("article, #results")`, "true")
		p.want(shown+`.some((a) => /number (100|300)\b/.test(a.innerText))`, "true")
	})
}

func TestPlanningAnUpgradeByKeyboard(t *testing.T) {
	other := fixture.Parse(t, "## 1.1.0\n- Oil the wheel\n## 1.0.0\n- First flour")
	other.Releases[0].Project, other.Releases[1].Project = "a-mill", "a-mill"
	p := openServed(t, relnotes.Merge(other, fixture.Orchard(t)))
	p.visit("")
	p.tabTo("[name=project]")
	p.Keyboard.MustType(input.ArrowDown)
	p.want(`document.querySelector("#versions option").value`, "2.5.1")
	p.Keyboard.MustType(input.Tab, '2', '.', '3', '.', '2', input.Tab, '2', '.', '5', '.', '0', input.Enter)
	p.wantText("h1", "example/orchard 2.3.2 → 2.5.0")
	p.wantText("main", "Lost fixes (2)")
	p.want(shown+".length", "0")
	p.want(`["g.from.lost", "g.to.path", "g.better"].map((dot) => document.querySelector(dot + " title").textContent)`,
		"2.3.2,2.5.0,2.5.1")

	p.tabTo(".tabs a:not([aria-current])")
	p.Keyboard.MustType(input.Enter)
	p.want(count, "12")
	p.tabTo("#status-lost")
	p.Keyboard.MustType(input.Space)
	p.want(count, "2")
	p.want(focused, "status-lost")
	p.Keyboard.MustType(input.Slash, '5', '1', '2')
	p.want(count, "1")
	p.want(focused, "search")

	for _, format := range []string{"^CSV$", "^Atom$"} {
		if got := p.download(format); !strings.Contains(got, "conveyor") || strings.Contains(got, "legacy-crates") {
			t.Errorf("%s is not the selection:\n%s", format, got)
		}
	}
	p.wantText(".selection", "--search=512 --status=lost")
}

func TestIsItFixedInMyVersion(t *testing.T) {
	p := openServed(t, fixture.Orchard(t))
	answers := map[string]string{"2.5.0": "Not yet. It comes in 2.5.1.", "2.4.1": "Yes, since 2.4.1."}
	for version, answer := range answers {
		p.visit("")
		p.MustElement("#find [name=q]").MustInput("https://github.com/example/orchard/pull/512")
		p.MustElement("#find [name=in]").MustInput(version)
		p.click("^Find$")
		p.wantText("article", answer)
		p.wantText("article", "2.3.2, 2.4.1, 2.5.1")
	}
}

func TestASlipGetsAPageThatKeepsTheForm(t *testing.T) {
	p := openServed(t, fixture.Orchard(t))
	p.visit("")
	p.MustElement("[name=from]").MustInput("2.3.9")
	p.click("^Plan$")
	p.wantText(".problem", "nearest known")
	p.want(`document.forms.upgrade.from.value`, "2.3.9")
	p.click("from 2.3.2")
	p.wantText("h1", "2.3.2 → 2.5.1")

	slips := map[string]string{"?kind=fix&group=Harvets": "Harvets", "feed.atom?kind=fix&grup=a": "grup"}
	for suffix, slip := range slips {
		p.visit(suffix)
		p.wantText(".problem", slip)
		p.click("Go on without")
		p.want(checked, "fix")
	}
}

func TestAPlanOpensOnItsTable(t *testing.T) {
	forms := map[string]func(*testing.T, *relnotes.Changelog) *tab{"static": openStatic, "served": openServed}
	for name, open := range forms {
		t.Run(name, func(t *testing.T) {
			p := open(t, fixture.Plan(t))
			p.MustSetViewport(360, 700, 1, false)
			p.visit("")
			p.wantText("table", "NOT COVERED")
			p.want(shown+".length + document.documentElement.scrollWidth <= 360", "true")
			p.want(`document.body.innerText.includes("Lost fixes")`, "false")
			p.MustElementR("table a", "orchard").MustClick()
			p.wantText("main", "Lost fixes (2)")
			p.click("whole note")
			p.want(`document.activeElement.matches("article") && document.activeElement.checkVisibility()`, "true")
		})
	}
}

func TestAHostileNoteStaysText(t *testing.T) {
	inBothForms(t, fixture.Parse(t, fixture.Hostile), func(p *tab) {
		p.visit("")
		p.wantText("main", "<script>alert(1)</script> <img src=x onerror=alert(1)>")
		for _, suffix := range []string{
			"", `?q="><img src=x onerror=alert(1)>`, `?group=<img src=x onerror=alert(1)>#%zz`,
		} {
			p.visit(suffix)
			p.want(`document.querySelectorAll("main script, img, a[href^=javascript], a[href^=data]").length`, "0")
		}
	})
}

func TestAPhoneWithoutJavaScript(t *testing.T) {
	asPhone := func(p *tab) {
		fixture.Check(t, proto.EmulationSetScriptExecutionDisabled{Value: true}.Call(p))
		p.MustSetViewport(360, 700, 1, false).MustNavigate(p.address)
		fixture.Check(t, proto.EmulationSetScriptExecutionDisabled{Value: true}.Call(p))
		p.want(`location.protocol !== "about:" && document.documentElement.scrollWidth <= 360`, "true")
	}
	// The driver's own clicks wait on scripts, so these go by keyboard.
	p := openStatic(t, fixture.Upgrade(t))
	asPhone(p)
	p.want(`document.getElementById("filters").hidden`, "true")
	p.tabTo("#all > summary")
	p.Keyboard.MustType(input.Enter)
	p.want(shown+".length", "12")

	c := fixture.Orchard(t)
	p = openServed(t, c)
	asPhone(p)
	p.tabTo("#kind-fix")
	p.Keyboard.MustType(input.Space)
	p.tabTo("#apply")
	p.Keyboard.MustType(input.Enter)
	p.want(count, selected(t, c, "kind=fix"))
}

func TestTheFirstPageOfKubernetesIsSmall(t *testing.T) {
	c := fixture.Corpus(t, "kubernetes")
	p := openServed(t, c)
	p.visit("")
	p.want(`document.querySelectorAll("*").length < 5000`, "true")
	p.want(`performance.getEntriesByType("navigation")[0].decodedBodySize < 300e3`, "true")
	p.MustSetViewport(360, 700, 1, false)
	for _, suffix := range []string{
		"", "?from=1.24.3&to=1.27.4", "?release=1.16.0", "?from=1.24.3&to=1.27.4&view=all&page=99",
	} {
		p.visit(suffix)
		p.MustEval(`() => document.querySelectorAll("details").forEach((part) => { part.open = true; })`)
		p.want(`document.documentElement.scrollWidth <= 360`, "true")
	}
}
