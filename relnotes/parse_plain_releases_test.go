package relnotes_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func TestReleasesOfPlainText(t *testing.T) {
	const hash = "0123456789abcdef0123456789abcdef01234567"
	for text, want := range map[string]string{
		"1.3 (not yet released)\n\n-\n\n1.2.1 (03-Mar-2024)\n1.2.0 (02-Mar-2024)\n\n#1: Oil\n#2: Sweep\n#3: Mend": "1.3 unreleased 0; 1.2.1 0; 1.2.0 3",
		"Release 1.3 XXX XXXXXX XX XXXX\n  Bug fixes:\n  #1 #2  Oil\n     #3  Sweep\n     #4  Mend":               "1.3 unreleased 3",
		"Changes in 1.3 (xx Jan 2024)\n- Oil": "1.3 unreleased 1",
		"CHANGED FROM 1.2a TO 1.2b\n\n* Oil\n\nCHANGES FROM 1.2 TO 1.2a\n\n* Mend\n\nCHANGES FROM 1.1 TO 1.2\n\n* Sweep":  "1.2b 1; 1.2a 1; 1.2 1",
		"Changes in 1.2a\n\nChanges in 1.2\n\nChanges in 1.1":                                                             "1.2a 0; 1.2 0; 1.1 0",
		"Changes in 1.1\n\nChanges in 1.2\n\nChanges in 1.2a":                                                             "1.2a 0; 1.2 0; 1.1 0",
		"Changes in 1.2\n\nChanges in 1.2a\n\nChanges in 1.1":                                                             "1.2 0; 1.2a early 0; 1.1 0",
		"Changes in 1.1\n\nChanges in 1.2a\n\nChanges in 1.2":                                                             "1.2 0; 1.2a early 0; 1.1 0",
		"## 1.0.0\n\n## 1.0.0-a\n\n## 1.0.0a":                                                                             "1.0.0a 0; 1.0.0 0; 1.0.0-a early 0",
		"## 1.3.0 (2024-XX-XX)\n\n- Oil":                                                                                  "1.3.0 unreleased 1",
		"2024.03.05, Version 1.0.0 (Stable)\n\n* Oil\n\n2024.03.01, Version 1.0.0-rc1 (Unstable), " + hash + "\n\n* Mend": "1.0.0 1; 1.0.0-rc1 early 1",
	} {
		c, err := relnotes.Parse(t.Context(), strings.NewReader(text), &relnotes.ParseOptions{File: "CHANGES"})
		if err != nil {
			t.Fatal(err)
		}
		var all []string
		for _, r := range c.Releases {
			name := string(r.Version)
			if r.Unreleased {
				name += " unreleased"
			}
			if r.Prerelease {
				name += " early"
			}
			all = append(all, fmt.Sprint(name, " ", len(r.Entries)))
		}
		if got := strings.Join(all, "; "); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
