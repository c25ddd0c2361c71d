package samechange

import "slices"

// largestChecked bounds the members of a group that a join is checked against.
const largestChecked = 32

// mayJoin refuses a join that would put two different changes in one group.
// Without it, a note that cites several pull requests chains all their notes.
func (l *linker) mayJoin(e edge) bool {
	older, newer := &l.notes[e.older], &l.notes[e.newer]
	a, b := l.groups.root(e.older), l.groups.root(e.newer)
	if a == b {
		return false
	}
	if l.opts.KeepIDsApart && l.groups.hasID[a] && l.groups.hasID[b] {
		return false
	}
	// An earlier Link kept these apart. Collapsing has since changed their
	// texts, so the same rules would judge worse at a second look.
	if l.opts.Same == nil && l.earlier.sawBoth(older, newer) {
		return false
	}
	if e.tier == tierForced {
		return true
	}
	if l.groups.size[b] == 1 && twins(older, newer) {
		return true
	}
	// No change is backported that often, and only a part of such a group could be checked.
	byWordsAlone := e.reason == ReasonBackport || e.reason == ReasonRewordedBackport
	if byWordsAlone && l.groups.size[a]+l.groups.size[b] > largestChecked {
		return false
	}
	return !l.groupsClash(e)
}

// twins are the same words with the same refs in one release. Whatever may be
// joined with one may be joined with the other.
func twins(a, b *note) bool {
	return a.Release == b.Release && a.key.Sequence == b.key.Sequence && slices.Equal(a.refs, b.refs)
}

// groupsClash reports whether any note at one end of an edge clashes with any at the other.
func (l *linker) groupsClash(e edge) bool {
	var left, right [largestChecked]int32
	others := l.groups.members(right[:0], e.newer, largestChecked)
	for _, x := range l.groups.members(left[:0], e.older, largestChecked) {
		for _, y := range others {
			judged := x == e.older && y == e.newer
			if !judged && l.clash(&l.notes[min(x, y)], &l.notes[max(x, y)]) {
				return true
			}
		}
	}
	return false
}

// clash reports whether two notes must be different changes, whatever others say.
func (l *linker) clash(older, newer *note) bool {
	if l.opts.Same != nil {
		builtin := builtinVerdict(older, newer).reason
		custom := l.opts.Same(int(older.index), int(newer.index), builtin)
		if custom != "" || builtin != "" {
			return custom == ""
		}
	}
	if opposed(older, newer) {
		return true
	}
	return needsOwnVerdict(older, newer) && builtinVerdict(older, newer).reason == ""
}

// needsOwnVerdict reports whether two notes stand where one change is seldom
// noted twice, so that a third note that is like both is not enough to join them.
func needsOwnVerdict(older, newer *note) bool {
	if older.Release == newer.Release {
		return true
	}
	from, to := older.Release.Node, newer.Release.Node
	if from == nil || to == nil || sharedRef(older, newer) != 0 {
		return false
	}
	if from == to {
		// A final release repeats its pre-releases, and sometimes drops the credit.
		return len(older.refs) > 0 && len(newer.refs) > 0
	}
	if from.LineEnd == to.LineEnd {
		return true
	}
	// A release that was built on another does not note that one's changes again.
	return to.Includes(from) && !mayBeBackport(older, newer)
}
