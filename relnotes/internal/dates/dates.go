// Package dates finds the dates that people write in release headings.
package dates

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Order says which number comes first in a date such as 03/04/2024.
type Order int

// The orders that a date can show.
const (
	Unknown Order = iota
	DayFirst
	MonthFirst
)

// Match is a date found in a text.
type Match struct {
	// Start and End delimit the date in the text.
	Start, End int
	// dayFirst and monthFirst are the two readings as YYYY-MM-DD; one that is
	// not in the calendar is empty.
	dayFirst, monthFirst string
}

// Shows returns the order that this date proves for its file.
func (m Match) Shows() Order {
	switch {
	case m.dayFirst != "" && m.monthFirst == "":
		return DayFirst
	case m.dayFirst == "" && m.monthFirst != "":
		return MonthFirst
	}
	return Unknown
}

// Valid reports whether the calendar has the date in either reading.
func (m Match) Valid() bool { return m.dayFirst != "" || m.monthFirst != "" }

// Resolve returns the date as YYYY-MM-DD, or "" if it is invalid or if it is
// ambiguous and the order is unknown.
func (m Match) Resolve(order Order) string {
	if shown := m.Shows(); shown != Unknown {
		order = shown
	}
	switch {
	case order == DayFirst || m.dayFirst == m.monthFirst:
		return m.dayFirst
	case order == MonthFirst:
		return m.monthFirst
	}
	return ""
}

const (
	monthName = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?`
	dayNumber = `(\d{1,2})(?:st|nd|rd|th)?`
	weekday   = `(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?`
	yearNum   = `((?:19|20)\d\d)`
)

type pattern struct {
	re *regexp.Regexp
	// year, month and day are submatch indexes.
	year, month, day int
	// swappable marks the all-number form, where day and month may trade places.
	swappable bool
}

var patterns = sync.OnceValue(func() []pattern {
	re := func(s string) *regexp.Regexp { return regexp.MustCompile(`(?i)` + s) }
	return []pattern{
		{re: re(`\b` + yearNum + `(?:[-/.‐‑–]|年 ?)(\d{1,2})(?:[-/.‐‑–]|月 ?)(\d{1,2})(?:日|[T ]\d\d:\d\d[\d:.]*(?:Z| ?[+-]\d\d:?\d\d| UTC)?|\b)`), year: 1, month: 2, day: 3},
		{re: re(`\b` + weekday + monthName + ` +` + dayNumber + `,? +` + yearNum + `\b`), year: 3, month: 1, day: 2},
		{re: re(`\b` + weekday + dayNumber + `\.?(?: of)?[ /-]+` + monthName + `,?[ /-]+` + yearNum + `\b`), year: 3, month: 2, day: 1},
		{re: re(`\b` + yearNum + `[ /-]` + monthName + `[ /-]` + dayNumber + `\b`), year: 1, month: 2, day: 3},
		{re: re(`\b(\d{1,2})[-/.](\d{1,2})[-/.]` + yearNum + `\b`), year: 3, month: 2, day: 1, swappable: true},
		{re: re(`\b(\d{1,2})/(\d{1,2})/(\d\d)\b`), year: 3, month: 2, day: 1, swappable: true},
	}
})

// Find returns the first date in s.
func Find(s string) (Match, bool) {
	if !hasYear(s) && strings.Count(s, "/") < 2 {
		return Match{}, false
	}
	for _, p := range patterns() {
		at := p.re.FindStringSubmatchIndex(s)
		if at == nil {
			continue
		}
		part := func(i int) int { return number(s[at[2*i]:at[2*i+1]]) }
		year, month, day := part(p.year), part(p.month), part(p.day)
		m := Match{Start: at[0], End: at[1], dayFirst: format(year, month, day)}
		m.monthFirst = m.dayFirst
		if p.swappable {
			m.monthFirst = format(year, day, month)
		}
		return m, true
	}
	return Match{}, false
}

func hasYear(s string) bool {
	digits := 0
	for i := 0; i < len(s) && digits < 4; i++ {
		if digits++; s[i]-'0' > 9 {
			digits = 0
		}
	}
	return digits == 4
}

// Settle returns the one order that the dates of a file agree on. Where none
// shows it by a number above twelve, it is the only order in which they run
// steadily through time.
func Settle(all []Match) Order {
	var seen [3]bool
	for _, m := range all {
		seen[m.Shows()] = true
	}
	if !seen[DayFirst] && !seen[MonthFirst] {
		seen[DayFirst], seen[MonthFirst] = steady(all, DayFirst), steady(all, MonthFirst)
	}
	switch {
	case seen[DayFirst] == seen[MonthFirst]:
		return Unknown
	case seen[DayFirst]:
		return DayFirst
	}
	return MonthFirst
}

// steady reports whether the dates never turn back in the direction they run.
func steady(all []Match, order Order) bool {
	var rises, falls bool
	last := ""
	for _, m := range all {
		date := m.Resolve(order)
		if date == "" {
			continue
		}
		rises, falls = rises || last != "" && date > last, falls || date < last
		last = date
	}
	return !rises || !falls
}

// number reads digits or the first three letters of a month.
func number(s string) int {
	if n, err := strconv.Atoi(s); err == nil {
		return n
	}
	return strings.Index("janfebmaraprmayjunjulaugsepoctnovdec", strings.ToLower(s))/3 + 1
}

func format(year, month, day int) string {
	switch {
	case year < 70:
		year += 2000
	case year < 100:
		year += 1900
	}
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if int(t.Month()) != month || t.Day() != day {
		return ""
	}
	return t.Format(time.DateOnly)
}
