package wording

import (
	"strings"
	"unicode"
)

// Urgent reports whether a note says that it is breaking or needs action.
func Urgent(text string) bool {
	if hasAnyPrefix(text, "💥", "(SEMVER-MAJOR)") {
		return true
	}
	// Each rule is for the notes that have its word, spelt in one of the usual ways.
	switch {
	case containsAny(text, "quired", "QUIRED") && needsAction(text):
		return true
	case strings.Contains(text, "kward") && backwardsIncompatible(text):
		return true
	}
	return containsAny(text, "king", "KING") && breaking(text)
}

// needsAction finds "action required", unless a "no" comes shortly before it.
func needsAction(text string) bool {
	const reachOfNo = len("no additional user ")
	lower := strings.ToLower(text)
	for _, phrase := range []string{"action required", "action-required", "action is required", "action_required"} {
		before, _, found := strings.Cut(lower, phrase)
		withinWord := before != "" && unicode.IsLetter(rune(before[len(before)-1])) // "interaction required"
		recent := " " + before[max(0, len(before)-reachOfNo):]
		denied := containsAny(recent, " no ", "(no ", "\nno ")
		if found && !withinWord && !denied {
			return true
		}
	}
	return false
}

// backwardsIncompatible wants the words as a label, since a fix may merely mention them.
func backwardsIncompatible(text string) bool {
	const label = "backward incompatible"
	lower := strings.NewReplacer("backwards", "backward", "-", " ").Replace(strings.ToLower(text))
	return strings.HasPrefix(lower, label) || containsAny(lower, "("+label, "["+label, "is a "+label)
}

// breaking wants the word as a label or in capitals, since prose has it too: "without breaking the lid".
func breaking(text string) bool {
	lower := strings.ToLower(text)
	if opensWithBreaking(lower) {
		return true
	}
	for _, label := range []string{"[breaking", "(breaking", "breaking:", "breaking change:", "is a breaking change"} {
		before, _, found := strings.Cut(lower, label)
		if found && !strings.HasSuffix(before, "non-") {
			return true
		}
	}
	return strings.Contains(text, "BREAKING") && !strings.Contains(text, "NON-BREAKING")
}

// opensWithBreaking accepts "breaking change…" and "⚠ breaking - …", but not "breaking a line…".
func opensWithBreaking(lower string) bool {
	rest, found := strings.CutPrefix(fromFirstLetter(lower), "breaking")
	if !found {
		return false
	}
	rest = strings.TrimLeft(strings.TrimPrefix(rest, " change"), "s ")
	standsAlone := rest == "" || !unicode.IsLetter(rune(rest[0]))
	return standsAlone || strings.HasPrefix(lower, "breaking change")
}
