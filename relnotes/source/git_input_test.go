package source

import (
	"os"
	"testing"
)

func TestWhichInputsAreRepositories(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, file := range []string{"git:notes", "old.git"} {
		if err := os.WriteFile(file, nil, 0o600); err != nil {
			t.Skipf("this system cannot name a file so: %v", err)
		}
	}
	if err := os.MkdirAll("bare.git/objects", 0o700); err != nil {
		t.Fatal(err)
	}
	for input, want := range map[string]string{
		"git:.":                                         ".#",
		"git:../mill#docs/../NEWS":                      "../mill#NEWS",
		"git:https://example.com/mill#/press/":          "https://example.com/mill#press",
		"git://example.com/mill":                        "git://example.com/mill#",
		"git@example.com:farm/mill.git":                 "git@example.com:farm/mill.git#",
		"https://example.com/mill.git#press":            "https://example.com/mill.git#press",
		"https://github.com/farm/mill/?tab=readme":      "https://github.com/farm/mill#",
		"https://github.com/farm/mill#readme":           "https://github.com/farm/mill#",
		"https://codeberg.org/farm/mill":                "https://codeberg.org/farm/mill#",
		"https://gitlab.com/farm/barn/mill":             "https://gitlab.com/farm/barn/mill#",
		"bare.git":                                      "bare.git#",
		"https://github.com/farm/mill/blob/v1/NEWS":     "",
		"https://gitlab.com/farm/mill/-/raw/v1/NEWS":    "",
		"https://gitlab.com/api/v4/projects/1/releases": "",
		"https://example.com/farm/mill":                 "",
		"git:notes":                                     "",
		"old.git":                                       "",
	} {
		got := ""
		if location, inside, ok := asRepository(input); ok {
			got = location + "#" + inside
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", input, got, want)
		}
	}
}
