package heading

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// stagePhrase is a way to name a pre-release in words, and the suffix that it gives the version.
type stagePhrase struct {
	words, suffix string
	// needsNumber is set where the words alone mean something else, as in "1.0 - Milestone".
	needsNumber bool
}

// stagePhrases has the longer phrase first where one starts with another.
var stagePhrases = []stagePhrase{
	{words: "alpha", suffix: "alpha"},
	{words: "beta", suffix: "beta"},
	{words: "rc", suffix: "rc"},
	{words: "release candidate", suffix: "rc"},
	{words: "release-candidate", suffix: "rc"},
	{words: "candidate", suffix: "rc", needsNumber: true},
	{words: "cr", suffix: "cr", needsNumber: true},
	{words: "preview", suffix: "preview"},
	{words: "early access", suffix: "ea"},
	{words: "eap", suffix: "eap"},
	{words: "pre-release", suffix: "pre", needsNumber: true},
	{words: "prerelease", suffix: "pre", needsNumber: true},
	{words: "pre-alpha", suffix: "dev"},
	{words: "pre", suffix: "pre", needsNumber: true},
	{words: "milestone", suffix: "milestone", needsNumber: true},
	{words: "m", suffix: "m", needsNumber: true},
	{words: "dev", suffix: "dev", needsNumber: true},
	{words: "snapshot", suffix: "snapshot"},
	{words: "nightly", suffix: "nightly"},
}

var (
	// audienceWords say whom a pre-release is for, as in "Public Preview".
	audienceWords = set("public private open closed developer technical technology tech community early")
	// ordinalWords count a pre-release, as in "second beta".
	ordinalWords = map[string]string{"first": "1", "second": "2", "third": "3", "fourth": "4", "fifth": "5"}
)

// stage is a pre-release that is named in words. Its number may be empty.
type stage struct{ suffix, number string }

// joinStage reads "2.0 RC 1" and "2.0 (Beta)" as one version each, and returns what is left after it.
func joinStage(named *Named, after string) string {
	if len(named.Parsed.Suffix) > 0 {
		return after
	}
	// The stage may stand in any part of the rest: "2.0 - Bramley (Beta 1)".
	for start := 0; start < len(after); start += partLength(after[start:]) {
		part := strings.TrimLeft(after[start:], partMarks+" ")
		start = len(after) - len(part)
		s, rest, found := cutStage(part)
		// A title may go on after "2.0 RC 1", but "2.0 - Beta support for pears" is a final release.
		adjoins := s.number != "" && strings.Trim(after[:start], "] ") == ""
		if found && (adjoins || endsPart(rest)) {
			named.addStage(s)
			return strings.TrimRight(after[:start], " ") + rest
		}
	}
	return after
}

// joinLeadingStage reads "Beta 2.0" and "Release Candidate 1 for 2.0", and returns what is left before the version.
func joinLeadingStage(named *Named, before string) string {
	s, rest, found := cutStage(strings.TrimLeft(before, partMarks+" "))
	if !found || len(named.Parsed.Suffix) > 0 || !allPlain(rest) {
		return before
	}
	named.addStage(s)
	return ""
}

// partMarks set the parts of a heading apart.
const partMarks = "()[],:;|/-–—"

// partLength returns how many bytes of text come before its next part.
func partLength(text string) int {
	for i, r := range text {
		// The hyphen of "non-beta" joins, and starts no part.
		joins := r == '-' && i > 0 && text[i-1] != ' '
		if i > 0 && !joins && strings.ContainsRune(partMarks, r) {
			return i
		}
	}
	return len(text)
}

// endsPart reports whether the part of the heading that rest goes on with says no more than "release".
func endsPart(rest string) bool {
	if len(rest) > 1 && rest[0] == '-' && rest[1] != ' ' {
		return false // "Beta-quality pears"
	}
	end := strings.IndexAny(rest, partMarks)
	if end >= 0 {
		rest = rest[:end]
	}
	saysMore := func(w string) bool { return !plainWords[w] && !pendingWords[w] && !yankedWords[w] }
	return !slices.ContainsFunc(words(rest), saysMore)
}

