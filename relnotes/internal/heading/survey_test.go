package heading

import (
	"strings"
	"testing"
)

// survey reads headings such as "## 1.0|### 1.1", and describes the verdict on
// each, with "-" for one that starts no release.
func survey(t *testing.T, file string) string {
	t.Helper()
	var (
		s          Survey
		candidates []Candidate
		levels     []int
		verdicts   []string
	)
	for line := range strings.SplitSeq(file, "|") {
		marks, text, _ := strings.Cut(line, " ")
		c, ok := ReadRelease(text)
		if !ok {
			t.Fatalf("%q is no candidate", text)
		}
		s.Add(c, len(marks))
		candidates = append(candidates, c)
		levels = append(levels, len(marks))
	}
	for i, c := range candidates {
		versions, ok := s.Accept(c, levels[i])
		switch {
		case !ok:
			verdicts = append(verdicts, "-")
		case len(versions) == 0:
			verdicts = append(verdicts, "unreleased")
		default:
			verdicts = append(verdicts, strings.Join(describe(versions), ","))
		}
	}
	return strings.Join(verdicts, "|")
}

func TestSurvey(t *testing.T) {
	// Each case of the second table follows these, which fix the usual level at 1.
	const usual = "# 9.0.9|# 9.0.8|# 9.0.7|# 9.0.6|# 9.0.5|# 9.0.4|# 9.0.3|# 9.0.2|# 9.0.1|# 9.0.0|# 8.0.1|# 8.0.0|"
	for _, test := range []struct{ name, file, want string }{
		{"no versions", "### Unreleased|# Main", "unreleased|-"},
		{"named number is no evidence", "# Mill 42|#### Unreleased", "-|unreleased"},
		{"three numbers weigh more", "# 1.2|## 1.2.0", "-|1.2.0"},
		{"firm weighs more", "# Oak 3.0.0|## 1.2", "-|1.2"},
		{"common lines one level down", "# 2.0.0|## 1.2|### 1.1", "2.0.0|1.2|-"},
		{"common deep level", "# 2.0.0|#### 1.2.0", "2.0.0|1.2.0"},
		{"common nested package", "# 2.0.0|## oak@1.2.0", "2.0.0|oak@1.2.0"},
		{"one loose line", "# Mill 1.2", "-"},
		{"only loose lines", "# Mill 1.2|# Mill 1.1", "Mill 1.2|Mill 1.1"},
		{"nothing firm", "# Mill 3.0.0|## Mill 2.0.0|## Mill 1.0.0", "Mill 3.0.0|Mill 2.0.0|Mill 1.0.0"},
		{"loose above, nothing firm", "# 3.0.0 oak|## 2.0.0 elm|## 1.0.0 ash", "3.0.0|2.0.0|1.0.0"},
		{"usual name nested", "# Mill 3.0.0|# Mill 2.0.0|## Mill 1.0.0", "Mill 3.0.0|Mill 2.0.0|Mill 1.0.0"},
		{"renamed", "# Mill 2.0.0|# Quern 1.0.0", "Mill 2.0.0|Quern 1.0.0"},
		{"names count up", "# Mill 1.0.0|# Oak 1.0.0", "Mill@1.0.0|Oak@1.0.0"},
		{"a name returns", "# Mill 3.0.0|# Oak 2.0.0|# Mill 1.0.0", "Mill@3.0.0|Oak@2.0.0|Mill@1.0.0"},
		{"one name of one word", "# Mill 1.0.0|# Old oak 2.0.0", "Mill 1.0.0|Old oak 2.0.0"},
		{"titles among bare versions", "# Mill 1.0.0|# Oak 2.0.0|# 3.0.0", "Mill 1.0.0|Oak 2.0.0|3.0.0"},
	} {
		if got := survey(t, test.file); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
	for _, test := range []struct{ name, file, want string }{
		{"unreleased", "## Unreleased|### Unreleased|# Main|## Main", "unreleased|-|unreleased|-"},
		{"single number", "# v7|## v6|# Mill 42", "7|-|-"},
		{"line", "# 7.1|## 7.0", "7.1|-"},
		{"patch", "## 7.0.1|### 7.0.0", "7.0.1|-"},
		{"two plain lines", "####### 7.0.1|####### 7.0.0", "-|-"},
		{"three plain lines", "####### 7.0.2|####### 7.0.1|####### 7.0.0", "7.0.2|7.0.1|7.0.0"},
		{"repeated inside", "## 8.0.0|## 8.0 (2024-03-01)", "-|-"},
		{"its line inside", "# 7.1.2|## 7.1 (2024-03-01)", "7.1.2|-"},
		{"repeated beside", "# 8.0.0 notes|# 8.0.0", "-|8.0.0"},
		{"nested packages", "## oak@1.0.0|## elm@1.0.0 (2024-03-01)", "-|elm@1.0.0"},
		{"dated", "#### 7.0 (2024-03-01)|# Oak 6.0 (2024-02-01)|## Elm 5.0 (2024-01-01)", "7.0|Oak 6.0|-"},
		{"dated with a recurring name", "## Oak 6.0 (2024-02-01)|## Oak 5.0 (2024-01-01)", "Oak 6.0|Oak 5.0"},
		{"loose", "# Oak 7.0.0|## Elm 6.0.0|# Ash 5.0", "Oak 7.0.0|-|-"},
		{"usual name", "# Mill 7.2|# Mill 7.1|## Mill 7.0", "Mill 7.2|Mill 7.1|-"},
		{"two numbers for one release", "# 0.7.0/8.7.0", "8.7.0"},
		{"two packages", "# oak@1.0.0, elm@2.0.0", "oak@1.0.0,elm@2.0.0"},
	} {
		want := strings.ReplaceAll(usual, "# ", "") + test.want
		if got := survey(t, usual+test.file); got != want {
			t.Errorf("%s: got %q, want %q", test.name, got, want)
		}
	}
}
