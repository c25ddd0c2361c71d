package relnotes

import "time"

// Date is a day, written YYYY-MM-DD. Dates order as strings do.
type Date string

// Time returns the start of the day in UTC, or the zero time if d is no date.
func (d Date) Time() time.Time {
	t, _ := time.Parse(time.DateOnly, string(d)) // the zero time on failure
	return t
}

// day returns the release's date, else the day on which it was first seen.
func (r *Release) day() Date {
	if r.Date != "" || r.FirstSeen.IsZero() {
		return r.Date
	}
	return Date(r.FirstSeen.UTC().Format(time.DateOnly))
}
