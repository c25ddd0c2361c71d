package due

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// Screen passes over the notes of one release that can set no deadline within
// an upgrade. It is many times cheaper than to look for the words of a plan.
type Screen struct {
	// all is set across major versions, where any lone number may be a deadline.
	all bool
	// counts is set if a count such as "in two releases" may reach the upgrade.
	counts bool
	from   version.V
}

// longestCount is the highest number of releases that a note is understood to count.
const longestCount = 4

// Screen returns the screen for the notes of the release announced, in an upgrade between two versions.
func (p Project) Screen(announced, from, to version.V) Screen {
	farthest := reader{Project: p}.lineAfter(announced, longestCount)
	onPath := compareNumbers(announced.Numbers, from.Numbers) > 0
	return Screen{
		all:    from.Number(0) != to.Number(0) || from.Prerelease() || !version.SameSeries(from, to),
		counts: !onPath && compareNumbers(farthest.numbers, from.Numbers) > 0,
		from:   from,
	}
}

// countingWords are parts of "next minor", "two releases" and "the last version".
var countingWords = []string{"xt ", "release", "version"}

// Passes reports whether a note is worth reading.
func (s Screen) Passes(text string) bool {
	return s.all || s.namesLaterLine(text) || (s.counts && containsAny(text, countingWords))
}

// namesLaterLine looks for two dotted numbers that are not below those of the upgrade's start.
func (s Screen) namesLaterLine(text string) bool {
	for {
		before, after, found := strings.Cut(text, ".")
		if !found || after == "" {
			return false
		}
		text = after
		if before == "" || !isDigit(after[0]) || !isDigit(before[len(before)-1]) {
			continue
		}
		major := leadingNumber(before[len(strings.TrimRight(before, "0123456789")):])
		if major > s.from.Number(0) || (major == s.from.Number(0) && leadingNumber(after) >= s.from.Number(1)) {
			return true
		}
	}
}

func leadingNumber(text string) int64 {
	var n int64
	for i := 0; i < len(text) && isDigit(text[i]); i++ {
		n = n*10 + int64(text[i]-'0')
	}
	return n
}

func containsAny(text string, parts []string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
