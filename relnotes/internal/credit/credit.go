// Package credit separates a note from the pull requests, authors and SIGs
// that it credits, in the many ways that projects write them.
//
// A note is read as words, punctuation, refs and authors:
//
//	ref    = #12 | GH-12 | !12 | owner/repo#12 | a1b2c3d | a forge's address | a link labelled so
//	author = @ada | a link to Ada's profile
//	joiner = "by" | "in" | "thanks" | "fixes" | …
//	group  = brackets around refs, authors, joiners and punctuation, and nothing else
//
// [Split] removes a trailing "[SIG Mill]". Unless the note is one that GitLab
// generated, it then tries the surest form first:
//
//  1. A signed group has both a ref and an author: "(#12, @ada)". Prose never
//     looks like that, so it is taken wherever it stands.
//  2. A loose credit opens the note, or ends it or one of its first lines:
//     "#12: Oil the wheel", "Oil the wheel by @ada in #12". It is taken only
//     where the sentence is whole without it, so "Broken since #12" stays.
//  3. A note with neither gets the refs that its prose cites, and keeps its text.
package credit

import (
	"slices"
	"strings"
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
	n.takeGroups()
	n.takeCredit()
	n.Markdown = strings.TrimSpace(n.Markdown)
	if len(n.Refs) == 0 {
		n.adoptProseRefs()
	}
	// A credit stands last, so a note that has one is whole.
	uncredited := len(n.Refs) == 0 && len(n.Authors) == 0
	if uncredited && trailsOff(n.Markdown) {
		n.Truncated = true
	}
	return n
}

// SplitExact takes out only the one credit that the Markdown renderer writes.
func SplitExact(markdown string) Note {
	n := Note{Markdown: markdown}
	n.takeGroups()
	start, tokens := lastGroup(n.Markdown)
	if tokens != nil {
		n.add(tokens, "")
		n.Markdown = strings.TrimSpace(n.Markdown[:start])
	}
	return n
}

// takeCredit tries the forms of a credit, the surest first.
func (n *Note) takeCredit() {
	taken := n.takeUsual() || n.takeGenerated()
	if taken {
		return
	}
	n.takeCutOff()
	taken = n.takeSigned()
	if !taken {
		n.takeLoose()
	}
}

// add records the refs and authors among tokens. An unlinked number gets the
// type that the word before it gives, or else the type assumed.
func (n *Note) add(tokens []token, assumed string) {
	refType := assumed
	var before token
	for _, t := range tokens {
		switch t.kind {
		case word:
			refType = typeAfter(t.text, refType, assumed)
		case author:
			n.addAuthor(t.text)
		case reference:
			// "commit #12" is a slip, for no number names a commit.
			if t.ref.Type == "" && !t.linked && refType != Commit {
				t.ref.Type = refType
				t.ref.MergeRequest = before.says("mr")
			}
			n.addRef(t.ref)
		case punct:
			// In "(fixes #3) #12" the verb speaks only of the first number.
			if t.closesBracket() || t.is(";") {
				refType = assumed
			}
		}
		if t.kind == word && !t.says("and") {
			before = t
		}
	}
}

// typeAfter returns the type of the numbers that follow a word.
func typeAfter(text, current, assumed string) string {
	lower := strings.ToLower(text)
	switch {
	case typeWords[lower] != "":
		return typeWords[lower]
	case closers[lower]:
		return Issue
	case lower == "and": // "issues #3 and #4"
		return current
	}
	return assumed
}

// mostCredits bounds the search for repeats, which is quadratic. Refs beyond
// it are kept unchecked, and authors beyond it are left out.
const mostCredits = 1000

func (n *Note) addAuthor(login string) {
	if len(n.Authors) < mostCredits && !slices.Contains(n.Authors, login) {
		n.Authors = append(n.Authors, login)
	}
}

// addRef records a ref once, in the form that has an address if there is one.
func (n *Note) addRef(ref Ref) {
	checked := n.Refs[:min(len(n.Refs), mostCredits)]
	at := slices.IndexFunc(checked, ref.sameAs)
	switch {
	case at < 0:
		n.Refs = append(n.Refs, ref)
	case n.Refs[at].URL == "" && ref.URL != "":
		n.Refs[at] = ref
	}
}

// takeGroups removes a trailing "[SIG A, B and C]".
func (n *Note) takeGroups() {
	s, closed := strings.CutSuffix(strings.TrimSuffix(n.Markdown, "."), "]")
	if !closed {
		return
	}
	at := strings.LastIndexByte(s, '[')
	_, isSIG := cutPrefixFold(s[at+1:], "sig ")
	if at < 0 || !isSIG {
		return
	}
	list := strings.ReplaceAll(s[at+1:], "\n", " ")
	n.Groups = make([]string, 0, strings.Count(list, ",")+2)
	for part := range strings.SplitSeq(list, ",") {
		for name := range strings.SplitSeq(part, " and ") {
			// Each name may repeat the word: "[SIG Mill and SIG Orchard]".
			name, _ = cutPrefixFold(strings.TrimSpace(name), "sig ")
			if name != "" {
				n.Groups = append(n.Groups, strings.TrimSpace(name))
			}
		}
	}
	n.Markdown = strings.TrimSpace(s[:at])
}

// cutPrefixFold is strings.CutPrefix without regard to case.
func cutPrefixFold(s, prefix string) (rest string, found bool) {
	if len(s) < len(prefix) || !strings.EqualFold(s[:len(prefix)], prefix) {
		return s, false
	}
	return s[len(prefix):], true
}
