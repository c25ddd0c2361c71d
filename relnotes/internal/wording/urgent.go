package wording

import (
	"strings"
	"unicode"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/phrase"
)

// Urgent reports whether a note says that it is breaking or needs action.
func Urgent(text string) bool {
	if hasAnyPrefix(text, "💥", "(SEMVER-MAJOR)", "Break: ", "BREAK: ", "BC: ", "[BC] ") {
		return true
	}
	if !urgentWords.In(text) {
		return false
	}
	lower := strings.ToLower(text)
	return affirms(lower, callsToAction...) || backwardsIncompatible(lower) ||
		(strings.Contains(text, "BC") && breaksCompatibility(lower)) || breaking(lower) || affirms(text, "BREAKING")
}

var (
	callsToAction = []string{"action required", "action-required", "action is required", "action_required"}
	// urgentWords has a word that each rule needs, so most notes are spared the rules.
	urgentWords = phrase.NewSet(append([]string{"backward", "bc break", "bc-break", "breaking"}, callsToAction...)...)
)

// MarkedBreaking reports whether a note's Markdown sets the word off as a label,
// which its plain text does not show: "*Breaking* throw if the lid is missing".
func MarkedBreaking(markdown string) bool {
	return strings.Contains(markdown, "Breaking") && affirms(markdown, "*Breaking*", "_Breaking_")
}

// MarkedWarning reports whether a note's Markdown opens with a warning sign, or with such a
// word in bold or in brackets. A bare "WARNING: …" is as often a message that the program prints.
func MarkedWarning(markdown string) bool {
	if hasAnyPrefix(markdown, "⚠", ":warning:") {
		return true
	}
	for _, marks := range [][2]string{{"**", "**"}, {"__", "__"}, {"[", "] "}} {
		inside, opens := strings.CutPrefix(markdown, marks[0])
		if !opens {
			continue
		}
		label, _, _ := strings.Cut(inside, marks[1])
		switch strings.Trim(label, "[]:! ") {
		case "Warning", "WARNING", "Caution", "CAUTION", "Attention", "ATTENTION": // in small letters it is a scope
			return true
		}
	}
	return false
}

// DeniesBreaking reports whether a note says that it breaks nothing.
func DeniesBreaking(text string) bool {
	return denials.In(strings.ReplaceAll(text, "-", " "))
}

var denials = phrase.NewSet("not a breaking", "not breaking", "non breaking", "no breaking change", "no bc break")

// affirms reports whether text has one of the phrases in a place where it is not denied.
func affirms(text string, phrases ...string) bool {
	for _, phrase := range phrases {
		for at := 0; ; at += len(phrase) {
			step := strings.Index(text[at:], phrase)
			if step < 0 {
				break
			}
			at += step
			// As in "interaction required".
			withinWord := at > 0 && unicode.IsLetter(rune(text[at-1])) && unicode.IsLetter(rune(phrase[0]))
			if !withinWord && !endsInDenial(text[:at]) {
				return true
			}
		}
	}
	return false
}

// endsInDenial reports whether one of the last words of a clause denies what comes next: "no further operator ".
func endsInDenial(before string) bool {
	const (
		mostWords = 4
		mostBytes = 60
	)
	clause := strings.ToLower(before[max(0, len(before)-mostBytes):])
	if strings.HasSuffix(clause, "non-") || strings.HasSuffix(clause, "non ") {
		return true
	}
	words := strings.Fields(clause[strings.LastIndexAny(clause, ".,;:!([")+1:])
	for i := max(0, len(words)-mostWords); i < len(words); i++ {
		switch words[i] {
		case "no", "not", "without", "isn't", "never":
			// "No longer served ACTION REQUIRED" denies something else.
			if i+1 == len(words) || words[i+1] != "longer" {
				return true
			}
		}
	}
	return false
}

// backwardsIncompatible wants the words as a label, since a fix may merely mention them.
func backwardsIncompatible(lower string) bool {
	const label = "backward incompatible"
	lower = strings.ReplaceAll(strings.ReplaceAll(lower, "backwards", "backward"), "-", " ")
	return strings.HasPrefix(lower, label) || containsAny(lower, "("+label, "["+label, "is a "+label) ||
		affirms(lower, label+":", label+" change:")
}

// breaksCompatibility wants "BC break" as a label, since a fix may mend one.
func breaksCompatibility(lower string) bool {
	const label = "bc break"
	lower = strings.ReplaceAll(lower, "-", " ")
	return strings.HasPrefix(fromFirstLetter(lower), label) ||
		containsAny(lower, "("+label, "["+label, "is a "+label) || affirms(lower, label+":")
}

// breaking wants the word as a label, since prose has it too: "without breaking the lid".
func breaking(lower string) bool {
	return opensWithBreaking(lower) || containsAny(lower, "[breaking", "(breaking", "is a breaking change") ||
		containsAny(lower, "is a minor breaking", "is a small breaking", "is a potentially breaking") ||
		affirms(lower, "breaking:", "breaking change:")
}

// opensWithBreaking accepts "breaking change…" and "⚠ breaking - …", but not "breaking a line…".
func opensWithBreaking(lower string) bool {
	for _, hedge := range []string{"potentially ", "possibly ", "minor "} {
		lower = strings.TrimPrefix(lower, hedge)
	}
	rest, found := strings.CutPrefix(fromFirstLetter(lower), "breaking")
	if !found {
		return false
	}
	rest = strings.TrimLeft(strings.TrimPrefix(rest, " change"), "s ")
	standsAlone := rest == "" || !unicode.IsLetter(rune(rest[0]))
	return standsAlone || strings.HasPrefix(lower, "breaking change")
}
