package dates

import (
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2024-03-25": {
			"2024-03-25", "2024/3/25", "2024.03.25", "2024–03–25", "2024年3月25日",
			"2024-03-25T10:30:00Z", "2024-03-25 10:30 +0100", "2024-03-25 10:30 UTC",
			"March 25th, 2024", "Mon, mar. 25 2024", "Monday 25th of March, 2024", "25-Mar-2024", "2024-Mar-25",
			"25.03.2024", "03-25-2024", "25/3/24", "3/25/24",
		},
		"2024-12-03": {"2024-12-03", "3 December 2024"},
		"2024-03-03": {"03/03/2024"},
		"2069-01-31": {"31/1/69"},
		"1970-01-31": {"31/1/70"},
		"":           {"03/04/2024", "2023-02-29", "2024-13-01", "13/13/2024"},
	} {
		for _, spelling := range spellings {
			text := "Mill (" + spelling + ")"
			m, found := Find(text)
			if !found || text[m.Start:m.End] != spelling || m.Resolve(Unknown) != want {
				t.Errorf("Find(%q) = %+v, %t, want %q", text, m, found, want)
			}
		}
	}
}

func TestFindNothing(t *testing.T) {
	for _, text := range []string{"", "Mill 1.2.24", "March 2024", "1824-03-25", "12024-03-25", "2024-03-255"} {
		if m, found := Find(text); found {
			t.Errorf("Find(%q) = %+v", text, m)
		}
	}
}

func TestFindSparesThePatterns(t *testing.T) {
	original := forms
	t.Cleanup(func() { forms = original })
	forms = func() []form {
		t.Error("a text without a year or two slashes was searched")
		return nil
	}
	Find("Mill 1.24.300 for linux/arm")
}

func TestFindPrefersTheSurestForm(t *testing.T) {
	m, _ := Find("1.1.2020 (2024-03-25)")
	if got := m.Resolve(Unknown); got != "2024-03-25" {
		t.Errorf("got %q", got)
	}
}

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		text                 string
		shows                Order
		dayFirst, monthFirst string
	}{
		{"03/04/2024", Unknown, "2024-04-03", "2024-03-04"},
		{"13/04/2024", DayFirst, "2024-04-13", "2024-04-13"},
		{"04/13/2024", MonthFirst, "2024-04-13", "2024-04-13"},
		{"2024-03-04", Unknown, "2024-03-04", "2024-03-04"},
		{"30/02/2024", Unknown, "", ""},
	} {
		m, _ := Find(c.text)
		if m.Shows() != c.shows || m.Valid() != (c.dayFirst != "") {
			t.Errorf("%s: Shows() = %d, Valid() = %t", c.text, m.Shows(), m.Valid())
		}
		if m.Resolve(DayFirst) != c.dayFirst || m.Resolve(MonthFirst) != c.monthFirst {
			t.Errorf("%s resolves to %q and %q", c.text, m.Resolve(DayFirst), m.Resolve(MonthFirst))
		}
	}
}

func TestSettle(t *testing.T) {
	for _, c := range []struct {
		name, dates string
		want        Order
	}{
		{"no dates", "", Unknown},
		{"a day above twelve", "1/2/24 13/1/24 1/3/24", DayFirst},
		{"the same, in second place", "2/1/24 1/13/24 3/1/24", MonthFirst},
		{"proof of both", "13/1/24 1/14/24", Unknown},
		{"rising by day first", "5/1/24 1/2/24 3/3/24", DayFirst},
		{"falling by month first", "3/3/24 2/1/24 1/5/24", MonthFirst},
		{"an invalid date is passed over", "5/1/24 30/2/24 1/2/24 3/3/24", DayFirst},
		{"steady both ways", "1/2/24 3/4/24", Unknown},
		{"steady neither way", "1/1/24 3/3/24 2/2/24", Unknown},
	} {
		var all []Match
		for text := range strings.FieldsSeq(c.dates) {
			m, _ := Find(text)
			all = append(all, m)
		}
		if got := Settle(all); got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, got, c.want)
		}
	}
}
