package credit

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
)

// signed reports whether a group names both a ref and an author, which prose never does.
func signed(tokens []token) bool { return hasKind(tokens, reference) && hasKind(tokens, author) }

// takeSigned removes each "(#12, @ada)", wherever it stands. The last one is
// taken even from code, because an unclosed fence or backtick often swallows it.
func (n *Note) takeSigned() bool {
	s := n.Markdown
	if !strings.Contains(s, "@") {
		return false
	}
	start, last := lastGroup(strings.TrimSuffix(s, "."))
	endsSigned := signed(last)
	if endsSigned {
		s = strings.TrimSpace(s[:start])
	}
	foundInner := false
	if strings.Contains(s, "@") {
		s, foundInner = n.takeInner(s)
	}
	// The last credit is added last, so that refs keep the order of the text.
	if endsSigned {
		n.add(last, Pull)
	} else if !foundInner {
		return false
	}
	n.Markdown = s
	return true
}

// gap marks where a credit was. Decoding leaves no NUL in a note.
const gap = "\x00"

// takeInner removes the signed groups that stand outside code.
func (n *Note) takeInner(s string) (rest string, found bool) {
	s = inline.Rewrite(s, '(', func(at int) (string, int) {
		end, tokens := group(s, at)
		if !signed(tokens) || isLinkTarget(s, at) {
			return "", 0
		}
		found = true
		n.add(tokens, Pull)
		return gap, end - at
	})
	if !found {
		return s, false
	}
	return closeGaps(s), true
}

// closeGaps removes each gap with the space before it, and each line that held only credits.
func closeGaps(s string) string {
	var out strings.Builder
	for line := range strings.Lines(s) {
		if !strings.Contains(line, gap) {
			out.WriteString(line)
			continue
		}
		line = strings.ReplaceAll(line, " "+gap, "")
		line = strings.ReplaceAll(line, gap, "")
		if strings.Trim(line, " \n,.*-") != "" {
			out.WriteString(strings.TrimRight(line, " \n,") + "\n")
		}
	}
	return strings.TrimSpace(out.String())
}
