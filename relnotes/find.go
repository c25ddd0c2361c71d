package relnotes

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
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
	// In says whether the version that was asked about has the change.
	In *Presence `json:"in,omitempty"`
}

// FindOptions adjusts Find.
type FindOptions struct {
	// Filter narrows the result. It does not change where a change first shipped.
	Filter Filter
	// In is a version, written as Upgrade takes FROM, of which to say whether it has each change.
	// If no project that has a match knows it, the error is a *VersionError.
	In string
}

// Find returns every occurrence of the changes that match a query, backports
// under other numbers included. The query is a number (70353 or #70353), the
// address of a pull request, a commit's hash, the id of a vulnerability or of a change, or words
// that must all occur in a note. A change comes with its revert, and a revert
// with its change. If nothing matches, the result has no releases. Find links c
// with the default rules unless it is linked already.
func Find(ctx context.Context, c *Changelog, query string, opts *FindOptions) (*Changelog, error) {
	if opts == nil {
		opts = &FindOptions{}
	}
	query = strings.TrimSpace(query)
	if query == "" {
		return nil, invalid("the query is empty")
	}
	if err := opts.Filter.check(c); err != nil {
		return nil, err
	}
	c, err := linkIfNeeded(ctx, c.withoutPlan())
	if err != nil {
		return nil, err
	}
	found := changesFor(c, query)
	out := opts.Filter.apply(c).keepEntries(found.has, false)
	shown := changesWhere(out, found.has)
	out.Search = &SearchInfo{Query: query}
	var unknown error
	isKnown := false
	for project := range projectRuns(c.Releases) {
		matches := firstShipped(project, shown)
		if opts.In != "" && len(matches) > 0 {
			err := addPresence(matches, project, opts.In)
			unknown, isKnown = cmp.Or(unknown, err), isKnown || err == nil
		}
		out.Search.Matches = append(out.Search.Matches, matches...)
	}
	if unknown != nil && !isKnown {
		return nil, routeError(unknown, c)
	}
	return out, ctx.Err()
}

// changesFor returns the changes that a query finds, with their reverts.
func changesFor(c *Changelog, query string) changeSet {
	var found changeSet
	for _, matches := range readQuery(strings.TrimSpace(query)) {
		if found = changesWhere(c, matches); len(found) > 0 {
			break
		}
	}
	found.addReverts(c)
	return found
}

// changeSet is a set of linked changes.
type changeSet map[changeKey]bool

func (s changeSet) has(r *Release, e *Entry) bool { return s[keyOfChange(r, e)] }

// keyOfChange lets a note that was never linked stand for itself.
func keyOfChange(r *Release, e *Entry) changeKey { return changeKey{r.Project, cmp.Or(e.ID, e.Text)} }

// addReverts adds the changes that undo one of the set, and those that one of the set undoes.
func (s changeSet) addReverts(c *Changelog) {
	related := map[changeKey][]changeKey{}
	for r, e := range c.Entries() {
		if e.Reverts != "" {
			revert, undone := changeKey{r.Project, e.ID}, changeKey{r.Project, e.Reverts}
			related[revert] = append(related[revert], undone)
			related[undone] = append(related[undone], revert)
		}
	}
	waiting := slices.Collect(maps.Keys(s))
	for i := 0; i < len(waiting); i++ {
		for _, key := range related[waiting[i]] {
			if !s[key] {
				s[key] = true
				waiting = append(waiting, key)
			}
		}
	}
}

// changesWhere returns the changes that have a note that passes.
func changesWhere(c *Changelog, pass noteTest) changeSet {
	found := changeSet{}
	for r, e := range c.Entries() {
		if pass(r, e) {
			found[keyOfChange(r, e)] = true
		}
	}
	return found
}

// firstShipped sums up the found changes of one project, the newest first.
func firstShipped(releases []Release, found changeSet) []Match {
	points, h := locate(releases)
	var matches []Match
	shippedIn, advisories := map[string][]*history.Point{}, map[string]*Advisory{}
	for i, p := range points {
		r := &releases[i]
		for j := range r.Entries {
			e := &r.Entries[j]
			if !found.has(r, e) {
				continue
			}
			if _, seen := advisories[e.ID]; !seen {
				matches = append(matches, Match{Project: r.Project, ID: e.ID})
			}
			advisories[e.ID] = cmp.Or(advisories[e.ID], e.Advisory)
			if e.Kind != KindKnownIssue && p.Node != nil && !p.Unreleased {
				shippedIn[e.ID] = append(shippedIn[e.ID], p)
			}
		}
	}
	// Later lines inherit from a release that the newest one, on another line, was built on.
	isInherited := func(p *history.Point) bool {
		newest := h.Nodes[len(h.Nodes)-1]
		return p.Final() && newest.Includes(p.Node) && p.Node.LineEnd != newest
	}
	undone := revertsIn(releases, func(i int) *history.Point { return points[i] })
	for i := range matches {
		m := &matches[i]
		m.FirstFixed = firstOnEachLine(fixedVersions(advisories[m.ID], shippedIn[m.ID], points))
		stands := func(p *history.Point) bool { return isInherited(p) && !undone.leavesLaterLine(m.ID, p, points) }
		if p := history.First(shippedIn[m.ID], stands); p != nil {
			m.InheritedFrom = Version(p.Version)
		}
	}
	return matches
}

// fixedVersions returns the versions that an advisory names, each in its place
// among all the project's releases, and those of the releases that note a change.
func fixedVersions(advisory *Advisory, noting, all []*history.Point) []parsedVersion {
	var versions []parsedVersion
	named := advisory.fixedVersions()
	if len(named) > 0 {
		known := history.Versions(all)
		for _, written := range named {
			span, valid := version.Place(written, known)
			versions = append(versions, parsedVersion{V: span.Low, written: written, valid: valid})
		}
	}
	for _, p := range noting {
		versions = append(versions, parsedVersion{V: p.Parsed, written: p.Version, valid: true})
	}
	return versions
}

// firstOnEachLine returns each line's lowest final version, or else its lowest pre-release, in order.
func firstOnEachLine(versions []parsedVersion) []Version {
	byLine := map[version.Line][]parsedVersion{}
	for _, v := range versions {
		byLine[v.Line()] = append(byLine[v.Line()], v)
	}
	finalFirst := func(a, b parsedVersion) int {
		return cmp.Or(compareBool(a.Prerelease(), b.Prerelease()), a.compare(b))
	}
	var first []parsedVersion
	for _, onLine := range byLine {
		first = append(first, slices.MinFunc(onLine, finalFirst))
	}
	slices.SortFunc(first, parsedVersion.compare)
	var written []Version
	for _, v := range first {
		written = append(written, Version(v.written))
	}
	return written
}
