package credit

import "strings"

// takeLeading removes the credit of "[#12](…) Thanks @ada! - text" and "a1b2c3d: text".
func (n *Note) takeLeading() {
	s := n.Markdown
	var lead []token
	t := next(s, 0)
	for t.start < len(s) && fitsLead(t, len(lead) == 0) {
		lead = append(lead, t)
		t = next(s, t.end)
	}
	// Only a bracket or a word such as "PR" may come before the ref.
	if !hasKind(lead[:min(len(lead), 2)], reference) {
		return
	}
	start, ok := textStart(lead, t)
	if !ok {
		return
	}
	text := strings.TrimSpace(s[start:])
	// A ref alone is the note's whole text, but "#12 Thanks @ada!" is only ever a credit.
	if text == "" && !lead[len(lead)-1].is("!") {
		return
	}
	n.add(lead, "")
	n.Markdown = text
}

// fitsLead reports whether t can be a part of a leading credit.
func fitsLead(t token, first bool) bool {
	switch {
	case t.kind == reference || t.is("["):
		return true
	case first:
		return t.in(leadTypes)
	}
	return t.kind == author || t.is(",") || t.is("!") || t.is("]") || t.in(leadJoiners)
}

// textStart returns where the note's text starts, given its lead and the token
// after that. It fails if the lead is a part of the sentence.
func textStart(lead []token, after token) (start int, ok bool) {
	first, last := lead[0], lead[len(lead)-1]
	switch {
	case after.is("-") || after.is(":"):
		return after.end, true
	case last.is("["): // "#12 [lid] Oil it"
		return last.start, true
	case after.in(verbs): // "#12 broke the lid"
		return 0, false
	case first.kind == word || last.kind == word: // "Issue #12 affects…", "#12 and its kin…"
		return 0, false
	case after.kind == punct && !last.is("!"): // "#12 (the lid) is…"
		return 0, false
	}
	return after.start, true
}
