package dates

// This file keeps "3 Oct 95" apart from the other numbers that may stand around a month's name.

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/util"
)

// hasShortYear reports whether s has two digits by themselves, after a space, a dash or an apostrophe.
func hasShortYear(s string) bool {
	for i := 1; i+1 < len(s); i++ {
		if !util.IsNumeric(s[i]) || !util.IsNumeric(s[i+1]) {
			continue
		}
		if strings.IndexByte(" -/'", s[i-1]) >= 0 && !continuesNumber(s[i+2:]) {
			return true
		}
	}
	return false
}

// continuesNumber reports whether the digits before rest go on, as those of a time or a version do.
func continuesNumber(rest string) bool {
	if strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, ":") {
		rest = rest[1:]
	}
	return rest != "" && util.IsNumeric(rest[0])
}

// standsApart reports whether the text on both sides of a date has no claim to its numbers.
// "1.2 Oct 15" and "Beta 2 Oct 15" name a version and a day, and "3 Oct 12:30" a day and a time.
func standsApart(before, after string) bool {
	if continuesNumber(after) || strings.HasSuffix(before, ".") || strings.HasSuffix(before, "-") {
		return false
	}
	before = strings.TrimRight(before, " ")
	word := before[strings.LastIndexAny(before, " ([")+1:]
	last, _ := utf8.DecodeLastRuneInString(word)
	// A word with a digit is a version that is complete, as in "1.2b 3 Oct 95".
	if !unicode.IsLetter(last) || strings.ContainsAny(word, "0123456789") {
		return true
	}
	return strings.EqualFold(word, "released") || strings.EqualFold(word, "on")
}
