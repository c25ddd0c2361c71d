package unread

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/dates"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// longestHeading is the most bytes that a release's heading has, with its links.
const longestHeading = 300

var patterns = sync.OnceValue(func() (re struct{ markup, version, date *regexp.Regexp }) {
	re.markup = regexp.MustCompile(`\]\([^)]*\)|<[^>]*>|https?://\S+|\{#[^}]*\}`)
	re.version = regexp.MustCompile(`\d+(?:\.\d+)+(?:[-.]?[A-Za-z]+[-.]?\d*)?`)
	// A day and a year with a month of any language between or before them, or three numbers in a row.
	const year, day, month = `(?:199\d|20[0-4]\d)`, `\d\d?(?:\pL{1,2}|[.º°])?`, `\pL[\pL.]*(?: \pL+){0,2}`
	re.date = regexp.MustCompile(`(?:^|[^\w#.-])(?:` + day + `[ /-]*` + month + `[ ,/'-]*` + year +
		`|` + month + `[ /-]+` + day + `[ ,/-]+(?:[\d:]+ \pL* ?)?` + year +
		`|` + year + `[^\d]{1,4}\d\d?[^\d]{1,4}\d\d?|` + year + `[ ,/-]+` + month + `[ /-]+\d\d?` +
		`|\d\d?[-/ ]\d\d?[-/ ](?:\d\d){1,2}|\d\d?\. ?\d\d?\. ?` + year + `|` + year + `[01]\d[0-3]\d)(?:$|\D)`)
	return re
})

// shape is the outline of a line that names a version.
type shape struct {
	written string
	version version.V
	// before and after are the words around the version, in small letters, less any date.
	before, after []string
	// text is the line without its markup, and dateFound is set if a date of a known form stood in it.
	text      string
	dateFound bool
	// setOff is set if punctuation or the line's end follows the version.
	setOff bool
	// spansVersions is set for a range, such as "1.0 through 1.4".
	spansVersions bool
}

// stageReach is how many words after a version may name its stage, as in "2.0 Release Candidate".
const stageReach = 2

// isStaged reports whether the words after the version make it a pre-release.
func (s shape) isStaged() bool {
	return len(s.version.Suffix) == 0 && hasAny(s.after[:min(len(s.after), stageReach)], staging)
}

// isDated reports whether the line has a date in any form. It is costly, so it is asked last.
func (s shape) isDated() bool {
	return s.dateFound || patterns().date.MatchString(patterns().version.ReplaceAllString(s.text, "v"))
}

// markupSigns has a sign of each thing that withoutMarkup blanks out.
const markupSigns = "]<:{"

// withoutMarkup blanks out the targets of links, tags, addresses and anchors.
func withoutMarkup(line string) string {
	if !strings.ContainsAny(line, markupSigns) {
		return line
	}
	return patterns().markup.ReplaceAllString(line, " ")
}

// shapeOf outlines a line by its first version.
func shapeOf(line string) (shape, bool) {
	text := withoutMarkup(line)
	var s shape
	// A date such as 2024.03.05 may be the version itself, and is then found again below.
	if date, found := dates.Find(text); found {
		s.dateFound = true
		if rest := text[:date.Start] + " " + text[date.End:]; patterns().version.MatchString(rest) {
			text = rest
		}
	}
	s.text = text
	at := patterns().version.FindStringIndex(text)
	if at == nil {
		return s, false
	}
	var valid bool
	s.written = strings.TrimRight(text[at[0]:at[1]], "-.")
	s.version, valid = version.Parse(s.written)
	s.before = slices.DeleteFunc(words(text[:at[0]]), func(w string) bool { return w == "v" })
	s.after = words(text[at[1]:])
	rest := strings.TrimLeft(text[at[1]:], " ")
	s.setOff = rest == "" || !isWordRune([]rune(rest)[0])
	s.spansVersions = len(s.after) > 0 && hasAny(s.after[:1], ranging) && hasDottedNumber(rest)
	return s, valid && !strings.HasSuffix(s.written, ".x")
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !isWordRune(r) })
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func hasAny(words []string, list string) bool {
	for listed := range strings.SplitSeq(list, " ") {
		if slices.Contains(words, listed) {
			return true
		}
	}
	return false
}

// hasDottedNumber is the cheap test that spares most lines the patterns.
func hasDottedNumber(line string) bool {
	for i := 1; i+1 < len(line); i++ {
		if line[i] == '.' && isDigit(line[i-1]) && isDigit(line[i+1]) {
			return true
		}
	}
	return false
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
