package heading

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// series tells which of the versions in one heading are the project's own.
// A series is the versions with one first number. In "1.7.0/0.30.0" the other is a second module's.
type series struct {
	// headings counts all headings, and shared those with several versions.
	headings, shared int
	// alone counts the headings with one version, by its series.
	alone map[int64]int
	// among counts those of them that stand between two shared headings,
	// and pending those since the last shared one.
	among, pending map[int64]int
}

// add counts the versions of a heading. Give it the headings in the order of the file.
func (s *series) add(versions []Named) {
	if s.alone == nil {
		s.alone = map[int64]int{}
		s.among = map[int64]int{}
		s.pending = map[int64]int{}
	}
	s.headings++
	if len(versions) == 1 {
		s.alone[versions[0].major()]++
		s.pending[versions[0].major()]++
		return
	}
	if s.shared > 0 {
		for major, count := range s.pending {
			s.among[major] += count
		}
	}
	s.pending = map[int64]int{}
	s.shared++
}

// own returns the versions of a shared heading that are releases of the project, the oldest first.
func (s *series) own(versions []Named) []Named {
	// The releases that stand alone show the series that the file follows. The nearby
	// ones count first, since a long 0.x past says nothing of the time after 1.0.
	followed := slices.MaxFunc(versions, func(a, b Named) int {
		nearby := s.among[a.major()] - s.among[b.major()]
		if nearby != 0 {
			return nearby
		}
		return s.alone[a.major()] - s.alone[b.major()]
	})
	// A file that seldom shares a heading does so for one fix on several lines: "2.0.1 / 1.9.5".
	const seldom = 4 // one heading in so many
	isException := s.shared*seldom <= s.headings
	var own []Named
	for _, v := range versions {
		isNeighbour := v.major() == followed.major() && v.minorsFrom(followed) <= 1
		isBackport := isException && s.alone[v.major()] > 0
		isRepeated := slices.ContainsFunc(own, func(o Named) bool { return o.Version == v.Version })
		if (isNeighbour || isBackport) && !isRepeated {
			own = append(own, v)
		}
	}
	slices.SortStableFunc(own, func(a, b Named) int { return version.Compare(a.Parsed, b.Parsed) })
	return own
}

func (n Named) major() int64 { return n.Parsed.Number(0) }

// minorsFrom returns how far the second numbers of two versions lie apart.
func (n Named) minorsFrom(other Named) int64 {
	difference := n.Parsed.Number(1) - other.Parsed.Number(1)
	return max(difference, -difference)
}
