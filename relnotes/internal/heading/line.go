package heading

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/dates"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
)

// IsLabel reports whether a plain line acts as a heading: a bold phrase,
// "BUG FIXES:", or a version that stands alone.
func IsLabel(line string, afterBlank bool) bool {
	for _, mark := range []string{"**", "__"} {
		if strings.HasPrefix(line, mark) {
			return isBoldLabel(line, mark)
		}
	}
	return isSectionLabel(line, afterBlank) || (afterBlank && Bare(line))
}

// isBoldLabel judges a line that starts with mark.
func isBoldLabel(line, mark string) bool {
	const mostWords = 8
	inner := strings.TrimSuffix(line[len(mark):], ":")
	bold, after, closed := strings.Cut(inner, mark)
	if !closed {
		return false
	}
	if after != "" {
		return Bare(bold+after) || Bare(inline.Text(line)) // **1.2.0** (2024-03-01), with or without a link
	}
	isSentence := strings.HasSuffix(bold, ".") || strings.HasSuffix(bold, "!")
	return (!isSentence && strings.Count(bold, " ") < mostWords) || isTitledRelease(bold)
}

// isTitledRelease recognises `2024-03-01 - Mill 1.2.0 - "A long title"`: a version and
// its date, which punctuation sets apart from any other words.
func isTitledRelease(bold string) bool {
	text := Clean(inline.Text(bold))
	c, _ := ReadRelease(text)
	if len(c.Versions) == 0 || !c.Dated || strings.Contains(c.Versions[0].Name, " ") {
		return false
	}
	_, rest, _ := strings.Cut(text, c.Versions[0].Version)
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " "))
	return !unicode.IsLetter(next)
}

// isSectionLabel judges a line that is not bold. It takes a label's shape and a
// label's words, or the last line of any paragraph would do.
func isSectionLabel(line string, afterBlank bool) bool {
	const mostWords, longestWithoutColon = 4, 23
	colon := strings.HasSuffix(strings.TrimRight(line, "*_"), ":")
	standsAlone := afterBlank && len(line) <= longestWithoutColon && !strings.ContainsAny(line, ".|")
	shaped := (colon || standsAlone) && strings.Count(line, " ") < mostWords
	if !shaped {
		return false
	}
	s := ReadSection(Clean(line))
	if s.Classifies() {
		return true
	}
	// Words that say less need a colon, and one more sign.
	general := s.Known && afterBlank
	italic := strings.HasPrefix(line, "*") || strings.HasPrefix(line, "_")
	capitals := line == strings.ToUpper(line) && line != strings.ToLower(line)
	return colon && (general || italic || capitals)
}

// Bare reports whether a line holds only a version, with at most a date and a name.
func Bare(line string) bool {
	if !mayBeBare(line) {
		return false
	}
	c, _ := ReadRelease(Clean(line))
	if len(c.Versions) != 1 {
		return false
	}
	only := c.Versions[0]
	if c.Dated {
		// Several words before it, or a full stop, make a sentence.
		return !strings.Contains(only.Name, " ") && !strings.HasSuffix(line, ".")
	}
	endsLine := strings.HasSuffix(strings.TrimRight(withoutSkipped(line), "]:"), only.Version)
	return endsLine && only.dotted() && !c.Loose && !only.Package
}

// withoutSkipped returns the version of "2.0.3: skipped", a line that keeps the place of a number never used.
func withoutSkipped(line string) string {
	const word = "skipped"
	text := strings.TrimRight(line, ".)")
	if !hasSuffixFold(text, word) {
		return line
	}
	return strings.TrimRight(text[:len(text)-len(word)], " (-")
}

// mayBeBare rules out prose and addresses at a glance, because Bare is asked
// about the first line of every paragraph.
func mayBeBare(line string) bool {
	const longest, mostWords = 80, 8
	withoutHash := strings.TrimRight(line, digits+"abcdef") // a commit's hash alone is half of the limit
	if len(withoutHash) > longest || strings.Count(line, " ") >= mostWords {
		return false
	}
	hasDotOrYear := strings.Contains(line, ".") || strings.Contains(line, "20")
	return hasDotOrYear && strings.ContainsAny(line, digits) && !strings.Contains(line, "://")
}

// DateOnly returns the date in a line that says nothing else, such as "Released 2020-06-16".
func DateOnly(text string) (dates.Match, bool) {
	const longest = 60
	if len(text) > longest {
		return dates.Match{}, false
	}
	m, ok := dates.Find(text)
	if !ok {
		return m, false
	}
	for _, w := range words(text[:m.Start] + " " + text[m.End:]) {
		if !plainWords[w] && w != "published" && w != "at" {
			return m, false
		}
	}
	return m, true
}
