package relnotes

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/credit"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// builtinRules returns the rules for one file, whose headings show its habits.
func builtinRules(headings []Heading) []Dialect {
	return []Dialect{
		{Release: versionHeadings(headings)},
		{Section: dependencyList},
		{Section: namedSections()},
		{Entry: dropComments},
		{Entry: takeCredit},
		{Entry: takeTags},
		{Entry: plainText},
		{Entry: readPrefix},
		{Entry: readVulnerabilities},
		{Entry: promoteSecurity},
		{Entry: readWording},
	}
}

// versionHeadings starts a release at a version, at "Unreleased", and at a date
// in a file that has no versions.
func versionHeadings(headings []Heading) func(Heading) ([]Release, bool) {
	var survey heading.Survey
	candidates := map[string]*heading.Candidate{}
	for _, h := range headings {
		c, seen := candidates[h.Text]
		if h.Level > 0 && !seen {
			if read, ok := heading.ReadRelease(heading.Clean(h.Text)); ok {
				c = &read
			}
			candidates[h.Text] = c
		}
		if h.Level > 0 && c != nil {
			survey.Add(*c, h.Level)
		}
	}
	return func(h Heading) ([]Release, bool) {
		c := candidates[h.Text]
		if c == nil {
			return datedRelease(h, &survey)
		}
		versions, ok := survey.Accept(*c, h.Level)
		if !ok {
			return nil, false
		}
		releases := make([]Release, max(len(versions), 1))
		for i := range releases {
			releases[i] = Release{Previous: Version(c.Previous), Unreleased: c.Unreleased, Yanked: c.Yanked}
		}
		for i, v := range versions {
			if releases[i].Version = Version(v.Version); v.Package {
				releases[i].Project = v.Name
			}
		}
		return releases, true
	}
}

func datedRelease(h Heading, survey *heading.Survey) ([]Release, bool) {
	if survey.HasVersions() {
		return nil, false
	}
	m, ok := heading.DateOnly(heading.Clean(h.Text))
	if date := m.Resolve(m.Shows()); ok && date != "" {
		return []Release{{Version: Version(date), Date: Date(date)}}, true
	}
	return nil, false
}

// dependencyList keeps "Dependencies / Added" from being read as features.
func dependencyList(h Heading, s *Section) bool {
	change := DependencyChange(strings.ToLower(h.Text))
	if s.Kind != KindDependency || !change.known() && change != "unchanged" {
		return false
	}
	if s.Prose = change == "unchanged"; !s.Prose {
		s.Dependencies = change
	}
	return true
}

// namedSections reads a heading's kind, urgency or SIG; any other short one names a component.
func namedSections() func(Heading, *Section) bool {
	known := map[string]heading.Section{} // a file repeats a few headings in every release
	return func(h Heading, s *Section) bool {
		text := strings.TrimRight(heading.Clean(h.Text), ":：")
		read, seen := known[text]
		if !seen {
			read = heading.ReadSection(text)
			known[text] = read
		}
		s.apply(read, text, h.Level)
		return true
	}
}

func (s *Section) apply(read heading.Section, text string, level int) {
	const longestComponent = 3
	s.ActionRequired = s.ActionRequired || read.Urgent
	s.Prose = read.Prose || s.Prose && !read.Known
	switch {
	case read.Kind != "" && s.Kind != KindKnownIssue:
		s.Kind, s.Dependencies = Kind(read.Kind), ""
	case read.Group != "":
		s.Groups = credit.Split("[SIG " + read.Group + "]").Groups
	case !read.Known && level > 1 && strings.Count(text, " ") < longestComponent && (text[0] < '0' || text[0] > '9'):
		s.Scope = wording.Scope(text, true)
	}
}

func dropComments(e *Entry) bool {
	if strings.Contains(e.Markdown, "<!--") {
		e.Markdown = inline.StripComments(e.Markdown)
	}
	for _, box := range []string{"[x] ", "[X] ", "[ ] "} {
		e.Markdown = strings.TrimPrefix(e.Markdown, box)
	}
	return false
}

func takeCredit(e *Entry) bool {
	// An advisory thanks people and links to issues, but has no credit.
	if e.Kind != KindSecurity || !strings.HasPrefix(e.Markdown, "**") || !strings.Contains(e.Markdown, "\n\n") || !wording.StartsWithCVE(e.Markdown) {
		e.setCredit(credit.Split(e.Markdown))
	}
	e.Markdown = inline.TrimDangling(e.Markdown)
	return false
}

func (e *Entry) setCredit(note credit.Note) {
	e.Markdown, e.Truncated = note.Markdown, e.Truncated || note.Truncated
	for _, ref := range note.Refs {
		e.Refs = append(e.Refs, Ref{RefType(ref.Type), ref.Repo, ref.ID, ref.URL})
	}
	e.Authors, e.Groups = union(e.Authors, note.Authors), union(e.Groups, note.Groups)
}

// takeTags reads "[BUGFIX]". In capitals it outranks the heading.
func takeTags(e *Entry) bool {
	if tag, _, _ := strings.Cut(e.Markdown[:min(len(e.Markdown), 20)], "]"); e.Kind != "" && tag != strings.ToUpper(tag) {
		return false
	}
	for first := true; ; first = false {
		kind, rest := wording.BracketTag(e.Markdown)
		if kind == "" {
			return false
		}
		if e.Markdown = rest; first || Kind(kind) == KindSecurity {
			// Tagged lists often follow "Breaking changes" with no heading of their own.
			e.Kind = Kind(kind)
			e.ActionRequired = e.ActionRequired && e.Kind != KindFeature && e.Kind != KindFix
		} else {
			e.Labels = union(e.Labels, []string{kind})
		}
	}
}

func plainText(e *Entry) bool {
	e.Text = inline.Text(e.Markdown)
	return false
}

// readPrefix reads "fix(lid)!: " and "lid: ".
func readPrefix(e *Entry) bool {
	p := wording.ReadPrefix(e.Text, e.Markdown)
	if e.Kind == "" {
		e.Kind = Kind(p.Kind)
	}
	if e.Scope == "" {
		e.Scope = p.Scope
	}
	e.ActionRequired = e.ActionRequired || p.Breaking
	return false
}

func promoteSecurity(e *Entry) bool {
	// An update that closes a vulnerability belongs in a feed of fixes.
	if e.Kind == KindDependency && len(e.CVEs) > 0 || e.Kind == "" && strings.Contains(e.Markdown, "/GHSA-") {
		e.Kind, e.KindInferred = KindSecurity, true
	}
	return false
}

func readVulnerabilities(e *Entry) bool {
	e.CVEs = union(e.CVEs, wording.CVEs(e.Text))
	if !e.Security() || e.Advisory != nil {
		return false
	}
	a, found := wording.ReadAdvisory(e.Text)
	if found || e.Kind == KindSecurity && strings.HasPrefix(e.Markdown, "**") && wording.StartsWithCVE(e.Text) {
		e.Advisory = &Advisory{a.Severity, a.Score, a.Vector, a.Affected, a.Fixed}
	}
	return false
}

func readWording(e *Entry) bool {
	e.ActionRequired = e.ActionRequired || wording.Urgent(e.Text)
	if e.Kind == "" {
		e.Kind = Kind(wording.InferKind(e.Text))
		e.KindInferred = e.Kind != ""
	}
	return false
}
