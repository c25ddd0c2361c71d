package samechange

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"
)

// undoneIndex finds the notes that the reverts of a project may mean.
type undoneIndex struct {
	notes   []note
	changes []Change
	// changeOf gives each note's index in changes.
	changeOf []int32
	// byRef and byOpening list notes in their order, under only those keys that a revert asks for.
	byRef     map[RefKey][]int32
	byOpening map[opening][]int32
}

// findUndone tells each change that is a revert which changes it undoes.
func (l *linker) findUndone(changes []Change) {
	var reverts []*note
	for i := range l.notes {
		if l.notes[i].revert != nil {
			reverts = append(reverts, &l.notes[i])
		}
	}
	if len(reverts) == 0 {
		return
	}
	x := newUndoneIndex(l.notes, changes, reverts)
	for _, n := range reverts {
		c := &changes[x.changeOf[n.index]]
		for _, undone := range x.undoneBy(n) {
			id := changes[x.changeOf[undone.index]].ID
			if len(c.Reverts) < mostRefs && !slices.Contains(c.Reverts, id) {
				c.Reverts = append(c.Reverts, id)
			}
		}
	}
}

func newUndoneIndex(notes []note, changes []Change, reverts []*note) *undoneIndex {
	x := &undoneIndex{
		notes:     notes,
		changes:   changes,
		changeOf:  make([]int32, len(notes)),
		byRef:     map[RefKey][]int32{},
		byOpening: map[opening][]int32{},
	}
	for i, c := range changes {
		for _, member := range c.Notes {
			x.changeOf[member] = int32(i)
		}
	}
	for _, n := range reverts {
		for _, ref := range slices.Concat(n.revert.named, n.refs) {
			x.byRef[ref.untyped()] = nil
		}
		x.byOpening[subjectOf(n.revert.words).opening()] = nil
	}
	for i := range notes {
		n := &notes[i]
		for _, ref := range n.refs {
			fileIfSought(x.byRef, ref.untyped(), n.index)
		}
		fileIfSought(x.byOpening, n.opening, n.index)
	}
	return x
}

func fileIfSought[K comparable](index map[K][]int32, key K, note int32) {
	if filed, sought := index[key]; sought {
		index[key] = append(filed, note)
	}
}

// undoneBy returns a note of each change that a revert undoes, by the surest evidence that finds any.
func (x *undoneIndex) undoneBy(r *note) []*note {
	var named []*note
	for _, ref := range r.revert.named {
		isMeant := func(n *note) bool { return n.standsFor(ref) }
		named = append(named, x.candidates(r, x.byRef[ref.untyped()], isMeant)...)
	}
	if len(named) > 0 {
		return named
	}
	words := subjectOf(r.revert.words)
	isQuoted := func(n *note) bool { return words.quotes(n) && !cameAfter(n, r) }
	if quoted := x.candidates(r, x.byOpening[words.opening()], isQuoted); len(quoted) > 0 {
		if len(quoted) > 1 && surround(quoted[1], quoted[0], r) {
			return nil
		}
		// Of a note that recurs, the one with the revert's number is meant, or else the latest.
		at := slices.IndexFunc(quoted, func(n *note) bool { return sharedRef(n, r) != 0 })
		return []*note{quoted[max(at, 0)]}
	}
	if !r.revert.listed || len(r.refs) == 0 {
		return nil
	}
	own := r.refs[0]
	citing := x.candidates(r, x.byRef[own.untyped()], func(n *note) bool { return n.standsFor(own) })
	if len(citing) < 2 {
		return citing
	}
	// Of several notes for one pull request, the words tell which are undone.
	return slices.DeleteFunc(citing, func(n *note) bool { return textkey.Overlap(n.key, r.key) < halfAlike })
}

// candidates returns the filed notes near a revert that pass, and that it can undo, the latest first.
func (x *undoneIndex) candidates(r *note, filed []int32, pass func(*note) bool) []*note {
	const reach = 4 * window
	at, _ := slices.BinarySearch(filed, r.index)
	var found []*note
	for _, i := range slices.Backward(filed[max(0, at-reach):min(len(filed), at+reach)]) {
		if n := &x.notes[i]; x.canUndo(r, n) && pass(n) {
			found = append(found, n)
		}
	}
	return found
}

// canUndo reports whether a revert's release has the change of a note, be it through a backport.
func (x *undoneIndex) canUndo(r, n *note) bool {
	if n.KnownIssue || x.changeOf[n.index] == x.changeOf[r.index] {
		return false
	}
	// Two reverts of one change cite the same number, and neither undoes the other.
	if n.revert != nil && n.revert.listed && !opposed(r, n) {
		return false
	}
	members := x.changes[x.changeOf[n.index]].Notes
	return slices.ContainsFunc(members[:min(len(members), largestChecked)], func(i int32) bool {
		return r.Release.follows(x.notes[i].Release)
	})
}

// follows reports whether r is other or was built on it. The unreleased changes follow every version.
func (r *Release) follows(other *Release) bool {
	if r.Node == nil && r.Unreleased && other.Node != nil {
		return true
	}
	return r == other || r.Includes(&other.Point)
}

// standsFor reports whether a note is that of a ref, and does not just cite it
// among other pull requests, as an issue that it closes, or as what it reverts.
func (n *note) standsFor(ref RefKey) bool {
	if n.revert != nil && slices.ContainsFunc(n.revert.named, ref.is) {
		return false
	}
	credited := n.refs[:min(len(n.Refs), mostRefs)]
	at := slices.IndexFunc(credited, ref.is)
	if at < 0 {
		return true // it says that it is the backport of that pull request
	}
	if n.Refs[at].Type == commit {
		return true
	}
	if slices.ContainsFunc(credited, func(other RefKey) bool { return other.isPull() && !other.is(ref) }) {
		return false
	}
	return at == 0 || credited[at].isPull()
}

// surround reports whether a list of commits has a change both before and after its revert. It has then landed again.
func surround(before, after, r *note) bool {
	inOneList := func(n *note) bool { return n.Release == r.Release && n.Section == r.Section }
	return inOneList(before) && inOneList(after) && before.index < r.index && r.index < after.index
}

// cameAfter reports whether a note in a revert's own version lands the change again.
func cameAfter(n, r *note) bool {
	return n.Release.Node == r.Release.Node && r.pull > 0 && n.pull > r.pull
}
