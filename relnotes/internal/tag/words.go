package tag

import (
	"slices"
	"strings"
	"unicode"
)

var (
	// plainWords only say that a tag is a release's.
	plainWords = strings.Fields("r rel release releases released v ver version versions tag tags stable lts b build")
	// stageWords before a version make it a pre-release, as they would after it.
	stageWords = strings.Fields("alpha beta rc pre prerelease preview dev nightly canary snapshot")
	// rollingWords name a tag that moves, or one of a stream of builds.
	rollingWords = strings.Fields(`nightly nightlies daily weekly canary snapshot latest stable continuous rolling
		edge tip dev devel development unstable master main head trunk next preview prerelease pre beta alpha
		insiders untagged`)
)

// words returns the words of a name, in lower case.
func words(name string) []string {
	isJoint := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(strings.ToLower(name), isJoint)
}

// Rolling reports whether a tag has a word such as "nightly" or "latest", so that
// nobody expects a version of it.
func Rolling(tag string) bool {
	return slices.ContainsFunc(words(tag), func(w string) bool { return slices.Contains(rollingWords, w) })
}

// isOwn reports whether a prefix says no more than "a release of this repository":
// rel, orchard and orchard-release all do for example/orchard.
func isOwn(prefix, repository string) bool {
	name := withoutPlainEnds(prefix)
	return name == "" || isRepository(name, repository) || isRepository(prefix, repository)
}

// isRepository reports whether name is the repository's, with or without its owner,
// however its words are joined.
func isRepository(name, repository string) bool {
	fold := func(s string) string { return strings.Join(words(s), "") }
	return fold(name) == fold(baseName(repository)) || fold(name) == fold(repository)
}

// withoutPlainEnds joins the words of a name, less the plain ones at either end.
func withoutPlainEnds(name string) string {
	all := words(name)
	for len(all) > 0 && isPlain(all[0]) {
		all = all[1:]
	}
	for len(all) > 0 && isPlain(all[len(all)-1]) {
		all = all[:len(all)-1]
	}
	return strings.Join(all, "")
}

func isPlain(word string) bool { return slices.Contains(plainWords, word) }

// baseName returns the orchard of example/orchard.
func baseName(repository string) string { return repository[strings.LastIndex(repository, "/")+1:] }
