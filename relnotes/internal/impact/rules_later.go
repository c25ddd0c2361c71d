package impact

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/phrase"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// The rules for a break that is only announced. "Pints will no longer be accepted" mostly
// tells of this release, but with "in 3.0" in the notes of 2.4 it is a deprecation.

// verdictToday is the strongest verdict on the note, where a break that is put off counts as a deprecation.
func (n Note) verdictToday(kind string) verdict {
	atLeast := nothing
	for text := n.Text; ; {
		found, from := strongest(text, kind)
		if found < likelyBreak {
			return max(found, atLeast)
		}
		var one string
		one, text = nextSentence(from)
		if !foretelling.In(one) {
			return found
		}
		s := readSentence(one, nil)
		// What is left must be harmless: "Oak is removed, but ash will stay until 3.0" breaks.
		if !s.cutPostponed(n.Version) || s.judge(false) >= likelyBreak {
			return found
		}
		atLeast = deprecation
	}
}

var foretelling = phrase.NewSet("will", "would")

// cutPostponed takes out what the sentence foretells for a later release, and reports whether there was any.
func (s *sentence) cutPostponed(release string) bool {
	will := s.find(0, len(s.words), func(w word) bool { return w.text == "will" || w.text == "would" })
	if will < 0 {
		return false
	}
	end := will + 1
	for end < len(s.words) && !s.is(end, clauseBreaks) && s.at(end) != "now" {
		end++
	}
	from := s.clauseStart(will)
	if s.at(end) == "now" || (!s.awaitsGraduation(from, will) && !s.namesReleaseAfter(from, end, release)) {
		return false
	}
	s.words = slices.Delete(s.words, will, end)
	return true
}

var stages = set("beta ga stable graduates")

// awaitsGraduation reads "Once the gate moves to beta".
func (s *sentence) awaitsGraduation(from, to int) bool {
	return (s.at(from) == "once" || s.at(from) == "when") && s.has(from, to, stages)
}

var (
	// datings come before the release in which something happens.
	datings  = set("in from of with starting after")
	releases = set("release releases version versions major minor")
)

// namesReleaseAfter reports whether some words have "in the next release", or "in 3.0" where that is yet to come.
func (s *sentence) namesReleaseAfter(from, to int, release string) bool {
	current, known := version.Parse(release)
	for i := from; i < to; i++ {
		if s.is(i, futureTimes) && s.has(i+1, i+3, releases) {
			return true
		}
		if !known || !s.words[i].isVersion() || !s.has(i-2, i, datings) {
			continue
		}
		named, ok := version.Parse(s.at(i))
		// "In Python 3.6" and "in 30 seconds" are no releases of a project that is at 2.4.
		isOwn := ok && named.Number(0) <= current.Number(0)+1 && (len(named.Numbers) > 1 || s.at(i)[0] == 'v')
		isPlatform := s.is(i-1, platforms) && named.Number(0) != current.Number(0)
		if isOwn && !isPlatform && version.Compare(named, current.Final()) > 0 {
			return true
		}
	}
	return false
}
