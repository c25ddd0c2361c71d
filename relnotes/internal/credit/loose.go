package credit

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
)

// needy words leave a sentence unfinished without the ref that follows them.
var needy = set("of in by to see for with from since than and or on at as after before like via per the a " +
	"revert reverts reverted reverting fix fixes fixed fixing close closes resolve resolves address addresses " +
	"issue issues bug pr prs request commit regression debian ubuntu bz supersedes replaces backport cherry-pick cherrypick")

// longestTail is how far from the end of a line a credit is sought.
const longestTail = 16 << 10

// takeLoose removes a credit that opens the note, or ends a line of its first
// paragraph, or else ends the note.
func (n *Note) takeLoose() {
	if !strings.ContainsAny(n.Markdown, "#@(:![") && !strings.Contains(n.Markdown, " - ") {
		return
	}
	n.takeLeading()
	s := n.Markdown
	ends := firstParagraphLines(s)
	paragraph := ends[len(ends)-1]
	head := n.takeTail(s[:paragraph], true)
	// A credit may end a wrapped line, with more of the note after it.
	for _, end := range ends[:len(ends)-1] {
		if len(n.Refs) == 0 && end < len(head) {
			if kept := n.takeTail(head[:end], false); len(kept) < end {
				head = kept + "\n" + head[end:] // what follows a credit is a paragraph of its own
			}
		}
	}
	head = n.takeSentences(head)
	rest := s[paragraph:]
	if last := rest[strings.LastIndexByte(rest, '\n')+1:]; len(n.Refs) == 0 && !strings.HasPrefix(last, "    ") {
		if marker, _ := block.Fence(last); marker == "" {
			rest = n.takeTail(rest, false)
			if cut := strings.LastIndexByte(rest, '\n'); len(n.Refs) > 0 && cut >= 0 && strings.Trim(rest[cut:], "\n *+") == "" {
				rest = rest[:cut] // the credit was a sub-bullet of its own
			}
		}
	}
	n.Markdown = head + rest
}

// firstParagraphLines returns where each line of the first paragraph ends.
func firstParagraphLines(s string) []int {
	const mostLines = 16
	var ends []int
	at := 0
	for line := range strings.SplitSeq(s, "\n") {
		text := strings.TrimSpace(line)
		marker, _ := block.Fence(text)
		if at > 0 && (text == "" || marker != "" || len(ends) == mostLines || len(text) > 1 && text[1] == ' ' && strings.IndexByte("-*+", text[0]) >= 0) {
			break
		}
		at += len(line) + 1
		ends = append(ends, at-1)
	}
	return ends
}

// takeLeading removes the credit of "[#12](…) Thanks @ada! - text" and "a1b2c3d: text".
func (n *Note) takeLeading() {
	s := n.Markdown
	var tokens []token
	t := next(s, 0)
	for ; t.start < len(s); t = next(s, t.end) {
		leads := len(tokens) > 0 && (t.kind == author || t.is(",") || t.is("!") || t.is("]") || t.in(leadJoiners))
		if t.kind != reference && !leads && !t.is("[") && (len(tokens) > 0 || !t.in(leadTypes)) {
			break
		}
		tokens = append(tokens, t)
	}
	if len(tokens) == 0 || tokens[0].kind != reference && (len(tokens) < 2 || tokens[1].kind != reference) {
		return
	}
	start := t.start
	if t.is("-") || t.is(":") {
		start = t.end
	} else if last := tokens[len(tokens)-1]; last.is("[") {
		start = last.start
	} else if t.in(verbs) || tokens[0].kind == word || last.kind == word || t.kind == punct && !tokens[len(tokens)-1].is("!") {
		return
	}
	if strings.TrimSpace(s[start:]) != "" || tokens[len(tokens)-1].is("!") {
		n.add(tokens, "")
		n.Markdown = strings.TrimSpace(s[start:])
	}
}

var (
	// leadTypes may open a leading credit, and leadJoiners continue one.
	leadTypes, leadJoiners = set("issue pr bug"), set("thanks and")
	// verbs make the ref before them the subject of a sentence.
	verbs = set("is was has had introduced caused broke")
)

