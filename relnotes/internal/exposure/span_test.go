package exposure

import (
	"slices"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

func TestSpans(t *testing.T) {
	for line, want := range map[string]string{
		"mill v1.1.0 - v1.1.4":        "1.1.0 1.1.4",
		"1.1.0 through 1.2.0":         "1.1.0 1.1.4 1.1.5 1.2.0",
		"mill-v1.1.4":                 "1.1.4",
		"1.1.4, 1.2.0":                "1.1.4 1.2.0",
		"<= v1.1.4":                   "1.0.0 1.1.0 1.1.4",
		"<= v1.1.?":                   "1.0.0 1.1.0 1.1.4 1.1.5",
		"< 1.1":                       "1.0.0",
		"Prior to 1.1.4":              "1.0.0 1.1.0",
		">= 1.1, < 1.1.5":             "1.1.0 1.1.4",
		">= 1.1.4, <= 1.1.5, < 1.1.0": "1.0.0 1.1.4 1.1.5",
		"1.2.0, and <= 1.0.0":         "1.0.0 1.2.0",
		"1.1.0 and earlier":           "1.0.0 1.1.0",
		"every mill":                  "",
	} {
		var covered []string
		for _, text := range []string{"1.0.0", "1.1.0", "1.1.4", "1.1.5", "1.2.0"} {
			v, _ := version.Parse(text)
			if slices.ContainsFunc(readSpans(line), func(s span) bool { return s.covers(v) }) {
				covered = append(covered, text)
			}
		}
		if got := strings.Join(covered, " "); got != want {
			t.Errorf("%q covers %q, want %q", line, got, want)
		}
	}
}
