package unread_test

import "testing"

func TestAHeadingWithTwoNumbersIsAGroupOnlyWithoutNotes(t *testing.T) {
	for text, want := range map[string]string{
		"# 1.2\n- Oil\n## R1.2.1\n- Wax":              "0:1.2",
		"# 1.2\n### Fixed\n- Oil\n## R1.2.1":          "0:1.2",
		"## R1.2.1\n- Wax\n## 1.2\n- Oil":             "2:1.2",
		"# 1.2\n## R1.2.1\n- Wax":                     "",
		"# 1.2\nThe autumn line.\n## R1.2.1\n- Wax":   "",
		"# 1.2\n- Oil\n## R1.2.1\n## R1.2.0":          "",
		"## R1.2.1\n### 1.2\n- Oil":                   "",
		"## R1.2.1\n\n1.2\n- Oil":                     "",
		"## R1.2.1\n## 1.2 wheels and sacks\n- Oil":   "",
		"## R1.2.1\n### 1.2 beta\n- Oil\n## R1.1.0\n": "1:1.2",
	} {
		if got := find(t, text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestASentenceAboutARangeIsNoHeading(t *testing.T) {
	for line, want := range map[string]string{
		"Notes for 1.0.0 (2020-Jan-31) through 1.1.0 (2023-Nov-27) are in the attic": "",
		"1.0.0 (2020-01-31) to the mill":                                             "3:1.0.0",
		"1.0.0 (2020-01-31), with Oak 2.1":                                           "3:1.0.0",
		"### 1.0.0 to 1.1.0 (2020-01-31)":                                            "3:1.0.0",
	} {
		if got := find(t, "## R1.2.0\n- Oil\n\n"+line); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestWhatTheReleasesShowOfAFile(t *testing.T) {
	for text, want := range map[string]string{
		// The major versions, with one to spare at each end.
		"## R5.0.0\n## R3.0.0\n### 6.0.0":  "2:6.0.0",
		"## R5.0.0\n## R3.0.0\n### 7.0.0":  "",
		"## R5.0.0\n## R3.0.0\n### 2.0.0":  "2:2.0.0",
		"## R5.0.0\n## R3.0.0\n### 1.0.0":  "",
		"## R3.0.0\n## R5.0.0\n### 2.0.0":  "2:2.0.0",
		"## R5.0.0\n## Rwinter\n### 1.0.0": "",
		// A number in an address is no version, and a dotted date is none either.
		"## R1.3.0\n### [Oil](oil-1.2.0.md)":                                  "",
		"## R1.3.0 [x]\n## R1.2.0 [x]\n## Date: 25.03.2024\n- Oil\n## R1.1.0": "2:",
		// A release's own heading is never flagged, whatever the reader called it.
		"## R1.3.0\n## Rwinter 1.2.0 (2024-03-05) [x]": "",
		// A heading of a version that was read is no missed release.
		"## R1.3.0\n## R1.2.0\n### 1.2.0": "",
		// A date that only the rough pattern knows still makes a heading of a line.
		"## R1.3.0 [x]\n\nSpring 1.2.0, 5 Thermidor 2024": "2:1.2.0",
		"## R1.3.0\n\nSpring 1.2.0, Thermidor":            "",
		// The notes may follow at once, or after two blank lines, and no later.
		"## R1.3.0\nWords\n1.2.0\n\n\n- Oil":   "2:1.2.0",
		"## R1.3.0\nWords\n1.2.0\n\n\n\n- Oil": "",
		// Code and comments hold no headings, and do not end the search.
		"## R1.3.0\n```\n```\n### 1.2.0":                       "3:1.2.0",
		"## R1.3.0\n<!--\n== 1.2.0 ==\n-->":                    "",
		"## R1.3.0\n```\n== 1.2.0 ==\n```":                     "",
		"## R1.3.0\n#### 1.1.0\n##### 1.0.0":                   "1:1.1.0",
		"## R1.3.0\n## R1.2.0\n## Sprint\n- Oil\n## R1.1.0":    "2:",
		"## R1.3.0\n## R1.2.0\n## Harvest 7\n- Oil\n## R1.1.0": "2:",
	} {
		if got := find(t, text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
