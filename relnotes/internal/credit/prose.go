package credit

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
)

// adoptProseRefs gives a note without a credit the refs that its prose cites. The text stays whole.
func (n *Note) adoptProseRefs() {
	n.adoptProseLinks()
	if len(n.Refs) == 0 {
		n.add(n.mentioned, "")
	}
	if len(n.Refs) == 0 {
		n.adoptAsides()
	}
	n.InProse = len(n.Refs) > 0
}

// adoptProseLinks serves projects that link the note's own words to its pull request.
func (n *Note) adoptProseLinks() {
	line, _, _ := strings.Cut(n.Markdown, "\n")
	hasPage := func(page string) bool { return strings.Contains(line, page) }
	if !slices.ContainsFunc([]string{"/pull/", "/pulls/", "/pull-requests/", "/merge_requests/"}, hasPage) {
		return
	}
	// Rewrite serves to visit each bracket outside code; it changes nothing here.
	inline.Rewrite(line, '[', func(at int) (string, int) {
		_, target, _ := inline.Link(line[at:])
		ref, ok := FromURL(target)
		// A link that is labelled "#12" and not with words cites some other change.
		if ok && ref.Type == Pull && next(line, at).kind == word {
			n.addRef(ref)
		}
		return "", 0
	})
}

// adoptAsides records the bracketed credits of "Fix the lid (#12). It rattled."
// In a note that reverts, they more likely name what was reverted.
func (n *Note) adoptAsides() {
	const farthest = 400
	s, _, _ := strings.Cut(n.Markdown[:min(len(n.Markdown), farthest)], "\n\n")
	if !strings.ContainsAny(s, "#!") || strings.Contains(strings.ToLower(s), "revert") {
		return
	}
	for t := next(s, 0); t.start < len(s); t = next(s, t.end) {
		if !t.is("(") {
			continue
		}
		end, tokens := group(s, t.start)
		if hasKind(tokens, reference) {
			n.add(tokens, "")
			t.end = end
		}
	}
}
