package credit

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
)

// takeLoose removes a credit that opens the note, or ends a line of its first
// paragraph, or else ends the note.
func (n *Note) takeLoose() {
	// A loose credit is set off by one of these marks, or written with one.
	marked := strings.ContainsAny(n.Markdown, "#@(:![") || strings.Contains(n.Markdown, " - ")
	if !marked && !strings.Contains(n.Markdown, "GH-") && !strings.Contains(n.Markdown, "gh-") {
		return
	}
	n.takeLeading()
	n.takeBeforeName()
	lineEnds := firstParagraphLines(n.Markdown)
	last := len(lineEnds) - 1
	paragraph, rest := n.Markdown[:lineEnds[last]], n.Markdown[lineEnds[last]:]

	paragraph = n.takeTail(paragraph, endOfParagraph)
	paragraph = n.takeLineEnds(paragraph, lineEnds[:last])
	paragraph = n.takeSentences(paragraph)
	if len(n.Refs) == 0 {
		rest = n.takeNoteEnd(rest)
	}
	n.Markdown = paragraph + rest
}

// firstParagraphLines returns where each line of the first paragraph ends.
func firstParagraphLines(s string) []int {
	const mostLines = 16 // each is searched for a credit, from the start of the note
	var ends []int
	start := 0
	for line := range strings.SplitSeq(s, "\n") {
		if start > 0 && (endsParagraph(line) || len(ends) == mostLines) {
			break
		}
		end := start + len(line)
		ends = append(ends, end)
		start = end + len("\n")
	}
	return ends
}

// endsParagraph reports whether a line is blank, a fence or a bullet.
func endsParagraph(line string) bool {
	text := strings.TrimSpace(line)
	fence, _ := block.Fence(text)
	bullet := strings.HasPrefix(text, "- ") || strings.HasPrefix(text, "* ") || strings.HasPrefix(text, "+ ")
	return text == "" || fence != "" || bullet
}

// takeLineEnds removes a credit that ends a wrapped line, with more of the note after it.
func (n *Note) takeLineEnds(paragraph string, ends []int) string {
	for _, end := range ends {
		if len(n.Refs) > 0 || end >= len(paragraph) {
			break
		}
		kept := n.takeTail(paragraph[:end], endOfLine)
		if len(kept) < end {
			// What follows a credit is a paragraph of its own.
			paragraph = kept + "\n" + paragraph[end:]
		}
	}
	return paragraph
}

// takeNoteEnd removes the credit that ends the text after the first paragraph, unless that is code.
func (n *Note) takeNoteEnd(s string) string {
	lastLine := s[strings.LastIndexByte(s, '\n')+1:]
	fence, _ := block.Fence(lastLine)
	if fence != "" || strings.HasPrefix(lastLine, "    ") {
		return s
	}
	s = n.takeTail(s, endOfLine)
	// A credit that was a sub-bullet of its own leaves the bullet behind.
	cut := strings.LastIndexByte(s, '\n')
	if len(n.Refs) > 0 && cut >= 0 && strings.Trim(s[cut:], "\n *+") == "" {
		return s[:cut]
	}
	return s
}

// takeSentences removes each sentence "PR #12 by @ada." that more prose follows.
func (n *Note) takeSentences(s string) string {
	const mostSentences = 8 // each removal copies the text
	var found Note
	from := 0
	for range mostSentences {
		at := strings.Index(s[from:], ". PR ")
		if at < 0 {
			break
		}
		stop := from + at
		start := stop + len(".")
		end, tokens := creditSentence(s, start)
		if tokens == nil {
			from = start
			continue
		}
		found.add(tokens, "")
		s = s[:start] + s[end:]
		from = stop // another such sentence may follow the same full stop
	}
	if len(found.Refs) > 0 {
		n.putFirst(found)
	}
	return s
}

// creditSentence reads "PR #12 by @ada." at start. It returns no tokens for a sentence with prose in it.
func creditSentence(s string, start int) (end int, tokens []token) {
	t := next(s, start)
	for t.start < len(s) && !t.is(".") && !t.isProse() {
		tokens = append(tokens, t)
		t = next(s, t.end)
	}
	if !t.is(".") || len(tokens) < 2 || tokens[1].kind != reference {
		return 0, nil
	}
	return t.end, tokens
}

// putFirst puts the credit of an earlier sentence before the rest, since it is the note's own.
func (n *Note) putFirst(earlier Note) {
	for _, ref := range n.Refs {
		earlier.addRef(ref)
	}
	for _, login := range n.Authors {
		earlier.addAuthor(login)
	}
	n.Refs, n.Authors = earlier.Refs, earlier.Authors
}
