package ghreleases_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/ghreleases"
)

func parse(ctx context.Context, saved string) (*relnotes.Changelog, error) {
	opts := &relnotes.ParseOptions{Importers: []relnotes.Importer{ghreleases.Importer()}}
	return relnotes.Parse(ctx, strings.NewReader(saved), opts)
}

// outline writes the releases and then the diagnostics, on one line.
func outline(c *relnotes.Changelog) string {
	var all []string
	for _, r := range c.Releases {
		line := fmt.Sprint(r.Project, " ", r.Version, " ", r.Date)
		if r.Prerelease {
			line += " prerelease"
		}
		if r.Unreleased {
			line += " unreleased"
		}
		for _, e := range r.Entries {
			line += " [" + e.Text + "]"
		}
		all = append(all, strings.Join(strings.Fields(line), " "))
	}
	for _, d := range c.Diagnostics {
		all = append(all, fmt.Sprint(d.Code, ":", d.Source.Line))
	}
	return strings.Join(all, "; ")
}

// cases write their JSON with single quotes.
var cases = []struct{ name, saved, want string }{
	{
		"GitLab",
		`[{'tag_name': 'v2.0', 'description': '- Plan it', 'released_at': '2099-01-01T00:00:00Z', 'upcoming_release': true, '_links': {'self': 'https://example.org/farm/trees/orchard/-/releases/v2.0'}},
		{'tag_name': 'orchard-1.0', 'description': '- Oil it', 'description_html': '<li>Oil it</li>', 'released_at': '2024-03-05T10:00:00.000+01:00', 'commit': {'message': 'Tag it', 'web_url': 'https://example.org/farm/trees/orchard/-/commit/1a2b3c4'}}]`,
		"farm/trees/orchard 2.0 unreleased [Plan it]; farm/trees/orchard 1.0 2024-03-05 [Oil it]",
	},
	{
		"Gitea",
		`[{'tag_name': 'v1.0', 'body': '- Oil it', 'url': 'https://example.org/api/v1/repos/farm/mill/releases/7', 'draft': true, 'published_at': '2024-03-05T10:00:00Z'}]`,
		"farm/mill 1.0 unreleased [Oil it]",
	},
	{
		"gh's list",
		`[{'tagName': 'v2.0', 'isDraft': true, 'publishedAt': '0001-01-01T00:00:00Z'}, {'tagName': 'v1.0', 'name': 'The first of many harvests', 'isPrerelease': true, 'publishedAt': '2024-03-05T10:00:00Z'}]`,
		"2.0 unreleased; 1.0 2024-03-05 prerelease",
	},
	{
		"GraphQL",
		`{'data': {'repository': {'releases': {'totalCount': 9, 'edges': [
		{'node': {'tagName': 'v1.0', 'description': '- Oil it', 'url': 'https://github.com/farm/mill/releases/tag/v1.0'}},
		{'node': {'tagName': 'nightly'}}],
		'pageInfo': {'hasNextPage': true}}}}}`,
		"farm/mill 1.0 [Oil it]; skipped:3; unread:4",
	},
	{"lines", "{'tag_name': 'v2.0', 'body': '- Oil it'}\n{'tag_name': 'v1.0'}\n", "2.0 [Oil it]; 1.0"},
	{"an error for a page", "[{'tag_name': 'v1.0'}]\n{'message': 'Slow down'}", "1.0; unread:2"},
	{"a field that is not read", "[{'tag_name': 'v2.0', 'body_html': '<p>Oil</p>'},\n{'tag_name': 'v1.0', 'body': 'Hello', 'notes': ['Oil it']}]", "2.0; 1.0; unread:1; unread:2"},
	{"no version", "[{'tag_name': 'harvest', 'body': '- Oil it'},\n{'tag_name': 'nightly', 'body': '- Oil it'},\n{'tag_name': 'seed'}]", "unread:1; skipped:2; skipped:3"},
	{"a title", "[{'tag_name': 'build-7', 'name': 'Mill 1.0'}, {'tag_name': 'latest', 'name': '1.0', 'body': '- Oil it'}]", "1.0; skipped:1"},
	{"a bad date", "{'tag_name': 'v1.0', 'published_at': 'soon'}", "1.0; bad-date:1"},
	{"all dropped", "{'tag_name': 'v1.0', 'body': '<!-- - Oil it -->'}", "1.0; unread:1"},
	{"a body like JSON", `{'tag_name': 'v1.0', 'body': '{}\n\n- Oil it'}`, "1.0 [Oil it]"},
	{"a body like HTML", `{'tag_name': 'v1.0', 'body': '<ul></ul>\n\n- Oil it'}`, "1.0 [Oil it]"},
	{"a body like reStructuredText", `{'tag_name': 'v1.0', 'body': '.. note:: Hello\n\n- Oil it'}`, "1.0 [Oil it]"},
	{
		"one project without addresses",
		`[{'tagName': 'v2.0', 'body': '- Oil it (https://github.com/farm/mill/pull/3)'}, {'tagName': 'v1.0'}]`,
		"farm/mill 2.0 [Oil it]; farm/mill 1.0",
	},
	{
		"repeats",
		`[{'tag_name': 'v1.3', 'body': '- Oil it\n## 1.2\n- Repeat it\n## 1.1 (2020-01-01)\n- Sweep it\n## 1.0 (2024-01-01)\n- Build it'},
		{'tag_name': 'v1.2', 'body': '- Paint it\n## 1.0\n- Build it again'}, {'tag_name': 'v1.1', 'published_at': '2024-02-01T10:00:00Z'}]`,
		"1.3 [Oil it]; 1.2 [Paint it]; 1.1 2024-02-01 [Sweep it]; 1.0 2024-01-01 [Build it]",
	},
	{"a body like a WordPress readme", `{'tag_name': 'v1.1', 'body': '=== Mill ===\nStable tag: 1.1\n\n- Oil it\n\n== Changelog ==\n\n= 1.1 =\n* Sweep it'}`, "1.1 [Oil it] [Sweep it]"},
	{
		"headings that only mention a version",
		`[{'tag_name': 'v1.1', 'body': '## 1.1-beta.1\n- Oil it\n## oak 1.0.5\n- Sweep it\n## Upgrading from 1.0\n- Paint it'}, {'tag_name': 'v1.1-beta.1'}, {'tag_name': 'v1.0'}]`,
		"1.1 [Oil it] [Sweep it] [Paint it]; 1.1-beta.1 prerelease; 1.0",
	},
	{"only another version's notes", `{'tag_name': 'v1.1', 'body': '## 1.0\n- Oil it'}`, "1.1; 1.0 [Oil it]; unread:1"},
}

func TestImporter(t *testing.T) {
	for _, tc := range cases {
		c, err := parse(t.Context(), strings.ReplaceAll(tc.saved, "'", `"`))
		if err != nil {
			t.Errorf("%s: %v", tc.name, err)
		} else if got := outline(c); got != tc.want {
			t.Errorf("%s:\n got %s\nwant %s", tc.name, got, tc.want)
		}
	}
}

func FuzzImporter(f *testing.F) {
	for _, tc := range cases {
		f.Add(strings.ReplaceAll(tc.saved, "'", `"`))
	}
	f.Fuzz(func(t *testing.T, saved string) {
		_, err := parse(t.Context(), saved)
		if err != nil && strings.Contains(err.Error(), "a fault in the parser") {
			t.Error(err)
		}
	})
}
