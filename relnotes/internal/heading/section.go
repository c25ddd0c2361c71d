package heading

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// Section is what a heading says about the notes under it.
type Section struct {
	Kind   string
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
	fillers = set("and or the of to in by all other others notable changes change general misc miscellaneous major minor patch " +
		"what's what’s whats additional detailed details summary highlights highlight themes notes note uncategorized kind " +
		"important information content changelog release releases metrics implemented improved merged closed pull requests " +
		"issues commits code system core cleanup flake failing components existing behavior behaviour updates " +
		"significant overview list full various user facing non go external version versions advisory advisories from sigs stable beta alpha " +
		"experimental upgrade upgrading before required action urgent breaking known")
	contributors = set("contributors contributor collaborators committers thanks acknowledgements acknowledgments credits sponsors")
	// urgentPhrases are sought anywhere in a heading.
	urgentPhrases = []string{
		"breaking", "action required", "actions required", "required action", "urgent", "before upgrading", "before you upgrade",
		"incompatible", "semver major", "incompatibilities", "upgrade notes", "破坏性", "不兼容",
	}
	// specific kinds outrank the general words beside them, as in "Security fixes".
	specific = []string{
		wording.Security, wording.Deprecation, wording.Removal, wording.APIChange, wording.Performance,
		wording.Documentation, wording.Dependency, wording.Test, wording.Internal,
	}
)

// ReadSection reads the cleaned text of a heading.
func ReadSection(text string) Section {
	all := words(text)
	phrase := strings.Join(all, " ")
	var s Section
	switch {
	case len(all) == 0:
		return Section{Known: true}
	case all[0] == "sig" && len(all) > 1 && len(all) < 5 && len(text) > 4:
		return Section{Group: strings.TrimSpace(text[4:]), Known: true}
	case len(all) < 4 && slices.ContainsFunc(all, func(w string) bool { return contributors[w] }),
		strings.HasPrefix(phrase, "previous releases"), phrase == "table of contents", phrase == "contents":
		return Section{Prose: true, Known: true}
	case strings.Contains(phrase, "known issue"), phrase == "known bugs", phrase == "known limitations":
		s.Kind, s.Known = wording.KnownIssue, true
	default:
		s.Kind, s.Known = kindOf(all)
	}
	mentions := func(p string) bool { return strings.Contains(phrase, p) }
	denied := mentions("non breaking") || mentions("nonbreaking") || mentions("no breaking") || mentions("no action")
	if s.Urgent = !denied && (slices.ContainsFunc(urgentPhrases, mentions) || phrase == "major changes"); s.Urgent {
		s.Known = true
	}
	return s
}

func kindOf(all []string) (kind string, known bool) {
	var kinds []string
	for _, w := range all {
		switch k := wording.KindOfLabel(w); {
		case w == "api" && len(all) == 1:
			return "", false
		case w == "new" && len(all) > 1 && !slices.Contains(all, "components"):
		case fillers[w]:
		case k == "":
			return "", false
		case !slices.Contains(kinds, k):
			kinds = append(kinds, k)
		}
	}
	for _, k := range specific {
		if slices.Contains(kinds, k) {
			return k, true
		}
	}
	// "Features and fixes" leaves each note to its wording.
	if len(kinds) != 1 || slices.Contains(all, "and") || all[0] == "other" && slices.Contains(all, "or") {
		return "", true
	}
	return kinds[0], true
}

// IsLabel reports whether a plain line acts as a heading: a bold phrase,
// "BUG FIXES:", or a version that stands alone.
func IsLabel(line string, afterBlank bool) bool {
	const mostWords = 8
	inner, colon := strings.CutSuffix(line, ":")
	for _, mark := range []string{"**", "__"} {
		if rest, ok := strings.CutPrefix(inner, mark); ok {
			bold, after, closed := strings.Cut(rest, mark)
			if closed && after == "" && strings.Count(bold, " ") < mostWords && !strings.HasSuffix(bold, ".") && !strings.HasSuffix(bold, "!") {
				return true
			}
			return closed && after != "" && Bare(bold+after)
		}
	}
	const longestBare = 24
	colon = colon || strings.HasSuffix(strings.TrimRight(line, "*_"), ":")
	if (colon || afterBlank && len(line) < longestBare && !strings.ContainsAny(line, ".|")) && strings.Count(line, " ") < mostWords/2 {
		s := ReadSection(Clean(line))
		marked := line[0] == '*' || line[0] == '_' || line == strings.ToUpper(line) && line != strings.ToLower(line)
		if s.Kind != "" || s.Urgent || s.Prose || colon && (s.Known && afterBlank || marked) {
			return true
		}
	}
	return afterBlank && Bare(line)
}
