package history

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// basesOf returns the lower nodes that git shows a release to be built on, newest
// first, and the names of those that the input lacks.
func (h *History) basesOf(release int) (bases []*Node, absent []string) {
	r := h.releases[release]
	own := h.NodeOf[release]
	for _, name := range r.BuiltOn {
		base := h.nodeNamed(name, r.Version.Setting)
		switch {
		case base == nil:
			absent = append(absent, name)
		case version.Compare(base.Version, own.Version) < 0 && !slices.Contains(bases, base):
			bases = append(bases, base)
		}
	}
	slices.SortFunc(bases, func(a, b *Node) int { return version.Compare(b.Version, a.Version) })
	return bases, absent
}

func (h *History) nodeNamed(name string, setting version.Setting) *Node {
	v, ok := version.Read(name, setting)
	if !ok {
		return nil
	}
	return h.byKey[v.Final().Key()]
}

// witness returns the release whose tag gives a node its place: the final one,
// or else the newest pre-release that has a tag. It is -1 if there is none.
func (h *History) witness(n *Node) int {
	if n.shipped() {
		if h.releases[n.Final].Tagged {
			return n.Final
		}
		return -1
	}
	for _, i := range slices.Backward(n.Prereleases) {
		if h.releases[i].Tagged {
			return i
		}
	}
	return -1
}

func (h *History) isTagged(n *Node) bool { return h.witness(n) >= 0 }

// placeByTags corrects the guess of a node's parent by what git shows. It
// reports false, and changes nothing, if git shows nothing.
func (h *History) placeByTags(n *Node, opensLine bool) bool {
	witness := h.witness(n)
	if witness < 0 {
		return false
	}
	bases, absent := h.basesOf(witness)
	if len(bases)+len(absent) == 0 {
		return false
	}
	n.BuiltOn, n.Missing, n.Bypassed = bases, absent, nil
	guess := n.Parent
	if opensLine && len(bases) > 0 {
		guess = h.untaggedBase(n, guess)
	}
	if guess != nil {
		others := slices.DeleteFunc(n.BuiltOn, func(base *Node) bool { return base == guess })
		n.BuiltOn = append([]*Node{guess}, others...)
	}
	if len(n.BuiltOn) > 0 {
		n.Parent = n.BuiltOn[0]
	}
	return true
}

// untaggedBase returns the newest release without a tag, up to the guessed parent
// and in its line, that n may include. Git cannot show such a release, but it
// rules out those that follow a tagged one which n lacks.
func (h *History) untaggedBase(n, guess *Node) *Node {
	if guess == nil {
		return nil
	}
	var earlier line
	for m := guess; m != nil && m.LineEnd == guess.LineEnd; m = m.Parent {
		earlier = append(earlier, m)
	}
	reached := reachedWithin(n, earlier.last())
	var found *Node
	for _, m := range slices.Backward(earlier) {
		switch {
		case !h.isTagged(m):
			found = m
		case reached[m]:
			found = nil
		default:
			return found
		}
	}
	return found
}

// reachedWithin returns the nodes that n is built on, down to the version of lowest.
func reachedWithin(n, lowest *Node) map[*Node]bool {
	reached := map[*Node]bool{}
	for queue := []*Node{n}; len(queue) > 0; queue = queue[1:] {
		for _, base := range queue[0].BuiltOn {
			if !reached[base] && version.Compare(base.Version, lowest.Version) >= 0 {
				reached[base] = true
				queue = append(queue, base)
			}
		}
	}
	return reached
}
