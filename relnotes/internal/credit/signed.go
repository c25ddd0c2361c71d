package credit

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
)

var (
	// closers lead to an issue that the change settles.
	closers = set("closes close closed fixes fix fixed resolves resolve resolved")
	// joiners may stand between the refs and authors of a credit.
	joiners = set("by in and via from to thanks thank you contributed reported ref refs " +
		"pr prs pull request mr issue issues commit closes close closed fixes fix fixed resolves resolve resolved")
)

// group reads the brackets that open at start, if they hold nothing but a credit.
func group(s string, start int) (end int, tokens []token) {
	tokens = make([]token, 0, 4)
	depth, credits := 0, false
	for t := next(s, start); t.start < len(s); t = next(s, t.end) {
		switch {
		case t.is("(") || t.is("["):
			if depth++; depth > 2 {
				return 0, nil
			}
		case t.is(")") || t.is("]"):
			if depth--; depth == 0 && credits {
				return t.end, tokens
			}
		case t.kind == reference || t.kind == author:
			credits = true
			tokens = append(tokens, t)
		case t.in(joiners):
			tokens = append(tokens, t)
		case t.kind != punct:
			return 0, nil
		}
		if depth <= 0 {
			break
		}
	}
	return 0, nil
}

// lastGroup returns the parenthesised credit that ends s.
func lastGroup(s string) (start int, tokens []token) {
	depth := 0
	for i := len(s) - 1; i >= 0 && s[len(s)-1] == ')'; i-- {
		switch s[i] {
		case ')':
			depth++
		case '(':
			if depth--; depth > 0 {
				continue
			}
			if end, tokens := group(s, i); end == len(s) && (i == 0 || s[i-1] != ']') {
				return i, tokens
			}
			return 0, nil
		}
	}
	return 0, nil
}

// signed reports whether a group names both a ref and an author, which prose never does.
func signed(tokens []token) bool {
	has := func(kind tokenKind) bool {
		return slices.ContainsFunc(tokens, func(t token) bool { return t.kind == kind })
	}
	return has(reference) && has(author)
}

// takeUsual is takeSigned for its most common case by far, without the tokens:
// a note whose one credit is "([#12](…/pull/12), [@ada](…))" at its end.
func (n *Note) takeUsual() bool {
	s := n.Markdown
	at := strings.IndexByte(s, '@')
	if at < 0 || !strings.HasSuffix(s[:at], "), [") || !strings.HasSuffix(s, "))") {
		return false
	}
	login, profile, _ := strings.Cut(s[at+1:len(s)-2], "](")
	hash := strings.LastIndexByte(s[:at], '#')
	if hash < 0 || !strings.HasSuffix(s[:hash], " ([") || strings.IndexByte(profile, ')') >= 0 || strings.IndexByte(profile, '(') >= 0 {
		return false
	}
	number, address, _ := strings.Cut(s[hash+1:at-len("), [")], "](")
	ref, ok := FromURL(address)
	if !ok || ref.ID != number || !strings.HasSuffix(address, number) || login == "" || !only(login, letters|digits|dashes) || profile == "" {
		return false
	}
	n.Markdown, n.Refs, n.Authors = s[:hash-len(" ([")], []Ref{ref}, []string{login}
	return true
}

// takeSigned removes each "(#12, @ada)", wherever it stands. The last one is
// taken even from code, because an unclosed fence or backtick often swallows it.
func (n *Note) takeSigned() bool {
	s := n.Markdown
	if !strings.Contains(s, "@") {
		return false
	}
	start, last := lastGroup(strings.TrimSuffix(s, "."))
	if signed(last) {
		s = strings.TrimSpace(s[:start])
	} else {
		last = nil
	}
	found := last != nil
	if strings.Contains(s, "@") {
		s = n.takeInner(s, &found)
	}
	n.add(last, Pull)
	if found {
		n.Markdown = s
	}
	return found
}

func (n *Note) takeInner(s string, found *bool) string {
	const gap = "\x00" // marks where a credit was; decoding leaves no NUL in a note
	s = inline.Rewrite(s, '(', func(at int) (string, int) {
		end, tokens := group(s, at)
		if !signed(tokens) || at > 0 && s[at-1] == ']' {
			return "", 0
		}
		*found = true
		n.add(tokens, Pull)
		return gap, end - at
	})
	var out strings.Builder
	for line := range strings.Lines(s) {
		if !strings.Contains(line, gap) {
			out.WriteString(line)
			continue
		}
		text := strings.ReplaceAll(strings.ReplaceAll(line, " "+gap, ""), gap, "")
		if strings.Trim(text, " \n,.*-") != "" {
			out.WriteString(strings.TrimRight(text, " \n,") + "\n")
		}
	}
	return strings.TrimSpace(out.String())
}
