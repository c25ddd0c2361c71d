package plan

import (
	"slices"

	"golang.org/x/mod/semver"
)

// pair is one module in the old file and in the new. An addition or a removal has one side only.
type pair struct{ before, after *need }

// pairNeeds returns the pairs in the order of the new file, and then the removals.
func pairNeeds(before, after []*need) []pair {
	inOld, inNew := needsByPath(before), needsByPath(after)

	// A major version is left when it goes, and also when it stays only for the sake of other modules.
	left := map[string][]*need{}
	for _, n := range before {
		if isOnlyHere(n, inNew) {
			name := family(n.required.Path)
			left[name] = append(left[name], n)
		}
	}

	// The direct modules choose first, since their moves are the user's own.
	movedFrom := map[*need]*need{}
	moved := map[*need]bool{}
	for _, n := range directFirst(after) {
		if !isOnlyHere(n, inOld) {
			continue
		}
		candidates := slices.DeleteFunc(slices.Clone(left[family(n.required.Path)]), func(old *need) bool {
			// One that others still need, or needed already, takes part only in a move of the user's own code.
			lasts := inNew[old.required.Path] != nil || inOld[n.required.Path] != nil
			return moved[old] || (lasts && (old.indirect || n.indirect))
		})
		if len(candidates) > 0 {
			old := slices.MinFunc(candidates, likelierOrigin)
			movedFrom[n], moved[old] = old, true
		}
	}

	var pairs []pair
	for _, n := range after {
		old := movedFrom[n]
		if old == nil {
			old = inOld[n.required.Path]
		}
		pairs = append(pairs, pair{before: old, after: n})
	}
	for _, n := range before {
		if inNew[n.required.Path] == nil && !moved[n] {
			pairs = append(pairs, pair{before: n})
		}
	}
	return pairs
}

// isOnlyHere reports whether the other file lacks n, or has as indirect what is direct here.
func isOnlyHere(n *need, other map[string]*need) bool {
	there := other[n.required.Path]
	return there == nil || (there.indirect && !n.indirect)
}

// likelierOrigin orders the major versions that a move may have started from: a
// direct one first, then the lowest, whose upgrade holds the changes of the others.
func likelierOrigin(a, b *need) int {
	if a.indirect != b.indirect {
		return indirectLast(a.indirect, b.indirect)
	}
	return semver.Compare(a.required.Version, b.required.Version)
}

func needsByPath(needs []*need) map[string]*need {
	byPath := map[string]*need{}
	for _, n := range needs {
		byPath[n.required.Path] = n
	}
	return byPath
}

func directFirst(needs []*need) []*need {
	return slices.SortedStableFunc(slices.Values(needs), func(a, b *need) int {
		return indirectLast(a.indirect, b.indirect)
	})
}

func indirectLast(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
