package heading

import "testing"

func TestASkippedVersionStandsAlone(t *testing.T) {
	for line, want := range map[string]bool{
		"2.0.3: skipped":         true,
		"2.0.3 (Skipped)":        true,
		"v2.0.3 - skipped.":      true,
		"2.0.3 skipped":          false,
		"2.0.3: tests skipped":   false,
		"2.0.3: skipped the lid": false,
	} {
		if got := Bare(line); got != want {
			t.Errorf("Bare(%q) = %t", line, got)
		}
	}
}
