package decode

import (
	"errors"
	"strings"
	"testing"
)

func TestText(t *testing.T) {
	long := strings.Repeat("mill ", 10)
	for _, c := range []struct{ name, data, want string }{
		{"UTF-8 with a mark", "\uFEFFé", "é"},
		{"UTF-16 LE", "\xFF\xFE\x2D\x4E", "中"},
		{"UTF-16 BE", "\xFE\xFF\x4E\x2D", "中"},
		{"UTF-16 LE without a mark", "a\x00b\x00", "ab"},
		{"UTF-16 BE without a mark", "\x00a\x00b", "ab"},
		{"UTF-32 LE", "\xFF\xFE\x00\x00a\x00\x00\x00", "a"},
		{"UTF-32 BE", "\x00\x00\xFE\xFF\x00\x00\x00a", "a"},
		{"Windows-1252 among UTF-8", "\x93é\x94", "“é”"},
		{"line ends", "a\r\r\nb\r\nc\rd", "a\nb\nc\nd"},
		{"odd spaces", "a\u00A0b\u200Bc\fd", "a bc d"},
		{"colours", "\x1b[1;31ma\x1b[0m\x1b[K", "a"},
		{"end-of-file mark", "mill\x1a", "mill"},
		{"stray control character", long + "\x00a", long + "a"},
	} {
		if got, err := Text([]byte(c.data)); string(got) != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestBinary(t *testing.T) {
	for _, data := range []string{"PK\x03\x04mill", "mill\x10\x11"} {
		if _, err := Text([]byte(data)); !errors.Is(err, ErrBinary) {
			t.Errorf("%q gives %v", data, err)
		}
	}
}

func TestIsJSON(t *testing.T) {
	for text, want := range map[string]bool{
		` { "a": 1}`: true, "{}": true, "[\n[{": true, "[]": true, `[] [{"a"`: true,
		"": false, "]": false, "[a](b)": false, "[ ] a": false, "{{ a }}": false, `"a"`: false,
	} {
		if got := IsJSON([]byte(text)); got != want {
			t.Errorf("%q gives %v", text, got)
		}
	}
}

func TestForeign(t *testing.T) {
	for text, want := range map[string]string{
		"mill (1.2-1) unstable; urgency=low": "",
		" <ul><li>a":                         "HTML",
		"Mill\n~~~~\n":                       "",
		"- a :issue:`1`":                     "",
		"- wrap it in <ul>":                  "",
		"<h1>Mill</h1>\n## 1.0":              "",
		"# Mill\n.. note::":                  "",
	} {
		if got := Foreign([]byte(text)); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
