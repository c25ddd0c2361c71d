package version

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/util"
)

// readDebian reads [epoch ":"] upstream ["-" revision]. The numbers are those that upstream starts with.
func readDebian(s string, setting Setting) (V, bool) {
	v := V{Setting: setting}
	s = TrimV(s)
	epoch, rest, hasEpoch := strings.Cut(s, ":")
	if hasEpoch {
		number, err := strconv.ParseUint(epoch, 10, 31)
		if err != nil {
			return V{}, false
		}
		v.Epoch = int(number)
		s = rest
	}
	v.upstream = s
	if at := strings.LastIndexByte(s, '-'); at >= 0 {
		v.upstream, v.revision = s[:at], s[at+1:]
	}
	var ok bool
	v.Numbers, _, ok = cutNumbers(v.upstream)
	if !ok || span(s, inDebianVersion) < len(s) {
		return V{}, false
	}
	v.early = leadsToUpstream(v.upstream)
	return v, true
}

func inDebianVersion(c byte) bool {
	return util.IsAlphaNumeric(c) || strings.IndexByte(".+-~:", c) >= 0
}

// leadsToUpstream reports whether a tilde marks a pre-release, as in 1.2~rc1.
// It does not in a repacked source (1.2~dfsg) or a backport (1.2~bpo12), nor
// in 0.0~git20240305, which is all that a project without releases ever has.
func leadsToUpstream(upstream string) bool {
	numbers, after, found := strings.Cut(upstream, "~")
	switch after[:span(after, isLetter)] {
	case "dfsg", "ds", "repack", "bpo", "deb", "ubuntu", "ppa":
		return false
	}
	return found && strings.Trim(numbers, "0.") != ""
}

// compareDebian orders two versions with equal numbers, of which one at least is Debian's.
func compareDebian(a, b V) int {
	switch {
	case !a.Debian:
		return -1 // a package is made after its upstream release
	case !b.Debian:
		return 1
	}
	return cmp.Or(compareAsDpkg(a.upstream, b.upstream), compareAsDpkg(a.revision, b.revision))
}

// compareAsDpkg takes turns to compare what is no number, byte by byte, and then a number, by its value.
func compareAsDpkg(a, b string) int {
	for a != "" || b != "" {
		weightA, weightB := dpkgWeight(a), dpkgWeight(b)
		if weightA != weightB {
			return cmp.Compare(weightA, weightB)
		}
		if weightA != 0 {
			a, b = a[1:], b[1:]
			continue
		}
		a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
		lenA, lenB := span(a, util.IsNumeric), span(b, util.IsNumeric)
		order := CompareNatural(a[:lenA], b[:lenB])
		if order != 0 {
			return order
		}
		a, b = a[lenA:], b[lenB:]
	}
	return 0
}

// dpkgWeight ranks the first byte of s: a tilde, then the end or a digit, then letters, then all else.
func dpkgWeight(s string) int {
	const pastLetters = 256
	switch {
	case s == "" || util.IsNumeric(s[0]):
		return 0
	case s[0] == '~':
		return -1
	case isLetter(s[0]):
		return int(s[0])
	}
	return int(s[0]) + pastLetters
}

// debianKey is the key of the text, so that a list of dates or a forge, which
// know no scheme, name the same release. Only a tilde would get lost in it.
func (v V) debianKey() string {
	text := v.upstream
	if v.revision != "" {
		text += "-" + v.revision
	}
	plain, ok := Read(text, Setting{})
	if !ok || strings.Contains(text, "~") {
		return strconv.Itoa(v.Epoch) + ":" + text
	}
	plain.Epoch = v.Epoch
	return plain.Key()
}

// withoutRepack returns the 1.2 of 1.2+dfsg1, which is how its makers know it.
func withoutRepack(upstream string) string {
	for _, mark := range []string{"+dfsg", "~dfsg", ".dfsg", "+ds", "~ds", "+repack"} {
		upstream, _, _ = strings.Cut(upstream, mark)
	}
	return upstream
}
