package gnunews

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/plaintext"
)

// style is how a title is written. A file repeats one or a few.
type style struct {
	lead  string
	stars int
}

// survey holds the habits of a file.
type survey struct {
	counts map[style]int
	// first is the first title that proves itself; those of a file start at one indent.
	first *title
	// outline is set if the file has headings of two stars, so that one star is no bullet.
	outline bool
}

// findTitles returns the lines that start releases.
func findTitles(lines []string) []title {
	s := survey{counts: map[style]int{}}
	var titles []title
	for i, line := range lines {
		s.outline = s.outline || strings.HasPrefix(line, "** ")
		underlined := i+1 < len(lines) && plaintext.IsRule(strings.TrimSpace(lines[i+1]))
		apart := startsBlock(lines, i) || underlined
		if !apart && strings.HasPrefix(line, "  ") {
			continue
		}
		t, ok := readTitle(line)
		if !ok || (t.wordy && !underlined) || (!apart && !t.standsOut(lines, i)) {
			continue
		}
		t.line, t.underlined = i, underlined
		if !t.provesItself() && !t.announced && runsOn(lines, t) {
			continue
		}
		titles = append(titles, t)
		s.counts[style{t.lead, t.stars}]++
		if s.first == nil && t.provesItself() {
			s.first = &t
		}
	}
	return slices.DeleteFunc(titles, func(t title) bool { return !s.accepts(t) })
}

// startsBlock reports whether a blank line or a rule stands above line i.
func startsBlock(lines []string, i int) bool {
	return i == 0 || lines[i-1] == "" || plaintext.IsRule(strings.TrimSpace(lines[i-1]))
}

// standsOut reports whether a title with no blank line above it cannot be the wrapped end of a sentence.
func (t *title) standsOut(lines []string, i int) bool {
	indent, above := plaintext.Split(lines[i-1])
	marker, _ := plaintext.CutMarker(above)
	plainlyDated := t.dated && (t.announced || t.lead == "")
	return t.indent == 0 && (indent > 0 || marker != "" || plainlyDated)
}

// runsOn reports whether text at the same indent goes on from the line of t, which makes that a paragraph's first.
func runsOn(lines []string, t title) bool {
	if t.line+1 == len(lines) {
		return false
	}
	indent, below := plaintext.Split(lines[t.line+1])
	marker, _ := plaintext.CutMarker(below)
	return below != "" && marker == "" && indent == t.indent && 'a' <= below[0] && below[0] <= 'z'
}

func (t *title) provesItself() bool { return t.phrased || t.dated || t.underlined }

func (s *survey) accepts(t title) bool {
	const habit = 3
	count := s.counts[style{t.lead, t.stars}]
	likeFirst := s.first != nil && t.stars == s.first.stars && t.indent == s.first.indent
	// A form feed before a title leaves one space.
	if t.indent > 1 && (!likeFirst || !t.announced) {
		return t.stars == 0 && t.phrased && count >= habit && s.first.stars == 0
	}
	if t.stars > 0 {
		isHeading := s.outline && t.stars == 1 && t.indent == 0
		if t.announced {
			return likeFirst || isHeading || t.dated || count >= habit
		}
		// Among phrased titles, "* Solaris 2.5" is a topic.
		amongPhrased := s.first != nil && s.first.phrased
		return isHeading && (t.dated || !amongPhrased)
	}
	if t.announced || t.dated {
		return true
	}
	// "Python 3.12" is a topic, unless the file's releases go by that name.
	return t.lead == "" || count > 1 || s.first == nil || t.lead == s.first.lead
}
