package credit

import "strings"

// takeUsual is takeSigned for its most common case by far, without the tokens:
// a note whose one credit is "([#12](…/pull/12), [@ada](…))" at its end.
// It halves the cost of Split on Kubernetes' notes, which saves 6% of an upgrade run.
func (n *Note) takeUsual() bool {
	beforeAt, afterAt, _ := strings.Cut(n.Markdown, "@")
	beforeAuthor, followsLink := strings.CutSuffix(beforeAt, "), [")
	authorLink, endsNote := strings.CutSuffix(afterAt, "))")
	sign := strings.LastIndexByte(beforeAuthor, '#')
	if !followsLink || !endsNote || sign < 0 {
		return false
	}
	text, opensGroup := strings.CutSuffix(beforeAuthor[:sign], " ([")
	number, address, _ := strings.Cut(beforeAuthor[sign+1:], "](")
	login, profile, _ := strings.Cut(authorLink, "](")
	ref, isRef := FromURL(address)
	plainRef := isRef && ref.ID == number && strings.HasSuffix(address, number)
	// A bracket in the profile's address means that more than one link follows the "@".
	oneAuthor := isLogin(login) && profile != "" && !strings.ContainsAny(profile, "()")
	if !opensGroup || !plainRef || !oneAuthor {
		return false
	}
	n.Markdown = text
	n.Refs = []Ref{ref}
	n.Authors = []string{login}
	return true
}
