package heading

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/dates"
)

var (
	// datingWords say that a date is the release's, and datingFillers may stand beside them.
	datingWords   = set("released release date published shipped tagged")
	datingFillers = set("this it was on at of the version")
)

// DateBelow returns the date in a line under a release's heading that gives it and
// then says more, such as "Released on 2024-03-01, codename Harvest".
func DateBelow(text string) (dates.Match, bool) {
	const longestOpening = 80
	opening := text[:min(len(text), longestOpening)]
	m, ok := dates.Find(opening)
	if !ok {
		return m, false
	}
	before := opening[:m.Start]
	if own, found := findVersion(before); found {
		before = before[:own.start] + before[own.end:] // "Version 1.2.0 was released on"
	}
	lead := words(before)
	if len(lead) == 0 {
		// A sentence may start with any date: "2024-06-01 is the last day of support".
		next, _ := utf8.DecodeRuneInString(strings.TrimLeft(text[m.End:], " "))
		return m, !unicode.IsLetter(next)
	}
	isOther := func(w string) bool { return !datingWords[w] && !datingFillers[w] }
	isDating := func(w string) bool { return datingWords[w] }
	return m, slices.ContainsFunc(lead, isDating) && !slices.ContainsFunc(lead, isOther)
}

// Pending reports whether a line only says that the release above it is not out: "Unreleased", "Release date: TBD".
func Pending(text string) bool {
	const longest = 40
	if len(text) > longest {
		return false
	}
	all := words(text)
	for len(all) > 0 && (datingWords[all[0]] || all[0] == "on" || all[0] == "status" || all[0] == "currently") {
		all = all[1:]
	}
	phrase := strings.TrimSuffix(strings.Join(all, " "), " yet")
	isPhrase := func(known string) bool { return strings.ReplaceAll(known, "-", " ") == phrase }
	return pendingWords[phrase] || slices.ContainsFunc(pendingPhrases, isPhrase)
}

// LabelsDate reports whether text starts with a word that announces a release's date, as "Released: …" does.
func LabelsDate(text string) bool {
	const longestLabel = 12
	opening := words(text[:min(len(text), longestLabel)])
	return len(opening) > 0 && datingWords[opening[0]]
}
