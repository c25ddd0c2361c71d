// Package impact says what a note does to someone who upgrades and changes nothing.
//
// A note is cut into sentences. In each, a cue word calls up a rule, which looks
// at the word's tense, its subject or object, and whether the clause asserts it:
//
//	The --lid flag has been removed     breaks       a removal of what users name
//	The --lid flag will be removed      deprecates   the same in the future
//	Remove unused imports               nothing      the object is the project's own
//	Crates are removed when empty       nothing      it tells what the program does
//	Fix a crash if a lid was removed    nothing      the clause asserts no removal
//	Pints are no longer accepted        breaks       something stops being offered
//	The press no longer panics          nothing      something bad stops
//	The press requires Go 1.30          breaks       a minimum is raised
//	The lid now defaults to oak         breaks       a default changes
//
// A rule is sure or only finds its verdict likely. What is likely does not count
// among fixes and chores, where "Remove the lock" is the way a fault was mended.
// A break that is foretold for a later release is a deprecation. In a new major
// release it is enough that something named works on other terms: "Press() now returns litres".
// The strongest verdict of any sentence is the note's. Only English is read.
package impact

import (
	"strings"
	"sync"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// The impacts. They are the values of relnotes.Impact.
const (
	Breaks     = "breaks"
	Deprecates = "deprecates"
)

// verdict is what a rule finds. A greater one outranks a lesser.
type verdict int

const (
	nothing verdict = iota
	deprecation
	likelyBreak
	sureBreak
)

func (v verdict) impact() string {
	switch v {
	case nothing:
		return ""
	case deprecation:
		return Deprecates
	}
	return Breaks
}

// Note is a note with what its place says of it.
type Note struct {
	// Text is plain text.
	Text string
	// Kind is one of wording's kinds, or anything else.
	Kind string
	// Section holds the headings above the note.
	Section string
	// Urgent is set if the project calls the note urgent or breaking.
	Urgent bool
	// Version is that of the note's release, if it is known.
	Version string
}

// Of returns Breaks, Deprecates or "" for a plain text of which nothing else is known.
func Of(text string) string {
	return Note{Text: text, Urgent: wording.Urgent(text)}.Impact()
}

// Impact returns Breaks, Deprecates or "".
func (n Note) Impact() string {
	switch {
	case n.Kind == wording.KnownIssue:
		return ""
	case n.Urgent:
		return n.urgentImpact()
	}
	found := n.verdictToday(n.Kind)
	switch found {
	case nothing:
		found = max(n.byHeading(), n.byMajorRelease())
	case deprecation:
		if n.recallsDeprecation() {
			found = max(found, n.byHeading())
		}
	}
	if found >= likelyBreak && wording.DeniesBreaking(n.Text) {
		return ""
	}
	return found.impact()
}

// urgentImpact takes the project at its word. But "Urgent upgrade notes" also
// hold deprecations, which the project does not say to break anything yet.
func (n Note) urgentImpact() string {
	found := n.verdictToday("")
	if found == nothing && clearsItself(n.Text) {
		return ""
	}
	if found != deprecation {
		return Breaks
	}
	said := strings.ToLower(n.Section + " " + n.Text)
	for _, word := range []string{"breaking", "bc break", "incompatib", "major changes", "semver-major", "!:"} {
		if strings.Contains(said, word) {
			return Breaks
		}
	}
	return Deprecates
}

// clearsItself reports whether a note opens with "No action required", for everyone, and does not take that back.
func clearsItself(text string) bool {
	claim := text
	if end := strings.IndexAny(text, ".;:"); end >= 0 {
		claim = text[:end]
	}
	claim = strings.Replace(strings.ToLower(claim), " is ", " ", 1)
	return (claim == "no action required" || claim == "no action needed") && !wording.Urgent(text)
}

// recallsDeprecation reports whether a deprecation is only the history of a removal:
// "Removed the fallback. It was deprecated in 1.0."
func (n Note) recallsDeprecation() bool {
	if n.Kind != wording.Removal {
		return false
	}
	first, _ := nextSentence(n.Text)
	found, _ := strongest(first, n.Kind)
	return found == nothing && strings.Contains(n.Text, "was deprecated")
}

// byHeading reads a note that leaves its verb to the heading: "Removed" over "The oak lid".
func (n Note) byHeading() verdict {
	if n.Kind != wording.Removal && n.Kind != wording.Deprecation {
		return nothing
	}
	first, _ := nextSentence(n.Text)
	s := readSentence(first, nil)
	switch {
	case n.Text == wording.NoDescription, s.mends():
		return nothing
	case n.Kind == wording.Deprecation:
		const opening = 5 // in words
		tellsOfOther := s.is(s.start, removalVerbs) || s.is(s.start, makings) ||
			s.has(s.start, s.start+opening, additions) || s.has(s.start, s.start+opening, ownScopes)
		if tellsOfOther || s.has(s.start, s.start+reach, undoings) {
			return nothing
		}
		return deprecation
	}
	object := s.start
	if s.is(object, removalVerbs) {
		// The verb's own rule has spoken, and only a heading that says the same, or a major release, adds to it.
		if !strings.Contains(strings.ToLower(n.Section), "remov") && !startsMajor(n.Version) {
			return nothing
		}
		object++
	}
	if s.isOwnAffair(object, s.phraseEnd(object)) {
		return nothing
	}
	return sureBreak
}

// sentences keeps the memory for a sentence's words from one note to the next.
var sentences = sync.Pool{New: func() any { return new(sentence) }}

// strongest returns the highest verdict on any sentence of a text, and the text from that sentence on.
func strongest(text, kind string) (found verdict, from string) {
	if kind == wording.Documentation || kind == wording.Test {
		return nothing, ""
	}
	doubtful := kind == wording.Fix || kind == wording.Internal || kind == wording.Dependency ||
		kind == wording.Performance
	s := sentences.Get().(*sentence)
	defer sentences.Put(s)
	at := 0
	for cue := firstCue(text); cue < len(text); {
		rest := text[at:]
		one, after := nextSentence(rest)
		at = len(text) - len(after)
		if at <= cue {
			continue
		}
		cue = at + firstCue(after)
		if onlyMends(one) {
			continue
		}
		*s = readSentence(one, s.words[:0])
		v := s.judge(doubtful)
		// What follows a deprecation mostly explains it: "The method has been renamed".
		if v == sureBreak || (v == likelyBreak && found == nothing) {
			return v, rest
		}
		if v == deprecation && found == nothing {
			found, from = v, rest
		}
	}
	return found, from
}
