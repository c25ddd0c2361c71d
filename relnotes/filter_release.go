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
	latest  map[string]Version
	written map[Version]bool
	// undated counts the releases that were left out only for want of a date.
	undated int
	// narrowed is set once a release of a selected project has been left out.
	narrowed bool
}

func newReleaseSelector(f Filter, c *Changelog) *releaseSelector {
	s := &releaseSelector{Filter: f, latest: map[string]Version{}, written: map[Version]bool{}}
	for _, r := range c.releases() {
		s.written[r.Version] = true
		if f.Latest && r.Final() && !r.Yanked && r.Version.Compare(s.latest[r.Project]) > 0 {
			s.latest[r.Project] = r.Version
		}
	}
	return s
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
	isLatest := r.Version != "" && r.Version == s.latest[r.Project]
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
	sameVersion := r.Version != "" && r.Version.Compare(Version(name)) == 0
	return sameVersion || strings.EqualFold(name, r.Name()) || s.namesLine(name, r)
}

// namesLine takes "1.27" for a whole line, unless a release is called just that.
func (s *releaseSelector) namesLine(name string, r *Release) bool {
	name = strings.TrimSuffix(version.TrimV(name), ".x")
	return !s.written[Version(name)] && r.Version != "" && r.Version.Line() == name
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
	return r.Version.Compare(Version(s.Since)) > 0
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
	return r.Version.Compare(Version(s.Until)) <= 0 || s.namesLine(s.Until, r)
}

func isDate(text string) bool { return text != "" && !Date(text).Time().IsZero() }
