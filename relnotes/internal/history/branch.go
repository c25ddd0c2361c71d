package history

import (
	"cmp"
	"path"
	"sort"
	"strings"
	"unicode"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// detectHabits sets sideBySide and fromFirst, by the files and by the version
// that each line says it follows.
func (h *History) detectHabits() {
	var (
		follows    int  // lines that name the last patch of the line before
		skips      int  // lines that name an earlier release of it
		staleSkips int  // the same, but that line had ended, so the link may just be out of date
		overlap    bool // some line is not known to have ended when the next began
	)
	for l := 1; l < len(h.lines); l++ {
		first, earlier := h.lines[l].first(), h.lines[l-1]
		if followsOn(earlier.last(), first) {
			continue
		}
		ended := earlier.endedBefore(first)
		overlap = overlap || !ended
		stated, ok := h.statedPrevious(first)
		named := h.byKey[stated.Key()]
		if !ok || named == nil || !earlier.covers(named) || len(earlier) == 1 {
			continue // the link does not choose among the patches of the line before
		}
		switch {
		case named == earlier.last():
			follows++
		case ended:
			staleSkips++
		default:
			skips++
		}
	}
	// Files by line are only an archive if each line ended before the next. But
	// where they are more than that, the doubtful links are believed too.
	byFiles := h.filePerLine() && (overlap || staleSkips > 0)
	h.sideBySide = byFiles || skips > 0
	h.fromFirst = skips > follows || (byFiles && skips+staleSkips >= follows)
}

// endedBefore reports whether the dates show that the line was over when n came.
func (l line) endedBefore(n *Node) bool {
	end := l.last().date
	return end != "" && end <= n.date
}

// filePerLine reports whether each line has files of its own. A file for each
// release, or one archive, shows nothing, so the files must hold several releases
// or be named for their line: two of them, or one among others numbered like it.
func (h *History) filePerLine() bool {
	lineOfFile := map[string]version.Line{}
	withOwnFile := map[version.Line]bool{}
	for _, r := range h.releases {
		own := r.Version.Line()
		other, seen := lineOfFile[r.File]
		if seen && other != own {
			return false
		}
		lineOfFile[r.File] = own
		if seen || isNamedFor(r.File, own) {
			withOwnFile[own] = true
		}
	}
	if len(withOwnFile) != 1 {
		return len(withOwnFile) > 1
	}
	patterns := map[string]bool{} // the files' names without their numbers
	for file := range lineOfFile {
		patterns[strings.Join(strings.FieldsFunc(file, unicode.IsDigit), "#")] = true
	}
	return len(patterns) == 1 && len(h.lines) > 1
}

// isNamedFor recognises CHANGELOG-1.27.md as the file of 1.27.
func isNamedFor(file string, l version.Line) bool {
	stem := strings.TrimSuffix(file, path.Ext(file))
	return strings.HasSuffix(stem, "-"+l.String())
}

// branchPoint returns the node of the lower lines that a line's first node is
// built on, and the names of the lines that their dates made it pass over.
func (h *History) branchPoint(first *Node, lower []line) (parent *Node, bypassed []string) {
	earlier := lower[len(lower)-1]
	named := h.namedBranchPoint(first, earlier)
	switch {
	case named != nil:
		return named, nil
	case h.fromFirst:
		return earlier.first(), nil
	case first.date == "":
		return earlier.last(), nil
	}
	// A release that came out later cannot be in this one. A new major version
	// may even be older than whole lines of the last.
	if first.Version.Number(0) != earlier.first().Version.Number(0) {
		begun := sort.Search(len(lower), func(i int) bool { return lower[i].first().date > first.date })
		from := max(0, begun-1)
		earlier = lower[from]
		for _, later := range lower[from+1:] {
			bypassed = append(bypassed, later.first().Version.Line().String()+".x")
		}
	}
	return earlier.newestBy(first.date), bypassed
}

// newestBy returns the newest node that was out on a day, or else the first.
// One without a date is no older than the one before it.
func (l line) newestBy(day string) *Node {
	newest := l.first()
	date := ""
	for _, n := range l {
		date = cmp.Or(n.date, date)
		if date <= day {
			newest = n
		}
	}
	return newest
}

// namedBranchPoint returns the node that first says it follows, or nil if that
// is not to be believed. Only a new major version may reach past the line before.
func (h *History) namedBranchPoint(first *Node, earlier line) *Node {
	stated, ok := h.statedPrevious(first)
	named := h.byKey[stated.Key()]
	if !ok || named == nil || !h.sideBySide {
		return nil
	}
	if earlier.covers(named) || named.Version.Number(0) < first.Version.Number(0) {
		return named
	}
	return nil
}
