package version

import (
	"cmp"
	"slices"

	"github.com/yuin/goldmark/util"
)

// Compare orders two versions. Under the usual rules it is zero only when their keys are equal.
func Compare(a, b V) int {
	if !SameSeries(a, b) {
		return cmp.Or(cmp.Compare(a.Restarts, b.Restarts), cmp.Compare(a.Epoch, b.Epoch))
	}
	for i := range max(len(a.Numbers), len(b.Numbers)) {
		if c := cmp.Compare(a.Number(i), b.Number(i)); c != 0 {
			return c
		}
	}
	if a.Debian || b.Debian {
		return compareDebian(a, b)
	}
	if c := cmp.Compare(a.stage(), b.stage()); c != 0 {
		return c
	}
	return cmp.Or(compareSuffixes(a.Suffix, b.Suffix), CompareNatural(a.Build, b.Build))
}

// suffixEnd closes a suffix that is being compared. It sorts above "dev" and
// below every other part, because PEP 440 ships 1.0a1.dev2 before 1.0a1.
const suffixEnd = ""

func compareSuffixes(a, b []string) int {
	a = append(slices.Clip(a), suffixEnd)
	b = append(slices.Clip(b), suffixEnd)
	return slices.CompareFunc(a, b, func(x, y string) int {
		return cmp.Or(cmp.Compare(partRank(x), partRank(y)), CompareNatural(x, y))
	})
}

// partRank orders the sorts of part. As in SemVer, numbers come before words.
func partRank(part string) int {
	switch {
	case part == "dev":
		return 0
	case part == suffixEnd:
		return 1
	case util.IsNumeric(part[0]):
		return 2
	}
	return 3
}

// CompareNatural orders strings so that the numbers in them count by value.
// Leading zeros count as digits, so only equal strings compare as equal.
func CompareNatural(a, b string) int {
	for a != "" && b != "" {
		// Take a whole number from each if both start with one, and else a byte.
		lenA, lenB := span(a, util.IsNumeric), span(b, util.IsNumeric)
		if lenA == 0 || lenB == 0 {
			lenA, lenB = 1, 1
		}
		order := cmp.Or(cmp.Compare(lenA, lenB), cmp.Compare(a[:lenA], b[:lenB]))
		if order != 0 {
			return order
		}
		a, b = a[lenA:], b[lenB:]
	}
	return cmp.Compare(len(a), len(b))
}
