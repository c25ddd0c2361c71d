package repeats

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// meaning is what a heading says about the notes below it.
type meaning int

const (
	saysNothing meaning = iota
	saysOwn
	saysOther
	// saysTopic is a heading below which a version is a dependency's, or one to upgrade from.
	saysTopic
)

var patterns = sync.OnceValue(func() (re struct{ topic, secondVersion *regexp.Regexp }) {
	re.topic = regexp.MustCompile(
		`(?i)\b(?:dependenc|upgrad|migrat|compatib|supported|affected|known issue|bump|bundled|upstream|requirement)`)
	re.secondVersion = regexp.MustCompile(`\d[\])]? ?(?:→|->|=>|\.\.\.?|to) ?\[?v?\d+\.\d`)
	return re
})

// judge reads the cleaned text of a heading.
func (o Owner) judge(text string) (heading.Candidate, meaning) {
	c, _ := heading.ReadRelease(text)
	if len(c.Versions) == 0 {
		if patterns().topic.MatchString(text) {
			return c, saysTopic
		}
		return c, saysNothing
	}
	own, _ := version.Parse(o.Version)
	isOwn := func(n heading.Named) bool { return Ships(o.Version, n.Version) }
	named := c.Versions[0]
	switch {
	case slices.ContainsFunc(c.Versions, isOwn):
		return c, saysOwn
	case !o.isNamed(named.Name):
		return c, saysTopic
	case patterns().secondVersion.MatchString(text), !isClear(c, text):
		return c, saysNothing
	case version.Compare(named.Parsed, own) < 0 && len(named.Parsed.Numbers) > 1, o.Listed(named.Version):
		return c, saysOther
	}
	return c, saysNothing
}

// Ships reports whether the notes of a version are those of a release: it is that
// release, a beta of it, or the final release that it is a beta of.
func Ships(release, named string) bool {
	own, _ := version.Parse(release)
	v, _ := version.Parse(named)
	if own.Prerelease() && v.Prerelease() {
		return version.Compare(own, v) == 0
	}
	own.Build = "" // a heading often leaves it out
	return version.Compare(own.Final(), v.Final()) == 0
}

// isNamed reports whether name, which stands before a version, is absent or the owner's.
func (o Owner) isNamed(name string) bool {
	fold := strings.NewReplacer("-", "", "_", "", " ", "", ".", "").Replace
	return name == "" || strings.EqualFold(fold(path.Base(name)), fold(path.Base(o.Name)))
}

// isClear reports whether a heading, but for the owner's name, has no words that make it a topic.
func isClear(c heading.Candidate, text string) bool {
	if c.Dated || !c.Loose {
		return true
	}
	name := c.Versions[0].Name
	unnamed, _ := heading.ReadRelease(strings.TrimSpace(strings.Replace(text, name, "", 1)))
	return len(unnamed.Versions) > 0 && !unnamed.Loose
}
