package browser

import (
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/query"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
)

func TestTypingKeepsTheStepBeforeIt(t *testing.T) {
	forms := map[string]func(*testing.T, *relnotes.Changelog) *tab{"static": openStatic, "served": openServed}
	for name, open := range forms {
		t.Run(name, func(t *testing.T) {
			p := open(t, fixture.Upgrade(t))
			p.visit("?q=e")
			p.choose("kind-fix")
			p.want(`location.search.endsWith("q=e&kind=fix")`, "true")
			p.MustElement("#search").MustSelectAllText().MustInput("conv")
			p.want(`location.search.endsWith("q=conv&kind=fix")`, "true")
			p.Keyboard.MustType('e')
			p.want(`location.search.endsWith("q=conve&kind=fix")`, "true")
			p.back()
			p.want(`document.getElementById("search").value`, "e")
			p.want(checked, "fix")
		})
	}
}

func TestRemovingAFilterLeavesTheFocusOnTheList(t *testing.T) {
	p := openServed(t, fixture.Orchard(t))
	p.visit("?kind=feature,fix&group=Harvest")
	for _, step := range [][2]string{{".chip", "2"}, {"#clear", "0"}} {
		p.tabTo(step[0])
		p.Keyboard.MustType(input.Enter)
		p.want(checked+".length", step[1])
		p.want(focused, "results")
	}
}

func TestAllOfThePageFollowsTheChosenProjects(t *testing.T) {
	const around = `[...document.querySelectorAll("title, h1, .tabs, dl")].map((part) => part.outerHTML).join()`
	p := openServed(t, fixture.Plan(t))
	p.visit("?view=all")
	whole := p.MustEval(`() => ` + around).Str()
	p.visit("?view=all&project=orchard")
	p.MustElement("#filters :checked").MustClick()
	p.want(around, whole)
}

func TestMyVersionIsThatOfMyProject(t *testing.T) {
	mill := fixture.Parse(t, "## 1.1.0\n- Oil the conveyor\n## 1.0.0\n- First flour")
	mill.Releases[0].Project, mill.Releases[1].Project = "mill", "mill"
	p := openServed(t, relnotes.Merge(mill, fixture.Orchard(t)))
	p.visit("")
	p.MustElement("#find select").MustSelect("mill")
	p.want(`[...document.forms.find.in.list.options].map((option) => option.value)`, "1.1.0,1.0.0")
	p.MustElement("#find [name=q]").MustInput("conveyor")
	p.MustElement("#find [name=in]").MustInput("1.0.0")
	p.click("^Find$")
	p.want(count, "1")
	p.wantText("article", "No note of this line says so. It comes in 1.1.0.")
	p.want(`document.forms.find.project.value`, "mill")
	p.choose("project-mill")
	p.want(`document.forms.find.project.value`, "")
}

func TestAFileOfAnUpgradeKnowsPrereleases(t *testing.T) {
	c := fixture.Parse(t, "## 1.1.0\n- Oil the wheel (#2)\n- Sift twice (#3)\n"+
		"## 1.1.0-rc.1\n- Oil the wheel (#2)\n## 1.0.0\n- First flour")
	p := openStatic(t, fixture.Must(query.Question{From: "1.0.0", To: "1.1.0"}.Answer(t.Context(), c))(t))
	p.visit("?release=1.1.0-rc.1")
	p.want(count, "1")
}

func TestAFileOfFindingsSaysEachFactOnce(t *testing.T) {
	c := fixture.Orchard(t)
	p := openStatic(t, fixture.Must(relnotes.Find(t.Context(), c, "512", nil))(t))
	p.visit("")
	p.want(`document.querySelectorAll("dl").length`, "1")
	p.wantText("article", "First fixed in")
	p = openStatic(t, fixture.Must(relnotes.Find(t.Context(), c, "zeppelin", nil))(t))
	p.visit("")
	p.wantText("main", "no proof")
}
