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
	parent := n.Parent
	// Of the parent there are only pre-releases, although a final release came after it.
	lacksParent := n.shipped() && !parent.shipped()
	stated, isStated := h.statedPrevious(n)
	if isStated && stated.Key() == parent.Version.Key() {
		// The notes say that nothing lies between, whatever the numbers suggest.
		if lacksParent && h.namesFinal(n) {
			n.Missing = []string{stated.Key()}
		}
		return
	}
	holes := holesBetween(parent.Version, n.Version)
	if lacksParent && h.sideBySide {
		holes = slices.Insert(holes, 0, parent.Version.Key())
	}
	statedAbsent := isStated && h.byKey[stated.Key()] == nil
	proven := statedAbsent && version.Compare(stated, parent.Version) > 0 && h.namesFinal(n)
	if proven && len(holes) == 0 {
		holes = []string{stated.Key()}
	}
	// With tags, the files are all that there are, so a change of file proves nothing.
	betweenFiles := !h.hasTags && (h.sideBySide || h.file(n) != h.file(parent))
	if proven || betweenFiles {
		n.Missing = holes
	} else {
		n.Skipped = holes
	}
}

// namesFinal reports whether the release that n follows is named as a final one.
// To follow 1.2.0-rc.1 does not show that there ever was a 1.2.0.
func (h *History) namesFinal(n *Node) bool {
	return slices.ContainsFunc(n.members(), func(i int) bool {
		v, ok := version.Read(h.releases[i].Previous, n.Version.Setting)
		return ok && !v.Prerelease()
	})
}

func (h *History) file(n *Node) string { return h.releases[n.members()[0]].File }

// holesBetween names the lines and patches that would lie between two versions.
func holesBetween(from, to version.V) []string {
	const firstYear = 2000
	if to.Number(0) >= firstYear {
		return nil // a calendar has no next number
	}
	a, b := from.Line(), to.Line()
	var lines []string
	firstPatch := int64(0)
	switch {
	case a == b:
		firstPatch = from.Number(2) + 1
	case a.Major == b.Major:
		lines = nameRange(fmt.Sprintf("%d.", b.Major), a.Minor+1, b.Minor-1, ".x")
	default:
		lines = nameRange("", a.Major+1, b.Major-1, ".x")
	}
	patches := nameRange(b.String()+".", firstPatch, to.Number(2)-1, "")
	return append(lines, patches...)
}

// nameRange gives the numbers from first to last one name, such as "1.3.x" or
// "1.3.x to 1.5.x", or none if there are no such numbers.
func nameRange(prefix string, first, last int64, suffix string) []string {
	name := func(number int64) string { return fmt.Sprintf("%s%d%s", prefix, number, suffix) }
	switch {
	case first > last:
		return nil
	case first == last:
		return []string{name(first)}
	}
	return []string{name(first) + " to " + name(last)}
}
