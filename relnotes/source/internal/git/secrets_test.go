package git

import "testing"

func TestRedact(t *testing.T) {
	for location, want := range map[string]string{ //nolint:gosec // the passwords are made up
		"https://cellar:plums@example.com/orchard.git":    "https://example.com/orchard.git",
		"git:https://token@example.com/orchard#docs/a@b":  "git:https://example.com/orchard#docs/a@b",
		"https://cellar:pl@u/ms#1@example.com/orchard":    "https://example.com/orchard",
		"https://cellar:pl/u#ms@example.com:8443/orchard": "https://example.com:8443/orchard",
		"https://cellar:/plums@example.com/orchard":       "https://example.com/orchard",
		"https://a@example.com:plums@example.com/orchard": "https://example.com/orchard",
		"https://token@example.com/@mill/orchard":         "https://example.com/@mill/orchard",
		"https://example.com/orchard?token=plums#docs":    "https://example.com/orchard#docs",
		"ssh://git:plums@example.com/orchard":             "ssh://git@example.com/orchard",
		"cellar:plums@example.com:mill/orchard":           "cellar@example.com:mill/orchard",
		"https://example.com:8443/@mill/orchard":          "",
		"https://[::1]:8443/@mill/orchard":                "",
		"git@example.com:mill/orchard.git":                "",
		"git:git@example.com:mill/orchard.git":            "",
		"file:///srv/a@b/orchard?":                        "",
		"../orchard@v2":                                   "",
	} {
		if want == "" {
			want = location
		}
		if got := Redact(location); got != want {
			t.Errorf("Redact(%q) = %q, want %q", location, got, want)
		}
	}
}

func TestComplaintsAreScrubbed(t *testing.T) {
	const location = "https://cellar:ripe%20plums@example.com/orchard" //nolint:gosec // it is made up
	for text, want := range map[string]string{
		"cannot reach '" + location + "/'":        "cannot reach 'https://example.com/orchard/'",
		"remote: ripe plums is wrong":             "remote: *** is wrong",
		"proxy http://mill:pears@example.com:80/": "proxy http://example.com:80/",
	} {
		if got := scrub(text, location); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
