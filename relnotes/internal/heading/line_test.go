package heading

import (
	"strings"
	"testing"
)

func TestLines(t *testing.T) {
	for _, test := range []struct {
		name    string
		is      func(string) bool
		yes, no []string
	}{{
		name: "Clear",
		is:   Clear,
		yes:  []string{"<b>1.2</b>", "Mill v7 (2024-03-01)"},
		no:   []string{"Unreleased", "3 sieves", "v7", "Mill 1.2"},
	}, {
		name: "Bare",
		is:   Bare,
		yes:  []string{"1.2.0", "[1.2]:", "Mill 1.2 (2024-03-01)", "v7 2024-03-01"},
		no: []string{
			"Oiled.", "Upgrade to 1.2", "1.2/1.3", "v20", "Mill 1.2", "mill@1.2", "1.2 - harvest", "v7 1/3/99",
			"Old mill 1.2 (2024-03-01)", "1.2 on 2024-03-01.", "1.2 2024-03-01 https://example.org",
			"1.2 2024-03-01 a b c d e f g", "1.2 2024-03-01 " + strings.Repeat("-", 70),
		},
	}, {
		name: "DateOnly",
		is: func(text string) bool {
			_, ok := DateOnly(text)
			return ok
		},
		yes: []string{"2024-03-01", "Released on 2024-03-01", "Published at 2024-03-01"},
		no:  []string{"Released", "Harvest 2024-03-01", "2024-03-01 " + strings.Repeat("*", 50)},
	}, {
		name: "IsLabel inside a paragraph",
		is:   func(line string) bool { return IsLabel(line, false) },
		yes: []string{
			"**The wheel**", "__The wheel__:", "**1.2.0** (2024-03-01)", "Bug fixes:", "Breaking:", "Thanks:",
			"WHEEL:", "*Wheel:*", "_Wheel_:",
		},
		no: []string{
			"**Oil it.**", "**Oil it!**", "**The wheel", "**Wheel** turns", "**a b c d e f g h i**", "Bug fixes",
			"General:", "Wheel:", "水车:", "All of the bug fixes:", "1.2.0",
		},
	}, {
		name: "IsLabel after a blank line",
		is:   func(line string) bool { return IsLabel(line, true) },
		yes:  []string{"Bug fixes", "General:", "1.2.0"},
		no:   []string{"", "Bug fixes.", "| Fixes |", "Miscellaneous regressions", "General", "WHEEL", "Wheel:"},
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
