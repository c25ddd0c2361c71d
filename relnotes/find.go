package relnotes

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/credit"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// SearchInfo sums up the result of a search.
type SearchInfo struct {
	// Query is what was sought.
	Query string `json:"query"`
	// Matches has an item for each change that was found.
	Matches []Match `json:"matches,omitempty"`
}

// Match says where a change first shipped. A line that it does not name does
// not mention the change, which is no proof that it lacks it.
type Match struct {
	// Project is the change's project.
	Project string `json:"project,omitempty"`
	// ID is the id of the change's entries.
	ID string `json:"id"`
	// FirstFixed has the first version with the change on each line that notes
	// it or that an advisory names, lowest first. A known issue has none.
	FirstFixed []Version `json:"first_fixed,omitempty"`
	// InheritedFrom is the release from which every later line has the change.
	InheritedFrom Version `json:"inherited_from,omitempty"`
}

// FindOptions adjusts Find.
type FindOptions struct {
	// Filter narrows the result. It does not change where a change first shipped.
	Filter Filter
}

// Find returns every occurrence of the changes that match a query, backports
// under other numbers included. The query is a number (70353 or #70353), the
// address of a pull request, a commit's hash, a CVE id, or words that must all
// occur in a note. If nothing matches, the result has no releases. Find links c
// with the default rules unless it is linked already.
func Find(ctx context.Context, c *Changelog, query string, opts *FindOptions) (*Changelog, error) {
	if opts == nil {
		opts = &FindOptions{}
	}
	if query = strings.TrimSpace(query); query == "" {
		return nil, invalid("the query is empty")
	}
	if err := opts.Filter.check(c); err != nil {
		return nil, err
	}
	c, err := linked(ctx, c)
	if err != nil {
		return nil, err
	}
	found := map[changeKey]bool{}
	for _, matches := range matchers(query) {
		for r, e := range c.Entries() {
			if matches(r, e) {
				found[changeKey{r.Project, e.ID}] = true
			}
		}
		if len(found) > 0 {
			break
		}
	}
	out := opts.Filter.apply(c).keepEntries(func(r *Release, e *Entry) bool { return found[changeKey{r.Project, e.ID}] }, false)
	clear(found)
	for r, e := range out.Entries() {
		found[changeKey{r.Project, e.ID}] = true
	}
	out.Search = &SearchInfo{Query: query}
	for project := range projectRuns(c.Releases) {
		out.Search.Matches = append(out.Search.Matches, firstShipped(project, found)...)
	}
	return out, ctx.Err()
}

// firstShipped sums up the found changes of one project, the newest first.
func firstShipped(releases []Release, found map[changeKey]bool) []Match {
	all, history := place(releases)
	var matches []Match
	shipped, advisories := map[string][]*placed{}, map[string]*Advisory{}
	for i := range all {
		p := &all[i]
		for j := range p.Entries {
			e := &p.Entries[j]
			if !found[changeKey{p.Project, e.ID}] {
				continue
			}
			if _, seen := shipped[e.ID]; !seen {
				matches, shipped[e.ID] = append(matches, Match{Project: p.Project, ID: e.ID}), nil
			}
			if e.Kind != KindKnownIssue && p.node != nil && !p.Unreleased {
				shipped[e.ID] = append(shipped[e.ID], p)
			}
			advisories[e.ID] = cmp.Or(advisories[e.ID], e.Advisory)
		}
	}
	onTrunk := func(p *placed) bool {
		newest := history.Nodes[len(history.Nodes)-1]
		return p.Final() && newest.Includes(p.node) && p.node.LineEnd != newest
	}
	for i := range matches {
		m := &matches[i]
		m.FirstFixed = firstOnEachLine(shipped[m.ID], advisories[m.ID])
		if p := lowest(shipped[m.ID], onTrunk); p != nil {
			m.InheritedFrom = p.Version
		}
	}
	return matches
}

// matchers returns the ways to read a query; the first that finds anything counts.
func matchers(query string) []func(*Release, *Entry) bool {
	words := func(_ *Release, e *Entry) bool { return hasWords(strings.ToLower(e.Text), query) }
	if cves := wording.CVEs(strings.ToUpper(query)); len(cves) == 1 && len(cves[0]) == len(query) {
		return []func(*Release, *Entry) bool{func(_ *Release, e *Entry) bool { return slices.Contains(e.CVEs, cves[0]) }}
	}
	sought := Ref{ID: strings.TrimPrefix(query, "#")}
	if parsed := credit.Split("x (" + query + ")"); len(parsed.Refs) == 1 && parsed.Markdown == "x" {
		sought = Ref{Type: RefType(parsed.Refs[0].Type), Repo: parsed.Refs[0].Repo, ID: parsed.Refs[0].ID}
	}
	cites := func(r *Release, e *Entry) bool {
		return slices.ContainsFunc(e.Refs, func(ref Ref) bool {
			if ref.Type == RefCommit {
				return len(sought.ID) >= len(ref.String()) && (strings.HasPrefix(ref.ID, sought.ID) || strings.HasPrefix(sought.ID, ref.ID))
			}
			if ref.Repo == "" {
				ref.Repo = r.Repository
			}
			return strings.EqualFold(ref.ID, sought.ID) && sought.isOwn(ref.Repo)
		})
	}
	if sought.number() == 0 {
		return []func(*Release, *Entry) bool{cites, words}
	}
	// A number that no note credits may be an issue that one mentions.
	mentions := func(r *Release, e *Entry) bool {
		return sought.isOwn(r.Repository) && (hasNumber(e.Markdown, "#"+sought.ID) || hasNumber(e.Markdown, "/issues/"+sought.ID))
	}
	return []func(*Release, *Entry) bool{cites, mentions}
}

// hasNumber reports whether text has a phrase that ends in a number, and no longer number there.
func hasNumber(text, phrase string) bool {
	for {
		_, rest, found := strings.Cut(text, phrase)
		if !found || rest == "" || rest[0] < '0' || rest[0] > '9' {
			return found
		}
		text = rest
	}
}

func firstOnEachLine(releases []*placed, advisory *Advisory) []Version {
	versions := advisory.fixedVersions()
	for _, p := range releases {
		versions = append(versions, p.Version)
	}
	first := map[version.Line]parsedVersion{}
	for _, v := range versions {
		p := v.parse()
		best, seen := first[p.Line()]
		if !seen || best.Prerelease() && !p.Prerelease() || best.Prerelease() == p.Prerelease() && p.compare(best) < 0 {
			first[p.Line()] = p
		}
	}
	versions = nil
	for _, p := range first {
		versions = append(versions, Version(p.written))
	}
	slices.SortFunc(versions, Version.Compare)
	return versions
}
