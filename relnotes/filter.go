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
	// Groups are SIGs or teams.
	Groups []string
	// Scopes are components.
	Scopes []string
	// Authors are logins, with or without the @.
	Authors []string
	// Match holds phrases; an entry matches one if its text has every word of it.
	Match []string
	// ActionRequired selects urgent and breaking changes.
	ActionRequired bool
	// Security selects that kind and any entry that names a CVE.
	Security bool
}

// Apply returns the part of c that f selects. If f selects among entries, it
// drops the releases left without any, and the prose and tables of the others.
// Filter before Collapse, since a collapsed change stands in only one release.
// An unknown kind or project, or a malformed bound, matches ErrInvalid.
func (f Filter) Apply(c *Changelog) (*Changelog, error) {
	if err := f.check(c); err != nil {
		return nil, err
	}
	return f.apply(c), nil
}

func (f Filter) apply(c *Changelog) *Changelog {
	keepRelease, undated := f.releaseTest(c)
	releases := slices.DeleteFunc(slices.Clone(c.releases()), func(r Release) bool { return !keepRelease(&r) })
	out := c.with(releases)
	if tests := f.entryTests(); len(tests) > 0 {
		out = out.keepEntries(func(_ *Release, e *Entry) bool {
			return !slices.ContainsFunc(tests, func(passes func(*Entry) bool) bool { return !passes(e) })
		}, len(tests) == 1 && slices.Contains(f.Kinds, KindDependency))
	}
	if *undated > 0 {
		out.Diagnostics = append(out.Diagnostics, Diagnostic{Code: CodeUndated,
			Message: fmt.Sprintf("the date filter left out %d releases that have no date; give them dates, or filter by version", *undated)})
	}
	return out
}

// keepEntries returns the entries that pass, in releases without their prose and tables.
func (c *Changelog) keepEntries(pass func(*Release, *Entry) bool, keepDependencies bool) *Changelog {
	var releases []Release
	for i := range c.Releases {
		all := c.Releases[i].Entries
		r := c.Releases[i]
		if r.Entries, r.Notes, r.Downloads, r.Images = nil, "", nil, nil; !keepDependencies {
			r.Dependencies = nil
		}
		for j := range all {
			if pass(&c.Releases[i], &all[j]) {
				r.Entries = append(r.Entries, all[j])
			}
		}
		if len(r.Entries)+len(r.Dependencies) > 0 {
			releases = append(releases, r)
		}
	}
	return c.with(releases)
}

func (f Filter) check(c *Changelog) error {
	for _, bound := range []string{f.Since, f.Until} {
		isDate := len(bound) == len("2006-01-02") && bound[4] == '-' && bound[7] == '-'
		if bound != "" && Date(bound).Time().IsZero() && (isDate || !Version(bound).parse().valid) {
			return invalid(fmt.Sprintf("%q is neither a version nor a date such as 2024-03-05", bound))
		}
	}
	for _, name := range f.Projects {
		if !slices.ContainsFunc(c.Projects(), func(project string) bool { return namesProject(name, project) }) {
			return invalid(fmt.Sprintf("unknown project %q; the input has %s", name, join(c.Projects())))
		}
	}
	known := Kinds()
	for _, kind := range f.Kinds {
		same := func(k Kind) bool { return strings.EqualFold(string(k), string(kind)) }
		if slices.ContainsFunc(known, same) {
			continue
		}
		for _, e := range c.Entries() {
			if !slices.Contains(known, e.Kind) {
				known = append(known, e.Kind)
			}
		}
		if !slices.ContainsFunc(known, same) {
			return invalid(fmt.Sprintf("unknown kind %q; the kinds are %s", kind, join(known)))
		}
	}
	return nil
}

func namesProject(name, project string) bool {
	name, project = strings.ToLower(name), strings.ToLower(project)
	return name == project || strings.HasSuffix(project, "/"+name)
}

