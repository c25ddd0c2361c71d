package render_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/feed"
	builtin "github.com/gorelnotes/go-relnotes/render/formats"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/markdown"
	"github.com/gorelnotes/go-relnotes/render/text"
)

func upgradeOf(t *testing.T, changelog, from, to string) *relnotes.Changelog {
	t.Helper()
	return fixture.Must(relnotes.Upgrade(t.Context(), fixture.Parse(t, changelog), from, to, nil))(t)
}

func millUpgrade(t *testing.T) *relnotes.Changelog {
	t.Helper()
	return upgradeOf(t, string(fixture.Must(os.ReadFile(fixture.Root("testdata/agenda.md")))(t)), "1.2.0", "2.1.0")
}

// wordsOf renders c, and returns what a reader sees on one line.
func wordsOf(t *testing.T, r render.Renderer, c *relnotes.Changelog) string {
	t.Helper()
	out := fixture.Render(t, r, c)
	if bytes.HasPrefix(out, []byte("PK")) {
		book := fixture.Must(excelize.OpenReader(bytes.NewReader(out)))(t)
		out = nil
		for _, sheet := range book.GetSheetList() {
			out = fmt.Appendln(out, fixture.Must(book.GetRows(sheet))(t))
		}
		fixture.Check(t, book.Close())
	}
	return strings.Join(strings.Fields(string(out)), " ")
}

func TestEveryFormatCarriesTheAgenda(t *testing.T) {
	report := millUpgrade(t)
	for _, format := range builtin.Registry(&builtin.Options{Feed: feed.Renderer{Link: "https://example.org"}}) {
		if format.Name == "template" {
			continue
		}
		out := strings.ToLower(wordsOf(t, format.Renderer, report))
		for _, want := range []string{"cve-2099-1002", "2.1.1", "hand-crank", "upgrade guide", "break"} {
			if !strings.Contains(out, want) {
				t.Errorf("%s lacks %q", format.Name, want)
			}
		}
	}
}

func TestTheBriefReport(t *testing.T) {
	for name, r := range map[string]render.Renderer{
		"brief.txt": text.Renderer{Brief: true}, "brief.md": markdown.Renderer{Brief: true},
	} {
		path := fixture.Root("testdata/golden/" + name)
		got := fixture.Render(t, r, millUpgrade(t))
		if *update {
			fixture.Check(t, os.WriteFile(path, got, 0o600))
		}
		fixture.Equal(t, string(got), string(fixture.Must(os.ReadFile(path))(t)))
	}
}

func TestTheVerdict(t *testing.T) {
	for _, c := range []struct{ notes, to, want string }{
		{"- Oil the wheel", "1.1.0", "Verdict The notes tell of nothing that breaks. Path"},
		{"- Oil the wheel", "2.0.0", "nothing that breaks, but a new major version usually does."},
		{"- Oil the wheel", "2024.1", "nothing that breaks."},
		{"The wheel turns.", "1.1.0", "nothing that breaks, but 1 release is only prose."},
		{"The wheel turns.", "1.1.0", "Action required 0, but 1 release is only prose"},
		{"- Remove the bell option", "1.1.0", "Review 1 breaking change first."},
		{"- BREAKING: Turn left\n- Remove the bell option\n- Remove the horn option", "1.1.0", "Review 1 urgent note and 2 other breaking changes first."},
	} {
		report := upgradeOf(t, "## "+c.to+"\n"+c.notes+"\n## 1.0.0\n- Grind", "1.0.0", c.to)
		if out := wordsOf(t, text.Renderer{}, report); !strings.Contains(out, c.want) {
			t.Errorf("%q lacks %q", out, c.want)
		}
	}
}

func TestAStoredReportKeepsItsProse(t *testing.T) {
	report := upgradeOf(t, "## 1.1.0\nThe wheel turns.\n## 1.0.0\n- Grind", "1.0.0", "1.1.0")
	report.Upgrade.ProseOnly = nil
	if out := wordsOf(t, text.Renderer{}, report); !strings.Contains(out, "The wheel turns.") {
		t.Error(out)
	}
}

