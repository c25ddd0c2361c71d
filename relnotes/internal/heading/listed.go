package heading

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/dates"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
)

// Listed is a release that a bullet, a table's cell or the start of a paragraph names.
type Listed struct {
	Candidate
	// Title is the Markdown that names the release, and Rest what follows it.
	Title, Rest string
}

// separators set a version apart from the words after it.
const separators = ":-–—|,"

var (
	// listedStart is how such a line begins: with a version, a date or "Unreleased".
	listedStart = lazy.Regexp("(?i)^[*_`\\[]*(?:(?:version|release) |v\\.? ?)?(?:\\d+[./-]\\d|unreleased)")
	// leadingWords may stand before the version or its date, and markWords after them.
	leadingWords = set("v version release released on")
	markWords    = set("unreleased tbd yanked withdrawn retracted")
)

// MayBeListed rules out most notes at a glance.
func MayBeListed(line string) bool {
	const opening = 32
	start := strings.TrimLeft(line, "*_`[")
	hasEarlyDigit := strings.ContainsAny(start[:min(len(start), len("release 1"))], digits)
	if !hasEarlyDigit && !hasPrefixFold(start, "unreleased") {
		return false
	}
	return listedStart().MatchString(line[:min(len(line), opening)])
}

// ReadListed reads a line of Markdown such as "1.2.0 (2024-03-01): Oil the wheel".
func ReadListed(line string) (Listed, bool) {
	const mostWords, longestTitle = 10, 400
	if !MayBeListed(line) {
		return Listed{}, false
	}
	// The title is the longest run of words that holds only a version and its date.
	var longest Listed
	end := 0
	for word := range strings.SplitSeq(line[:min(len(line), longestTitle)], " ") {
		end += len(word)
		title := line[:end]
		if strings.Count(title, " ") == mostWords {
			break
		}
		c, ok := readTitle(title)
		if ok && isSetApart(title, line[end:]) {
			longest = Listed{Candidate: c, Title: title, Rest: trimSeparator(line[end:])}
		}
		end += len(" ")
	}
	return longest, longest.Title != ""
}

// readTitle reads Markdown that says nothing but a version, its date and its marks.
func readTitle(markdown string) (Candidate, bool) {
	cutsMarkup := strings.Count(markdown, "**")%2 == 1 || strings.Count(markdown, "(") != strings.Count(markdown, ")")
	if cutsMarkup {
		return Candidate{}, false
	}
	text := Clean(inline.Text(markdown))
	c, ok := ReadRelease(text)
	if !ok {
		return c, false
	}
	for _, v := range c.Versions {
		if !v.dotted() {
			return c, false
		}
		text = strings.Replace(text, v.Version, " ", 1)
	}
	date, dated := dates.Find(text)
	if dated {
		text = text[:date.Start] + " " + text[date.End:]
	}
	for _, w := range words(text) {
		if !leadingWords[w] && !markWords[w] {
			return c, false
		}
	}
	// In "1.2.0: Release the brake", the last word starts the note.
	all := words(inline.Text(markdown))
	return c, len(all) > 0 && !leadingWords[all[len(all)-1]]
}

// isSetApart tells "1.2.0: oil the wheel" and "1.2.0 Oil the wheel" from "1.2.0 is needed".
func isSetApart(title, rest string) bool {
	if rest == "" {
		return true
	}
	last, _ := utf8.DecodeLastRuneInString(title)
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " "))
	isPunctuated := strings.ContainsRune(separators+"*)", last) || strings.ContainsRune(separators, next)
	return isPunctuated || unicode.IsUpper(next)
}

// trimSeparator removes the separator before a note, but not the dashes of "--coarse".
func trimSeparator(rest string) string {
	rest = strings.TrimSpace(rest)
	first, after, _ := strings.Cut(rest, " ")
	if strings.Trim(first, separators) == "" {
		return strings.TrimSpace(after)
	}
	return rest
}
