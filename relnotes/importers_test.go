package relnotes_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/ghreleases"
	"github.com/gorelnotes/go-relnotes/relnotes/k8snotes"
)

func importing(file string) *relnotes.ParseOptions {
	return &relnotes.ParseOptions{File: file, Importers: []relnotes.Importer{ghreleases.Importer(), k8snotes.Importer()}}
}

func TestGitHubReleases(t *testing.T) {
	const url = `"html_url": "https://github.com/example/mill/releases/tag/x"`
	saved := `[{"tag_name": "v2.0.0", "draft": true, "published_at": null, "body": null, ` + url + `},
	{"tag_name": "v1.1.0", "published_at": "2024-03-05T23:00:00Z", ` + url + `,
	 "body": "## 0.9.0 is history\r\n### Fixed\r\n* Oil it by @team-a in https://github.com/example/mill/pull/3\r\n\r\n**Full Changelog**: https://github.com/example/mill/compare/v1.0.0...v1.1.0"}][
	{"tag_name": "nightly", ` + url + `}, {"tag_name": "sails@3.0.0", "prerelease": true, "body": "Hello.", ` + url + `}]`
	c := must(relnotes.Parse(t.Context(), strings.NewReader("\uFEFF"+saved), importing("r.json")))(t)
	equal(t, outline(c), "example/mill 2.0.0 unreleased\nexample/mill 1.1.0 2024-03-05 since 1.0.0\n  fix \"Oil it\" pull#3 @team-a\nsails 3.0.0 prerelease\n")
	equal(t, codes(c), []string{"skipped:4"})

	merged := relnotes.Merge(parseAs(t, "c.md", "## 1.1.0\n- Oiled it https://github.com/example/mill/pull/3"), c).Releases[1]
	equal(t, []any{merged.Date, len(merged.Entries), merged.Source.File}, []any{relnotes.Date("2024-03-05"), 1, "c.md"})
}

func TestKubernetesNotes(t *testing.T) {
	const saved = `{"3": {"text": "Oil *it*", "pr_number": 3, "pr_url": "https://github.com/example/mill/pull/3", "areas": ["wheel"], "kinds": ["cleanup", "bug"], "action_required": true},
	"4": {"text": "Secret", "pr_number": 4, "do_not_publish": true}}`
	c := must(relnotes.Parse(t.Context(), strings.NewReader(saved), importing("release-notes-1.1.0.json")))(t)
	equal(t, outline(c), "example/mill 1.1.0\n  fix urgent \"Oil it\" pull#3\n")
	equal(t, codes(must(relnotes.Parse(t.Context(), strings.NewReader(saved), importing("notes.json")))(t)), []string{"no-version:1"})
}

func TestBrokenJSONNamesItsLine(t *testing.T) {
	for _, saved := range []string{"[{\"tag_name\": \"v1.0.0\"},\n{\"tag_name\": 7}]", "[{\"tag_name\": \"v1.0.0\"},\n{\"tag_na", "{\"1\": {\"pr_number\": 1},\n\"2\": {}}"} {
		if _, err := relnotes.Parse(t.Context(), strings.NewReader(saved), importing("x.json")); err == nil || !strings.HasPrefix(err.Error(), "x.json:2: ") {
			t.Errorf("%q: got %v", saved, err)
		}
	}
}

func TestKubernetesJSONAddsFlagsAndNoDuplicates(t *testing.T) {
	markdown := fromCorpus(t, "kubernetes/CHANGELOG-1.25.md")
	merged := relnotes.Merge(markdown, must(relnotes.ParseFS(t.Context(), os.DirFS(corpus), importing(""), "kubernetes-json/release-notes-1.25.0.json"))(t))
	cited := map[string]bool{}
	for r, e := range markdown.Entries() {
		for _, ref := range e.Refs {
			cited[string(r.Version)+ref.ID] = true
		}
	}
	flagged := false
	for r, e := range merged.Entries() {
		if strings.HasSuffix(e.Source.File, ".json") && cited[string(r.Version)+e.Refs[0].ID] {
			t.Errorf("%v is in %s twice", e.Refs, r.Version)
		}
		if r.Version == "1.25.0" && len(e.Refs) > 0 && e.Refs[0].ID == "108624" {
			flagged = e.ActionRequired && slices.Contains(e.Labels, "apiserver")
		}
	}
	equal(t, flagged, true)
}
