package history

import (
	"slices"
	"sort"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// addMerges adds to each node's BuiltOn what the notes of its releases say was merged in.
func (h *History) addMerges() {
	dated := map[version.Line]line{}
	for _, l := range h.lines {
		dated[l.first().Version.Line()] = l.inOrderOfDates()
	}
	for i, r := range h.releases {
		n := h.NodeOf[i]
		if n.byTags {
			continue
		}
		for _, name := range r.Merged {
			merged := h.mergedNode(name, r, dated)
			// A merge runs from an older line to a newer one. Any other number is a slip, or another program's.
			if merged == nil || merged.LineEnd == n.LineEnd || version.Compare(merged.Version, n.Version) > 0 {
				continue
			}
			if !slices.Contains(n.BuiltOn, merged) {
				n.BuiltOn = append(n.BuiltOn, merged)
			}
		}
	}
}

// mergedNode returns the node that a release means by a version or by a line, or nil.
func (h *History) mergedNode(name string, into Release, dated map[version.Line]line) *Node {
	v, ok := version.Read(strings.TrimSuffix(name, ".x"), into.Version.Setting)
	if !ok || v.Prerelease() {
		return nil // the final release has more than was merged
	}
	const numbersOfLine = 2
	if len(v.Numbers) > numbersOfLine {
		return h.byKey[v.Key()]
	}
	// A line is merged as it stands on that day. Without a date, nothing says how far that is.
	l := dated[v.Line()]
	out := sort.Search(len(l), func(i int) bool { return l[i].date > into.Date })
	if out == 0 {
		return nil
	}
	return l[out-1]
}

// inOrderOfDates returns the dated nodes of a line, without two neighbours whose
// dates run backwards. One of them has a slip, which must not mislead a search by date.
func (l line) inOrderOfDates() line {
	dated := slices.DeleteFunc(slices.Clone(l), func(n *Node) bool { return n.date == "" })
	var kept line
	for i, n := range dated {
		before := dated[max(i-1, 0)]
		after := dated[min(i+1, len(dated)-1)]
		if before.date <= n.date && n.date <= after.date {
			kept = append(kept, n)
		}
	}
	return kept
}
