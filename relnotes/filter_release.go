package relnotes

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// releaseSelector applies the fields of a filter that select releases.
type releaseSelector struct {
	Filter
	// latest has each project's highest final release, and written every version.
	latest  map[string]*Release
	written map[Version]bool
	// versions has each project's versions, and spans what each typed version means among them.
	versions map[string][]version.V
	spans    map[typedVersion]*version.Span
	// undated counts the releases that were left out only for want of a date.
	undated int
	// narrowed is set once a release of a selected project has been left out.
	narrowed bool
}

type typedVersion struct{ project, text string }

func newReleaseSelector(f Filter, c *Changelog) *releaseSelector {
	s := &releaseSelector{
		Filter: f, latest: map[string]*Release{}, written: map[Version]bool{},
		versions: map[string][]version.V{}, spans: map[typedVersion]*version.Span{},
	}
	namesVersions := len(f.Releases) > 0 || f.Since != "" || f.Until != ""
	for i := range c.releases() {
		r := &c.Releases[i]
		s.written[r.Version] = true
		if f.Latest && r.Final() && !r.Yanked {
			s.offerLatest(r)
		}
		if namesVersions {
			s.addVersion(r)
		}
	}
	return s
}

func (s *releaseSelector) offerLatest(r *Release) {
	latest := s.latest[r.Project]
	if latest == nil || r.Compare(latest) > 0 {
		s.latest[r.Project] = r
	}
}

func (s *releaseSelector) addVersion(r *Release) {
	v := r.ordered()
	if v.valid {
		s.versions[r.Project] = append(s.versions[r.Project], v.V)
	}
}

func (s *releaseSelector) keeps(r *Release) bool {
	isProject := func(name string) bool { return namesProject(name, r.Project) }
	if len(s.Projects) > 0 && !slices.ContainsFunc(s.Projects, isProject) {
		return false
	}
	kept := s.keepsInProject(r)
	s.narrowed = s.narrowed || !kept
	return kept
}

func (s *releaseSelector) keepsInProject(r *Release) bool {
	isRelease := func(name string) bool { return s.namesRelease(name, r) }
	if len(s.Releases) > 0 && !slices.ContainsFunc(s.Releases, isRelease) {
		return false
	}
	isLatest := s.latest[r.Project] != nil && r.Version == s.latest[r.Project].Version
	if s.Latest && !isLatest {
		return false
	}
	byDate := isDate(s.Since) || isDate(s.Until)
	if byDate && r.day() == "" && !r.Unreleased {
		s.undated++
		return false
	}
	return s.isAfterSince(r) && s.isUpToUntil(r)
}

func namesProject(name, project string) bool {
	name, project = strings.ToLower(name), strings.ToLower(project)
	return name == project || strings.HasSuffix(project, "/"+name)
}

func (s *releaseSelector) namesRelease(name string, r *Release) bool {
	span, v := s.span(name, r), r.ordered()
	sameVersion := span != nil && v.valid && span.Has(v.V)
	return sameVersion || strings.EqualFold(name, r.Name()) || s.namesLine(name, r)
}

// namesLine takes "1.27" for a whole line, unless a release is called just that. "1.27.x" always is one.
func (s *releaseSelector) namesLine(name string, r *Release) bool {
	name, isLine := strings.CutSuffix(version.TrimV(name), ".x")
	v := r.ordered()
	return (isLine || !s.written[Version(name)]) && v.valid && v.Line().String() == name
}

// isAfterSince counts what is unreleased as newer than any date, and than any version unless it has one.
func (s *releaseSelector) isAfterSince(r *Release) bool {
	switch {
	case s.Since == "":
		return true
	case isDate(s.Since):
		return r.Unreleased || string(r.day()) > s.Since
	case r.Version == "":
		return r.Unreleased
	}
	span, v := s.span(s.Since, r), r.ordered()
	return span != nil && v.valid && version.Compare(v.V, span.Low) > 0
}

func (s *releaseSelector) isUpToUntil(r *Release) bool {
	switch {
	case s.Until == "":
		return true
	case isDate(s.Until):
		return !r.Unreleased && string(r.day()) <= s.Until
	case r.Version == "":
		return false
	}
	span, v := s.span(s.Until, r), r.ordered()
	// Text that is no version comes before every version.
	upTo := !v.valid || (span != nil && version.Compare(v.V, span.High) <= 0)
	return upTo || s.namesLine(s.Until, r)
}

// span returns what a typed version means in r's project, or nil if it is no version there.
func (s *releaseSelector) span(text string, r *Release) *version.Span {
	key := typedVersion{project: r.Project, text: text}
	span, known := s.spans[key]
	if known {
		return span
	}
	placed, valid := version.Place(text, s.versions[r.Project])
	if valid {
		span = &placed
	}
	s.spans[key] = span
	return span
}

func isDate(text string) bool { return text != "" && !Date(text).Time().IsZero() }
