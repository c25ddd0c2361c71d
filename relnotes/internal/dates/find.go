package dates

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/yuin/goldmark/util"
)

// The parts of the patterns. Each year, month and day is one submatch.
const (
	fullYear  = `((?:19|20)\d\d)`
	shortYear = `(\d\d)`
	twoDigits = `(\d{1,2})`
	ordinal   = twoDigits + `(?:st|nd|rd|th)?`
	monthName = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)` +
		`(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?`
	weekday = `(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?`
	clock   = `[T ]\d\d:\d\d[\d:.]*(?:Z| ?[+-]\d\d:?\d\d| UTC)?`
	// separator includes the hyphens and the dash that word processors put for "-".
	separator = `[-/.‐‑–]`
)

// form is one way to write a date.
type form struct {
	pattern *regexp.Regexp
	// year, month and day are submatch indexes.
	year, month, day int
	// swappable marks the all-number forms, where day and month may trade places.
	swappable bool
}

// forms are in the order of the package's doc comment, the surest first.
var forms = sync.OnceValue(func() []form {
	compile := func(parts ...string) *regexp.Regexp { return regexp.MustCompile(`(?i)\b` + strings.Join(parts, "")) }
	const (
		afterYear  = `(?:` + separator + `|年 ?)`
		afterMonth = `(?:` + separator + `|月 ?)`
		afterDay   = `(?:日|` + clock + `|\b)`
	)
	return []form{{
		pattern: compile(fullYear, afterYear, twoDigits, afterMonth, twoDigits, afterDay),
		year:    1, month: 2, day: 3,
	}, {
		pattern: compile(weekday, monthName, ` +`, ordinal, `,? +`, fullYear, `\b`),
		month:   1, day: 2, year: 3,
	}, {
		pattern: compile(weekday, ordinal, `\.?(?: of)?[ /-]+`, monthName, `,?[ /-]+`, fullYear, `\b`),
		day:     1, month: 2, year: 3,
	}, {
		pattern: compile(fullYear, `[ /-]`, monthName, `[ /-]`, ordinal, `\b`),
		year:    1, month: 2, day: 3,
	}, {
		pattern: compile(twoDigits, `[-/.]`, twoDigits, `[-/.]`, fullYear, `\b`),
		day:     1, month: 2, year: 3, swappable: true,
	}, {
		// Only slashes will do here, because 1.2.24 is a version.
		pattern: compile(twoDigits, `/`, twoDigits, `/`, shortYear, `\b`),
		day:     1, month: 2, year: 3, swappable: true,
	}}
})

// Find returns a date in s: the first of those in the surest form.
func Find(s string) (Match, bool) {
	// Most texts have no date. Sparing them the patterns saves 8% of an upgrade run.
	if !hasFourDigits(s) && strings.Count(s, "/") < 2 {
		return Match{}, false
	}
	for _, f := range forms() {
		at := f.pattern.FindStringSubmatchIndex(s)
		if at != nil {
			return f.read(s, at), true
		}
	}
	return Match{}, false
}

// hasFourDigits reports whether s has four digits in a row, as a full year does.
func hasFourDigits(s string) bool {
	run := 0
	for i := range len(s) {
		run++
		if !util.IsNumeric(s[i]) {
			run = 0
		}
		if run == 4 {
			return true
		}
	}
	return false
}

// read makes a Match of the submatch positions that f's pattern found in s.
func (f form) read(s string, at []int) Match {
	part := func(i int) int { return number(s[at[2*i]:at[2*i+1]]) }
	year, month, day := part(f.year), part(f.month), part(f.day)
	date := format(year, month, day)
	m := Match{Start: at[0], End: at[1], dayFirst: date, monthFirst: date}
	if f.swappable {
		m.monthFirst = format(year, day, month)
	}
	return m
}

// number reads digits or the first three letters of a month.
func number(s string) int {
	if n, err := strconv.Atoi(s); err == nil {
		return n
	}
	const months = "janfebmaraprmayjunjulaugsepoctnovdec"
	return strings.Index(months, strings.ToLower(s))/len("jan") + 1
}

// format returns a date as YYYY-MM-DD, or "" if the calendar lacks it.
func format(year, month, day int) string {
	// A year of two digits lies between 1970 and 2069.
	switch {
	case year < 70:
		year += 2000
	case year < 100:
		year += 1900
	}
	// time.Date carries 30 February over into March.
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if int(t.Month()) != month || t.Day() != day {
		return ""
	}
	return t.Format(time.DateOnly)
}
