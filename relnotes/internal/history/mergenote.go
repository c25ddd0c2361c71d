package history

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
)

// The parts of a sentence that tells of a merge.
const (
	versionName = `v?\d+\.(?:\d+|x)(?:\.(?:\d+|x))*(?:-?(?:alpha|beta|rc)\.?\d*)?`
	// "Merge current v2.11 branch into master". The tail keeps out "Merge 2.0 settings with the defaults".
	mergeSentence = `(?:back-?|forward-?)?merged? (?:(?:back|forward|current|the|branch|tag|release|changes from) )*` +
		`['"]?(?:release[-/])?(` + versionName + `)['"]?(?: branch)?(?: back| forward)?` +
		`(?:\.?$| (?:into|to|master|main)\b)`
	// "Includes bug fixes from 2.19.4 and 2.19.5". Only some of the fixes, such as those for security, are no merge.
	includeSentence = `(?:(?:this|it) (?:release |version )?)?(?:also )?(?:includes?|incorporates?|contains?|all) ` +
		`(?:all )?(?:of )?(?:the )?(?:bug ?)?(?:fixes|changes)(?: and [a-z]+)? ` +
		`(?:after ` + versionName + ` )?(?:from|of|in|up to|up until|through) (?:releases? |versions? )?` +
		`(` + versionName + `(?:(?:,? and|,| to| through) ` + versionName + `)*)(?:[.,:;)]?$|[.,:;)]? )`
)

var (
	mergeNote    = lazy.Regexp(`(?i)^(?:` + mergeSentence + `|` + includeSentence + `)`)
	versionNames = lazy.Regexp(`(?i)` + versionName)
	exception    = lazy.Regexp(`(?i)\b(?:except|but not|apart)\b`)
)

// MergedBy returns the versions or lines that a note says were merged in, as
// "Merge v2.11 into v3.0" and "Includes all fixes from 1.2.3" do.
func MergedBy(note string) []string {
	note = strings.TrimLeftFunc(note, isOpeningMark)
	if !mayTellOfMerge(note) {
		return nil
	}
	match := mergeNote().FindStringSubmatch(note)
	if match == nil || exception().MatchString(note) {
		return nil
	}
	return versionNames().FindAllString(match[1]+match[2], -1)
}

func isOpeningMark(r rune) bool { return r == '(' || r == '*' || r == '_' || r == '>' || r == ' ' }

// MergedByProse is MergedBy for each sentence of a release's prose.
func MergedByProse(prose string) []string {
	var merged []string
	for line := range strings.Lines(prose) {
		for sentence := range strings.SplitSeq(line, ". ") {
			merged = append(merged, MergedBy(strings.TrimRight(sentence, "*_ \n"))...)
		}
	}
	return merged
}

// mayTellOfMerge spares nearly every note the pattern, by its first letters.
func mayTellOfMerge(note string) bool {
	const lowerCaseBit = 0x20
	var start [4]byte
	copy(start[:], note)
	for i := range start {
		start[i] |= lowerCaseBit
	}
	switch string(start[:]) {
	case "merg", "back", "forw", "this", "it a", "it i", "it c", "also", "incl", "inco", "cont", "all ":
		return true
	}
	return false
}
