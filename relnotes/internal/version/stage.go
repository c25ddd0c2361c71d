package version

import "github.com/yuin/goldmark/util"

// Stages of a version, in the order in which they ship.
const (
	stageDev = iota
	stageUnknown
	stageAlpha
	stageBeta
	stagePreview
	stageCandidate
	stageFinal
	stagePost
)

func (v V) stage() int {
	if len(v.Suffix) == 0 {
		return stageFinal
	}
	if v.isLetterPatch() {
		return stagePost
	}
	word := v.Suffix[0]
	if word == "pre" && len(v.Suffix) > 1 && !util.IsNumeric(v.Suffix[1][0]) {
		word = v.Suffix[1] // RubyGems writes 1.0.0.pre.rc
	}
	switch word {
	case "dev", "snapshot", "nightly", "canary":
		return stageDev
	case "a", "alpha":
		return stageAlpha
	case "b", "beta":
		return stageBeta
	case "pre", "preview", "m", "milestone":
		return stagePreview
	case "c", "rc", "cr", "rcv":
		return stageCandidate
	case "final", "ga", "release", "stable", "lts":
		return stageFinal
	case "post", "patch", "p", "pl", "hotfix", "sp", "rev", "r":
		return stagePost
	}
	return stageUnknown
}

// isLetterPatch recognises OpenSSL's patches: 1.1.1k follows 1.1.1, and after z
// comes za. With fewer numbers, as in 1.0a, a letter names a stage, unless
// the setting says otherwise.
func (v V) isLetterPatch() bool {
	if (len(v.Numbers) < 3 && !v.Letters) || len(v.Suffix) != 1 {
		return false
	}
	word := v.Suffix[0]
	pastZ := len(word) == 2 && word[0] == 'z'
	return pastZ || (len(word) == 1 && isLetter(word[0]))
}

// Prerelease reports whether v ships before the final release of its numbers.
func (v V) Prerelease() bool { return v.early || v.stage() < stageFinal }
