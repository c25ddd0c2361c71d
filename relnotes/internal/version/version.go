// Package version parses and orders SemVer, PEP 440, CalVer and plain dotted
// version numbers with one grammar:
//
//	version = ["v"] [epoch] number {"." number} {[mark] part} ["+" build]
//	        | ["v"] YYYY-MM-DD
//	epoch   = number ("!" | ":")
//	mark    = "-" | "." | "_" | "~"
//	part    = letters | digits
//
// So 1.0rc1, 1.0-RC.1 and v1.0.0_rc1 are one version, with the suffix "rc", "1".
//
// Versions are ordered by their epoch; then by their numbers, where a missing
// one is zero; then by the stage that the suffix names; then by the suffix, part
// by part; and last by the build. The stages are, in order: dev, any unknown word
// or number, alpha, beta, preview, candidate, final and post.
//
// [Parse] sees only the text. [Read] is for the version of a release, whose
// [Setting] may call for Debian's order or tell of a restart of the numbers, and
// [Place] for what a user types.
package version

import (
	"slices"
	"strconv"
	"strings"
)

// V is a parsed version.
type V struct {
	// Epoch is the 1 of PEP 440's 1!2.0 and of Debian's 1:2.0. It outranks the numbers.
	Epoch int
	// Numbers are the dotted numbers as written, such as 1, 27, 4.
	Numbers []int64
	// Suffix holds the lower-case words and numbers that follow, such as "rc", "1".
	Suffix []string
	// Build is what follows a plus sign.
	Build string
	Setting

	// upstream and revision are the parts of a Debian version, which has no suffix and no build.
	upstream, revision string
	// early marks a pre-release whose stage does not show it.
	early bool
}

// Number returns the number at index i, or zero when v is shorter.
func (v V) Number(i int) int64 { return numberAt(v.Numbers, i) }

// numberAt spares the methods that linking calls for each pair of notes a copy of the whole version.
func numberAt(numbers []int64, i int) int64 {
	if i < len(numbers) {
		return numbers[i]
	}
	return 0
}

// Line is the release line of a version: its first two numbers.
type Line struct {
	Major, Minor int64
	// The same numbers in another series are another line.
	restarts, epoch int
}

// Line returns the release line that v belongs to.
func (v V) Line() Line {
	return Line{Major: numberAt(v.Numbers, 0), Minor: numberAt(v.Numbers, 1), restarts: v.Restarts, epoch: v.Epoch}
}

// String returns the line as "1.27".
func (l Line) String() string {
	return strconv.FormatInt(l.Major, 10) + "." + strconv.FormatInt(l.Minor, 10)
}

// Patch reports whether v follows the first release of its line.
func (v V) Patch() bool {
	return numberAt(v.Numbers, 2) > 0 || numberAt(v.Numbers, 3) > 0 || v.stage() == stagePost
}

// Final returns the release that a pre-release leads to, and any other version unchanged.
// A Debian upload leads to no other: the next one does not repeat its notes.
func (v V) Final() V {
	switch {
	case v.Debian || !v.Prerelease():
		return v
	case v.early && v.stage() == stagePost:
		return v.withSuffix(v.Suffix[:slices.IndexFunc(v.Suffix, isDevWord)])
	}
	return v.withSuffix(nil)
}

// withSuffix returns the numbers of v, in their series, with another suffix and no build.
func (v V) withSuffix(suffix []string) V {
	return V{Epoch: v.Epoch, Numbers: v.Numbers, Suffix: suffix, Setting: v.Setting}
}

// WithoutVendor drops what a distribution appends, as in 1.27.4-gke.900 and
// 1.27.4+k3s1, and keeps a known stage such as rc.1.
func (v V) WithoutVendor() V {
	const wordAndNumber = 2
	if v.Debian {
		return v // its revision names a release
	}
	stage := v.stage()
	if stageAlpha <= stage && stage <= stageCandidate {
		return v.withSuffix(v.Suffix[:min(len(v.Suffix), wordAndNumber)])
	}
	return v.withSuffix(nil)
}

// Key is equal for two spellings of one version, such as 1.2 and 1.2.0.
func (v V) Key() string {
	const usualCount = 3
	if v.Debian {
		return v.debianKey()
	}
	count := max(len(v.Numbers), usualCount)
	for count > usualCount && v.Number(count-1) == 0 {
		count--
	}
	key := make([]byte, 0, 24) // enough for most keys to be built on the stack
	if v.Epoch > 0 {
		key = strconv.AppendInt(key, int64(v.Epoch), 10)
		key = append(key, '!')
	}
	for i := range count {
		if i > 0 {
			key = append(key, '.')
		}
		key = strconv.AppendInt(key, v.Number(i), 10)
	}
	if len(v.Suffix) > 0 {
		key = append(key, '-')
		key = append(key, strings.Join(v.Suffix, ".")...)
	}
	if v.Build != "" {
		key = append(key, '+')
		key = append(key, v.Build...)
	}
	return string(key)
}

// Key returns V.Key for a version, and any other text unchanged.
func Key(s string) string {
	v, ok := Parse(s)
	if !ok {
		return s
	}
	return v.Key()
}
