// Package credit separates a note from the pull requests, authors and SIGs
// that it credits, in the many ways that projects write them.
package credit

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
)

// Note is a note with its credit taken out.
type Note struct {
	Markdown string
	Refs     []Ref
	Authors  []string
	Groups   []string
	// Truncated marks a note that ends in the middle of a link or a sentence.
	Truncated bool
	// InProse marks refs that were links within the sentence, which stays whole.
	InProse bool

	// mentioned is a ref that belongs to a sentence, kept in case the note has no other.
	mentioned []token
}

// Credited reports whether the note has a credit apart from its prose.
func (n Note) Credited() bool { return len(n.Refs) > 0 && !n.InProse }

// Split takes the credit out of a note.
func Split(markdown string) Note {
	n := Note{Markdown: markdown}
	if n.takeGroups(); !n.takeUsual() {
		if n.cutOff(); !n.takeSigned() {
			n.takeLoose()
		}
	}
	n.Markdown = strings.TrimSpace(n.Markdown)
	if len(n.Refs) == 0 {
		n.adoptProseLinks()
	}
	if len(n.Refs) == 0 && n.mentioned == nil {
		n.mentioned = asides(n.Markdown)
	}
	if len(n.Refs) == 0 && n.mentioned != nil {
		n.add(n.mentioned, "")
		n.InProse = true
	}
	const shortestCutOff = 60
	if len(n.Refs)+len(n.Authors) == 0 && len(n.Markdown) > shortestCutOff && hasEllipsis(n.Markdown) {
		n.Truncated = true
	}
	return n
}

// SplitExact takes out only the one credit that the Markdown renderer writes.
func SplitExact(markdown string) Note {
	n := Note{Markdown: markdown}
	n.takeGroups()
	if start, tokens := lastGroup(n.Markdown); tokens != nil {
		n.add(tokens, "")
		n.Markdown = strings.TrimSpace(n.Markdown[:start])
	}
	return n
}

// add records the refs and authors among tokens. An unlinked number gets the
// type that the word before it gives, or else the type assumed.
func (n *Note) add(tokens []token, assumed string) {
	kind := assumed
	for _, t := range tokens {
		switch t.kind {
		case word:
			lower := strings.ToLower(t.text)
			if named := typeWords[lower]; named != "" {
				kind = named
			} else if closers[lower] {
				kind = Issue
			} else if lower != "and" {
				kind = assumed
			}
		case author:
			if !slices.Contains(n.Authors, t.text) && len(n.Authors) < mostCredits {
				n.Authors = append(n.Authors, t.text)
			}
		case reference:
			if t.ref.Type == "" && !t.linked && kind != Commit {
				t.ref.Type = kind
			}
			n.addRef(t.ref)
		case punct:
			if t.is(")") || t.is("]") || t.is(";") {
				kind = assumed
			}
		}
	}
}

// mostCredits bounds the search for repeats; refs beyond it are kept unchecked.
const mostCredits = 1000

func (n *Note) addRef(ref Ref) {
	at := slices.IndexFunc(n.Refs[:min(len(n.Refs), mostCredits)], func(r Ref) bool {
		return r.ID == ref.ID && (r.Repo == ref.Repo || r.Repo == "" || ref.Repo == "")
	})
	switch {
	case at < 0:
		n.Refs = append(n.Refs, ref)
	case n.Refs[at].URL == "" && ref.URL != "":
		n.Refs[at] = ref
	}
}

// takeGroups removes a trailing "[SIG A, B and C]".
func (n *Note) takeGroups() {
	const opener = "[sig "
	s := strings.TrimSuffix(n.Markdown, ".")
	at := strings.LastIndexByte(s, '[')
	if !strings.HasSuffix(s, "]") || at < 0 || len(s)-at <= len(opener) || !strings.EqualFold(s[at:at+len(opener)], opener) {
		return
	}
	list := strings.ReplaceAll(s[at+1:len(s)-1], "\n", " ")
	n.Groups = make([]string, 0, strings.Count(list, ",")+2)
	for part := range strings.SplitSeq(list, ",") {
		for name := range strings.SplitSeq(part, " and ") {
			if name = strings.TrimSpace(name); len(name) > 4 && strings.EqualFold(name[:4], "sig ") {
				name = strings.TrimSpace(name[4:])
			}
			if name != "" {
				n.Groups = append(n.Groups, name)
			}
		}
	}
	n.Markdown = strings.TrimSpace(s[:at])
}

func hasEllipsis(s string) bool {
	rest := strings.TrimSuffix(strings.TrimSuffix(s, "..."), "…")
	return len(rest) < len(s) && !strings.HasSuffix(rest, "etc") && !strings.HasSuffix(rest, "more") && !strings.HasSuffix(rest, " ")
}

// cutOff mends a note that ends inside its credit, and keeps what is whole of that.
func (n *Note) cutOff() {
	const longestCredit = 300
	s := n.Markdown
	from := max(0, len(s)-longestCredit)
	at := strings.LastIndex(s[from:], "([#")
	if at < 0 {
		return
	}
	tail := s[from+at:]
	if strings.Count(tail, "(") <= strings.Count(tail, ")") {
		return
	}
	number, rest, whole := strings.Cut(tail[len("([#"):], "]")
	if strings.Count(strings.TrimSpace(rest), " ") > 2 {
		return
	}
	if t := next(tail, 1); t.kind == reference && t.linked {
		n.addRef(t.ref)
	} else if whole && isNumber(number) {
		n.addRef(Ref{ID: number})
	}
	// A credit that lacks only its last bracket has lost no text.
	_, tokens := group(tail+")", 0)
	n.add(tokens, "")
	n.Markdown, n.Truncated = strings.TrimSpace(s[:from+at]), tokens == nil
}

// adoptProseLinks serves projects that link the note's own words to its pull request.
func (n *Note) adoptProseLinks() {
	first, _, _ := strings.Cut(n.Markdown, "\n")
	if !strings.Contains(first, "/pull/") {
		return
	}
	inline.Rewrite(first, '[', func(at int) (string, int) {
		_, target, size := inline.Link(first[at:])
		if ref, ok := FromURL(target); size > 0 && ok && ref.Type == Pull && next(first, at).kind == word {
			n.addRef(ref)
			n.InProse = true
		}
		return "", 0
	})
}

// asides returns the bracketed credits of "Fix the lid (#12). It rattled." In a
// note that reverts, they more likely name what was reverted.
func asides(s string) (found []token) {
	const farthest = 400
	s, _, _ = strings.Cut(s[:min(len(s), farthest)], "\n\n")
	if !strings.Contains(s, "#") || strings.Contains(strings.ToLower(s), "revert") {
		return nil
	}
	for t := next(s, 0); t.start < len(s); t = next(s, t.end) {
		if t.is("(") {
			if end, tokens := group(s, t.start); slices.ContainsFunc(tokens, func(t token) bool { return t.kind == reference }) {
				found, t.end = append(append(found, tokens...), token{kind: punct, text: ")"}), end
			}
		}
	}
	return found
}
