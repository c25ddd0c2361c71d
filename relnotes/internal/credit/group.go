package credit

import (
	"slices"
	"strings"
)

// group reads the brackets that open at start, if they hold nothing but a
// credit. It returns the refs, authors and joiners in them.
func group(s string, start int) (end int, credit []token) {
	const deepest = 2             // "([#12])"; a bound keeps a long run of brackets cheap
	tokens := make([]token, 0, 4) // on the stack, since most brackets hold prose
	depth := 0
	for t := next(s, start); t.start < len(s); t = next(s, t.end) {
		switch {
		case t.opensBracket():
			depth++
		case t.closesBracket():
			depth--
		case t.isProse():
			return 0, nil
		case t.kind != punct:
			tokens = append(tokens, t)
		}
		switch {
		case depth == 0 && (hasKind(tokens, reference) || hasKind(tokens, author)):
			return t.end, slices.Clone(tokens)
		case depth == 0 || depth > deepest:
			return 0, nil
		}
	}
	return 0, nil
}

// lastGroup returns the parenthesised credit that ends s.
func lastGroup(s string) (start int, tokens []token) {
	start = lastOpening(s)
	if start < 0 || isLinkTarget(s, start) {
		return 0, nil
	}
	end, tokens := group(s, start)
	if end != len(s) {
		return 0, nil
	}
	return start, tokens
}

// lastOpening returns where the parenthesis that ends s opens, or -1.
func lastOpening(s string) int {
	if !strings.HasSuffix(s, ")") {
		return -1
	}
	depth := 0
	for i := len(s) - 1; i >= 0; i-- {
		switch s[i] {
		case ')':
			depth++
		case '(':
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return -1
}

// isLinkTarget reports whether the parenthesis at i is the one in "[label](target)".
func isLinkTarget(s string, i int) bool { return strings.HasSuffix(s[:i], "]") }
