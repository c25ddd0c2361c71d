// Package report holds what the renderers share: how changes are grouped,
// ordered, counted and named, so that every format tells the same story.
package report

import (
	"cmp"
	"context"
	"html"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// Item is an entry in its release.
type Item struct {
	Release *relnotes.Release
	*relnotes.Entry
}

// OrEmpty lets a renderer treat a nil changelog as an empty one.
func OrEmpty(c *relnotes.Changelog) *relnotes.Changelog {
	if c == nil {
		return &relnotes.Changelog{}
	}
	return c
}

// Items returns every entry, in the changelog's order.
func Items(c *relnotes.Changelog) []Item {
	var items []Item
	for r, e := range c.Entries() {
		items = append(items, Item{r, e})
	}
	return items
}

// Of returns the entries of one release.
func Of(r *relnotes.Release) []Item {
	items := make([]Item, len(r.Entries))
	for i := range items {
		items[i] = Item{r, &r.Entries[i]}
	}
	return items
}

// Where returns the items that pass.
func Where(items []Item, pass func(Item) bool) []Item {
	var kept []Item
	for _, it := range items {
		if pass(it) {
			kept = append(kept, it)
		}
	}
	return kept
}

// AlsoIn returns the other releases that note the change. Pre-releases are
// named only for a change that no final release has.
func (it Item) AlsoIn() []string {
	var versions []string
	for _, o := range it.Occurrences {
		repeated := len(versions) > 0 && versions[len(versions)-1] == string(o.Version)
		elsewhere := o.Version != "" && o.Version != it.Release.Version
		superseded := it.Supersedes(o)
		if elsewhere && !repeated && !superseded {
			versions = append(versions, string(o.Version))
		}
	}
	return versions
}

// Supersedes reports whether o is in a pre-release, while the item stands under a final release.
func (it Item) Supersedes(o relnotes.Occurrence) bool {
	other := relnotes.Release{Version: o.Version, Scheme: it.Release.Scheme}
	return it.Release.Final() && o.Version != "" && !other.Final()
}

// RefLink returns the safe address of a ref, or "".
func (it Item) RefLink(ref relnotes.Ref) string { return WebURL(it.Release.RefLink(ref)) }

// RefName returns a ref as people write it, with its repository if that is another.
func (it Item) RefName(ref relnotes.Ref) string {
	name := ref.String()
	numbered := name == "#"+ref.ID || name == "!"+ref.ID
	if numbered && it.isForeign(ref) {
		return ref.Repo + name
	}
	return name
}

// isForeign reports whether a ref is to another repository. A note writes out
// "owner/name#12" only for another, while a link names its repository in any case.
func (it Item) isForeign(ref relnotes.Ref) bool {
	_, name, _ := strings.Cut(strings.ToLower(ref.Repo), "/")
	own := strings.ToLower(it.Release.Repository)
	switch {
	case name == "":
		return false
	case ref.URL == "":
		return true
	}
	return own != "" && !strings.HasSuffix(own, "/"+name)
}

// Link returns the address of the change's pull request, else of any ref, or "".
func (it Item) Link() string {
	best := ""
	for _, ref := range it.Refs {
		link := it.RefLink(ref)
		if ref.Type == relnotes.RefPull && link != "" {
			return link
		}
		best = cmp.Or(best, link)
	}
	return best
}

// ReleaseLink returns the address of a release, or the nearest thing to one, or "".
func ReleaseLink(r *relnotes.Release) string { return WebURL(r.Link()) }

// WebURL returns address if it is an http or https one that needs no escaping, else "".
func WebURL(address string) string {
	unsafe := func(r rune) bool { return r <= ' ' || r == '"' || r == '<' || r == '>' || r == '\\' || isControl(r) }
	onWeb := strings.HasPrefix(address, "https://") || strings.HasPrefix(address, "http://")
	if !onWeb || strings.ContainsFunc(address, unsafe) {
		return ""
	}
	return address
}

// Evidence explains an item's status, where that needs words, and names the release that undoes it.
func (it Item) Evidence() string {
	if it.RevertedIn == "" {
		return it.statusInWords()
	}
	return Join([]string{it.statusInWords(), "reverted in " + string(it.RevertedIn)})
}

func (it Item) statusInWords() string {
	switch it.Status {
	case relnotes.StatusAlreadyHave:
		return "you have it since " + string(it.StatusVersion)
	case relnotes.StatusLost:
		return "back in " + string(it.StatusVersion)
	case relnotes.StatusPrereleaseOnly:
		return "only in a pre-release"
	case relnotes.StatusUnconfirmed:
		return "no later note matches"
	}
	return ""
}

// Arrives reports whether the change is one that the reader does not have yet.
func (it Item) Arrives() bool { return it.Status == "" || it.Status == relnotes.StatusNew }

// Urgent reports whether the reader has to act on the change.
func (it Item) Urgent() bool {
	calls := it.ActionRequired || it.Impact == relnotes.ImpactBreaks || it.Security()
	return it.Status == relnotes.StatusLost || (it.Arrives() && calls)
}

// retires reports whether the change removes or deprecates something.
func (it Item) retires() bool {
	return it.Kind == relnotes.KindRemoval || it.Kind == relnotes.KindDeprecation || it.Impact == relnotes.ImpactDeprecates
}

// Warning says what makes an item urgent, if it stands in a section for its status, whose title does not say.
func (it Item) Warning() string {
	switch {
	case it.Arrives():
		return ""
	case it.ActionRequired:
		return "action required"
	case it.Impact == relnotes.ImpactBreaks:
		return "breaking"
	}
	return ""
}

// ByUrgency returns the items with the most urgent first.
func ByUrgency(items []Item) []Item {
	type ranked struct{ section, within, kind, at int }
	kinds := relnotes.Kinds()
	order := make([]ranked, len(items))
	for i, it := range items {
		kind := slices.Index(kinds, it.Kind)
		if kind < 0 {
			kind = len(kinds)
		}
		within := 3
		switch {
		case it.ActionRequired:
			within = 0
		case it.Security():
			within = 1
		case it.Impact == relnotes.ImpactBreaks:
			within = 2
		}
		order[i] = ranked{section: sectionOf(it), within: within, kind: kind, at: i}
	}
	slices.SortFunc(order, func(a, b ranked) int {
		return cmp.Or(a.section-b.section, a.within-b.within, a.kind-b.kind, a.at-b.at)
	})
	sorted := make([]Item, len(items))
	for i, r := range order {
		sorted[i] = items[r.at]
	}
	return sorted
}

// NoteHTML returns the note as safe HTML.
func NoteHTML(it Item) string {
	if it.Markdown == "" {
		return "<p>" + html.EscapeString(Clean(it.Text)) + "</p>"
	}
	return Clean(it.Release.HTML(it.Markdown))
}

// WithIDs returns c judged, and linked if any entry lacks the id that a row or an anchor needs.
func WithIDs(ctx context.Context, c *relnotes.Changelog) (*relnotes.Changelog, error) {
	for _, e := range c.Entries() {
		if e.ID == "" {
			return relnotes.Link(ctx, c, nil)
		}
	}
	return OrEmpty(c).Judged(), ctx.Err()
}
