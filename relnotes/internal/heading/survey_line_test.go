package heading

import "testing"

func TestReleasesThatBreakTheHabitsOfTheirFile(t *testing.T) {
	const named, read = "## Mill 2.0.1 (2024-03-05)|## Mill 2.0.0|## Mill 1.2.1|", "Mill 2.0.1|Mill 2.0.0|Mill 1.2.1|"
	for _, test := range []struct{ name, file, want string }{
		{"two numbers after the patches", named + "## Mill 1.2", read + "Mill 1.2"},
		{"a level above them", named + "# What's new in Mill 1.2", read + "Mill 1.2"},
		{"without a name", "## 1.2.2|## 1.2.1|# 1.2", "1.2.2|1.2.1|1.2"},
		{"with only a candidate for 1.2.0", "## 1.2.1|# 1.2|## 1.2.0-rc.1", "1.2.1|1.2|1.2.0-rc.1"},
		{"a group before its patches", "# 1.3|## 1.3.1|# 1.2|## 1.2.1", "-|1.3.1|-|1.2.1"},
		{"a topic of a candidate", "## 1.2.0-rc.1|# 1.2", "1.2.0-rc.1|-"},
		{"a section of a patch", named + "### Mill 1.2", read + "-"},
		{"a topic", named + "## Mill 1.2 wheels", read + "-"},
		{"another program", named + "## Oak 1.2", read + "-"},
		{"the file has 1.2.0", named + "## Mill 1.2|## Mill 1.2.0", read + "-|Mill 1.2.0"},
		{"three numbers after four", named + "## Mill 1.1.3.1|## Mill 1.1.3", read + "Mill 1.1.3.1|Mill 1.1.3"},

		{"a level too deep", named + "### Mill v1.1.0", read + "Mill 1.1.0"},
		{"two levels too deep", named + "#### Mill v1.1.0", read + "-"},
		{"a deep topic", named + "### Mill 1.1.0 wheels", read + "-"},
		{"a deep line", named + "### Mill 1.1", read + "-"},
		{"a deep dependency", named + "### Oak 1.1.0", read + "-"},

		{"two lines joined by a word", "## 2.0.1 and 1.9.1|## 2.0.0|## 1.9.0|## 1.8.0", "1.9.1,2.0.1|2.0.0|1.9.0|1.8.0"},
		{"patches in braces", "## v1.2.{3,4, 5} (2024-03-05)|## 1.2.{oak}", "1.2.3,1.2.4,1.2.5|1.2"},
		{"a version to be decided", "## TBD|## 1.2.0|### TBD", "unreleased|1.2.0|-"},
	} {
		if got := survey(t, test.file); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
