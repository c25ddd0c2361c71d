package feed_test

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/feed"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
)

type jsonItem struct {
	ID, Title, URL string
	HTML           string `json:"content_html"`
	Date           string `json:"date_published"`
}

func items(t *testing.T, r feed.Renderer, c *relnotes.Changelog) []jsonItem {
	t.Helper()
	var doc struct {
		Version, Title string
		Items          []jsonItem
	}
	r.Syntax, r.Link = feed.JSON, "https://example.org/"
	fixture.Check(t, json.Unmarshal(fixture.Render(t, r, c), &doc))
	if doc.Version != "https://jsonfeed.org/version/1.1" || doc.Title == "" || doc.Items == nil {
		t.Errorf("the feed lacks what JSON Feed requires: %+v", doc)
	}
	return doc.Items
}

func titles(all []jsonItem) string {
	var got []string
	for _, it := range all {
		got = append(got, it.Title)
	}
	return strings.Join(got, " | ")
}

func TestOrderAndSelection(t *testing.T) {
	const parallel = "## 1.2.0\n## Changes since 1.1.0\n- A (#20, @a)\n- B (#21, @a)\n## 1.2.0-rc.1\n- R (#19, @a)\n## 1.1.1\n- B (#21, @a)\n- C (#30, @a)\n## 1.1.0\n- D (#5, @a)\n"
	for _, tc := range []struct {
		name     string
		renderer feed.Renderer
		markdown string
		want     string
	}{
		{"by pull request without dates", feed.Renderer{}, parallel, "1.1.1: C | 1.2.0: A | 1.2.0: B | 1.1.0: D"},
		{"a limit keeps releases whole", feed.Renderer{Limit: 2}, parallel, "1.1.1: C | 1.2.0: A | 1.2.0: B"},
		{"pre-releases on request", feed.Renderer{Prereleases: true}, "## Unreleased\n- U\n" + parallel, "Unreleased: U | 1.1.1: C | 1.2.0: A | 1.2.0: B | 1.2.0-rc.1 (pre-release): R | 1.1.0: D"},
		{"an item for each release", feed.Renderer{PerRelease: true}, parallel, "1.1.1: 2 changes | 1.2.0: 2 changes | 1.1.0: 1 change"},
		{"dates come first", feed.Renderer{}, "## 2.0.0 (2024-01-01)\n- A (#9)\n## 1.0.1 (2024-02-01)\n- B (#3)", "1.0.1: B | 2.0.0: A"},
		{"the version comes last", feed.Renderer{}, "## 1.9.0\n- A\n## 1.10.0\n- B", "1.10.0: B | 1.9.0: A"},
		{"an undated project is spread", feed.Renderer{}, "## a@2.0.0\n- A\n## a@1.0.0\n- B\n## b@2.0.0 (2024-02-01)\n- C\n## b@1.0.0 (2024-01-01)\n- D", "a 2.0.0: A | b 2.0.0: C | a 1.0.0: B | b 1.0.0: D"},
		{"marks", feed.Renderer{}, "## 1.0.0\n### Breaking\n- Fix CVE-2099-0001", "1.0.0: [Security] [Action required] Fix CVE-2099-0001"},
		{"nothing", feed.Renderer{}, "## Unreleased\n- A", ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c := fixture.Parse(t, tc.markdown)
			fixture.Equal(t, titles(items(t, tc.renderer, c)), tc.want)
			fixture.Equal(t, titles(items(t, tc.renderer, fixture.Dedup(t, c))), tc.want)
		})
	}
}

type link struct {
	Href string `xml:"href,attr"`
	Rel  string `xml:"rel,attr"`
	Text string `xml:",chardata"`
}

func absolute(t *testing.T, addresses ...string) {
	t.Helper()
	for _, address := range addresses {
		if u, err := url.Parse(address); err != nil || !u.IsAbs() {
			t.Errorf("%q is not absolute", address)
		}
	}
}

