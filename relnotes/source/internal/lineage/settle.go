package lineage

import (
	"math/big"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// mostChores is the number of commits that making a release takes at most.
const mostChores = 3

// Tip returns the newest commits of a mark, which may be the chores of its release.
func (g *Graph) Tip(mark int) []string {
	var tip []string
	for id := g.marks[mark].Commit; len(tip) < mostChores && len(g.Parents(id)) == 1; id = g.Parents(id)[0] {
		tip = append(tip, id)
	}
	return tip
}

// Settle works out what each mark includes. isChore judges a commit of a mark's Tip.
func (g *Graph) Settle(isChore func(commit string) bool) {
	s := settling{Graph: g, own: map[int]map[string]bool{}}
	g.includes = make([]*big.Int, len(g.marks))
	g.bases = make([][]int, len(g.marks))
	s.survey()
	for n := range g.marks {
		included := new(big.Int)
		for p := n - 1; p >= 0; p-- {
			if included.Bit(p) == 0 && s.canBeBase[p] && s.isIncluded(p, n) {
				g.bases[n] = append(g.bases[n], p)
				included.SetBit(included, p, 1).Or(included, g.includes[p])
			}
		}
		g.includes[n] = included
		s.content = append(s.content, s.lastChange(n, isChore))
	}
}

// BuiltOn returns the newest lower marks that a mark includes, the highest first. Call it after Settle.
func (g *Graph) BuiltOn(mark int) []int { return g.bases[mark] }

// Includes reports whether a mark includes a lower one. Call it after Settle.
func (g *Graph) Includes(mark, lower int) bool { return g.includes[mark].Bit(lower) == 1 }

// settling holds what Settle needs to know of each mark.
type settling struct {
	*Graph
	// canBeBase is set for a final release, and for a pre-release that has none.
	canBeBase []bool
	// opens is set for the first final release of a line, and for the pre-releases before it.
	opens []bool
	// content is the newest commit of a mark that is no chore, or "" if it has only chores.
	content []string
	// own holds the commits that are new in a mark, once they were needed.
	own map[int]map[string]bool
}

func (s *settling) survey() {
	finals := map[string]bool{}
	opened := map[version.Line]bool{}
	for _, m := range s.marks {
		s.opens = append(s.opens, !opened[m.Version.Line()])
		if !m.Version.Prerelease() {
			finals[m.Version.Key()] = true
			opened[m.Version.Line()] = true
		}
	}
	for _, m := range s.marks {
		s.canBeBase = append(s.canBeBase, !m.Version.Prerelease() || !finals[m.Version.Final().Key()])
	}
}

func (s *settling) lastChange(mark int, isChore func(commit string) bool) string {
	last := s.marks[mark].Commit
	for _, id := range s.Tip(mark) {
		if !isChore(id) {
			break
		}
		last = s.Parents(id)[0]
	}
	c := s.commits[last]
	if c == nil || new(big.Int).And(c.reachedBy, s.includes[mark]).Sign() != 0 {
		return ""
	}
	return last
}

// isIncluded reports whether the mark n includes the lower mark p, by the rules of the package.
func (s *settling) isIncluded(p, n int) bool {
	lower, higher := &s.marks[p], &s.marks[n]
	switch {
	case lower.Version.Line() == higher.Version.Line():
		return !sameRelease(lower.Version, higher.Version)
	case s.reaches(n, lower.Commit), s.reaches(n, s.content[p]):
		return true
	case !s.opens[p] || !s.opens[n]:
		return false
	case lower.Version.Prerelease() || lower.Version.Patch() || lower.Date > higher.Date:
		return false
	}
	return lower.Version.Number(0) == higher.Version.Number(0) || s.sharesHalf(p, n)
}

func (s *settling) sharesHalf(p, n int) bool {
	if s.own[p] == nil {
		s.own[p] = s.since(s.marks[p].Commit, s.includes[p])
	}
	shared := 0
	for id := range s.own[p] {
		if s.reaches(n, id) {
			shared++
		}
	}
	return shared > 0 && 2*shared >= len(s.own[p])
}
