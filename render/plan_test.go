package render_test

import (
	"bytes"
	stdcsv "encoding/csv"
	stdjson "encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/csv"
	"github.com/gorelnotes/go-relnotes/render/feed"
	"github.com/gorelnotes/go-relnotes/render/html"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/markdown"
	"github.com/gorelnotes/go-relnotes/render/template"
	"github.com/gorelnotes/go-relnotes/render/text"
)

// planViews returns the renderers that tell of a plan in words, by the names of their golden files.
func planViews(t *testing.T) map[string]render.Renderer {
	t.Helper()
	chat := fixture.Must(os.ReadFile(fixture.Root("examples/chat.tmpl")))(t)
	return map[string]render.Renderer{
		"plan.txt": text.Renderer{Width: 120}, "plan-brief.txt": text.Renderer{Brief: true},
		"plan.md": markdown.Renderer{}, "plan-brief.md": markdown.Renderer{Brief: true},
		"plan.csv": csv.Renderer{}, "plan-chat.txt": template.Renderer{Text: string(chat)},
		"plan.html": html.Renderer{},
		"plan.rss":  feedOf(feed.RSS).Renderer, "plan.atom": feedOf(feed.Atom).Renderer,
		"plan.jsonfeed": feedOf(feed.JSON).Renderer,
	}
}

