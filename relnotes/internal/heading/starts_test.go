package heading

import (
	"strings"
	"testing"
)

func TestReadListed(t *testing.T) {
	for line, want := range map[string]string{
		"1.2.0":                          "1.2.0|",
		"v1.2.0 (March 5, 2024): oil it": "v1.2.0 (March 5, 2024):|oil it",
		"**1.2.0** oil":                  "**1.2.0**|oil",
		"1.2.0 - oil":                    "1.2.0 -|oil",
		"1.2.0 [YANKED] Oil":             "1.2.0 [YANKED]|Oil",
		"1.2.0: Release the brake":       "1.2.0:|Release the brake",
		"1.2.0: --coarse works":          "1.2.0:|--coarse works",
		"Unreleased":                     "Unreleased|",
		"1.2.0 is needed":                "|",
		"**1.2.0: oil**":                 "|",
		"Oil 1.2.0":                      "|",
		"1-2 sacks":                      "|",
	} {
		l, ok := ReadListed(line)
		if got := l.Title + "|" + l.Rest; got != want || ok != (want != "|") {
			t.Errorf("%q gives %q and %v, want %q", line, got, ok, want)
		}
	}
}

func TestLinesAroundARelease(t *testing.T) {
	for _, test := range []struct {
		name    string
		is      func(string) bool
		yes, no []string
	}{{
		name: "DateBelow",
		is: func(text string) bool {
			_, ok := DateBelow(text)
			return ok
		},
		yes: []string{"Released 2024-03-05 by the miller", "2024-03-05, at last", "Version 1.2.0 was released on 2024-03-05."},
		no:  []string{"", "(soon)", "Released", "2024-03-05 is the end", "On 2024-03-05 it ends", "Oak released 2024-03-05"},
	}, {
		name: "Pending",
		is:   Pending,
		yes:  []string{"Unreleased", "Release date: TBD", "Not released yet", "Status: in development", "Released on YYYY-MM-DD"},
		no:   []string{"", "Released", "Pending orders", "Unreleased" + strings.Repeat(".", 40)},
	}, {
		name: "LabelsDate",
		is:   LabelsDate,
		yes:  []string{"Date: today", "Released"},
		no:   []string{"", "Oil released"},
	}, {
		name: "OnlyInvites",
		is:   OnlyInvites,
		yes:  []string{"", "Click to expand", "12 changes"},
		no:   []string{"Hopper changes"},
	}, {
		name: "NamesOlder",
		is:   NamesOlder,
		yes:  []string{"Older releases", "History"},
		no:   []string{"Releases", "Older sacks"},
	}, {
		name: "SameVersion",
		is:   func(text string) bool { return SameVersion(text, "Mill v1.2.0") },
		yes:  []string{"1.2.0 notes"},
		no:   []string{"1.2.1", "Mill"},
	}, {
		name: "Classifies",
		is:   func(text string) bool { return ReadSection(text).Classifies() },
		yes:  []string{"Fixed (2 changes)", "Added [3]", "Security (v1.0.2)", "Fixes for 1.0.2", "1.0.2 Contributors"},
		no:   []string{"Hopper (2 changes)", "Oak 1.2 fixes", "Changes in 1.2"},
	}} {
		for want, lines := range map[bool][]string{true: test.yes, false: test.no} {
			for _, line := range lines {
				if test.is(line) != want {
					t.Errorf("%s: %q gives %v", test.name, line, !want)
				}
			}
		}
	}
}

func TestOwnVersions(t *testing.T) {
	// The first heading of each file is the one that is judged.
	for file, want := range map[string]string{
		"1.2.0/0.9.0":       "1.2.0",
		"1.2.0/0.9.0 0.8.0": "0.9.0",
		"1.2.0/0.9.0 1.1.1 1.1.0/0.8.0 0.7.0 0.6.0": "1.2.0",
		"0.9.0/0.2.0":                                 "0.9.0",
		"1.5.0/1.4.3/1.5.0":                           "1.4.3 1.5.0",
		"2.0.1/1.9.1 2.0.0 1.9.0 1.8.0":               "1.9.1 2.0.1",
		"1.9.1/0.3.0 1.9.0 1.8.0 1.7.0":               "1.9.1",
		"1.2.0/0.9.0 0.8.0 1.1.0/0.7.0 1.0.0 1.0.0-1": "0.9.0",
	} {
		var s series
		var all []Candidate
		for text := range strings.FieldsSeq(file) {
			c, _ := ReadRelease(text)
			s.add(c.Versions)
			all = append(all, c)
		}
		var own []string
		for _, v := range s.own(all[0].Versions) {
			own = append(own, v.Version)
		}
		if got := strings.Join(own, " "); got != want {
			t.Errorf("%q gives %q, want %q", file, got, want)
		}
	}
}
