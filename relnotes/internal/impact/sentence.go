package impact

import "strings"

// word is a word in lower case, or a mark of punctuation.
type word struct {
	text string
	// code marks what is written as a program would: --lid, oak_lid, OakLid, lid().
	code bool
	// capital marks a word that starts with one.
	capital bool
}

// sentence is the words of one sentence.
type sentence struct {
	words []word
	// start is the first word after any "scope: ".
	start int
}

// reach is how many words a rule looks to either side, which keeps the work linear.
const reach = 30

// readSentence cuts a text into words, which it appends to room.
func readSentence(text string, room []word) sentence {
	text, _ = cutBullet(text)
	s := sentence{words: room}
	for field := range strings.FieldsSeq(text) {
		s.add(field)
	}
	s.skipScopes()
	return s
}

// add appends the word of a field, and the punctuation around it that parts clauses.
func (s *sentence) add(field string) {
	if isLetter(field[0]) && isLetter(field[len(field)-1]) {
		s.words = append(s.words, newWord(field))
		return
	}
	if field[0] == '(' || field[0] == '[' {
		s.words = append(s.words, word{text: "("})
	}
	opened := strings.TrimLeft(field, "([\"'`*“‘")
	bare := strings.TrimRight(opened, ")],;:.!?\"'`*”’")
	tail := opened[len(bare):]
	if strings.Contains(bare, "(") {
		tail = strings.TrimPrefix(tail, ")") // it closes the word's own bracket: lid()
	}
	switch {
	case bare == "-", bare == "--", bare == "–", bare == "—":
		s.words = append(s.words, word{text: ";"})
	case strings.ContainsFunc(bare, func(r rune) bool { return r < 0x2000 }): // an emoji is no word
		s.words = append(s.words, newWord(bare))
	}
	for i := range len(tail) {
		switch tail[i] {
		case ')', ']':
			s.words = append(s.words, word{text: ")"})
		case ',', ';', ':':
			s.words = append(s.words, word{text: tail[i : i+1]})
		}
	}
}

func newWord(text string) word {
	w := word{text: text, capital: isUpper(text[0]), code: text[0] == '-' || text[0] == ':'}
	plain := !w.capital
	for i := 1; i < len(text); i++ {
		c := text[i]
		if isLower(c) {
			continue
		}
		plain = false
		humped := isUpper(c) && isLower(text[i-1])
		dotted := c == '.' && !isDigit(text[i-1])
		w.code = w.code || humped || dotted || strings.IndexByte("_(:#=", c) >= 0
	}
	if !plain {
		w.text = strings.ToLower(text)
	}
	return w
}

// skipScopes moves the start past "press: ", "[press] " and "#12 ".
func (s *sentence) skipScopes() {
	const longestScope = 4 // in words
	for i := 0; i < len(s.words) && i <= s.start+longestScope; i++ {
		text := s.words[i].text
		closesTag := text == ")" && s.at(s.start) == "("
		isReference := i == s.start && (text[0] == '#' || text == ";")
		if text == ":" || closesTag || isReference {
			s.start = i + 1
		} else if cues[text] != nil && s.at(i+1) != ":" && s.at(s.start) != "(" {
			return // "Remove the lid: it rots" has no scope
		}
	}
}

// at returns the word at i, or "" if there is none.
func (s *sentence) at(i int) string {
	if i < 0 || i >= len(s.words) {
		return ""
	}
	return s.words[i].text
}

func (s *sentence) is(i int, class wordSet) bool { return class[s.at(i)] }

// find returns the first place from one up to another whose word passes a test, or -1.
func (s *sentence) find(from, to int, test func(word) bool) int {
	for i := max(from, 0); i < min(to, len(s.words)); i++ {
		if test(s.words[i]) {
			return i
		}
	}
	return -1
}

func (s *sentence) has(from, to int, class wordSet) bool {
	return s.find(from, to, func(w word) bool { return class[w.text] }) >= 0
}

func (s *sentence) hasWord(from, to int, text string) bool {
	return s.find(from, to, func(w word) bool { return w.text == text }) >= 0
}

// hasPair reports whether two words follow each other within reach after i.
func (s *sentence) hasPair(i int, first, second string) bool {
	for j := i; j < i+reach; j++ {
		if s.at(j) == first && s.at(j+1) == second {
			return true
		}
	}
	return false
}

func (s *sentence) hasCode(from, to int) bool {
	return s.find(from, to, func(w word) bool { return w.code }) >= 0
}

func (s *sentence) hasVersion(from, to int) bool { return s.find(from, to, word.isVersion) >= 0 }

// isVersion accepts 1.2, v12, 18+, >=3 and go1.30.
func (w word) isVersion() bool {
	number := strings.TrimLeft(strings.TrimPrefix(w.text, "go"), "v>=^~")
	return number != "" && isDigit(number[0])
}

// before returns the place of the word before i, adverbs aside.
func (s *sentence) before(i int) int {
	j := i - 1
	for j > i-reach && s.is(j, adverbs) {
		j--
	}
	return j
}

// clauseStart returns where the clause around i starts.
func (s *sentence) clauseStart(i int) int {
	limit := max(i-reach, min(s.start, i))
	for j := i; j > limit; j-- {
		if s.is(j-1, clauseBreaks) {
			return j
		}
	}
	return limit
}

// phraseEnd returns where the noun phrase that starts at i ends.
func (s *sentence) phraseEnd(i int) int {
	end := s.find(i+1, i+reach, func(w word) bool { return phraseBreaks[w.text] })
	if end < 0 {
		return min(i+reach, len(s.words))
	}
	return end
}

// leads reports whether the verb at i has the project for its subject:
// "Remove…", "We have removed…", "This release removes…", "Add a lid and remove…".
func (s *sentence) leads(i int) bool {
	j := i - 1
	for j >= s.start && j > i-reach && (s.is(j, adverbs) || s.is(j, authors) || s.words[j].isVersion()) {
		j--
	}
	if j < s.start || s.at(j) == ";" || s.at(j) == ":" {
		return true
	}
	joined := s.at(j) == "and" || s.at(j) == ","
	return joined && (s.is(s.start, otherWork) || s.is(s.start, removalVerbs) || s.hasWord(j, i, "we"))
}

// asserts reports whether the sentence states the word at i as a fact of this
// release, and not in a denial, a condition or a tale of what was wrong.
func (s *sentence) asserts(i int) bool {
	if s.is(s.before(i), negations) && s.at(i) != "longer" {
		return false
	}
	from := s.clauseStart(i)
	for j := i - 1; j >= from; j-- {
		switch {
		case s.is(j, conditions):
			return false
		case s.at(j) == "," && !s.mends():
			return true // "If you own a press, it…" has left the condition
		}
	}
	return from > s.start || !s.mends()
}

// mends reports whether the sentence opens as the tale of a fault does.
func (s *sentence) mends() bool { return s.is(s.start, mendings) }

// judge returns the strongest verdict of the rules. In a doubtful note they must be sure.
func (s *sentence) judge(doubtful bool) verdict {
	if s.has(0, s.start, ownScopes) {
		return nothing
	}
	found := nothing
	for i, w := range s.words {
		if len(w.text) < stemLength || !cueStems[stemOf(w.text)] {
			continue
		}
		rule := cues[w.text]
		if rule == nil || !s.asserts(i) {
			continue
		}
		v := rule(s, i)
		if v != likelyBreak || !doubtful {
			found = max(found, v)
		}
	}
	return found
}
