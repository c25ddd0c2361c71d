package version

import (
	"slices"
	"strings"
)

// Setting is what a release knows of its version beyond the text.
type Setting struct {
	// Debian orders the version as dpkg does.
	Debian bool
	// Letters takes a lone letter for a patch however few the numbers are, so that 3.2a follows 3.2.
	Letters bool
	// Restarts counts how often the project had started its numbers anew. It outranks all else.
	Restarts int
}

// shortStages are the other spellings of a stage, by PEP 440 and Maven.
var shortStages = map[string]string{"a": "alpha", "b": "beta", "c": "rc", "cr": "rc", "m": "milestone"}

// Read reads the version of a release. Unlike Parse, it follows the setting,
// takes 1.0.Final for 1.0 and 1.0b2 for 1.0-beta.2, and knows that
// 1.0.post1.dev1 is a pre-release.
func Read(s string, setting Setting) (V, bool) {
	if setting.Debian {
		return readDebian(s, setting)
	}
	v, ok := Parse(s)
	v.Setting = setting
	if len(v.Suffix) == 0 {
		return v, ok
	}
	word := v.Suffix[0]
	switch {
	case len(v.Suffix) == 1 && (word == "final" || word == "ga" || word == "release"):
		v.Suffix = nil
	case len(v.Suffix) == 1 && shortStages[word] != "" && strings.HasSuffix(s, "-"+word):
		v.Suffix[0] = shortStages[word] // SemVer's dash makes 1.0.0-a an alpha, while 1.0.0a is a patch
	case !v.Prerelease():
		v.early = slices.ContainsFunc(v.Suffix, isDevWord)
	case shortStages[word] != "":
		v.Suffix[0] = shortStages[word]
	}
	return v, ok
}

func isDevWord(word string) bool { return word == "dev" || word == "snapshot" }

// Identity is equal for all texts that name one release, such as 1.2 and 1.2.0.Final.
func Identity(s string, setting Setting) string {
	v, ok := Read(s, setting)
	if !ok {
		return s
	}
	return v.Key()
}

// SameSeries reports whether the numbers of two versions count on from each
// other, with no epoch or restart between them.
func SameSeries(a, b V) bool { return a.Restarts == b.Restarts && a.Epoch == b.Epoch }

// Calendar reports whether v starts with a year, as 2024.3, 202403 and 20240305 do.
func (v V) Calendar() bool {
	const firstYear, lastYear = 1990, 2099
	year := v.Number(0)
	for year > lastYear {
		year /= 100 // drops a month or a day
	}
	return year >= firstYear
}
