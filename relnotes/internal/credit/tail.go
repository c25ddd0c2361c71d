package credit

import (
	"strings"
	"unicode/utf8"
)

// ending says what the text given to takeTail ends. A bare number counts only
// at the end of the first paragraph, since a wrapped sentence may break after one.
type ending int

const (
	endOfLine ending = iota
	endOfParagraph
)

// takeTail removes the credit that ends s.
func (n *Note) takeTail(s string, end ending) string {
	const mostStarts = 64 // each try reads on to the end
	if endsInProse(s) {
		return s
	}
	var buffer [16]token
	tokens, first := tailTokens(s, buffer[:0])
	last := tokenAt(tokens, len(tokens)-1)
	if last.in(connectives) || last.says("by") {
		return s // the sentence goes on
	}
	for i := first; i < min(len(tokens), first+mostStarts); i++ {
		if !startsCredit(s, tokens, i, end) || !couldBeCredit(tokens[i:]) {
			continue
		}
		kept := withoutJoin(s[:tokens[i].start])
		if kept == "" {
			return s // the note has no other text
		}
		n.add(tokens[i:], "")
		return kept
	}
	if end == endOfParagraph {
		n.keepMention(tokens)
	}
	return s
}

// withoutJoin drops the punctuation that joined a text to its credit, but not the end of an entity.
func withoutJoin(s string) string {
	kept := strings.TrimRight(s, " \n,;:-—–，")
	if at := strings.LastIndexByte(kept, '&'); at >= 0 {
		return s[:max(len(kept), at+entityLength(s[at:]))]
	}
	return kept
}

// endsInProse reports whether the last word of s is one that no credit has, so that the rest need not be read.
func endsInProse(s string) bool {
	s = strings.TrimSuffix(s, ".")
	last := next(s, strings.LastIndexByte(s, ' ')+1)
	return last.text != "" && last.end == len(s) && last.isProse()
}

// tailTokens appends the tokens that end s and that a credit could be made of.
// They start at first; the word of prose before them, if any, is kept too.
func tailTokens(s string, tokens []token) (tail []token, first int) {
	const longestTail = 16 << 10 // how far from the end a credit is sought
	for t := next(s, max(0, len(s)-longestTail)); t.start < len(s); t = next(s, t.end) {
		if t.isProse() {
			tokens = tokens[:0]
			first = 1
		}
		tokens = append(tokens, t)
	}
	return tokens, first
}

// tokenAt returns tokens[i], or an empty word if there is none.
func tokenAt(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{}
	}
	return tokens[i]
}

// keepMention serves "Fix the lid issue #12", which needs its number although that is the note's ref.
func (n *Note) keepMention(tokens []token) {
	i := len(tokens) - 1
	if tokenAt(tokens, i).is(".") {
		i--
	}
	before, last := tokenAt(tokens, i-1), tokenAt(tokens, i)
	if last.kind == reference && (before.in(subjects) || before.in(closers)) {
		n.mentioned = []token{last}
	}
}

// startsCredit reports whether the sentence is whole without tokens[i] and all that follows it.
func startsCredit(s string, tokens []token, i int, end ending) bool {
	before, t, after := tokenAt(tokens, i-1), tokens[i], tokenAt(tokens, i+1)
	switch {
	case t.opensBracket():
		return bracketStartsCredit(s, before, t)
	case t.kind == reference:
		return refStartsCredit(tokenAt(tokens, i-2), before, t, end)
	case t.kind == author:
		// "Assign it to @ada" needs the name, and "Greet @ada" shows no sign of being a credit.
		needed := before.in(needy) || before.is("&")
		signs := before.setsApart() || t.linked || after.kind == reference || after.says("in")
		return signs && !needed
	case t.says("by"):
		// "Reported by @ada" is prose, unless GitHub's "by @ada in #12" merely follows the verb.
		generated := tokenAt(tokens, i+2).text == "in"
		return after.kind == author && (generated || !before.in(passives))
	case t.text == "in" && after.kind == reference:
		// GitHub writes "in" and the bare address, but "introduced in" and the like are prose.
		generated := after.ref.Type == Pull && strings.HasPrefix(s[after.start:], "http")
		return generated && !before.in(needy) && !strings.HasSuffix(before.text, "ed")
	case t.says("thanks"):
		return true
	case t.kind == word && !t.in(connectives):
		// Other joiners are common in prose, so they need punctuation: "Oil it, fixes #12".
		return before.setsApart() || (t.text == "PR" && !before.in(needy))
	}
	return false
}

func bracketStartsCredit(s string, before, bracket token) bool {
	_, inner := group(s, bracket.start)
	if inner == nil {
		return false
	}
	// "Moved to [#12]" is a link that the sentence needs.
	if bracket.is("[") && before.in(connectives) {
		return false
	}
	// "grind(@flour)" is a call. Chinese and Japanese put no space before any bracket.
	touches := bracket.start > 0 && before.end == bracket.start
	isCall := touches && before.kind == word && s[bracket.start-1] < utf8.RuneSelf
	return !isCall || inner[0].kind == reference
}

// refStartsCredit judges a ref by the two tokens before it.
func refStartsCredit(earlier, before, ref token, end ending) bool {
	switch {
	case before.in(needy): // "since #12"
		return false
	case before.is(":") && earlier.in(needy) && earlier.isProse(): // "see: #12"
		return false
	case before.kind == reference && before.ref.Type != Commit && !ref.linked: // "reverts #11 #12"
		return false
	case before.is(",") && earlier.kind == reference: // "reverts #11, #12"
		return false
	case before.is("("): // the bracket is judged instead
		return false
	case ref.ref.Type == Commit && !ref.linked: // a bare hash is often the version of something
		return before.is("-")
	}
	return end == endOfParagraph || before.setsApart()
}

// couldBeCredit reports whether tokens credit someone, and close no bracket that the prose opened.
func couldBeCredit(tokens []token) bool {
	depth := 0
	for _, t := range tokens {
		switch {
		case t.opensBracket():
			depth++
		case t.closesBracket():
			depth--
		}
		if depth < 0 {
			return false
		}
	}
	return hasKind(tokens, reference) || hasKind(tokens, author)
}
