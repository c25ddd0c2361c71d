package history

import (
	"strings"
	"testing"
)

// TestTagsOutrankGuesses writes a release as VERSION, or with a tag as VERSION= and what it is built on.
func TestTagsOutrankGuesses(t *testing.T) {
	for _, test := range []struct{ name, releases, includes string }{
		{"a branch", "1.0.0= 1.0.1=1.0.0 1.1.0=1.0.0", "1.0.0"},
		{"a merge", "1.0.0= 1.0.1=1.0.0 1.1.0=1.0.0 1.1.1=1.1.0,1.0.1", "1.0.0 1.0.1 1.1.0"},
		{"a patch stays on its line", "1.0.0= 1.1.0=1.0.0 1.1.1=1.0.0", "1.0.0 1.1.0"},
		{"a tag that shows nothing", "1.0.0= 1.0.1=1.0.0 1.1.0=", "1.0.0 1.0.1"},
		{"a line with only pre-releases", "1.0.0= 1.0.1=1.0.0 1.1.0-rc.1=1.0.0 1.2.0=1.1.0-rc.1", "1.0.0 1.1.0-rc.1"},
		{"a pre-release without a tag", "1.0.0= 1.0.1=1.0.0 1.1.0-rc.1=1.0.0 1.1.0-rc.2", "1.0.0 1.1.0-rc.1"},
		{"an untagged patch after one that is included", "1.0.0= 1.0.1=1.0.0 1.0.2 1.1.0=1.0.1", "1.0.0 1.0.1 1.0.2"},
		{"an untagged patch after one that is not", "1.0.0= 1.0.1=1.0.0 1.0.2 1.1.0=1.0.0", "1.0.0"},
		{"an untagged first release, with its patch on a branch", "1.0.0= 1.1.0 1.1.1=1.0.0 1.2.0=1.0.0", "1.0.0 1.1.0"},
		{"a base that is no lower", "1.0.0=1.0.0,1.1.0 1.1.0=1.1.0,1.0.0,1.0.0", "1.0.0"},
	} {
		var releases []Facts
		for field := range strings.FieldsSeq(test.releases) {
			name, bases, tagged := strings.Cut(field, "=")
			builtOn := strings.FieldsFunc(bases, func(r rune) bool { return r == ',' })
			releases = append(releases, Facts{Version: name, Tagged: tagged, BuiltOn: builtOn})
		}
		points, _ := Locate(releases)
		newest := points[len(points)-1]
		var got []string
		for _, p := range points[:len(points)-1] {
			if newest.Includes(p) {
				got = append(got, p.Version)
			}
		}
		if strings.Join(got, " ") != test.includes {
			t.Errorf("%s: %s includes %v, want %s", test.name, newest.Version, got, test.includes)
		}
	}
}
