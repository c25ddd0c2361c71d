// Package guide finds the links to upgrade guides in notes.
//
// A link leads to a guide if its words say so ("the upgrade guide"), or its
// address does (UPGRADING.md, /migration/). A link that says only "here", and
// a bare address, are judged by the words before them. Pull requests, commits
// and release pages are never guides. Links to one page, whatever their anchors
// and whichever version of the manual they are in, are one guide. A file that is
// only named, as in "See UPGRADING.md", counts as a link to that file.
package guide

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
)

var (
	// guideWords name a guide. "Migration" alone does not, since features are called that too.
	guideWords = lazy.Regexp(`(?i)\b(?:(?:upgrad(?:e|ing)|migrati(?:on|ng)|porting|deprecation|transition)` +
		`[ -](?:guides?|notes?|instructions|doc(?:s|ument|umentation)?|steps)|(?:breaking|incompatible) changes|` +
		`how to (?:upgrade|migrate))\b|^(?:upgrading|migrating)(?:$| from | to )`)
	// guideName is a part of an address that names a guide, such as "UPGRADE-3.0.md" or "migrating-to-v2".
	guideName = lazy.Regexp(`(?i)^(?:(?:v?\d[\d.x]*|to|how|version|major|api)[-_.]+)*` +
		`(?:upgrad(?:e|es|ing)|migrat(?:e|ion|ing)|porting|deprecations|deprecation[-_]guide|breaking[-_]changes)` +
		`(?:[-_.]*(?:guides?|notes|v?\d[\d.x]*|md|rst|txt|html?|adoc))*(?:[-_](?:to|from)[-_].*)?$|` +
		`(?:upgrad(?:e|ing)|migration)[-_]guide`)
	// neverGuide is the path of a pull request, a commit, a comparison or a release's page.
	neverGuide = lazy.Regexp(`/(?:(?:pulls?|pull-requests|merge_requests)/\d|` +
		`(?:commits?|compare|releases/tag)/|releases/?$)`)
	// edition is the part of a path that only says which version of a manual or a repository it is in.
	edition = lazy.Regexp(`/(?:(?:blob|tree)/[^/]+|v?\d+\.[\d.x]+|latest|stable)/`)

	vagueLabels = []string{"", "here", "this", "link", "guide", "docs", "documentation", "this page", "this document"}
)

// Link is a link to a guide.
type Link struct {
	// Release is the caller's name for the release whose notes have it.
	Release string
	// Title is empty if no words name the guide.
	Title string
	URL   string
	// weight counts the signs that it is a guide to this very upgrade.
	weight int
}

// List gathers guides. Its zero value is empty.
type List struct {
	links  []Link
	byPage map[string]int
}

// Read adds the guides that markdown links to or names. Call it for the oldest release
// first. resolve makes a target absolute, or returns "".
func (l *List) Read(release, markdown string, resolve func(target string) string) {
	l.readLinks(release, markdown, resolve)
	l.readNames(release, markdown, resolve)
}

func (l *List) readLinks(release, markdown string, resolve func(target string) string) {
	if !strings.Contains(markdown, "](") && !strings.Contains(markdown, "://") {
		return
	}
	wordsStart := 0
	for at := 0; at < len(markdown); {
		label, target, size := linkAt(markdown[at:])
		if target != "" {
			link, isGuide := judge(markdown[wordsStart:at], label, resolve(target))
			if isGuide && !isWebsitePath(target) {
				link.Release = release
				l.add(link)
			}
			wordsStart = at + size
		}
		at += max(size, 1)
	}
}

// linkAt reads the link or bare address that starts s. Code has a size and no target.
func linkAt(s string) (label, target string, size int) {
	switch {
	case s[0] == '`':
		size, _ = inline.CodeSpan(s)
		return "", "", size
	case s[0] == '[':
		return inline.Link(s)
	case !strings.HasPrefix(s, "https://") && !strings.HasPrefix(s, "http://"):
		return "", "", 0
	}
	size = strings.IndexAny(s, " \t\n<>)]\"*")
	if size < 0 {
		size = len(s)
	}
	return "", strings.TrimRight(s[:size], ".,;:!"), size
}

// isWebsitePath recognises "/docs/upgrade/", which was written for the project's site and is dead in its repository.
func isWebsitePath(target string) bool {
	page, _, _ := strings.Cut(target, "#")
	return strings.HasPrefix(page, "/") && !strings.HasPrefix(page, "//") && path.Ext(page) == ""
}

// judge reports whether a link, with the text before it, leads to a guide.
func judge(before, label, address string) (Link, bool) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || neverGuide().MatchString(u.Path) {
		return Link{}, false
	}
	link := Link{Title: titleOf(before, label), URL: address}
	byWords := guideWords().MatchString(link.Title)
	parts := append(strings.Split(strings.Trim(u.Path, "/"), "/"), u.Fragment)
	byAddress := slices.ContainsFunc(parts, guideName().MatchString)
	// "Migrating to v3" is more to the point than a page for all upgrades.
	namesVersion := strings.ContainsAny(link.Title+parts[len(parts)-2]+u.Fragment, "0123456789")
	for _, sign := range []bool{byWords, byAddress, namesVersion} {
		if sign {
			link.weight++
		}
	}
	return link, byWords || byAddress
}

// titleOf returns a link's own words, or else those that name a guide shortly before it in its sentence.
func titleOf(before, label string) string {
	const reach = 60
	title := strings.Join(strings.Fields(inline.Text(label)), " ")
	if !slices.Contains(vagueLabels, strings.ToLower(title)) && !strings.Contains(title, "://") {
		return title
	}
	before = before[max(0, len(before)-reach):]
	return guideWords().FindString(before[strings.LastIndex(before, ". ")+1:])
}

// pageKey is the same for every edition of a page.
func pageKey(page string) string {
	_, key, _ := strings.Cut(strings.ToLower(page), "://")
	return edition().ReplaceAllString(strings.TrimSuffix(key, "/"), "/")
}

// add keeps one link for each page, under the first release that has it.
func (l *List) add(link Link) {
	page, anchor, _ := strings.Cut(link.URL, "#")
	key := pageKey(page)
	at, seen := l.byPage[key]
	if !seen {
		if l.byPage == nil {
			l.byPage = map[string]int{}
		}
		l.byPage[key] = len(l.links)
		l.links = append(l.links, link)
		return
	}
	kept := &l.links[at]
	_, keptAnchor, _ := strings.Cut(kept.URL, "#")
	// The newest edition covers the whole path, and the whole page covers two of its parts.
	kept.URL = link.URL
	if anchor != keptAnchor {
		kept.URL = page
	}
	if link.weight > kept.weight {
		kept.Title = link.Title
		kept.weight = link.weight
	}
}

// Links returns the guides, the most specific first, and else in the order of reading.
func (l *List) Links() []Link {
	links := slices.Clone(l.links)
	slices.SortStableFunc(links, func(a, b Link) int { return b.weight - a.weight })
	return links
}
