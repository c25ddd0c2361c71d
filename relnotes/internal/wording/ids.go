package wording

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/util"
)

// database is a list of vulnerabilities, known by the form of its ids.
type database struct {
	// prefixes are the spellings of an id's start; the first is the right one.
	prefixes []string
	// number returns the rest of the id that starts s, in its right spelling, or "".
	number func(s string) string
}

var (
	cve = database{[]string{"CVE-", "cve-"}, yearAndSerial(4)}
	// others has no "go-" in small letters, since many a module's name ends so.
	others = []database{
		{[]string{"GHSA-", "ghsa-"}, threeGroups},
		{[]string{"GO-"}, yearAndSerial(4)},
		{[]string{"RUSTSEC-", "rustsec-"}, yearAndSerial(4)},
		{[]string{"PYSEC-", "pysec-"}, yearAndSerial(1)},
	}
	allDatabases = slices.Concat(others, []database{cve})
)

// dashesInID is the fewest dashes that an id of any database has.
const dashesInID = 2

// CVEs returns the CVE ids in text, sorted.
func CVEs(text string) []string { return findIDs(text, cve) }

// SecurityIDs returns the GHSA, GO, RUSTSEC and PYSEC ids in text, sorted.
func SecurityIDs(text string) []string { return findIDs(text, others...) }

// VulnerabilityID returns text in its right spelling if it is one id of any database and nothing else, or "".
func VulnerabilityID(text string) string {
	id := leadingID(strings.ToUpper(text))
	if len(id) != len(text) {
		return ""
	}
	return id
}

// StartsWithCVE reports whether text is titled by a CVE id, or by that of another database.
func StartsWithCVE(text string) bool {
	const longest = 32
	start := firstBytes(strings.TrimLeft(text, "[*"), longest)
	return strings.Count(start, "-") >= dashesInID && leadingID(strings.ToUpper(start)) != ""
}

func leadingID(text string) string {
	for _, d := range allDatabases {
		if id := d.idAt(text, 0); id != "" {
			return id
		}
	}
	return ""
}

// findIDs goes from dash to dash, since every prefix ends in one and most notes have few.
func findIDs(text string, databases ...database) []string {
	var ids []string
	for end := 0; ; {
		next := strings.IndexByte(text[end:], '-')
		if next < 0 {
			break
		}
		dash := end + next
		end = dash + 1
		if !startsWithGroup(text[end:]) {
			continue
		}
		start := dash
		for start > 0 && isLetter(text[start-1]) {
			start--
		}
		for _, d := range databases {
			if id := d.idAt(text, start); id != "" {
				ids = append(ids, id)
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// startsWithGroup reports whether s starts as every id goes on after its prefix: with four characters and a dash.
func startsWithGroup(s string) bool { return len(s) > len("2024") && s[len("2024")] == '-' }

// idAt returns the id that starts at a place in text, or "".
func (d database) idAt(text string, start int) string {
	for _, prefix := range d.prefixes {
		rest, found := strings.CutPrefix(text[start:], prefix)
		if !found {
			continue
		}
		if number := d.number(rest); number != "" {
			return d.prefixes[0] + number
		}
	}
	return ""
}

// yearAndSerial reads "2024-12345". The ids began in 1999, so one of another century is an example.
func yearAndSerial(fewestDigits int) func(string) string {
	return func(s string) string {
		year := leadingDigits(s)
		rest, hasDash := strings.CutPrefix(s[len(year):], "-")
		serial := leadingDigits(rest)
		realYear := len(year) == 4 && (year == "1999" || strings.HasPrefix(year, "20"))
		if !realYear || !hasDash || len(serial) < fewestDigits {
			return ""
		}
		return year + "-" + serial
	}
}

// threeGroups reads GitHub's "2c3f-4g5h-6j7m".
func threeGroups(s string) string {
	const shape = "xxxx-xxxx-xxxx"
	if len(s) < len(shape) || (len(s) > len(shape) && util.IsAlphaNumeric(s[len(shape)])) {
		return ""
	}
	for i := range len(shape) {
		fits := s[i] == '-'
		if shape[i] == 'x' {
			fits = util.IsAlphaNumeric(s[i])
		}
		if !fits {
			return ""
		}
	}
	id := strings.ToLower(s[:len(shape)])
	if id == shape {
		return "" // a template's placeholder
	}
	return id
}

func leadingDigits(s string) string { return s[:len(s)-len(strings.TrimLeft(s, "0123456789"))] }

func isLetter(c byte) bool { return util.IsAlphaNumeric(c) && !util.IsNumeric(c) }
