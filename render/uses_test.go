package render_test

import (
	"os"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/csv"
	"github.com/gorelnotes/go-relnotes/render/feed"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
	"github.com/gorelnotes/go-relnotes/render/markdown"
	"github.com/gorelnotes/go-relnotes/render/template"
	"github.com/gorelnotes/go-relnotes/render/text"
)

func TestMarkedGoldenFiles(t *testing.T) {
	views := planViews(t)
	for name, view := range map[string]string{
		"uses.txt": "plan.txt", "uses-brief.txt": "plan-brief.txt", "uses.md": "plan.md", "uses.csv": "plan.csv",
		"uses-plan-brief.md": "plan-brief.md",
	} {
		t.Run(name, func(t *testing.T) {
			c := fixture.Marked(t)
			if strings.Contains(name, "plan") {
				c = fixture.MarkedPlan(t)
			}
			path := fixture.Root("testdata/golden/" + name)
			got := fixture.Render(t, views[view], c)
			if *update {
				fixture.Check(t, os.WriteFile(path, got, 0o600))
			}
			fixture.Equal(t, string(got), string(fixture.Must(os.ReadFile(path))(t)))
		})
	}
}

// unmarked returns the report of fixture.Marked as if no note had matched.
func unmarked(t *testing.T, info *relnotes.UsesInfo) *relnotes.Changelog {
	t.Helper()
	c := fixture.Marked(t)
	c.Uses = info
	for _, e := range c.Entries() {
		e.Uses = nil
	}
	c.Upgrade.Due[0].Entry.Uses = nil
	return c
}

func TestEveryViewShowsMarksAndTheirLimits(t *testing.T) {
	places := []string{"units/east/mill.service:6", "deploy/stones.yaml:1", "src/feed.py:40", "(weak)", "sluice gate"}
	for name, tc := range map[string]struct {
		c     *relnotes.Changelog
		want  []string
		files string
	}{
		"upgrade":  {fixture.Marked(t), places, "12 files of yours (3 skipped)"},
		"plan":     {fixture.MarkedPlan(t), places, "12 files of yours (3 skipped)"},
		"no marks": {unmarked(t, &relnotes.UsesInfo{Files: 1}), []string{"No mark is no proof"}, "1 file of yours"},
		"no files": {unmarked(t, &relnotes.UsesInfo{Skipped: 2}), []string{"sluice gate"}, "NONE (2 skipped)"},
	} {
		for view, r := range planViews(t) {
			if view == "plan-chat.txt" { // a template shows what its author wants
				continue
			}
			t.Run(name+"/"+view, func(t *testing.T) {
				got := flatText(t, r, tc.c)
				fixture.Equal(t, strings.Count(got, tc.files), 1)
				for _, want := range tc.want {
					if !strings.Contains(got, want) {
						t.Errorf("%q is missing", want)
					}
				}
			})
		}
	}
}

func TestExportsAndSearchesShowPlaces(t *testing.T) {
	export := fixture.Marked(t)
	export.Upgrade = nil
	found := fixture.Must(relnotes.Find(t.Context(), export, "31", nil))(t)
	views := planViews(t)
	views["plan-chat.txt"] = template.Renderer{Text: "{{range changes .}}{{.Places}}{{end}}"}
	for view, r := range views {
		for _, c := range []*relnotes.Changelog{export, found} {
			if got := flatText(t, r, c); !strings.Contains(got, "bin/stop.sh:4") || !strings.Contains(got, "and 5 more") {
				t.Errorf("%s lacks the places:\n%s", view, got)
			}
		}
	}
}

func TestAMarkedExportParsesAsAnUnmarkedOne(t *testing.T) {
	read := func(c *relnotes.Changelog) []string {
		c.Upgrade = nil
		parsed := fixture.Parse(t, string(fixture.Render(t, markdown.Renderer{}, c)))
		var notes []string
		for r, e := range parsed.Entries() {
			notes = append(notes, r.Project+r.Name()+r.Notes+e.Text)
		}
		for _, d := range parsed.Diagnostics {
			notes = append(notes, d.Message)
		}
		return notes
	}
	fixture.Equal(t, read(fixture.Marked(t)), read(unmarked(t, nil)))
}

func TestMarksMoveNoColumnAndChangeNoFeedID(t *testing.T) {
	header := func(c *relnotes.Changelog) string {
		line, _, _ := strings.Cut(string(fixture.Render(t, csv.Renderer{}, c)), "\r\n")
		return line
	}
	fixture.Equal(t, header(fixture.Marked(t)), header(unmarked(t, nil))+",Your files")
	ids := func(c *relnotes.Changelog) (ids []string) {
		for line := range strings.Lines(string(fixture.Render(t, feedOf(feed.Atom).Renderer, c))) {
			if strings.Contains(line, "<id>") {
				ids = append(ids, line)
			}
		}
		return ids
	}
	fixture.Equal(t, ids(fixture.Marked(t)), ids(unmarked(t, nil)))
}

func TestADueNoteWithTwoDeadlinesLeadsOnce(t *testing.T) {
	c := fixture.Marked(t)
	again := c.Upgrade.Due[0]
	again.Version = "1.4"
	c.Upgrade.Due = append(c.Upgrade.Due, again)
	got := flatText(t, text.Renderer{Brief: true}, c)
	fixture.Equal(t, strings.Count(got, "deploy/stones.yaml:1"), 1)
	fixture.Equal(t, strings.Count(got, "due in 1.3 and 1.4"), 1)
}

func TestWhichMarkedNotesLead(t *testing.T) {
	for status, want := range map[relnotes.Status]int{
		relnotes.StatusAlreadyHave: 3, relnotes.StatusUnconfirmed: 3,
		relnotes.StatusLost: 4, relnotes.StatusPrereleaseOnly: 4, relnotes.StatusNew: 4,
	} {
		c := fixture.Marked(t)
		for _, e := range c.Entries() {
			if strings.Contains(e.Text, "--sieve") {
				e.Status = status
			}
		}
		fixture.Equal(t, report.MarkedSections(c)[0].Len(), want)
		fixture.Equal(t, relnotes.Summarize(c).Used, want)
	}
}

func TestAPathStaysWholeAndStaysText(t *testing.T) {
	c := fixture.Marked(t)
	c.Upgrade.Due[0].Entry.Uses[0].Source.File = "my  `old` mill/<b>\x1b\n.yaml"
	views := planViews(t)
	for view, want := range map[string]string{
		"plan-brief.txt": "my  `old` mill/<b>\uFFFD\\n.yaml:1",
		"plan-brief.md":  "`` my  `old` mill/<b>\uFFFD\\n.yaml:1 ``",
		"plan.html":      "mill/&lt;b&gt;\uFFFD\\n.yaml:1",
		"plan.atom":      "mill/&amp;lt;b&amp;gt;",
	} {
		if !strings.Contains(string(fixture.Render(t, views[view], c)), want) {
			t.Errorf("%s lacks %q", view, want)
		}
	}
}
