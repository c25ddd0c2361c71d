package tag

import (
	"slices"
	"strings"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// series sums up the tags that have one prefix.
type series struct {
	// name is in lower case, and empty for the repository's own tags.
	name            string
	count           int
	lowest, highest version.V
	// first and last are zero if no tag has a time.
	first, last time.Time
	// firm and marked are set if any of the tags is.
	firm, marked bool
}

func (s *series) add(p parts, at time.Time) {
	if s.count == 0 || version.Compare(p.parsed, s.lowest) < 0 {
		s.lowest = p.parsed
	}
	if s.count == 0 || version.Compare(p.parsed, s.highest) > 0 {
		s.highest = p.parsed
	}
	if !at.IsZero() && (s.first.IsZero() || at.Before(s.first)) {
		s.first = at
	}
	if at.After(s.last) {
		s.last = at
	}
	s.count++
	s.firm = s.firm || p.firm()
	s.marked = s.marked || p.marked()
}

// isOneProject reports whether none of the prefixes is a package.
func isOneProject(all []*series, repository string) bool {
	if slices.ContainsFunc(all, func(s *series) bool { return s.isPackage(repository) }) {
		return false
	}
	if len(all) == 1 {
		return !all[0].marked
	}
	slices.SortFunc(all, func(a, b *series) int { return version.Compare(a.lowest, b.lowest) })
	for i := 1; i < len(all); i++ {
		if !all[i].continues(all[i-1]) {
			return false
		}
	}
	return true
}

// isPackage recognises a package by its name alone: cellar@1.0, and orchard-cli in the repository orchard.
func (s *series) isPackage(repository string) bool {
	own := strings.ToLower(baseName(repository))
	extendsOwn := own != "" && (strings.HasPrefix(s.name, own+"-") || strings.HasPrefix(s.name, own+"_"))
	return s.name != "" && (s.firm || extendsOwn)
}

// continues reports whether s took over from an earlier series.
func (s *series) continues(earlier *series) bool {
	from, to := earlier.highest, s.lowest
	overlaps := !s.first.IsZero() && s.first.Before(earlier.last)
	if overlaps || version.Compare(from, to) >= 0 {
		return false
	}
	majors := to.Number(0) - from.Number(0)
	if s.count > 1 && earlier.count > 1 {
		return majors <= 1
	}
	// A single tag is in order with anything by chance, so it must be the very
	// next step to or from the repository's own tags.
	isNext := majors == 0 && to.Number(1)-from.Number(1) <= 1
	return isNext && (s.name == "" || earlier.name == "")
}
