package gitnotes

import "testing"

// What Read makes of whole repositories is tested in package source.

func TestWebAddress(t *testing.T) {
	for origin, want := range map[string]string{
		"https://www.example.com/farm/mill.git/": "https://example.com/farm/mill",
		"http://example.com:8080/farm/mill":      "http://example.com:8080/farm/mill",
		"git@example.com:farm/mill.git":          "https://example.com/farm/mill",
		"ssh://git@example.com:2222/farm/mill":   "https://example.com/farm/mill",
		"git://example.com/mill":                 "https://example.com/mill",
		"file:///srv/mill.git":                   "",
		"/srv/mill.git":                          "",
		"../mill":                                "",
		`C:\farm\mill`:                           "",
		"alias-of-ssh:farm/mill":                 "",
		"":                                       "",
	} {
		if got := webAddress(origin); got != want {
			t.Errorf("%s: got %q, want %q", origin, got, want)
		}
	}
}

func TestChores(t *testing.T) {
	for subject, want := range map[string]bool{
		"Release v1.2.0":                   true,
		"chore(release): 1.2.0":            true,
		"Generate files for 1.2.0 release": true,
		"Bump version to 1.2.0":            true,
		"Update the changelog":             true,
		"v1.2.0":                           true,
		"Release the lock after a timeout": false,
		"Version the crates' labels":       false,
		"Bump the press from 1.0 to 1.1":   false,
		"Fix a leak on release":            false,
	} {
		if got := chore().MatchString(subject); got != want {
			t.Errorf("%s: got %t", subject, got)
		}
	}
}