func allPlain(text string) bool {
	return !slices.ContainsFunc(words(text), func(w string) bool { return !plainWords[w] })
}

// cutStage reads the stage that text starts with.
func cutStage(text string) (s stage, rest string, found bool) {
	for {
		word, remainder, _ := strings.Cut(text, " ")
		word = strings.ToLower(word)
		qualifies := audienceWords[word] || ordinalWords[word] != ""
		if !qualifies || hasPrefixFold(text, "early access") {
			break
		}
		s.number += ordinalWords[word]
		text = remainder
	}
	for _, phrase := range stagePhrases {
		if !hasPrefixFold(text, phrase.words) || startsWithLetter(text[len(phrase.words):]) {
			continue
		}
		number, rest := cutStageNumber(text[len(phrase.words):])
		if number != "" {
			s.number = number
		}
		s.suffix = phrase.suffix
		return s, rest, s.number != "" || !phrase.needsNumber
	}
	return stage{}, text, false
}

// cutStageNumber reads the " 2", ".2", " #2" or " 2.1" after a stage's word.
func cutStageNumber(text string) (number, rest string) {
	const mostDigits = 3 // a longer number is a year or a build
	start := strings.TrimLeft(strings.TrimPrefix(text, "-"), " .#")
	rest = strings.TrimLeft(start, digits+".")
	number = strings.TrimRight(start[:len(start)-len(rest)], ".")
	whole, _, _ := strings.Cut(number, ".")
	if number == "" || len(whole) > mostDigits || strings.Count(number, ".") > 1 {
		return "", text
	}
	return number, start[len(number):]
}

func startsWithLetter(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(r)
}

// addStage makes n the pre-release. The stage goes before any build, where it counts.
func (n *Named) addStage(s stage) {
	numbers, build, hasBuild := strings.Cut(n.Version, "+")
	staged := numbers + "-" + s.suffix
	if s.number != "" {
		staged += "." + s.number
	}
	if hasBuild {
		staged += "+" + build
	}
	parsed, ok := version.Parse(staged)
	if !ok {
		return
	}
	mayBeMaturity := s.number == "" && (s.suffix == "alpha" || s.suffix == "beta") && parsed.Number(0) == 0
	if mayBeMaturity {
		n.unstaged = n.Version
	}
	n.Version, n.Parsed = staged, parsed
}

// saysPrerelease recognises "2.0 (pre-release)", which marks a release and is no part of its version.
func saysPrerelease(text string) bool {
	isMark := func(r rune) bool { return r != '-' && strings.ContainsRune(partMarks, r) }
	for part := range strings.FieldsFuncSeq(strings.ToLower(text), isMark) {
		switch strings.Trim(part, " -") {
		case "pre-release", "prerelease", "pre release":
			return true
		}
	}
	return false
}

// maturity tells a pre-release from a young project that calls each of its
// releases "0.4.0 Beta", and never follows one with a plain 0.4.0.
type maturity struct {
	// labelled and plain hold the keys of the 0.x versions with such a word, and without.
	labelled, plain map[string]bool
}

func (m *maturity) add(v Named) {
	if v.Parsed.Number(0) != 0 {
		return
	}
	if m.plain == nil {
		m.labelled = map[string]bool{}
		m.plain = map[string]bool{}
	}
	if v.unstaged != "" {
		m.labelled[version.Key(v.unstaged)] = true
	} else {
		m.plain[v.Parsed.Key()] = true
	}
}

// settle takes the word off v if it only tells how mature the project is.
func (m *maturity) settle(v *Named) {
	const habit = 3
	if v.unstaged == "" || m.plain[version.Key(v.unstaged)] {
		return
	}
	if len(m.labelled) >= habit || len(m.plain) == 0 {
		v.Version = v.unstaged
		v.Parsed, _ = version.Parse(v.unstaged) // it was a version before it got the word
	}
}
