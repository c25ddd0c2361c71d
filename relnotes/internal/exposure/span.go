package exposure

import (
	"regexp"
	"strings"
	"sync"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// span is a run of versions that an advisory names as affected.
type span struct {
	// from is nil for a span that has no lower end.
	from    *version.V
	to      version.V
	withEnd bool
}

// bound matches a version with the words or signs before it, and those that make it an upper end.
var bound = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(<=|≤|<|>=|≥|>|-|–|\bto|\bthrough|\bbefore|\bprior to|\bup to)?` +
		`\s*\bv?(\d+(?:\.\d+)+)(\s+(?:and|or) (?:earlier|below|older|lower))?`)
})

// readSpans reads a line such as "mill v1.2.0 - v1.2.4", "<= v1.1.?" or ">= 1.0, < 1.4.2".
func readSpans(line string) []span {
	var spans []span
	// start is the version before, which a later one may make the start of a span.
	var start *version.V
	opened := false
	for _, m := range bound().FindAllStringSubmatch(line, -1) {
		v, ok := version.Parse(m[2])
		if !ok {
			continue
		}
		sign := strings.ToLower(m[1])
		lower := start
		if !opened {
			lower = nil
		}
		opened = false
		switch sign {
		case ">=", "≥", ">":
			opened = true
		case "-", "–", "to", "through":
			if start == nil {
				start = &v // a dash in a name, as in "mill-v1.2.0"
			}
			spans = append(spans, span{from: start, to: v, withEnd: true})
		case "<", "before", "prior to":
			spans = append(spans, span{from: lower, to: v})
		case "<=", "≤", "up to":
			spans = append(spans, span{from: lower, to: v, withEnd: true})
		default:
			only := span{from: &v, to: v, withEnd: true}
			if m[3] != "" {
				only.from = nil
			}
			spans = append(spans, only)
		}
		start = &v
	}
	return spans
}

func (s span) covers(v version.V) bool {
	if s.from != nil && version.Compare(v, *s.from) < 0 {
		return false
	}
	// An end such as "1.21" is the whole of that line.
	if s.withEnd && len(s.to.Numbers) == 2 && v.Line() == s.to.Line() {
		return true
	}
	order := version.Compare(v, s.to)
	return order < 0 || (order == 0 && s.withEnd)
}
