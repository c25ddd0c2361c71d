// Package dates finds the dates that people write in release headings.
//
// [Find] knows these forms, and tries them in this order:
//
//	2024-03-25   also with dots or slashes, or as 2024年3月25日
//	March 25th, 2024
//	25 March 2024   also 25. März 2024, 25 de marzo de 2024, 1er mars 2024
//	Mon Mar 25 12:00:00 UTC 2024
//	2024-Mar-25
//	2024 03 25
//	25. 3. 2024
//	25/03/2024   or 03/25/2024, also with dots or dashes
//	25/03/24     or 03/25/24
//	3 Oct 95     also 03-Oct-05 and Oct 3, 95
//
// A month may be named in any of the main European languages. A weekday before
// a date and a time after it are part of the match.
//
// The forms like 25/03/2024 and 25/03/24 may put either the day or the month first,
// so a [Match] keeps both readings. [Settle] finds the order from all the dates of a file,
// and [Match.Resolve] applies it. A date whose order stays in doubt is not guessed.
package dates

import "slices"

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
	// What the date itself proves outranks the order of its file.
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

// Settle returns the one order that the dates of a file agree on. Where none
// shows it by a number above twelve, it is the only order in which they run
// steadily through time.
func Settle(all []Match) Order {
	var dayFirst, monthFirst bool
	for _, m := range all {
		dayFirst = dayFirst || m.Shows() == DayFirst
		monthFirst = monthFirst || m.Shows() == MonthFirst
	}
	if !dayFirst && !monthFirst {
		dayFirst = steady(all, DayFirst)
		monthFirst = steady(all, MonthFirst)
	}
	switch {
	case dayFirst == monthFirst:
		return Unknown
	case dayFirst:
		return DayFirst
	}
	return MonthFirst
}

// steady reports whether the dates never turn back in the direction they run.
func steady(all []Match, order Order) bool {
	var days []string // as YYYY-MM-DD, which sorts by time
	for _, m := range all {
		if m.Valid() {
			days = append(days, m.Resolve(order))
		}
	}
	oldestFirst := slices.IsSorted(days)
	slices.Reverse(days)
	return oldestFirst || slices.IsSorted(days)
}
