package heading

import (
	"strings"
	"testing"
)

// describe writes a version as "1.0", "name 1.0" or, for a package, "name@1.0".
func describe(versions []Named) []string {
	var out []string
	for _, v := range versions {
		if v.Package {
			out = append(out, v.Name+"@"+v.Version)
		} else {
			out = append(out, strings.TrimSpace(v.Name+" "+v.Version))
		}
	}
	return out
}

func describeCandidate(c Candidate) string {
	parts := describe(c.Versions)
	mark := func(set bool, name string) {
		if set {
			parts = append(parts, name)
		}
	}
	mark(c.Previous != "", "after "+c.Previous)
	mark(c.Dated, "dated")
	mark(c.Unreleased, "unreleased")
	mark(c.Yanked, "yanked")
	mark(c.Loose, "loose")
	return strings.Join(parts, ", ")
}

func TestReadRelease(t *testing.T) {
	for text, want := range map[string]string{
		"1.2.0":                                 "1.2.0",
		"Release notes for V1.2.":               "1.2",
		"[1.2.0] - 2024-03-01":                  "1.2.0, dated",
		"2024-03-01 Version 1.2.0":              "1.2.0, dated",
		"1.2.0-2024-03-01":                      "1.2.0, dated",
		"1.2.0: " + strings.Repeat("oak ", 150): "",

		"v7":                     "7",
		"Version 7":              "7",
		"Release 7":              "7",
		"v.2.0":                  "2.0",
		"Version.2.0":            "2.0",
		"20240301":               "20240301",
		"Mill 42":                "Mill 42, loose",
		"Step 2":                 "",
		"Mill 42b":               "",
		"The mill 42":            "",
		"3 new sieves":           "",
		"sha1.2":                 "",
		"mill.2.0":               "",
		"1.2.x":                  "",
		"1..2":                   "",
		"2024.03.01":             "2024.03.01",
		"2024.03.01 for 3 mills": "2024.03.01, loose",
		"2024.03.01 1.2.0":       "1.2.0, dated",
		"v2024.03.01/1.2.0":      "2024.03.01, 1.2.0",

		"Changes between 1.0 and 1.1": "1.1, after 1.0",
		"Changes from 1.0 to 1.1":     "1.1, after 1.0",
		"Changes from 1.0 and 1.1":    "",
		"Changes between 1.0 to 1.1":  "",
		"Changes from 1.0 or 1.1":     "",
		"Changes from 1.0 1.1":        "",
		"From 1.0 to 1.1":             "",

		"Upgrading to 1.2":             "",
		"Old stone flour mill 1.2":     "Old stone flour mill 1.2, loose",
		"The old stone flour mill 1.2": "",
		"mill@1.2.0":                   "mill@1.2.0",
		"mill/v1.2.0":                  "mill@1.2.0",
		"@orchard/mill 1.2.0":          "@orchard/mill@1.2.0",
		"@1.2.0":                       "1.2.0, loose",
		"Upcoming 1.2":                 "1.2, unreleased",
		"Yanked 1.2":                   "1.2, yanked",

		"2.0 RC 1":      "2.0-rc.1",
		"2.0 beta.12":   "2.0-beta.12",
		"2.0 beta 1234": "2.0, loose",
		"2.0 beta":      "2.0-beta",
		"2.0a1 beta 2":  "2.0a1, loose",

		"v1.2.0/v0.9.0":                 "1.2.0, 0.9.0",
		"mill@1.0, oak@2.0 and elm@3.0": "mill@1.0, oak@2.0, elm@3.0",
		"1.2.0 0.9.0":                   "1.2.0, loose",
		"1.2.0, for Go 1.22":            "1.2.0",
		"1.2.0, needs oak@2.0":          "1.2.0",

		"1.2.0 - The harvest":              "1.2.0",
		"1.2.0 harvest":                    "1.2.0, loose",
		"1.2.0 changes":                    "1.2.0, loose",
		"1.2.0 [YANKED]":                   "1.2.0, yanked",
		"1.2.0 (TBD)":                      "1.2.0, unreleased",
		"1.2.0 (In Progress)":              "1.2.0, unreleased",
		"1.2.0 (2024-03-01) pending sacks": "1.2.0, dated",

		"[Unreleased]":                     "unreleased",
		"Next release":                     "unreleased",
		"Main":                             "unreleased, loose",
		"Mill changes, unreleased so far":  "unreleased",
		"Sieves that are unreleased":       "",
		"Unreleased sieves and how to try": "",
	} {
		c, ok := ReadRelease(text)
		if got := describeCandidate(c); got != want || ok != (want != "") {
			t.Errorf("ReadRelease(%q) = %q, %v; want %q", text, got, ok, want)
		}
	}
}

func TestClean(t *testing.T) {
	unclosed := "<" + strings.Repeat("a", 200) + ">"
	for text, want := range map[string]string{
		"<b>1.2</b>": "1.2", "1.2 { #one }": "1.2", ":ear_of_rice: Fixes": "Fixes",
		"⚠\uFE0F Fixes 👩\u200D🌾": "Fixes",
		" Fixes":                 "Fixes", "Fixes ": "Fixes", "Bug  fixes": "Bug fixes", "Bug\tfixes": "Bug fixes",
		"1.0 → 1.1 + ©": "1.0 → 1.1 + ©", "a < b {c}": "a < b {c}",
		"mill::oak": "mill::oak", "10:30:00": "10:30:00",
		unclosed: unclosed,
	} {
		if got := Clean(text); got != want {
			t.Errorf("Clean(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestUsualHeadingIsNotCopied(t *testing.T) {
	for name, read := range map[string]func(){
		"Clean": func() { Clean("Bug fixes") },
		"Clear": func() { Clear("Bug fixes") },
	} {
		if n := testing.AllocsPerRun(10, read); n != 0 {
			t.Errorf("%s allocates %v times", name, n)
		}
	}
}

func TestSince(t *testing.T) {
	for text, want := range map[string]string{
		"Changelog Since v1.2.3": "1.2.3", "Milling since 1.2": "", "Changes in 1.2": "", "Changes since spring": "",
		strings.Repeat("Ⱥ", 20) + " changes since 1.2": "",
	} {
		if got := Since(text); got != want {
			t.Errorf("Since(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestInFileName(t *testing.T) {
	for file, want := range map[string]string{
		"9.9.9/v1.2.3.md": "1.2.3", `9.9.9\1.2.3`: "1.2.3", "1.2.md": "", "mill.md": "",
		"1.2.3-Release-Notes.md": "1.2.3", "1.2.3-beta.1.md": "1.2.3-beta.1", "1.2.3-alpha.md": "1.2.3-alpha",
		// These letters have another length in lower case.
		"ȺȺȺȺȺȺȺȺ-1.2.3-notes.md": "1.2.3", "İİİ-1.2.3-notes.md": "1.2.3",
	} {
		if got := InFileName(file, 3); got != want {
			t.Errorf("InFileName(%q, 3) = %q, want %q", file, got, want)
		}
	}
}