func TestAtomHasWhatRFC4287Requires(t *testing.T) {
	type common struct {
		ID      []string `xml:"id"`
		Title   []string `xml:"title"`
		Updated []string `xml:"updated"`
		Links   []link   `xml:"link"`
	}
	var doc struct {
		XMLName xml.Name `xml:"http://www.w3.org/2005/Atom feed"`
		common
		Author  string   `xml:"author>name"`
		Entries []common `xml:"entry"`
	}
	warnings := 0
	r := feed.Renderer{Syntax: feed.Atom, Self: "https://example.org/f.atom", Now: time.Unix(86400, 0), Warn: func(relnotes.Diagnostic) { warnings++ }}
	fixture.Check(t, xml.Unmarshal(fixture.Render(t, r, relnotes.Merge(fixture.Orchard(t), fixture.Parse(t, "## 1.0.0\n- A\n- B"))), &doc))
	fixture.Equal(t, doc.Links, []link{{Href: "https://github.com/example/orchard", Rel: "alternate"}, {Href: r.Self, Rel: "self"}})
	fixture.Equal(t, doc.Author != "" && warnings == 1 && len(doc.Entries) == 16, true)
	seen := map[string]bool{}
	for _, e := range append(doc.Entries, doc.common) {
		if len(e.ID) != 1 || len(e.Title) != 1 || len(e.Updated) != 1 || e.Title[0] == "" || seen[e.ID[0]] {
			t.Fatalf("%+v lacks an element, or repeats one", e)
		}
		seen[e.ID[0]] = true
		absolute(t, e.ID[0])
		// The notes of the second project have no link, and must not get the first one's.
		fixture.Equal(t, len(e.Links) == 0, strings.HasPrefix(e.Title[0], "1.0.0"))
		fixture.Must(time.Parse(time.RFC3339, e.Updated[0]))(t)
	}
}

func TestRSSHasWhatItsSpecificationRequires(t *testing.T) {
	var doc struct {
		Version     string `xml:"version,attr"`
		Title       string `xml:"channel>title"`
		Description string `xml:"channel>description"`
		Links       []link `xml:"channel>link"`
		Items       []struct {
			Link    string   `xml:"link"`
			Date    []string `xml:"pubDate"`
			Author  string   `xml:"author"`
			Creator string   `xml:"http://purl.org/dc/elements/1.1/ creator"`
			GUID    struct {
				Permalink string `xml:"isPermaLink,attr"`
			} `xml:"guid"`
		} `xml:"channel>item"`
	}
	c := fixture.Parse(t, "## 1.1.0\n- A\n## 1.0.0 (2024-03-05)\n- B ([#1](https://github.com/example/mill/pull/1), @team-a)")
	fixture.Check(t, xml.Unmarshal(fixture.Render(t, feed.Renderer{}, c), &doc))
	fixture.Equal(t, doc.Version == "2.0" && doc.Title != "" && doc.Description != "" && doc.Links[1].Rel == "self", true)
	undated, dated := doc.Items[0], doc.Items[1]
	absolute(t, doc.Links[0].Text, undated.Link)
	fixture.Equal(t, undated.Date, nil)
	fixture.Equal(t, []string{dated.Link, dated.Date[0], dated.Author, dated.Creator, dated.GUID.Permalink},
		[]string{"https://github.com/example/mill/pull/1", "Tue, 05 Mar 2024 00:00:00 +0000", "", "team-a", "false"})
}

func TestAFeedNeedsAWebLink(t *testing.T) {
	c := fixture.Parse(t, "## 1.0.0\n- A")
	fixture.Equal(t, errors.Is(feed.Renderer{}.Render(t.Context(), io.Discard, c), feed.ErrNoLink), true)
	fixture.Equal(t, errors.Is(feed.Renderer{Link: "javascript:x"}.Render(t.Context(), io.Discard, c), relnotes.ErrInvalid), true)
}
