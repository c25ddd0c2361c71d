package upgrade

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// UnknownError reports a version that no release has.
type UnknownError struct {
	Asked string
	// Nearest are the released versions on either side of it, or the newest ones.
	Nearest []string
}

func (e *UnknownError) Error() string { return fmt.Sprintf("unknown version %q", e.Asked) }

// lineEnd says which release a whole line, such as "1.27", or a version with
// several builds stands for. Each end of a route takes the one that makes the
// report longer, so that nothing is missed.
type lineEnd bool

const (
	firstOfLine  lineEnd = false
	newestOfLine lineEnd = true
)

// resolve finds the release that a user means.
func (r *Route) resolve(asked string, end lineEnd) (*history.Point, error) {
	typed := strings.TrimSpace(asked)
	span, valid := version.Place(strings.TrimSuffix(typed, ".x"), history.Versions(r.points))
	v := span.Low
	if end == newestOfLine {
		v = span.High
	}
	// What was typed tells whether it is a line, since the release that it fits may have more numbers.
	asText, plain := version.Parse(strings.TrimSuffix(typed, ".x"))
	namesLine := plain && len(asText.Numbers) < 3 && len(asText.Suffix) == 0
	var found *history.Point
	switch {
	case strings.EqualFold(typed, "latest"):
		found = r.newest(isUsable)
	case !valid:
	case namesLine && end == newestOfLine:
		found = r.newestIn(v, len(asText.Numbers) == 1)
	default:
		found = cmp.Or(r.exactly(v), r.exactly(v.WithoutVendor()))
	}
	if found == nil {
		return nil, &UnknownError{Asked: asked, Nearest: r.nearest(v, valid)}
	}
	return found, nil
}

// isUsable reports whether p is a release that someone can be sent to.
func isUsable(p *history.Point) bool { return p.Final() && !p.Yanked }

// newest returns the newest release with a version that passes, or nil.
func (r *Route) newest(pass func(*history.Point) bool) *history.Point {
	for _, p := range r.points {
		if p.Node != nil && pass(p) {
			return p
		}
	}
	return nil
}

func (r *Route) exactly(v version.V) *history.Point {
	return r.newest(func(p *history.Point) bool { return version.Compare(p.Parsed, v) == 0 })
}

// newestIn returns the newest usable release of a line, or of a major version.
func (r *Route) newestIn(line version.V, wholeMajor bool) *history.Point {
	named := r.exactly(line)
	if named != nil && len(named.Parsed.Numbers) == 1 {
		return named // in a project that counts 11, 12, 13, a number is a release
	}
	inLine := func(p *history.Point) bool {
		if wholeMajor {
			return version.SameSeries(p.Parsed, line) && p.Parsed.Number(0) == line.Number(0)
		}
		return p.Parsed.Line() == line.Line()
	}
	return cmp.Or(r.newest(func(p *history.Point) bool { return isUsable(p) && inLine(p) }), named)
}

// nearest returns the released versions on either side of v, or the newest ones
// if what was typed is no version. Of the pre-releases, only v's own are offered.
func (r *Route) nearest(v version.V, valid bool) []string {
	const eachSide = 3
	var known []string
	below := 0
	for _, p := range slices.Backward(r.points) {
		sameVersion := p.Node != nil && p.Parsed.Final().Key() == v.Final().Key()
		if !p.Final() && !sameVersion {
			continue
		}
		known = append(known, p.Version)
		if !valid || version.Compare(p.Parsed, v) < 0 {
			below = len(known)
		}
	}
	return known[max(0, below-eachSide):min(len(known), below+eachSide)]
}
