// Package lineage tells from a graph of commits which release includes which,
// and which commits are new in each.
//
// A release includes a lower one if its commit descends from that one's. Some
// projects make the release commit off the branch, so that nothing descends from
// it. A lower release therefore also counts as included if:
//
//   - it is of the same line, as 1.2.0 is for 1.2.1;
//   - all that is missing of it are a few chores, such as setting the version;
//   - it opened its line, came out earlier, and either has the same major
//     version or shares at least half of its commits.
package lineage

import (
	"math/big"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// Mark is a release at its commit.
type Mark struct {
	Version version.V
	Commit  string
	// Date is YYYY-MM-DD.
	Date string
	// Described is set if notes tell of it. Its commits are then new in no later release.
	Described bool
}

// Graph holds the commits that some marks reach.
type Graph struct {
	marks   []Mark
	commits map[string]*commit
	// includes holds for each mark a bit for each lower one that it includes, and bases the newest of those.
	includes []*big.Int
	bases    [][]int
}

type commit struct {
	parents []string
	// reachedBy has a bit for each mark that descends from the commit. It is shared, and never changed.
	reachedBy *big.Int
}

// New takes marks in the order of their versions, and commits that stand before
// their parents: each is its own id and then theirs.
func New(marks []Mark, commits [][]string) *Graph {
	g := &Graph{marks: marks, commits: make(map[string]*commit, len(commits))}
	none := new(big.Int)
	for _, ids := range commits {
		g.commits[ids[0]] = &commit{parents: ids[1:], reachedBy: none}
	}
	for i, m := range marks {
		if c := g.commits[m.Commit]; c != nil {
			c.reachedBy = new(big.Int).SetBit(c.reachedBy, i, 1)
		}
	}
	for _, ids := range commits {
		child := g.commits[ids[0]]
		for _, id := range child.parents {
			if parent := g.commits[id]; parent != nil {
				parent.reachedBy = union(parent.reachedBy, child.reachedBy)
			}
		}
	}
	return g
}

// union returns one of its arguments where it can, so that a long run of commits shares one set.
func union(a, b *big.Int) *big.Int {
	if a == b || a.Sign() == 0 {
		return b
	}
	both := new(big.Int).Or(a, b)
	switch {
	case both.Cmp(a) == 0:
		return a
	case both.Cmp(b) == 0:
		return b
	}
	return both
}

func (g *Graph) reaches(mark int, id string) bool {
	c := g.commits[id]
	return c != nil && c.reachedBy.Bit(mark) == 1
}

// Parents returns the parents of a commit, the first one first.
func (g *Graph) Parents(id string) []string {
	if c := g.commits[id]; c != nil {
		return c.parents
	}
	return nil
}

// New returns the commits of a mark that no earlier release has. Call it after Settle.
// A final release repeats its pre-releases, unless those have notes.
func (g *Graph) New(mark int) map[string]bool {
	earlier := new(big.Int)
	own := g.marks[mark].Version
	for i, m := range g.marks[:mark] {
		counts := m.Described || own.Prerelease() || !m.Version.Prerelease()
		if counts && (g.includes[mark].Bit(i) == 1 || sameRelease(m.Version, own)) {
			earlier.SetBit(earlier, i, 1)
		}
	}
	return g.since(g.marks[mark].Commit, earlier)
}

// since returns tip and its ancestors, without those that any of the marks reaches.
func (g *Graph) since(tip string, marks *big.Int) map[string]bool {
	found := map[string]bool{}
	var shared big.Int
	for queue := []string{tip}; len(queue) > 0; queue = queue[1:] {
		c := g.commits[queue[0]]
		if c != nil && !found[queue[0]] && shared.And(c.reachedBy, marks).Sign() == 0 {
			found[queue[0]] = true
			queue = append(queue, c.parents...)
		}
	}
	return found
}

// sameRelease reports whether two versions are one, or lead to the same final release.
func sameRelease(a, b version.V) bool {
	return a.Line() == b.Line() && version.Compare(a.Final(), b.Final()) == 0
}
