package relnotes

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/credit"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// builtinRules returns the rules for one file, whose headings show its habits.
// Each rule for an entry returns false, so that all of them run, in this order.
func builtinRules(headings []Heading, read readings) []Dialect {
	return []Dialect{
		{Release: versionHeadings(headings, read)},
		{Section: dependencyList},
		{Section: namedSections(read)},
		{Entry: dropTemplateMarks},
		{Entry: takeCredit},
		{Entry: takeTags},
		{Entry: plainText},
		{Entry: readPrefix},
		{Entry: readUpdatedDependencies},
		{Entry: readVulnerabilities},
		{Entry: promoteSecurity},
		{Entry: readWording},
		{Entry: readBranchMerge},
	}
}

// versionHeadings starts a release at a version, at "Unreleased", and at a date
// in a file that has no versions.
func versionHeadings(headings []Heading, read readings) func(Heading) ([]Release, bool) {
	var survey heading.Survey
	for _, h := range headings {
		if h.Level == 0 {
			continue
		}
		if c := read.release(h.Text); c != nil {
			survey.Add(*c, h.Level)
		}
	}
	return func(h Heading) ([]Release, bool) {
		c := read.release(h.Text)
		if c == nil {
			return datedRelease(h, &survey)
		}
		versions, ok := survey.Accept(*c, h.Level)
		if !ok {
			return nil, false
		}
		releases := make([]Release, max(len(versions), 1)) // "Unreleased" has no version
		for i := range releases {
			releases[i] = Release{Previous: Version(c.Previous), Unreleased: c.Unreleased, Yanked: c.Yanked}
			releases[i].Prerelease = c.Prerelease
		}
		for i, v := range versions {
			releases[i].Version = Version(v.Version)
			if v.Package {
				releases[i].Project = v.Name
			}
		}
		return releases, true
	}
}

// datedRelease takes a date for the version, in a project that has no others.
func datedRelease(h Heading, survey *heading.Survey) ([]Release, bool) {
	if survey.HasVersions() {
		return nil, false
	}
	m, ok := heading.DateOnly(heading.Clean(h.Text))
	date := m.Resolve(m.Shows())
	if ok && date != "" {
		return []Release{{Version: Version(date), Date: Date(date)}}, true
	}
	return nil, false
}

// dependencyList keeps "Dependencies / Added" from being read as features.
func dependencyList(h Heading, s *Section) bool {
	if s.Kind != KindDependency {
		return false
	}
	change := DependencyChange(strings.ToLower(h.Text))
	switch {
	case change == "unchanged":
		s.Prose = true
	case change.known():
		s.Prose = false
		s.Dependencies = change
	default:
		return false
	}
	return true
}

// namedSections reads a heading's kind, urgency or SIG; any other short one names a component.
func namedSections(read readings) func(Heading, *Section) bool {
	return func(h Heading, s *Section) bool {
		text := heading.WithoutCount(strings.TrimRight(heading.Clean(h.Text), ":："))
		s.apply(read.section(text), text, h.Level)
		return true
	}
}

// apply changes what s inherited by what its own heading says.
func (s *Section) apply(read heading.Section, text string, level int) {
	s.ActionRequired = s.ActionRequired || read.Urgent
	staysProse := s.Prose && !read.Known
	s.Prose = read.Prose || staysProse
	switch {
	case read.Kind != "" && s.Kind != KindKnownIssue: // "Known issues / Bugs" lists no fixes
		s.Kind = Kind(read.Kind)
		s.Dependencies = ""
	case read.Group != "":
		s.Groups = credit.Split("[SIG " + read.Group + "]").Groups
	case !read.Known && level > 1 && mayNameComponent(text):
		s.Scope = wording.Scope(text, true)
	}
}

// mayNameComponent rules out a sentence, and a heading that starts like a version or a date.
func mayNameComponent(text string) bool {
	const longestComponent = 3 // in words
	startsWithDigit := text != "" && '0' <= text[0] && text[0] <= '9'
	return !startsWithDigit && strings.Count(text, " ") < longestComponent
}

// dropTemplateMarks removes the comments and the checkbox that a pull request's template leaves in a note.
func dropTemplateMarks(e *Entry) bool {
	e.Markdown = inline.StripComments(e.Markdown)
	for _, box := range []string{"[x] ", "[X] ", "[ ] "} {
		e.Markdown = strings.TrimPrefix(e.Markdown, box)
	}
	return false
}

