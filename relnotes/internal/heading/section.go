package heading

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// Section is what a heading says about the notes under it.
type Section struct {
	// Kind is one of wording's kinds, or empty.
	Kind string
	// Urgent marks a heading over notes that ask the reader to act.
	Urgent bool
	// Prose marks a heading whose lists hold no changes, such as contributors.
	Prose bool
	// Group is the SIG that the heading names.
	Group string
	// Known is set if every word of the heading was understood; any other
	// short heading may name a component.
	Known bool
}

var (
	// fillers say nothing of a kind.
	fillers = set(`and or the of to in by all other others notable changes change general misc miscellaneous major
		minor patch what's what’s whats additional detailed details summary highlights highlight themes notes note
		uncategorized kind important information content changelog release releases metrics implemented improved
		merged closed pull requests issues commits code system core cleanup flake failing components existing
		behavior behaviour updates significant overview list full various user facing non go external version
		versions advisory advisories from sigs stable beta alpha experimental upgrade upgrading before required
		action urgent breaking known`)
	creditWords = set(`contributors contributor collaborators committers thanks acknowledgements acknowledgments
		credits sponsors`)
	// creditFillers may stand around a credit word in a heading of any length.
	creditFillers = set("a all big for in many new of our release special thank the this to version you")
	// urgentPhrases are sought anywhere in a heading, and calmPhrases overrule them.
	urgentPhrases = []string{
		"breaking", "action required", "actions required", "required action", "urgent", "before upgrading",
		"before you upgrade", "incompatible", "semver major", "incompatibilities", "upgrade notes",
		"bc break", "b c break", "破坏性", "不兼容",
	}
	calmPhrases = []string{"non breaking", "nonbreaking", "no breaking", "not breaking", "no bc break", "no action"}
	// specificKinds outrank the general words beside them, as in "Security fixes".
	specificKinds = []string{
		wording.Security, wording.Deprecation, wording.Removal, wording.APIChange, wording.Performance,
		wording.Documentation, wording.Dependency, wording.Test, wording.Internal,
	}
)

// Classifies reports whether the heading says what its notes are.
func (s Section) Classifies() bool { return s.Kind != "" || s.Urgent || s.Prose }

// count is how many notes a section has, as in "Fixed (2 changes)".
var count = lazy.Regexp(`(?i) ?[(\[]\d{1,4}(?: (?:change|commit|item|entr|issue|fix|pr|pull)[a-z ]*)?[)\]]$`)

// WithoutCount returns a heading without the number of its notes.
func WithoutCount(text string) string {
	if !strings.HasSuffix(text, ")") && !strings.HasSuffix(text, "]") {
		return text
	}
	return count().ReplaceAllString(text, "")
}

// ReadSection reads the cleaned text of a heading.
func ReadSection(text string) Section {
	text = WithoutCount(text)
	s := readWords(text)
	if s.Known {
		return s
	}
	// A heading may start by counting its notes: "3 bug fixes".
	rest, counted := strings.CutPrefix(strings.TrimLeft(text, digits), " ")
	if counted {
		without := readWords(rest)
		if without.Classifies() {
			return without
		}
	}
	// A heading may repeat its release to stay unique: "Security (v1.0.2)", "Fixes for 1.0.2".
	own, found := findVersion(text)
	if !found || !own.dotted() {
		return s
	}
	without := readWords(strings.TrimSuffix(text[:own.start], " for ") + " " + text[own.end:])
	if without.Classifies() {
		return without
	}
	return s
}

// readWords reads a heading of which every word counts.
func readWords(text string) Section {
	const mostGroupWords = 4
	all := words(text)
	phrase := strings.Join(all, " ")
	var s Section
	switch {
	case len(all) == 0:
		return Section{Known: true}
	case strings.HasPrefix(phrase, "sig ") && len(all) <= mostGroupWords:
		return Section{Group: strings.TrimSpace(text[len("sig "):]), Known: true}
	case isCredits(all), isContents(phrase):
		return Section{Prose: true, Known: true}
	case strings.Contains(phrase, "known issue"), phrase == "known bugs", phrase == "known limitations":
		s = Section{Kind: wording.KnownIssue, Known: true}
	default:
		s.Kind, s.Known = kindOf(all)
	}
	s.Urgent = isUrgent(phrase)
	s.Known = s.Known || s.Urgent
	return s
}

// isCredits recognises "New contributors" and "Contributors to this release". A long heading
// with other words may be about a feature: "Show contributors on the map".
func isCredits(all []string) bool {
	const mostWords = 3
	if !slices.ContainsFunc(all, func(w string) bool { return creditWords[w] }) {
		return false
	}
	isOther := func(w string) bool { return !creditWords[w] && !creditFillers[w] }
	return len(all) <= mostWords || !slices.ContainsFunc(all, isOther)
}

func isContents(phrase string) bool {
	return phrase == "contents" || phrase == "table of contents" || strings.HasPrefix(phrase, "previous releases")
}

func isUrgent(phrase string) bool {
	if phrase == "major changes" {
		return true // Changesets lists the breaking changes under it
	}
	return containsOneOf(phrase, urgentPhrases) && !containsOneOf(phrase, calmPhrases)
}

// kindOf returns the kind that a heading's words name, and whether it understood them all.
func kindOf(all []string) (kind string, known bool) {
	alone := len(all) == 1
	if alone && all[0] == "api" {
		return "", false // a component, unlike "API changes"
	}
	// "New" names features in "New" and "New components", but not in "New deprecations".
	newIsFiller := !alone && !slices.Contains(all, "components")
	var kinds []string
	for _, w := range all {
		if fillers[w] || (w == "new" && newIsFiller) {
			continue
		}
		k := wording.KindOfLabel(w)
		if k == "" {
			return "", false
		}
		if !slices.Contains(kinds, k) {
			kinds = append(kinds, k)
		}
	}
	for _, k := range specificKinds {
		if slices.Contains(kinds, k) {
			return k, true
		}
	}
	// "Fixes and other changes" and "Other (Bug or Flake)" leave each note to its wording.
	mixed := slices.Contains(all, "and") || (all[0] == "other" && slices.Contains(all, "or"))
	if mixed || len(kinds) != 1 {
		return "", true
	}
	return kinds[0], true
}
