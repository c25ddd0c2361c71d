package relnotes

import (
	"cmp"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// Version is a version as written, less a leading v. It may follow SemVer,
// PEP 440 or CalVer, or be any run of dotted numbers.
type Version string

// Scheme names a way to order versions. Later releases may add schemes.
type Scheme string

// SchemeDebian orders versions as dpkg does.
const SchemeDebian Scheme = "debian"

// SchemeLetters takes a lone letter for a patch: 3.2a follows 3.2, and is no alpha.
const SchemeLetters Scheme = "letters"

// Compare returns -1, 0 or +1 as v ships before, with or after other: 1.9 comes
// before 1.10, and alpha before beta before rc before the final release. Two
// spellings of one version, such as v1.2 and 1.2.0, are equal. Text that is no
// version comes before every version. Compare sees only the text; to order
// releases, use [Release.Compare].
func (v Version) Compare(other Version) int { return v.parse().compare(other.parse()) }

// Prerelease reports whether v is an alpha, a beta, a release candidate or the like.
// It sees only the text; of a release, ask [Release.Final].
func (v Version) Prerelease() bool {
	if v.onlyNumbers() {
		return false
	}
	p := v.parse()
	return p.valid && p.Prerelease()
}

// onlyNumbers holds for most versions, and spares them the parsing.
func (v Version) onlyNumbers() bool { return strings.Trim(string(v), ".0123456789") == "" }

// Line returns the release line of v, such as "1.27", or "" if v is no version.
func (v Version) Line() string {
	p := v.parse()
	if !p.valid {
		return ""
	}
	return p.Line().String()
}

func asVersions(written []string) []Version {
	var versions []Version
	for _, v := range written {
		versions = append(versions, Version(v))
	}
	return versions
}

func asStrings(versions []Version) []string {
	var written []string
	for _, v := range versions {
		written = append(written, string(v))
	}
	return written
}

// parsedVersion saves parsing a version at every comparison.
type parsedVersion struct {
	version.V
	written string
	valid   bool
}

func (v Version) parse() parsedVersion {
	parsed, valid := version.Parse(string(v))
	return parsedVersion{parsed, string(v), valid}
}

// read is parse for the version of a release.
func (v Version) read(setting version.Setting) parsedVersion {
	parsed, valid := version.Read(string(v), setting)
	return parsedVersion{parsed, string(v), valid}
}

func (p parsedVersion) compare(other parsedVersion) int {
	switch {
	case p.valid && other.valid:
		return cmp.Compare(version.Compare(p.V, other.V), 0)
	case p.valid:
		return 1
	case other.valid:
		return -1
	}
	return cmp.Compare(version.CompareNatural(p.written, other.written), 0)
}
