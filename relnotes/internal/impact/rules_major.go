package impact

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// The rules for a new major release. Elsewhere "Press now returns an error" mostly
// tells of a mended fault, but a project saves for 3.0 what it could not do in 2.9.

// startsMajor reports whether a version is such as 3.0.0 or 3.0.0-rc1. A year promises nothing.
func startsMajor(release string) bool {
	minor, dotted := strings.CutPrefix(strings.TrimLeft(release, digits), ".")
	if dotted && strings.IndexAny(minor, "123456789") == 0 {
		return false // which spares most notes the parsing
	}
	v, ok := version.Parse(release)
	return ok && v.Number(0) > 0 && v.Number(1) == 0 && v.Number(2) == 0 && v.Number(3) == 0 && !v.Calendar()
}

// byMajorRelease reads a note that is filed as a change, or not filed at all.
func (n Note) byMajorRelease() verdict {
	isChange := n.Kind == wording.Change || n.Kind == wording.APIChange || n.Kind == "other" || n.Kind == ""
	if !isChange || !startsMajor(n.Version) {
		return nothing
	}
	if strings.Contains(strings.ToLower(n.Section), "internal") {
		return nothing // "Internal changes" are filed as changes too
	}
	for rest := n.Text; rest != ""; {
		var one string
		one, rest = nextSentence(rest)
		s := readSentence(one, nil)
		if s.changesTerms() {
			return likelyBreak
		}
	}
	return nothing
}

var (
	// conducts are what a caller sees of a function.
	conducts = set(`return returns raise raises throw throws require requires take takes expect expects reject rejects
		fail fails yield yields treat treats extend extends inherit inherits exit exits panics errors`)
	// natures are what a caller may have relied on something to be.
	natures = set("a an defined returned keyword-only positional-only read-only abstract async asynchronous")
	// lineages place a class among others, and so decide what catches or accepts it.
	lineages = set("extends inherits")
	// improvements mark a result that is only better told.
	improvements = set("better clearer helpful descriptive informative correct correctly properly faster")
	permissions  = set("allow accept permit")
)

// changesTerms reports whether the sentence says that something which users call works on other terms.
func (s *sentence) changesTerms() bool {
	if s.has(0, s.start, ownScopes) || s.has(0, len(s.words), improvements) {
		return false
	}
	if s.forbids() || s.changesNamedThing() {
		return true
	}
	for i := range s.words {
		if s.statesNewTerms(i) && s.asserts(i) {
			return true
		}
	}
	return false
}

// forbids reads "Don't allow an empty lid".
func (s *sentence) forbids() bool {
	verb := s.start + 1
	if s.at(s.start) == "do" && s.at(verb) == "not" {
		verb++
	}
	return (s.is(verb-1, negations) || s.at(verb-1) == "dont") && s.is(verb, permissions)
}

// changesNamedThing reads "Changed Press() to return litres" and "Changed the name of OakLid".
func (s *sentence) changesNamedThing() bool {
	if !strings.HasPrefix(s.at(s.start), "change") {
		return false
	}
	const near = 5
	object := s.start + 1
	// What something uses to do its work is the project's affair.
	isInside := s.hasPair(object, "to", "use") || s.isOwnAffair(object, s.phraseEnd(object))
	return s.hasCode(object, object+near) && !isInside
}

// statesNewTerms reports whether the word at i tells how something works from this release on.
func (s *sentence) statesNewTerms(i int) bool {
	const near = 5
	switch {
	case s.at(i) == "now" && s.is(i+1, conducts):
		// "…instead of crashing" mends what nobody relied on.
		return !s.hasWord(i, i+reach, "crashing") && !s.hasWord(i, i+reach, "panicking")
	case s.at(i) == "now" && s.is(i-1, beVerbs) && s.is(i+1, natures):
		return s.hasCode(s.clauseStart(i), i)
	case s.at(i) == "longer" && s.at(i-1) == "no":
		relieves := s.has(i+1, i+near, faults) || s.has(i+1, i+near, burdens)
		return !relieves && s.hasCode(s.clauseStart(i), i)
	case s.is(i, lineages):
		return s.hasCode(i-1, i) && s.hasCode(i+1, i+3)
	case s.at(i) == "replaced" && s.isPassive(i):
		return s.hasCode(s.clauseStart(i), i) && !s.isRoutine(i)
	}
	return false
}
