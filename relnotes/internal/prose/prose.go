// Package prose holds the rules for the paragraphs of a release, as opposed to its bullets.
//
// A paragraph that warns becomes an entry. Whether it tells of a break is for
// package impact to say; this package judges what only prose has:
//
//   - whether it asks the reader to act, which takes a duty ("you must") and an
//     occasion ("before you upgrade") in one sentence, or either in a callout;
//   - which of its sentences leads into a list, and whether that list holds only details;
//   - which marks of callouts and folds have lost their partners.
package prose

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/phrase"
)

var (
	duties = []string{
		" must ", " need to ", " needs to ", " have to ", " required to ", " make sure ", " be sure ", " ensure ",
		" requires manual ", " requires a manual ", " back up ",
	}
	// advice is a duty only on the occasion of an upgrade: a callout may well say "you should see no difference".
	advice    = []string{" should ", " please "}
	occasions = []string{
		" before upgrading ", " before you upgrade ", " before updating ", " before you update ", " before the upgrade ",
		" prior to upgrading ", " when upgrading ", " after upgrading ", " after you upgrade ", " after the upgrade ",
		" if you are upgrading ", " if you upgrade ", " to upgrade from ", " upgrading from ",
	}
	// alarms need neither a duty nor an occasion.
	alarms = []string{
		" do not upgrade ", " don't upgrade ", " should not upgrade ", " must not upgrade ", " do not use this release ",
		" do not use this version ", " must upgrade ", " must migrate ", " must first upgrade ",
	}
	// Every occasion and every alarm has one of these stems, so most sentences need no closer look.
	stems = phrase.NewSet("upgrad", "updat", "migrat", "release", "version")
	// harms make a callout urgent although it names no deed.
	harms = []string{
		" breaking change", " incompatible ", " to fail ", " will fail ", " may fail ", " will break ", " may break ",
		" stop working ", " data loss ",
	}
	denials = []string{
		" no breaking ", " not a breaking ", " without breaking ", " not contain ", " not include ", " no data loss ",
		" no need ", " not need ", "n't need ", " not have to ", "n't have to ", " not required ", " no longer need",
		" no longer have to ", " no longer required ", " nothing ", " no action ", " should not notice ", " should see no ",
	}
	// pointers send the reader elsewhere, which is no deed: "Please read the notes before upgrading".
	pointers  = []string{" read ", " see ", " review ", " refer ", " consult ", " check out ", " report ", " feedback "}
	following = phrase.NewSet("following", "follows")
	// loudKinds are the callouts that a project uses for what must not be missed.
	loudKinds = []string{"warning", "caution", "danger", "important", "attention", "breaking"}

	// abbreviations hides the dots that end no sentence, and keeps the length.
	abbreviations = strings.NewReplacer("i.e.", "i_e_", "e.g.", "e_g_")

	spaced = strings.NewReplacer(",", " ", ".", " ", "!", " ", ":", " ", ";", " ", "(", " ", ")", " ", "\n", " ", "’", "'")
)

// AsksForAction reports whether plain text tells its reader to do something
// about an upgrade. kind is that of the callout that it stands in, or empty.
func AsksForAction(text, kind string) bool {
	loud := slices.Contains(loudKinds, kind)
	for sentence := range strings.SplitSeq(text, ". ") {
		if !loud && !stems.In(sentence) {
			continue
		}
		words := " " + spaced.Replace(strings.ToLower(sentence)) + " "
		if asks(words, loud) && !hasAny(words, denials) {
			return true
		}
	}
	return kind == "breaking"
}

func asks(words string, loud bool) bool {
	switch {
	case hasAny(words, alarms), loud && hasAny(words, harms):
		return true
	case !hasAny(words, occasions):
		return loud && hasAny(words, duties)
	case hasAny(words, pointers):
		return false
	}
	return loud || hasAny(words, duties) || hasAny(words, advice)
}

func hasAny(s string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(s, phrase) })
}

// LeadIn returns the last sentence of plain text if that introduces what follows, or "".
func LeadIn(text string) string {
	if !strings.Contains(text, ":") && !following.In(text) {
		return ""
	}
	masked := abbreviations.Replace(text)
	start := max(strings.LastIndex(masked, ". "), strings.LastIndex(masked, ".\n"), strings.LastIndex(masked, "\n\n"))
	last := strings.TrimSpace(text[start+1:])
	words := " " + spaced.Replace(strings.ToLower(last)) + " "
	if strings.HasSuffix(last, ":") || hasAny(words, []string{" the following ", " as follows "}) {
		return last
	}
	return ""
}

// IsDetail reports whether a bullet, as Markdown, makes no sense without the
// sentence above it: it is a bare name, or a name with a gloss, as in "`Lid` - use `Cap`".
func IsDetail(markdown string) bool {
	if strings.Count(markdown, " ") < 2 {
		return true
	}
	quoted, startsWithCode := strings.CutPrefix(markdown, "`")
	_, rest, _ := strings.Cut(quoted, "`")
	rest = strings.TrimLeft(rest, "` ")
	goesOnInWords := rest != "" && 'a' <= rest[0] && rest[0] <= 'z'
	return startsWithCode && !goesOnInWords
}

// SaysLittle reports whether plain text is too slight to be a note on its heading's
// word alone: a caption such as "On top of the above", or a pointer.
func SaysLittle(text string) bool {
	const fewestWords = 8 // of a statement that lacks its full stop
	isCaption := !strings.HasSuffix(text, ".") && len(strings.Fields(text)) < fewestWords
	return isCaption || onlyPoints(text)
}

// onlyPoints reports whether plain text is one sentence that sends the reader elsewhere, such as "See the guide."
func onlyPoints(text string) bool {
	words := " " + spaced.Replace(strings.ToLower(text)) + " "
	words = strings.TrimPrefix(words, " please")
	starts := func(phrase string) bool { return strings.HasPrefix(words, phrase) }
	points := slices.ContainsFunc(pointers, starts) || starts(" for more ") || starts(" for details ")
	return points && !strings.Contains(text, ". ")
}
