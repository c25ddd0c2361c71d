package heading

import (
	"slices"
	"strings"
)

var (
	// invitingWords are all that the summary of a <details> element has if it only offers to open it.
	invitingWords = set(`click tap here me to expand collapse show see view open read review toggle reveal more all the
		full complete list of for details change changes changelog log release releases notes version versions`)
	olderWords = set("older old earlier previous past prior history archive archived")
)

// OnlyInvites reports whether a summary says nothing of the notes under it: "Click to expand", "12 changes".
func OnlyInvites(summary string) bool {
	return !slices.ContainsFunc(words(summary), func(w string) bool {
		return !invitingWords[w] && strings.Trim(w, digits) != ""
	})
}

// NamesOlder recognises a heading such as "Older releases".
func NamesOlder(text string) bool {
	const longest = 80
	if len(text) > longest {
		return false
	}
	all := words(text)
	isOlder := func(w string) bool { return olderWords[w] }
	isOther := func(w string) bool { return !olderWords[w] && !invitingWords[w] }
	return slices.ContainsFunc(all, isOlder) && !slices.ContainsFunc(all, isOther)
}

// SameVersion reports whether two texts name one version first.
func SameVersion(a, b string) bool {
	first, _ := findVersion(a)
	second, found := findVersion(b)
	return found && first.Version == second.Version
}