// takeCredit moves the references, authors and groups that end a note into their fields.
func takeCredit(e *Entry) bool {
	// An advisory thanks people and links to issues, but has no credit.
	isAdvisory := e.hasSecurityTitle() && strings.Contains(e.Markdown, "\n\n") && wording.StartsWithCVE(e.Markdown)
	if !isAdvisory {
		e.setCredit(credit.Split(e.Markdown))
	}
	e.Markdown = inline.TrimDangling(e.Markdown)
	return false
}

// hasSecurityTitle reports whether e is a security note that starts in bold, as readAdvisory writes one.
func (e *Entry) hasSecurityTitle() bool {
	return e.Kind == KindSecurity && strings.HasPrefix(e.Markdown, "**")
}

func (e *Entry) setCredit(note credit.Note) {
	e.Markdown = note.Markdown
	e.Truncated = e.Truncated || note.Truncated
	for _, ref := range note.Refs {
		e.Refs = append(e.Refs, refOf(ref))
	}
	e.Authors = union(e.Authors, note.Authors)
	e.Groups = union(e.Groups, note.Groups)
}

// takeTags reads "[BUGFIX]". In capitals it outranks the heading.
func takeTags(e *Entry) bool {
	if kind, _ := wording.BracketTag(e.Markdown); kind == "" {
		return false
	}
	const longestTag = 20
	tag, _, _ := strings.Cut(e.Markdown[:min(len(e.Markdown), longestTag)], "]")
	if e.Kind != "" && tag != strings.ToUpper(tag) {
		return false
	}
	for first := true; ; first = false {
		kind, rest := wording.BracketTag(e.Markdown)
		if kind == "" {
			return false
		}
		e.Markdown = rest
		// Of several tags the first is the kind and the others are labels, but security always wins.
		if !first && Kind(kind) != KindSecurity {
			e.Labels = union(e.Labels, []string{kind})
			continue
		}
		e.Kind = Kind(kind)
		// Tagged lists often follow "Breaking changes" with no heading of their own.
		if e.Kind == KindFeature || e.Kind == KindFix {
			e.ActionRequired = false
		}
	}
}

// plainText sets Text. The rules before it edit Markdown, and those after it only read.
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

// readUpdatedDependencies reads the line that Changesets writes for each commit to another package of the repository.
func readUpdatedDependencies(e *Entry) bool {
	rest, found := strings.CutPrefix(e.Text, "Updated dependencies")
	isStockLine := rest == "" || rest[0] == '\n' || strings.HasPrefix(rest, " [")
	if e.Kind == "" && found && isStockLine {
		e.Kind = KindDependency
		e.KindInferred = true
	}
	return false
}

// promoteSecurity puts an update that closes a vulnerability, and a note of no
// kind that names an advisory, where a feed of security fixes finds them.
func promoteSecurity(e *Entry) bool {
	closesVulnerability := e.Kind == KindDependency && e.Security()
	namesAdvisory := e.Kind == "" && len(e.SecurityIDs) > 0
	if closesVulnerability || namesAdvisory {
		e.Kind = KindSecurity
		e.KindInferred = true
	}
	return false
}

// readVulnerabilities finds the ids that a note names, and the details of an advisory.
func readVulnerabilities(e *Entry) bool {
	for _, text := range []string{e.Text, e.Markdown} { // the one has no escapes, the other has the links
		e.CVEs = union(e.CVEs, wording.CVEs(text))
		e.SecurityIDs = union(e.SecurityIDs, wording.SecurityIDs(text))
		if e.Text == e.Markdown {
			break
		}
	}
	if !e.Security() || e.Advisory != nil {
		return false
	}
	a, found := wording.ReadAdvisory(e.Text)
	titledWithCVE := e.hasSecurityTitle() && wording.StartsWithCVE(e.Text)
	if found || titledWithCVE {
		e.Advisory = &Advisory{
			Severity: a.Severity,
			Score:    a.Score,
			Vector:   a.Vector,
			Affected: a.Affected,
			Fixed:    a.Fixed,
		}
	}
	return false
}

// readWording guesses from a note's words. It comes last, since whatever is stated outranks a guess.
func readWording(e *Entry) bool {
	marked := wording.MarkedBreaking(e.Markdown) || wording.MarkedWarning(e.Markdown)
	e.ActionRequired = e.ActionRequired || marked || wording.Urgent(e.Text)
	if e.Kind == "" {
		e.Kind = Kind(wording.InferKind(e.Text))
		e.KindInferred = e.Kind != ""
	}
	return false
}

// readBranchMerge overrules the heading, since tools file "Merge v2.11 into v3.0" under whatever label it had.
func readBranchMerge(e *Entry) bool {
	if e.Kind != KindInternal && !e.Security() && wording.MergesBranch(e.Text) {
		e.Kind = KindInternal
		e.KindInferred = true
	}
	return false
}
