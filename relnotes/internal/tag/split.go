package tag

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/util"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// joints may stand between a prefix and its version.
const joints = "-_./@=:# "

// parts is a tag taken apart: cellar-v1.2.0 is "cellar", "-v" and "1.2.0".
type parts struct {
	prefix, joint, version string
	parsed                 version.V
}

// firm reports whether the joint is one that only a package's name is followed by.
func (p parts) firm() bool { return strings.ContainsAny(p.joint, "@=/") }

// marked reports whether a v announces the version.
func (p parts) marked() bool { return strings.ContainsAny(p.joint, "vV") }

// The shapes of a version, the surest first.
const (
	shapeDotted = iota // 1.2.0
	shapeDate          // 2024-03-05
	shapeMoment        // 2024-03-05T10-00-00Z
	shapeJoined        // 1_2_0
	shapeNumber        // 42, 16_BETA1
)

var shapes = sync.OnceValue(func() []*regexp.Regexp {
	const stage = `(?i:[-_.]?(?:alpha|beta|rc|pre|preview|dev|ga)[-_.]?\d*)?(?:\+\d+)?`
	return []*regexp.Regexp{
		shapeDotted: regexp.MustCompile(`^\d+\.\d`),
		shapeDate:   regexp.MustCompile(`^\d{4}-\d\d-\d\d$`),
		shapeMoment: regexp.MustCompile(`^(\d{4}-\d\d-\d\d[T_-]\d\d-\d\d-\d\d)Z?()$`),
		shapeJoined: regexp.MustCompile(`^(\d+(?:_\d+)+|\d+(?:-\d+)+)([a-zA-Z]{1,2}\d*|[-_.]?[a-zA-Z]+[-_.]?\d*)?$`),
		shapeNumber: regexp.MustCompile(`^(\d+)(` + stage + `)$`),
	}
})

// split finds the version in a tag. Of several places where one could start, as
// in python3.11-v1.0.0, the surest shape wins, then the surest joint, then the first.
func split(tag, repository string) (parts, bool) {
	const longest = 255 // as for a file's name, which a tag is to git
	if len(tag) > longest {
		return parts{}, false
	}
	tag = strings.TrimPrefix(strings.TrimSpace(tag), "refs/tags/")
	var best parts
	var bestRank []int
	for i := strings.LastIndexAny(tag, "/@=") + 1; i < len(tag); i++ {
		if !startsNumber(tag, i) {
			continue
		}
		p := cutJoint(tag[:i])
		shape, ok := p.readVersion(tag[i:])
		if !ok {
			continue
		}
		own := isOwn(p.prefix, repository)
		// Without a sign, a lone number is part of a name, as in cellar-s3 or issue-42.
		announced := own || p.marked() || strings.ContainsAny(p.joint, "@=")
		if shape == shapeNumber && !announced {
			continue
		}
		rank := []int{shape, p.doubt(own)}
		if bestRank == nil || slices.Compare(rank, bestRank) < 0 {
			best, bestRank = p, rank
		}
	}
	return best, bestRank != nil
}

// startsNumber reports whether a number starts at i that is not the later part of a dotted one.
func startsNumber(tag string, i int) bool {
	before := strings.TrimSuffix(tag[:i], ".")
	continues := before != "" && util.IsNumeric(before[len(before)-1])
	return util.IsNumeric(tag[i]) && !continues
}

// cutJoint parts what stands before a version. The v of "dev1.0" belongs to the prefix.
func cutJoint(before string) parts {
	prefix := strings.TrimRight(before, joints)
	if strings.HasSuffix(prefix, "v") || strings.HasSuffix(prefix, "V") {
		withoutV := prefix[:len(prefix)-1]
		trimmed := strings.TrimRight(withoutV, joints)
		vStandsAlone := withoutV == "" || trimmed != withoutV
		// In cellar-v@1.0 the v ends the name.
		touchesVersion := len(strings.TrimSuffix(before, ".")) == len(prefix)
		if vStandsAlone && touchesVersion {
			prefix = trimmed
		}
	}
	return parts{prefix: prefix, joint: before[len(prefix):]}
}

// doubt is low where the prefix surely ends before the version.
func (p parts) doubt(own bool) int {
	switch {
	case p.marked(), p.firm(), own && p.joint != "", p.prefix == "":
		return 0
	case own:
		return 1
	case p.joint != "":
		return 2
	}
	return 3
}

// readVersion takes text as the version, with dots between its numbers, and returns its shape.
func (p *parts) readVersion(text string) (shape int, ok bool) {
	for shape, pattern := range shapes() {
		match := pattern.FindStringSubmatch(text)
		if match == nil {
			continue
		}
		p.version = text
		if shape > shapeDate {
			// These shapes have two groups: the numbers, and what follows them.
			numbers := strings.NewReplacer("_", ".", "-", ".", "T", ".").Replace(match[1])
			p.version = numbers + strings.ReplaceAll(match[2], "_", "-")
		}
		p.parsed, ok = version.Parse(p.version)
		isLine := len(p.parsed.Suffix) > 0 && p.parsed.Suffix[0] == "x" // as 1.2.x is
		return shape, ok && !isLine
	}
	return 0, false
}
