package relnotes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// Filter selects releases and entries. Its fields combine with AND, the values
// of one field with OR, and the zero value selects everything. Names are
// compared without regard to case.
type Filter struct {
	// Projects are full names, or the part after the last slash.
	Projects []string
	// Releases are versions, whole lines such as "1.27", or "unreleased".
	Releases []string
	// Since selects releases after a version or a YYYY-MM-DD date.
	Since string
	// Until selects releases up to and including a version, a line or a date.
	Until string
	// Latest selects each project's highest final release.
	Latest bool

	// Kinds must each be built in or occur in the changelog.
	Kinds []Kind
	// Impacts must each be ImpactBreaks or ImpactDeprecates.
	Impacts []Impact
	// Groups are SIGs or teams.
	Groups []string
	// Scopes are components.
	Scopes []string
	// Authors are logins, with or without the @.
	Authors []string
	// Match holds phrases; an entry matches one if its text has every word of it.
	Match []string
	// Search selects the changes that Find would find, by a number, an address, an id or words.
	Search string
	// Statuses select among the changes of an upgrade report.
	Statuses []Status
	// ActionRequired selects urgent and breaking changes.
	ActionRequired bool
	// Security selects that kind and any entry that names a vulnerability.
	Security bool
	// Used selects the entries with any mark, weak or not. The changelog must have been marked; see package uses.
	Used bool
}

// Apply returns the part of c that f selects. If f selects among entries, it
// drops the releases left without any, and the prose and tables of the others.
// Filter before Collapse, since a collapsed change stands in only one release.
// Do not filter before Upgrade, which needs every note to find what is lost;
// give it the filter in its options.
// Of a plan it keeps the rows of the selected projects, and every row that is not covered.
// An unknown kind, impact or project, or a malformed bound, matches ErrInvalid.
func (f Filter) Apply(c *Changelog) (*Changelog, error) {
	if err := f.check(c); err != nil {
		return nil, err
	}
	return f.apply(c.Judged()), nil
}

func (f Filter) apply(c *Changelog) *Changelog {
	selector := newReleaseSelector(f, c)
	out := c.with(slices.DeleteFunc(slices.Clone(c.releases()), func(r Release) bool { return !selector.keeps(&r) }))
	out.Filtered = out.Filtered || selector.narrowed
	out = f.search(out, c)
	if tests := f.entryTests(); len(tests) > 0 {
		out.Filtered = true
		// Someone who asks for dependencies and nothing else wants their tables too.
		keepDependencies := len(tests) == 1 && slices.Contains(f.Kinds, KindDependency)
		out = out.keepEntries(allOf(tests), keepDependencies)
	}
	f.applyToRows(out)
	if selector.undated > 0 {
		message := fmt.Sprintf("the date filter left out %d releases that have no date; ", selector.undated) +
			"give them dates, or filter by version"
		out.Diagnostics = append(out.Diagnostics, Diagnostic{Code: CodeUndated, Message: message})
	}
	return out
}

// search keeps the changes of part that f's search finds in whole, where a backport may have the number.
func (f Filter) search(part, whole *Changelog) *Changelog {
	if strings.TrimSpace(f.Search) == "" {
		return part
	}
	found := changesFor(whole, f.Search)
	out := part.keepEntries(found.has, false)
	out.Filtered = true
	keep := func(u *UpgradeInfo) {
		u.Due = slices.DeleteFunc(slices.Clone(u.Due), func(d Due) bool {
			alone := &Changelog{Releases: []Release{{Entries: []Entry{d.Entry}}}}
			return len(changesFor(alone, f.Search)) == 0
		})
	}
	if out.Upgrade != nil {
		info := *out.Upgrade
		keep(&info)
		out.Upgrade = &info
	}
	out.Upgrades = slices.Clone(out.Upgrades)
	for i := range out.Upgrades {
		keep(&out.Upgrades[i])
	}
	return out
}

// keepEntries returns the entries that pass, in releases without their prose and tables.
func (c *Changelog) keepEntries(pass noteTest, keepDependencies bool) *Changelog {
	var releases []Release
	for i := range c.Releases {
		whole := &c.Releases[i]
		part := whole.entriesOnly()
		part.Entries = nil
		for j := range whole.Entries {
			if pass(whole, &whole.Entries[j]) {
				part.Entries = append(part.Entries, whole.Entries[j])
			}
		}
		if keepDependencies {
			part.Dependencies = whole.Dependencies
		}
		if len(part.Entries)+len(part.Dependencies) > 0 {
			releases = append(releases, part)
		}
	}
	return c.with(releases)
}

// entriesOnly returns r without its prose and tables.
func (r *Release) entriesOnly() Release {
	out := *r
	out.Notes, out.Dependencies, out.Downloads, out.Images = "", nil, nil, nil
	return out
}

// check refuses what can only be a mistake, where an empty result would look like an answer.
func (f Filter) check(c *Changelog) error {
	for _, bound := range []string{f.Since, f.Until} {
		if bound != "" && !isBound(bound) {
			return invalid(fmt.Sprintf("%q is neither a version nor a date such as 2024-03-05", bound))
		}
	}
	if f.Used && (c == nil || c.Uses == nil) {
		return invalid("only the used notes were asked for, but no files of yours were given to find them in")
	}
	for _, name := range f.Projects {
		projects := c.selectable()
		if !slices.ContainsFunc(projects, func(project string) bool { return namesProject(name, project) }) {
			return invalid(fmt.Sprintf("unknown project %q; the input has %s", name, join(projects)))
		}
	}
	for _, impact := range f.Impacts {
		if !slices.ContainsFunc(impacts, impact.is) {
			return invalid(fmt.Sprintf("unknown impact %q; the impacts are %s", impact, join(impacts)))
		}
	}
	for _, status := range f.Statuses {
		if !slices.ContainsFunc(statuses, status.is) {
			return invalid(fmt.Sprintf("unknown status %q; the statuses are %s", status, join(statuses)))
		}
	}
	for _, kind := range f.Kinds {
		if slices.ContainsFunc(Kinds(), kind.is) {
			continue
		}
		if known := c.kinds(); !slices.ContainsFunc(known, kind.is) {
			return invalid(fmt.Sprintf("unknown kind %q; the kinds are %s", kind, join(known)))
		}
	}
	return nil
}

// isBound reports whether text is a date or a version. 2024-13-01 would pass for a version, but is meant as a date.
func isBound(text string) bool {
	shapedLikeDate := len(text) == len("2006-01-02") && text[4] == '-' && text[7] == '-'
	if shapedLikeDate {
		return isDate(text)
	}
	return Version(text).parse().valid || Version(text).read(version.Setting{Debian: true}).valid
}

func (k Kind) is(other Kind) bool { return strings.EqualFold(string(k), string(other)) }

func (s Status) is(other Status) bool { return strings.EqualFold(string(s), string(other)) }

func (i Impact) is(other Impact) bool { return strings.EqualFold(string(i), string(other)) }

// kinds returns the built-in kinds, and any others that c's entries have.
func (c *Changelog) kinds() []Kind {
	known := Kinds()
	for _, e := range c.Entries() {
		if !slices.Contains(known, e.Kind) {
			known = append(known, e.Kind)
		}
	}
	return known
}
