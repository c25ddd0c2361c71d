package history

import (
	"fmt"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// findGaps records the final releases between n and its parent that the input
// lacks. A hole in the numbers is certain only where lines have their own
// files or the hole lies between two files; within one file, projects skip numbers.
func (h *History) findGaps(n *Node) {
	stated, ok := h.stated(n)
	if ok && stated.Key() == n.Parent.Version.Key() {
		if n.Parent.Final < 0 && n.Final >= 0 && h.namesFinal(n) {
			n.Missing = []string{stated.Key()}
		}
		return
	}
	holes := holesBetween(n.Parent.Version, n.Version)
	if n.Parent.Final < 0 && h.branches && n.Final >= 0 {
		holes = append([]string{n.Parent.Version.Key()}, holes...)
	}
	named := ok && h.byKey[stated.Key()] == nil && version.Compare(stated, n.Parent.Version) > 0 && h.namesFinal(n)
	if named && len(holes) == 0 {
		holes = []string{stated.Key()}
	}
	if named || h.branches || h.file(n) != h.file(n.Parent) {
		n.Missing = holes
	} else {
		n.Skipped = holes
	}
}

// namesFinal reports whether the release that n follows is named as a final one.
func (h *History) namesFinal(n *Node) bool {
	return slices.ContainsFunc(append([]int{n.Final}, n.Prereleases...), func(i int) bool {
		if i < 0 {
			return false
		}
		v, ok := version.Parse(h.releases[i].Previous)
		return ok && !v.Prerelease()
	})
}

func (h *History) file(n *Node) string {
	if n.Final >= 0 {
		return h.releases[n.Final].File
	}
	return h.releases[n.Prereleases[0]].File
}

// holesBetween names the lines and patches that would lie between two versions.
func holesBetween(from, to version.V) []string {
	const firstYear = 2000
	var holes []string
	add := func(format string, first, last int64) {
		switch {
		case first == last:
			holes = append(holes, fmt.Sprintf(format, first))
		case first < last:
			holes = append(holes, fmt.Sprintf(format+" to "+format, first, last))
		}
	}
	if to.Number(0) >= firstYear {
		return nil // a calendar has no next number
	}
	firstPatch := int64(0)
	switch {
	case from.Line() == to.Line():
		firstPatch = from.Number(2) + 1
	case from.Number(0) == to.Number(0):
		add(fmt.Sprintf("%d.%%d.x", to.Number(0)), from.Number(1)+1, to.Number(1)-1)
	default:
		add("%d.x", from.Number(0)+1, to.Number(0)-1)
	}
	add(to.Line().String()+".%d", firstPatch, to.Number(2)-1)
	return holes
}