// releaseTest also returns a counter of the releases that fail only for want of a date.
func (f Filter) releaseTest(c *Changelog) (keep func(*Release) bool, undated *int) {
	latest, written := map[string]Version{}, map[string]bool{}
	for _, r := range c.releases() {
		if f.Latest && r.Final() && !r.Yanked && r.Version.Compare(latest[r.Project]) > 0 {
			latest[r.Project] = r.Version
		}
		if len(f.Releases) > 0 || f.Until != "" {
			written[string(r.Version)] = true
		}
	}
	// "1.27" is a whole line, unless a release is called just that.
	inLine := func(r *Release, name string) bool {
		name = strings.TrimSuffix(version.TrimV(name), ".x")
		return !written[name] && r.Version != "" && r.Version.Line() == name
	}
	undated = new(int)
	return func(r *Release) bool {
		named := func(name string) bool {
			return strings.EqualFold(name, r.Name()) || r.Version != "" && r.Version.Compare(Version(name)) == 0 || inLine(r, name)
		}
		if len(f.Projects) > 0 && !slices.ContainsFunc(f.Projects, func(name string) bool { return namesProject(name, r.Project) }) ||
			len(f.Releases) > 0 && !slices.ContainsFunc(f.Releases, named) || f.Latest && (r.Version == "" || r.Version != latest[r.Project]) {
			return false
		}
		since, sinceKnown := r.against(f.Since, 1)
		until, untilKnown := r.against(f.Until, -1)
		if !sinceKnown || !untilKnown {
			*undated++
			return false
		}
		return since > 0 && (until <= 0 || inLine(r, f.Until))
	}, undated
}

// against compares r with a bound, and returns ifAbsent if there is none.
func (r *Release) against(bound string, ifAbsent int) (order int, known bool) {
	switch {
	case bound == "":
		return ifAbsent, true
	case r.Unreleased && (r.Version == "" || !Date(bound).Time().IsZero()):
		return 1, true
	case !Date(bound).Time().IsZero():
		return strings.Compare(string(r.day()), bound), r.day() != ""
	case r.Version == "":
		return -ifAbsent, true
	}
	return r.Version.Compare(Version(bound)), true
}

func (f Filter) entryTests() []func(*Entry) bool {
	var tests []func(*Entry) bool
	add := func(wanted bool, test func(*Entry) bool) {
		if wanted {
			tests = append(tests, test)
		}
	}
	add(f.ActionRequired, func(e *Entry) bool { return e.ActionRequired })
	add(f.Security, (*Entry).Security)
	add(len(f.Kinds) > 0, func(e *Entry) bool {
		return slices.ContainsFunc(f.Kinds, func(k Kind) bool { return strings.EqualFold(string(k), string(e.Kind)) })
	})
	groups, scopes, authors := nameSet(f.Groups), nameSet(f.Scopes), nameSet(f.Authors)
	add(len(f.Groups) > 0, func(e *Entry) bool { return slices.ContainsFunc(e.Groups, groups) })
	add(len(f.Authors) > 0, func(e *Entry) bool { return slices.ContainsFunc(e.Authors, authors) })
	add(len(f.Scopes) > 0, func(e *Entry) bool {
		return scopes(e.Scope) || slices.ContainsFunc(strings.Split(e.Scope, ","), scopes)
	})
	add(len(f.Match) > 0, func(e *Entry) bool {
		text := strings.ToLower(e.Text)
		return slices.ContainsFunc(f.Match, func(phrase string) bool { return hasWords(text, phrase) })
	})
	return tests
}

func nameSet(names []string) func(string) bool {
	set := map[string]bool{}
	for _, name := range names {
		set[foldName(strings.TrimPrefix(name, "@"))] = true
	}
	return func(name string) bool { return set[foldName(strings.TrimPrefix(name, "@"))] }
}

// hasWords reports whether lower-case text has every word of a phrase.
func hasWords(text, phrase string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(phrase)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}
