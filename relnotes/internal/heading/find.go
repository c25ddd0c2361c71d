package heading

import (
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/yuin/goldmark/util"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/dates"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// versionMarks may stand inside a version, but not at its end.
const versionMarks = ".-+_~"

// mention is a version in a text. start and end delimit it, with its "v".
type mention struct {
	Named
	start, end int
}

// findVersion returns the first version in text. A dotted date such as
// 2024.03.01 counts only if no other version follows it.
func findVersion(text string) (mention, bool) {
	var firstDate mention
	for i := 0; i < len(text); i++ {
		if !util.IsNumeric(text[i]) {
			continue
		}
		clock := clockLength(text, i)
		if clock > 0 {
			i += clock
			continue
		}
		end := i + version.EpochLength(text[i:])
		for end < len(text) && inVersion(text[end]) {
			end++
		}
		m, isDate := readMention(text, i, end)
		if m.Version != "" && !isDate {
			return m, true
		}
		if firstDate.Version == "" {
			firstDate = m
		}
		i = end
	}
	return firstDate, firstDate.Version != ""
}

// dottedClock is a time such as "3.20 P.M.", and colonClock one such as "12:00:00.250".
var (
	dottedClock = regexp.MustCompile(`^(?i)[012]?\d\.[0-5]\d ?(?:[ap]\.?m|utc|gmt|uhr)\b`)
	colonClock  = regexp.MustCompile(`^\d\d?:\d\d:\d\d[\d.]*`)
)

// clockLength returns the length of the time of day that starts at text[digit], or 0.
func clockLength(text string, digit int) int {
	before, rest := text[:digit], text[digit:]
	// The hour of "2024-03-05T12:00:00.250" went with the date.
	if len(before) > 1 && before[digit-1] == ':' && util.IsNumeric(before[digit-2]) {
		return len(rest) - len(strings.TrimLeft(rest, digits+":."))
	}
	// Few numbers are followed by a colon or a word, and the others are spared the patterns.
	after := strings.TrimLeft(rest, digits+". ")
	switch {
	case after == "", hasSuffixFold(before, "v"):
		return 0
	case after[0] == ':':
		return len(colonClock.FindString(rest))
	}
	return len(dottedClock.FindString(rest))
}

func inVersion(c byte) bool {
	return util.IsAlphaNumeric(c) || strings.IndexByte(versionMarks, c) >= 0
}

// readMention reads text[digit:end], which starts with a digit, and reports
// whether it could as well be a date. The mention is empty if it is no version.
func readMention(text string, digit, end int) (m mention, isDate bool) {
	start := digit
	if hasSuffixFold(text[:digit], "v") {
		start--
	}
	before := text[:start]
	if endsInsideWord(before) {
		return mention{}, false
	}
	written := withoutDate(strings.TrimRight(text[digit:end], versionMarks))
	parsed, ok := version.Parse(written)
	isWildcard := len(parsed.Suffix) > 0 && parsed.Suffix[0] == "x" // 1.2.x is a line
	if !ok || isWildcard {
		return mention{}, false
	}
	// Without a dot, it takes a sign to tell a version from the 3 of "3 new flags".
	announced := start < digit || hasSuffixFold(before, "version ") || hasSuffixFold(before, "release ") ||
		(end == len(text) && isNumberedTitle(text, digit, written))
	if !announced && !strings.Contains(written, ".") {
		return mention{}, false
	}
	m = mention{Named: Named{Version: written, Parsed: parsed}, start: start, end: digit + len(written)}
	date, dated := dates.Find(written)
	return m, dated && !announced && date.End-date.Start == len(written)
}

// endsInsideWord reports whether a number after before would be part of a name,
// as in "sha1.2" and "mill.2.0". The dot of "v.2.0" does not make it one.
func endsInsideWord(before string) bool {
	if strings.HasSuffix(before, ".") {
		return !hasSuffixFold(before, "v.") && !hasSuffixFold(before, "version.")
	}
	return before != "" && util.IsAlphaNumeric(before[len(before)-1])
}

// withoutDate cuts the date off "1.2.0-2024-03-01", where it would pass for a pre-release.
func withoutDate(written string) string {
	date, ok := dates.Find(written)
	if ok && date.Start > 1 && date.End == len(written) && written[date.Start-1] == '-' {
		return written[:date.Start-1]
	}
	return written
}

// isNumberedTitle reports whether a text that ends in a number, which starts at
// digit, is only a compact date ("20240301") or one word and the number ("Mill 42").
// A single digit, as in "Step 2", is too common to count.
func isNumberedTitle(text string, digit int, number string) bool {
	if _, err := time.Parse("20060102", text); err == nil {
		return true
	}
	afterOneWord := digit > 1 && text[digit-1] == ' ' && strings.Count(text, " ") == 1
	return afterOneWord && len(number) > 1 && strings.Trim(number, digits) == ""
}

// Since returns the version in "Changelog since v1.2.3".
func Since(text string) string {
	at := strings.Index(strings.ToLower(text), " since ")
	// A few letters take more bytes in lower case, so the index may lie past the end.
	if at < 0 || at > len(text) || !strings.Contains(strings.ToLower(text[:at]), "change") {
		return ""
	}
	m, _ := findVersion(text[at:])
	return m.Version
}

// InFileName returns the version in a file's name, if it has at least that many numbers.
func InFileName(file string, numbers int) string {
	name := path.Base(strings.ReplaceAll(file, `\`, "/"))
	ext := path.Ext(name)
	if strings.Trim(ext, "."+digits) != "" { // the ".3" of "1.2.3" is no extension
		name = strings.TrimSuffix(name, ext)
	}
	m, _ := findVersion(name)
	// In "1.2.3-release-notes" the words describe the file, and are no pre-release.
	for _, word := range m.Parsed.Suffix {
		if plainWords[word] && word != "alpha" && word != "beta" {
			return InFileName(beforeLast(name, word)+".md", numbers)
		}
	}
	if len(m.Parsed.Numbers) < numbers {
		return ""
	}
	return m.Version
}

// beforeLast returns what stands before the last word in s, in whatever case it is written.
func beforeLast(s, word string) string {
	end := len(s)
	for end > 0 && !hasPrefixFold(s[end:], word) {
		end--
	}
	return s[:end]
}
