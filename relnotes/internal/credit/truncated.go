package credit

import "strings"

// trailsOff reports whether a tool has cut a note short and put an ellipsis for the rest.
func trailsOff(s string) bool {
	const longestUncut = 60 // tools cut only long lines
	rest := strings.TrimSuffix(strings.TrimSuffix(s, "..."), "…")
	hasEllipsis := len(rest) < len(s)
	// The writer of "etc...", "and more..." or "wait ..." means the dots.
	meant := strings.HasSuffix(rest, "etc") || strings.HasSuffix(rest, "more") || strings.HasSuffix(rest, " ")
	return len(s) > longestUncut && hasEllipsis && !meant
}

// takeCutOff mends a note that ends inside its credit, as in "Oil it ([#12](https://gi",
// and keeps what is whole of that.
func (n *Note) takeCutOff() {
	const (
		opener        = "([#"
		longestCredit = 300
		mostSpaces    = 2 // more than these are prose after a bracket left open
	)
	s := n.Markdown
	from := max(0, len(s)-longestCredit)
	at := strings.LastIndex(s[from:], opener)
	if at < 0 {
		return
	}
	text, stump := s[:from+at], s[from+at:]
	if strings.Count(stump, "(") <= strings.Count(stump, ")") {
		return
	}
	number, rest, numberIsWhole := strings.Cut(stump[len(opener):], "]")
	if strings.Count(strings.TrimSpace(rest), " ") > mostSpaces {
		return
	}
	first := next(stump, len("("))
	if first.kind == reference && first.linked {
		n.addRef(first.ref)
	} else if numberIsWhole && isNumber(number) {
		n.addRef(Ref{ID: number})
	}
	// A credit that lacks only its last bracket has lost no text.
	_, mended := group(stump+")", 0)
	n.add(mended, "")
	n.Truncated = mended == nil
	n.Markdown = strings.TrimSpace(text)
}
