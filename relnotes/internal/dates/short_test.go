package dates

import "testing"

func TestYearsOfTwoDigits(t *testing.T) {
	for text, want := range map[string]string{
		"3 Oct 95":                   "1995-10-03",
		"Changes in 0.9 (3 Oct 95)":  "1995-10-03",
		"1.2: 3rd October '95.":      "1995-10-03",
		"1.2b 3 Oct 95":              "1995-10-03",
		"1.2 - Tue, 3 Oct 95 10:30":  "1995-10-03",
		"1.2 Oct 3, 95":              "1995-10-03",
		"1.2 released 03-Oct-05":     "2005-10-03",
		"1.2, released on 3 Oct 05":  "2005-10-03",
		"Beta 2 Oct 15 (3 Oct 95)":   "1995-10-03",
		"3 Oct 95, again 2024-03-25": "2024-03-25",
		"1.2 Oct 15":                 "",
		"1.2-3 Oct 15":               "",
		"Beta 2 Oct 15":              "",
		"3 Oct 12:30, 14 fixes":      "",
		"3 Oct 10.2, 14 fixes":       "",
		"3 Oct 955":                  "",
		"March 3, 12 fixes":          "",
		"3 set 10":                   "",
		"3 lids 95":                  "",
	} {
		m, found := Find(text)
		if got := m.Resolve(Unknown); got != want || found != (want != "") {
			t.Errorf("Find(%q) = %q, %t, want %q", text, got, found, want)
		}
	}
}
