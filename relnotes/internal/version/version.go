// Package version parses and orders SemVer, PEP 440, CalVer and plain dotted
// version numbers with one grammar.
package version

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/util"
)

// maxDigits keeps every number inside an int64.
const maxDigits = 18

// V is a parsed version.
type V struct {
	// Numbers are the dotted numbers as written, such as 1, 27, 4.
	Numbers []int64
	// Suffix holds the lower-case words and numbers that follow, such as "rc", "1".
	Suffix []string
	// Build is what follows a plus sign.
	Build string
}

// Parse reads a whole version, with or without a leading v.
func Parse(s string) (V, bool) {
	var v V
	s = TrimV(s)
	if isISODate(s) {
		s = strings.ReplaceAll(s, "-", ".")
	}
	s, v.Build, _ = strings.Cut(s, "+")
	for {
		n := span(s, util.IsNumeric)
		if n == 0 || n > maxDigits {
			return V{}, false
		}
		number, _ := strconv.ParseInt(s[:n], 10, 64) // only digits, and few enough
		v.Numbers = append(v.Numbers, number)
		s = s[n:]
		if len(s) < 2 || s[0] != '.' || !util.IsNumeric(s[1]) {
			break
		}
		s = s[1:]
	}
	for s != "" {
		if strings.IndexByte("-._~", s[0]) >= 0 {
			s = s[1:]
		}
		n := max(span(s, util.IsNumeric), span(s, isLetter))
		if n == 0 {
			return V{}, false
		}
		v.Suffix = append(v.Suffix, strings.ToLower(s[:n]))
		s = s[n:]
	}
	return v, true
}

// TrimV removes the v before a version number.
func TrimV(s string) string {
	if len(s) > 1 && s[0]|0x20 == 'v' && util.IsNumeric(s[1]) {
		return s[1:]
	}
	return s
}

// Stages of a version, in the order in which they ship.
const (
	stageDev = iota
	stageUnknown
	stageAlpha
	stageBeta
	stagePreview
	stageCandidate
	stageFinal
	stagePost
)

func (v V) stage() int {
	if len(v.Suffix) == 0 {
		return stageFinal
	}
	word := v.Suffix[0]
	if word == "pre" && len(v.Suffix) > 1 && !util.IsNumeric(v.Suffix[1][0]) {
		word = v.Suffix[1] // RubyGems writes 1.0.0.pre.rc
	}
	if len(v.Suffix) == 1 && len(v.Numbers) > 2 && (len(word) == 1 || len(word) == 2 && word[0] == 'z') && isLetter(word[0]) {
		return stagePost // 1.1.1k is a patch of 1.1.1
	}
	switch word {
	case "dev", "snapshot", "nightly", "canary":
		return stageDev
	case "a", "alpha":
		return stageAlpha
	case "b", "beta":
		return stageBeta
	case "pre", "preview", "m", "milestone":
		return stagePreview
	case "c", "rc", "cr", "rcv":
		return stageCandidate
	case "final", "ga", "release", "stable", "lts":
		return stageFinal
	case "post", "patch", "p", "pl", "hotfix", "sp", "rev", "r":
		return stagePost
	}
	return stageUnknown
}

// Prerelease reports whether v ships before the final release of its numbers.
func (v V) Prerelease() bool { return v.stage() < stageFinal }

// Number returns the number at index i, or zero when v is shorter.
func (v V) Number(i int) int64 {
	if i < len(v.Numbers) {
		return v.Numbers[i]
	}
	return 0
}

// Line is the release line of a version: its first two numbers.
type Line struct{ Major, Minor int64 }

// Line returns the release line that v belongs to.
func (v V) Line() Line { return Line{v.Number(0), v.Number(1)} }

func (l Line) String() string {
	return strconv.FormatInt(l.Major, 10) + "." + strconv.FormatInt(l.Minor, 10)
}

// Patch reports whether v follows the first release of its line.
func (v V) Patch() bool { return v.Number(2) > 0 || v.Number(3) > 0 || v.stage() == stagePost }

// Final returns the release that a pre-release leads to, and any other version unchanged.
func (v V) Final() V {
	if v.Prerelease() {
		return V{Numbers: v.Numbers}
	}
	return v
}

// Key is equal for two spellings of one version, such as 1.2 and 1.2.0.
func (v V) Key() string {
	last := max(len(v.Numbers), 3)
	for last > 3 && v.Number(last-1) == 0 {
		last--
	}
	key := make([]byte, 0, 24)
	for i := range last {
		if i > 0 {
			key = append(key, '.')
		}
		key = strconv.AppendInt(key, v.Number(i), 10)
	}
	if len(v.Suffix) > 0 {
		key = append(append(key, '-'), strings.Join(v.Suffix, ".")...)
	}
	if v.Build != "" {
		key = append(append(key, '+'), v.Build...)
	}
	return string(key)
}

// Key returns V.Key for a version, and any other text unchanged.
func Key(s string) string {
	if v, ok := Parse(s); ok {
		return v.Key()
	}
	return s
}

// Compare orders two versions; it is zero only when their keys are equal.
func Compare(a, b V) int {
	for i := range max(len(a.Numbers), len(b.Numbers)) {
		if c := cmp.Compare(a.Number(i), b.Number(i)); c != 0 {
			return c
		}
	}
	if c := cmp.Compare(a.stage(), b.stage()); c != 0 {
		return c
	}
	if c := slices.CompareFunc(padSuffix(a.Suffix), padSuffix(b.Suffix), compareIdentifier); c != 0 {
		return c
	}
	return CompareNatural(a.Build, b.Build)
}

// padSuffix ends a suffix with a mark that sorts above "dev" and below every
// other identifier, because PEP 440 ships 1.0a1.dev2 before 1.0a1.
func padSuffix(suffix []string) []string {
	if len(suffix) == 0 {
		return nil
	}
	return append(slices.Clip(suffix), "")
}

func compareIdentifier(a, b string) int {
	rank := func(s string) int {
		switch {
		case s == "dev":
			return 0
		case s == "":
			return 1
		case util.IsNumeric(s[0]):
			return 2
		}
		return 3
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), CompareNatural(a, b))
}

// CompareNatural orders strings so that the numbers in them count by value.
func CompareNatural(a, b string) int {
	for a != "" && b != "" {
		m, n := span(a, util.IsNumeric), span(b, util.IsNumeric)
		if m == 0 || n == 0 {
			m, n = 1, 1
		}
		if c := cmp.Or(cmp.Compare(m, n), cmp.Compare(a[:m], b[:n])); c != 0 {
			return c
		}
		a, b = a[m:], b[n:]
	}
	return cmp.Compare(len(a), len(b))
}

func isISODate(s string) bool {
	return len(s) == 10 && s[4] == '-' && s[7] == '-' &&
		span(s, util.IsNumeric) == 4 && span(s[5:], util.IsNumeric) == 2 && span(s[8:], util.IsNumeric) == 2
}

func span(s string, in func(byte) bool) int {
	n := 0
	for n < len(s) && in(s[n]) {
		n++
	}
	return n
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// WithoutVendor drops what a distribution appends, as in 1.27.4-gke.900 and
// 1.27.4+k3s1, and keeps a known stage such as rc.1.
func (v V) WithoutVendor() V {
	if stage := v.stage(); stage > stageUnknown && stage < stageFinal {
		return V{Numbers: v.Numbers, Suffix: v.Suffix[:min(len(v.Suffix), 2)]}
	}
	return V{Numbers: v.Numbers}
}