// flatText returns what a renderer writes, without its line breaks and Markdown's escapes.
func flatText(t *testing.T, r render.Renderer, c *relnotes.Changelog) string {
	t.Helper()
	out := strings.NewReplacer(`\`, "", "&#39;", "'", "&amp;#39;", "'").Replace(string(fixture.Render(t, r, c)))
	return strings.Join(strings.Fields(out), " ")
}

func failedRow(project, reason string) *relnotes.Changelog {
	return &relnotes.Changelog{Upgrade: &relnotes.UpgradeInfo{Project: project, From: "1.0.0", Error: reason}}
}

func TestPlanGoldenFiles(t *testing.T) {
	views := planViews(t)
	names := []string{"plan.txt", "plan-brief.txt", "plan.md", "plan-brief.md", "plan.csv", "plan-chat.txt"}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			path := fixture.Root("testdata/golden/" + name)
			got := fixture.Render(t, views[name], fixture.Plan(t))
			if *update {
				fixture.Check(t, os.WriteFile(path, got, 0o600))
			}
			fixture.Equal(t, string(got), string(fixture.Must(os.ReadFile(path))(t)))
		})
	}
}

func TestEveryViewOfAPlanSaysWhatItLacks(t *testing.T) {
	for _, tc := range []struct {
		name      string
		plan      *relnotes.Changelog
		want, not []string
	}{
		{name: "mixed", plan: fixture.Plan(t), want: []string{
			"NOT COVERED", "cellar.md: no such file (stack.csv:5)", "(weak)", "commits, tags",
			"go raised", "1.26", "example.org/cork downgraded", "example.org/twine removed", "hand crank",
		}},
		{
			name: "all failed", plan: fixture.PlanOf(failedRow("cellar", "it is locked")),
			want: []string{"NOT COVERED", "it is locked"},
			not:  []string{"0 break", "| 0", ">0<", "No break", "No changes", "Nothing to review"},
		},
		{name: "empty", plan: fixture.PlanOf(), not: []string{"NOT COVERED", "Trust", "No break"}},
	} {
		for name, r := range planViews(t) {
			t.Run(tc.name+"/"+name, func(t *testing.T) {
				out := flatText(t, r, tc.plan)
				for _, words := range slices.Concat(tc.want, tc.not) {
					if want := slices.Contains(tc.want, words); strings.Contains(out, words) != want {
						t.Errorf("has %q: want %t in\n%s", words, want, out)
					}
				}
			})
		}
	}
}

func TestNamesAndErrorsOfAPlanStayText(t *testing.T) {
	const odd = "=a|b\n# <script>x</script> [c](https://example.org) @team \x1b[2J"
	plan := fixture.PlanOf(failedRow(odd, odd), fixture.Row(t, odd+"2", "1.0", "2.0", "## 2.0\n- Oil\n## 1.0\n- Wax"))
	plan.Requirements = []relnotes.Requirement{{Name: odd, Change: odd, To: odd}}
	for name, r := range planViews(t) {
		t.Run(name, func(t *testing.T) {
			out := string(fixture.Render(t, r, plan))
			banned := []string{"\x1b"}
			switch r.(type) {
			case markdown.Renderer:
				banned = append(banned, " <script>", " [c]", " @team", "| =a|b", "\n# <")
			case csv.Renderer:
				for _, row := range fixture.Must(stdcsv.NewReader(strings.NewReader(out)).ReadAll())(t) {
					isFormula := func(field string) bool { return strings.HasPrefix(field, "=") }
					fixture.Equal(t, slices.ContainsFunc(row, isFormula), false)
				}
			case text.Renderer:
				banned = append(banned, "=a|b\n#")
			case html.Renderer, template.Renderer:
				banned = append(banned, "<script>x")
			}
			for _, words := range banned {
				if strings.Contains(out, words) {
					t.Errorf("found %q in\n%s", words, out)
				}
			}
		})
	}
}

// longBrief returns the brief report of a plan whose every row has a break, and every fourth many.
func longBrief(t *testing.T, projects int) string {
	t.Helper()
	var rows []*relnotes.Changelog
	for i := range projects {
		notes := "## 1.1.0\n### Breaking changes\n"
		for n := range 1 + 60*(i%4/3) {
			notes += fmt.Sprintf("- Remove lever %d, %s([#%d](https://github.com/example/mill/pull/%[3]d))\n",
				n, strings.Repeat("and its rod, ", 12), n+1)
		}
		row := fixture.Row(t, fmt.Sprintf("example.org/mill%d", i), "1.0.0", "1.1.0", notes+"## 1.0.0\n- Grind")
		row.Upgrade.Indirect = i >= 10
		rows = append(rows, row)
	}
	out := string(fixture.Render(t, markdown.Renderer{Brief: true}, fixture.PlanOf(rows...)))
	if len(out) > 65536 {
		t.Errorf("it has %d bytes", len(out))
	}
	return out
}

func TestAnOverlongBriefPlanKeepsItsTableAndCountsWhatItLeavesOut(t *testing.T) {
	const projects = 200
	out := longBrief(t, projects)
	fixture.Equal(t, strings.Count(out, "| **example.org/mill"), projects)
	leftOut := projects - strings.Count(out, "\n### example.org/mill")
	fixture.Equal(t, strings.Contains(out, fmt.Sprintf("must be reviewed in %d more projects", leftOut)), true)
}

func TestALongBriefPlanCutsOnlyItsLongestLists(t *testing.T) {
	out := longBrief(t, 80)
	fixture.Equal(t, strings.Count(out, "\n### example.org/mill"), 80)
	fixture.Equal(t, strings.Count(out, "#### Action required in 1.1 (61)"), 20)
	fixture.Equal(t, strings.Count(out, "- and 57 more in the full report"), 20)
	fixture.Equal(t, strings.Count(out, "<summary>Indirect: 70 projects, 70 with breaks</summary>"), 1)
}

type feedItem struct {
	ID, Title string
	Date      string `json:"date_published"`
}

func feedItems(t *testing.T, r feed.Renderer, c *relnotes.Changelog) []feedItem {
	t.Helper()
	r.Syntax, r.Link = feed.JSON, "https://example.org/"
	var doc struct{ Items []feedItem }
	fixture.Check(t, stdjson.Unmarshal(fixture.Render(t, r, c), &doc))
	return doc.Items
}

func TestAPlansFeedKeepsItsItems(t *testing.T) {
	var state relnotes.State
	mill := func(day int, note string) *relnotes.Changelog {
		c := fixture.Parse(t, "## 2.1.0\n- "+note+"\n## 2.0.0\n- Grind")
		for i := range c.Releases {
			c.Releases[i].Project = "example.org/mill/v2"
		}
		c = fixture.Must(state.Link(t.Context(), c, time.Date(2024, 5, day, 0, 0, 0, 0, time.UTC), nil))(t)
		return fixture.Must(relnotes.Upgrade(t.Context(), c, "2.0.0", "latest", nil))(t)
	}
	const note = "Oil the upper stone before each long day of grinding"
	before := feedItems(t, feed.Renderer{}, fixture.PlanOf(mill(1, note), failedRow("cellar", "it is locked")))
	after := feedItems(t, feed.Renderer{}, fixture.PlanOf(
		failedRow("cellar", "it is flooded"), failedRow("cellar", "it is named twice"), mill(9, note+" rye"),
	))
	fixture.Equal(t, before[2].Title, "mill 2.1.0: "+note)
	fixture.Equal(t, before[0].Date, "2024-05-01T00:00:00Z")
	dates := map[string]string{}
	for _, it := range after {
		dates[it.ID] = it.Date
	}
	fixture.Equal(t, len(dates), 4)
	for _, it := range before {
		fixture.Equal(t, dates[it.ID], it.Date)
	}
}

func TestEveryViewSaysWhereAReportComesFrom(t *testing.T) {
	c := fixture.Row(t, "press", "1.0.0", "1.2.0", "## 1.2.0\n- Oil\n## 1.1.0\n- Sand\n## 1.0.0\n- Wax")
	c.Releases[0].FromCommits = true
	export := &relnotes.Changelog{Releases: c.Releases}
	c.Upgrade.ByTags = true
	c.Upgrade.Untagged, c.Upgrade.FromCommits = []relnotes.Version{"1.1.0"}, []relnotes.Version{"1.2.0"}
	for name, r := range planViews(t) {
		if name == "plan-chat.txt" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			out := flatText(t, r, c)
			if !strings.Contains(out, "s tags") || !strings.Contains(out, "commit subjects stood in") {
				t.Errorf("the upgrade does not say it:\n%s", out)
			}
			if out := strings.ToLower(flatText(t, r, export)); !strings.Contains(out, "commits") {
				t.Errorf("the export does not say it:\n%s", out)
			}
		})
	}
	written := fixture.Render(t, markdown.Renderer{}, export)
	read := fixture.Must(relnotes.Parse(t.Context(), bytes.NewReader(written), nil))(t).Releases
	fixture.Equal(t, fmt.Sprint(read[0].Version, read[0].FromCommits, read[1].FromCommits), "1.2.0true false")
}

func TestAPlansFeedHasOnlyItsOwnReleases(t *testing.T) {
	titles := func(c *relnotes.Changelog) (all []string) {
		for _, it := range feedItems(t, feed.Renderer{PerRelease: true}, c) {
			if !strings.Contains(it.Title, "→") {
				all = append(all, it.Title)
			}
		}
		return all
	}
	fixture.Equal(t, titles(fixture.PlanOf(fixture.Upgrade(t))), titles(fixture.Upgrade(t)))
}
