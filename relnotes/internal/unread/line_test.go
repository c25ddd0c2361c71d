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