func TestALongAgendaTellsItsLinksOnce(t *testing.T) {
	for n, want := range map[int]string{
		19: "option 1 https://github.com/example/mill/pull/1 -",
		20: "option 1 #1 -",
	} {
		notes := "## 1.1.0\n"
		for i := range n {
			notes += fmt.Sprintf("- Remove option %d ([#%[1]d](https://github.com/example/mill/pull/%[1]d))\n", i+1)
		}
		out := wordsOf(t, text.Renderer{Brief: true}, upgradeOf(t, notes+"## 1.0.0\n- Grind", "1.0.0", "1.1.0"))
		explained := strings.HasSuffix(out, "#N is at https://github.com/example/mill/pull/N")
		if !strings.Contains(out, want) || explained != (n == 20) {
			t.Errorf("%d links: %s", n, out)
		}
	}
}

func TestVulnerabilitiesOfOneUpdateShareALine(t *testing.T) {
	notes := "## 1.1.0\n- CVE-2099-2001, CVE-2099-2002: Update the sieve\n"
	for i := range 18 {
		notes += fmt.Sprintf("- CVE-2099-%d: Guard bin %[1]d\n", 1000+i)
	}
	out := wordsOf(t, text.Renderer{Brief: true}, upgradeOf(t, notes+"## 1.0.0\n- Grind", "1.0.0", "1.1.0"))
	if !strings.Contains(out, "- CVE-2099-2002, CVE-2099-2001: Update the sieve - CVE-2099-1017: Guard bin 1017 -") {
		t.Error(out)
	}
}

func TestTheBriefMarkdownIsSafeToPaste(t *testing.T) {
	for note, want := range map[string]string{
		"Ask @miller about #7 first (#12)":          "- Ask `@miller` about `#7` first (`#12`)",
		"Mail mill@example.org (#12)":               "- Mail mill@example.org (",
		"See https://example.org/#7 for more (#12)": "- See https://example.org/#7 for more (",
		`Use \<img src=x> and \*stars\* (#12)`:      `- Use \<img src=x> and \*stars\* (`,
		"Set `a_b` or `a_b_c`, not xa_b (#12)":      "- Set `a_b` or `a_b_c`, not xa\\_b (",
		"The `default` is not the default (#12)":    "- The default is not the default (",
		`\# of sacks is odd (#12)`:                  `- \# of sacks is odd (`,
		`2\) is the new first (#12)`:                `- 2\) is the new first (`,
	} {
		report := upgradeOf(t, "## 1.1.0\n### Breaking changes\n- "+note+"\n## 1.0.0\n- Grind", "1.0.0", "1.1.0")
		if out := wordsOf(t, markdown.Renderer{Brief: true}, report); !strings.Contains(out, want) {
			t.Errorf("%q lacks %q", out, want)
		}
	}
}

func TestTheBriefReportIsAnEighthOfTheFull(t *testing.T) {
	var files []string
	for minor := 19; minor <= 28; minor++ {
		files = append(files, fmt.Sprintf("kubernetes/CHANGELOG-1.%d.md", minor))
	}
	c := fixture.Must(relnotes.Link(t.Context(), fixture.Corpus(t, files...), nil))(t)
	for _, ends := range [][2]string{{"1.21.5", "1.25.12"}, {"1.24.3", "1.27.4"}, {"1.24.3", "1.25.0"}} {
		report := fixture.Must(relnotes.Upgrade(t.Context(), c, ends[0], ends[1], nil))(t)
		lines := func(r render.Renderer) int { return bytes.Count(fixture.Render(t, r, report), []byte("\n")) }
		if brief, full := lines(text.Renderer{Brief: true}), lines(text.Renderer{}); 8*brief > full {
			t.Errorf("%v: the brief report has %d lines, and the full one %d", ends, brief, full)
		}
	}
}
