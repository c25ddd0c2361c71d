package wording

import "strings"

// MergesBranch reports whether a note only says that one branch was merged
// into another: "Merge v2.11 into v3.0", "Merge branch 'main' into next".
func MergesBranch(text string) bool {
	const longest = 100
	if strings.HasPrefix(text, "[") {
		text = afterPrefix(text)
	}
	if len(text) > longest || !hasAnyPrefix(text, "Merge", "merge") {
		return false
	}
	words := strings.Fields(strings.ToLower(text))
	if words[0] != "merge" && words[0] != "merged" {
		return false
	}
	branches := 0
	saysBranch := false
	others := 0
	for _, w := range words[1:] {
		switch w = strings.Trim(w, "'\"`.,()"); w {
		case "into", "in", "to", "from", "of", "back", "current", "the", "and", "up", "forward", "remote-tracking":
		case "branch", "branches", "tag":
			saysBranch = true
		default:
			if namesBranch(w) {
				branches++
			} else {
				others++
			}
		}
	}
	// Any name will do for a branch that is called one, but "Merge crates into v2" is a change.
	if saysBranch {
		return others <= 2 && (branches > 0 || containsAny(text, "'", "\""))
	}
	return branches > 0 && others == 0
}

func namesBranch(word string) bool {
	switch word {
	case "main", "master", "develop", "dev", "next", "stable", "trunk", "upstream":
		return true
	}
	number := strings.TrimPrefix(strings.TrimPrefix(word, "v"), "rc")
	startsWithDigit := number != "" && '0' <= number[0] && number[0] <= '9'
	return startsWithDigit || hasAnyPrefix(word, "release-", "release/", "origin/", "upstream/")
}