// takeTail removes the credit that ends s. A bare number counts only where
// bare is set, since a wrapped sentence may break after one.
func (n *Note) takeTail(s string, bare bool) string {
	var buffer [16]token
	tokens, first := tailTokens(s, buffer[:0])
	if len(tokens) == 0 || tokens[len(tokens)-1].in(connectives) || strings.EqualFold(tokens[len(tokens)-1].text, "by") {
		return s // the sentence goes on
	}
	const mostStarts = 64
	for i := first; i < min(len(tokens), first+mostStarts); i++ {
		if startsCredit(s, tokens, i, bare) && balanced(tokens[i:]) {
			kept := strings.TrimRight(s[:tokens[i].start], " \n,;:-—–，")
			if kept == "" {
				return s
			}
			n.add(tokens[i:], "")
			return kept
		}
	}
	// "Fix the lid issue #12" needs its number, which is still the note's ref.
	last := len(tokens) - 1
	if last > 0 && tokens[last].is(".") {
		last--
	}
	if bare && last > 0 && tokens[last].kind == reference && (tokens[last-1].in(subjects) || tokens[last-1].in(closers)) {
		n.mentioned = []token{tokens[last]}
	}
	return s
}

// tailTokens returns the tokens that end s and that a credit could be made of.
// They start at first; the word of prose before them, if any, is kept too.
func tailTokens(s string, tokens []token) (tail []token, first int) {
	for t := next(s, max(0, len(s)-longestTail)); t.start < len(s); t = next(s, t.end) {
		if t.kind == word && !t.in(joiners) {
			tokens, first = tokens[:0], 1
		}
		tokens = append(tokens, t)
	}
	return tokens, first
}

func startsCredit(s string, tokens []token, i int, bare bool) bool {
	t := tokens[i]
	var before, after token
	if i > 0 {
		before = tokens[i-1]
	}
	if i+1 < len(tokens) {
		after = tokens[i+1]
	}
	apart := before.kind == punct && !before.is("(") && !before.is("[") && !before.is("&")
	switch {
	case t.is("(") || t.is("["):
		_, inner := group(s, t.start)
		attached := i > 0 && before.kind == word && before.end == t.start && s[t.start-1] < 0x80
		return inner != nil && (t.is("(") || !before.in(connectives)) && (!attached || inner[0].kind == reference)
	case t.kind == reference:
		if before.in(needy) || i > 1 && before.is(":") && tokens[i-2].in(needy) && !tokens[i-2].in(joiners) || before.kind == reference && before.ref.Type != Commit && !t.linked || before.is("(") || i > 1 && before.is(",") && tokens[i-2].kind == reference {
			return false
		}
		if t.ref.Type == Commit && !t.linked {
			return before.is("-")
		}
		return bare || apart
	case t.kind == author:
		return !before.in(needy) && !before.is("&") && (apart || t.linked || after.kind == reference || strings.EqualFold(after.text, "in"))
	case strings.EqualFold(t.text, "by"):
		return after.kind == author && (!before.in(passives) || i+2 < len(tokens) && tokens[i+2].text == "in")
	case t.text == "in" && after.kind == reference:
		return after.ref.Type == Pull && strings.HasPrefix(s[after.start:], "http") && !before.in(needy) && !strings.HasSuffix(before.text, "ed")
	case strings.EqualFold(t.text, "thanks"):
		return true
	case t.kind == word && !t.in(connectives):
		return apart || t.text == "PR" && !before.in(needy)
	}
	return false
}

var (
	// connectives join parts of a credit but never start one.
	connectives = set("in and to from you request")
	// subjects name what the number after them is.
	subjects = set("issue issues bug request see")
	// passives take "by @name" into their own sentence.
	passives = set("reported found suggested requested inspired discovered used provided caused")
)

// balanced reports whether tokens close the brackets that they open, and credit someone.
func balanced(tokens []token) bool {
	depth, credits := 0, false
	for _, t := range tokens {
		switch {
		case t.is("(") || t.is("["):
			depth++
		case t.is(")") || t.is("]"):
			if depth--; depth < 0 {
				return false
			}
		}
		credits = credits || t.kind == reference || t.kind == author
	}
	return credits
}

// takeSentences removes each sentence "PR #12 by @ada." that more prose follows.
func (n *Note) takeSentences(s string) string {
	const mostSentences = 8
	var found Note
	for from, tries := 0, 0; tries < mostSentences; tries++ {
		at := strings.Index(s[from:], ". PR ")
		if at < 0 {
			break
		}
		start := from + at + 1
		from = start
		var tokens []token
		t := next(s, start)
		for ; t.start < len(s) && !t.is(".") && (t.kind != word || t.in(joiners)); t = next(s, t.end) {
			tokens = append(tokens, t)
		}
		if t.is(".") && len(tokens) > 1 && tokens[1].kind == reference {
			found.add(tokens, "")
			s, from = s[:start]+s[t.end:], start-1
		}
	}
	if len(found.Refs) > 0 {
		// The earlier sentence is the note's own credit, so it comes first.
		for _, ref := range n.Refs {
			found.addRef(ref)
		}
		for _, login := range n.Authors {
			found.add([]token{{kind: author, text: login}}, "")
		}
		n.Refs, n.Authors = found.Refs, found.Authors
	}
	return s
}
