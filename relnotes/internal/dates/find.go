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
	ordinal   = twoDigits + `(?:st|nd|rd|d|th|er|ste|de|:?[ea]|\.?[º°]|-?го)?`
	// monthName takes any Latin or Cyrillic word, for a table to judge. So the patterns stay small.
	monthName = `((?-i:[A-Za-zÀ-ÖØ-öø-žЀ-ӿ])+)\.?`
	weekday   = `(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +)?`
	// gap parts a day from its month. The " - " of "Beta 2 - March 2024" does not.
	gap = `(?: +|[/-])`
	// A time with a dot needs a word to tell it from a version, as in "3.20 P.M." and "14.30 Uhr".
	timeWord  = ` ?(?:[ap]\.?m\b\.?|uhr\b)`
	timeOfDay = `(?:\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?:` + timeWord + `)?|\d\d?\.\d\d` + timeWord + `)`
	zone      = `(?: ?(?-i:Z|UTC|MSK|[A-Z]{1,3}T)\b)?(?: ?[+-]\d\d:?\d\d\b|[+-]\d\d?(?::\d\d)?\b)?`
	clock     = timeOfDay + zone
	// timeAfter is the time that may follow a date.
	timeAfter = `(?:T|,? +(?:(?:at|um|à|om|kl\.?|@) )?)` + clock
	// end closes a date. Russian and Polish put a letter for "year" after it.
	end = `(?:` + timeAfter + `|\b(?: ?(?:года|г\.?|roku\b|r\.))?)`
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
	// named marks the forms whose month is a word.
	named bool
	// short marks the forms with a month's name and a year of two digits, which other numbers can resemble.
	short bool
}

// forms are in the order of the package's doc comment, the surest first.
var forms = sync.OnceValue(func() []form {
	compile := func(parts ...string) *regexp.Regexp { return regexp.MustCompile(`(?i)\b` + strings.Join(parts, "")) }
	const (
		afterYear  = `(?:` + separator + `|年 ?)`
		afterMonth = `(?:` + separator + `|月 ?)`
		afterDay   = `(?:日|` + end + `)`
	)
	return []form{{
		pattern: compile(fullYear, afterYear, twoDigits, afterMonth, twoDigits, afterDay),
		year:    1, month: 2, day: 3,
	}, {
		pattern: compile(weekday, monthName, gap, ordinal, `(?:, *|`, gap, `)`, fullYear, end),
		month:   1, day: 2, year: 3, named: true,
	}, {
		pattern: compile(weekday, ordinal, `(?:\.? (?:of|de) |\.?`, gap, `|\.)`, monthName,
			`(?: del? |,?[ /-]+|\.)`, fullYear, end),
		day: 1, month: 2, year: 3, named: true,
	}, {
		pattern: compile(twoDigits, ` - `, monthName, ` - `, fullYear, end),
		day:     1, month: 2, year: 3, named: true,
	}, {
		pattern: compile(weekday, monthName, ` +`, ordinal, `,? +`, clock, `,? +`, fullYear, `\b(?: [+-]\d{4}\b)?`),
		month:   1, day: 2, year: 3, named: true,
	}, {
		pattern: compile(weekday, ordinal, `\.? +`, monthName, ` +`, clock, ` +`, fullYear, `\b`),
		day:     1, month: 2, year: 3, named: true,
	}, {
		pattern: compile(fullYear, `,?[ /-]`, monthName, `[ /-]`, ordinal, end),
		year:    1, month: 2, day: 3, named: true,
	}, {
		// With spaces between them, only numbers that are written in full make a date.
		pattern: compile(fullYear, `\.? ([01]\d)\.? ([0-3]\d)`, end),
		year:    1, month: 2, day: 3,
	}, {
		// With spaces after its dots, a date is Czech or German, and has the day first.
		pattern: compile(twoDigits, `\. `, twoDigits, `\. ?`, fullYear, end),
		day:     1, month: 2, year: 3,
	}, {
		pattern: compile(twoDigits, `[-/.]`, twoDigits, `[-/.]`, fullYear, end),
		day:     1, month: 2, year: 3, swappable: true,
	}, {
		// Only slashes will do here, because 1.2.24 is a version.
		pattern: compile(twoDigits, `/`, twoDigits, `/`, shortYear, end),
		day:     1, month: 2, year: 3, swappable: true,
	}, {
		pattern: compile(weekday, ordinal, `\.?`, gap, monthName, `,?`, gap, `'?`, shortYear, end),
		day:     1, month: 2, year: 3, named: true, short: true,
	}, {
		// The 12 of "March 3, 12 fixes" is no year, so this form is only for the last century.
		pattern: compile(weekday, monthName, gap, ordinal, `,?`, gap, `'?([7-9]\d)`, end),
		month:   1, day: 2, year: 3, named: true, short: true,
	}}
})

// Find returns a date in s: the first of those in the surest form.
func Find(s string) (Match, bool) {
	// Most texts have no date. Sparing them the patterns saves 8% of an upgrade run.
	mayBeShort := hasShortYear(s) && hasMonthName(s)
	if !mayBeShort && !hasYear(s) && strings.Count(s, "/") < 2 {
		return Match{}, false
	}
	named := mayBeShort || hasMonthName(s)
	for _, f := range forms() {
		if f.named && !named {
			continue
		}
		m, found := f.find(s)
		if found {
			return m, true
		}
	}
	return Match{}, false
}

// hasYear reports whether s has four digits that start with 19 or 20, and no digit before or after them.
func hasYear(s string) bool {
	const length = 4
	run := 0
	for i := 0; i <= len(s); i++ {
		if i < len(s) && util.IsNumeric(s[i]) {
			run++
			continue
		}
		if run == length && (s[i-length:i-2] == "19" || s[i-length:i-2] == "20") {
			return true
		}
		run = 0
	}
	return false
}

// find returns the first date of this form in s. It passes over what has another word in the month's place.
func (f form) find(s string) (Match, bool) {
	for from := 0; ; {
		at := f.pattern.FindStringSubmatchIndex(s[from:])
		if at == nil {
			return Match{}, false
		}
		m, found := f.read(s[from:], at)
		if found {
			m.Start = withLead(s, from+m.Start)
			m.End += from
		}
		if found && (!f.short || standsApart(s[:m.Start], s[m.End:])) {
			return m, true
		}
		// The number after the word may start a date, as in "1.2 released 03-Oct-05".
		from += at[2*f.month+1]
	}
}

// read makes a Match of the submatch positions that f's pattern found in s.
func (f form) read(s string, at []int) (Match, bool) {
	part := func(i int) string { return s[at[2*i]:at[2*i+1]] }
	year, _ := strconv.Atoi(part(f.year)) // the patterns let only digits through
	day, _ := strconv.Atoi(part(f.day))
	month, known := f.readMonth(part(f.month))
	if !known {
		return Match{}, false
	}
	date := format(year, month, day)
	m := Match{Start: at[0], End: at[1], dayFirst: date, monthFirst: date}
	if f.swappable {
		m.monthFirst = format(year, day, month)
	}
	return m, true
}

// readMonth reads a month's number or name.
func (f form) readMonth(written string) (month int, known bool) {
	if util.IsNumeric(written[0]) {
		month, _ = strconv.Atoi(written) // the patterns let only digits through
		return month, true
	}
	name := fold(written)
	if (f.month < f.day || f.short) && strings.Contains(everydayWords, " "+name+" ") {
		return 0, false
	}
	month, known = months()[name]
	return month, known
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
