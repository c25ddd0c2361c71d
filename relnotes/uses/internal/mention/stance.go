package mention

import (
	"slices"
	"strings"
)

// reach is how many words a rule looks to either side.
const reach = 6

// word returns the word at i in lower case. It is empty for code, which is never a cue.
func (s *Sentence) word(i int) string {
	if i < 0 || i >= len(s.tokens) || (s.tokens[i].quoted && s.tokens[i].text != "→") {
		return ""
	}
	return s.tokens[i].lower
}

// before returns the place of the word that governs the name at i, past articles, adjectives and nouns.
func (s *Sentence) before(i int) int {
	j := i - 1
	for ; j >= max(0, i-reach); j-- {
		t := s.tokens[j]
		inSamePhrase := t.inPhrase && s.tokens[i].inPhrase
		passes := fillers[s.word(j)] || nounOf(s.word(j)) != NoNoun || t.isProgram || inSamePhrase
		if !passes || t.after == ';' {
			break
		}
	}
	return j
}

// after returns the place of the first word after the name at i that is not part of naming it.
func (s *Sentence) after(i int) int {
	j := i + 1
	for ; j < min(len(s.tokens), i+reach); j++ {
		if word := s.word(j); !adjectives[word] && !codeNouns[word] && nounOf(word) == NoNoun {
			break
		}
	}
	return j
}

// saysBefore reports whether one of the words stands in the clause before i.
func (s *Sentence) saysBefore(i int, words map[string]bool) bool {
	const clause = 30
	for j := i - 1; j >= max(0, i-clause) && s.tokens[j].after != ';'; j-- {
		if words[s.word(j)] {
			return true
		}
	}
	return false
}

// judge gives the names of a sentence their stances. followsName says whether an earlier sentence had any.
func (s *Sentence) judge(all []Mention, followsName bool) {
	for i := range all {
		m := &all[i]
		m.Retired = s.retiresName(m.at)
		m.Leads = !followsName && (i == 0 || (all[i-1].Leads && s.continuesList(all[i-1].at, m.at)))
		switch {
		case i > 0 && all[i-1].at == m.at:
			m.Stance = all[i-1].Stance
		case s.isReplacement(m.at, followsName || i > 0):
			m.Stance = Replacement
		case s.isAdded(m.at):
			m.Stance = Added
		case i > 0 && s.continuesList(all[i-1].at, m.at):
			m.Stance, m.Retired = all[i-1].Stance, m.Retired || all[i-1].Retired
			if m.Stance == Replacement && s.startsPair(m.at) {
				m.Stance = Subject
			}
		case !m.Retired && (s.carries(all, i) || (followsName && s.isRemedy(m.at))):
			m.Stance = Carrier
		}
	}
	// In "a and b are removed", the verb comes only after the last.
	for i := len(all) - 1; i > 0; i-- {
		m, next := &all[i-1], &all[i]
		if m.Stance == Subject && next.Retired && s.continuesList(m.at, next.at) {
			m.Retired = true
		}
	}
	// With no other name to be about, the note is about this one.
	isTopic := func(m Mention) bool { return m.Stance != Carrier && (m.Shape != Word || m.Quoted) }
	first := slices.IndexFunc(all, func(m Mention) bool { return m.Stance == Carrier })
	if first >= 0 && !slices.ContainsFunc(all, isTopic) && !followsName {
		all[first].Stance = Subject
	}
}

func (s *Sentence) retiresName(i int) bool {
	for j := i - 1; j >= max(0, s.before(i)); j-- {
		if retireWords[s.word(j)] && s.word(j) != "→" {
			return true
		}
	}
	if j := s.before(i); (s.word(j) == "of" || s.word(j) == "for") && retireWords[s.word(s.before(j))] {
		return true
	}
	j := s.after(i)
	// It may have two nouns, as in "the Oak API and admission plugin is removed".
	if j > i+1 && s.word(j) == "and" && nounOf(s.word(s.after(j)-1)) != NoNoun {
		j = s.after(j)
	}
	for j < i+2*reach && beWords[s.word(j)] {
		j++
	}
	if s.word(j) == "no" || s.word(j) == "a" || (s.word(j) == "as" && s.word(j-1) == "marked") {
		j++
	}
	// In "Mill drops a crate", it is not the mill that goes.
	return s.word(j) != "" && !strings.HasSuffix(s.word(j), "s") && retires(s.tokens, j)
}

func (s *Sentence) isReplacement(i int, followsName bool) bool {
	j, next := s.before(i), s.after(i)
	word, earlier := s.word(j), s.word(j-1)
	switch {
	case word == "of" && earlier == "instead":
		return false
	case word == "→", word == "prefer", word == "called" && earlier == "now":
		return true
	case word == "of" && (earlier == "favor" || earlier == "favour"), s.offers(i - 1), i == 0 && s.isOffered:
		return true
	case word == "to":
		return s.saysBefore(j, moveWords) && (!s.saysBefore(j, addWords) || s.saysBefore(j, retireWords))
	case word == "by" || word == "with":
		return s.saysBefore(j, replaceWords)
	case word == "use" || word == "using":
		isAdvice := j == 0 || s.tokens[j-1].after != 0 || adviceLeaders[earlier]
		return s.Words["instead"] || (isAdvice && (followsName || s.Retires))
	}
	following := s.word(next)
	if following == "now" {
		next++
		following = s.word(next)
	}
	if following == "instead" || following == "replaces" {
		return true
	}
	isUsed := s.word(next+2) == "used" || s.word(next+3) == "used"
	isOffered := isUsed && (following == "should" || following == "can")
	return isOffered && followsName && (s.Retires || s.Words["instead"])
}

// isRemedy recognises what a note tells its readers to switch on. Those who have it on are the ones who are ready.
func (s *Sentence) isRemedy(i int) bool {
	j := s.before(i)
	return s.word(j) == "enable" && adviceLeaders[s.word(j-1)]
}

// offers reports whether the words up to the colon at i announce replacements, as "in favor of these:" does.
func (s *Sentence) offers(i int) bool {
	if i < 0 || s.tokens[i].after != ':' || !pointers[s.word(i)] {
		return false
	}
	for j := i - 1; j >= max(1, i-reach); j-- {
		if s.word(j) == "of" {
			return s.word(j-1) == "favor" || s.word(j-1) == "favour"
		}
	}
	return false
}

func (s *Sentence) isAdded(i int) bool {
	start := s.before(i)
	if s.word(start-1) == "support" && (s.word(start) == "for" || s.word(start) == "of") {
		return addWords[s.word(start-2)]
	}
	for j := i - 1; j >= max(0, start); j-- {
		if addWords[s.word(j)] {
			return true
		}
	}
	j := s.after(i)
	for j < i+reach && beWords[s.word(j)] {
		j++
	}
	return j > s.after(i) && (s.word(j) == "added" || s.word(j) == "introduced")
}

// continuesList reports whether only a comma, "and" or "or" parts two names.
func (s *Sentence) continuesList(previous, i int) bool {
	if s.tokens[previous].after == ';' || s.tokens[previous].after == ':' {
		return false
	}
	joined := s.tokens[previous].after == ','
	for j := previous + 1; j < i; j++ {
		switch word := s.word(j); {
		case word == "and" || word == "or" || word == "+":
			joined = true
		case !fillers[word] && nounOf(word) == NoNoun:
			return false
		}
	}
	return joined
}

// startsPair recognises the second old name in "rename a to b and c to d", and in "use b, and c is removed".
func (s *Sentence) startsPair(i int) bool {
	next := s.word(s.after(i))
	leadsOn := next == "to" || next == "→" || next == "with" || next == "by"
	return leadsOn || (next == "in" && s.Words["favor"]) || s.retiresName(i)
}

// carries reports whether a name follows a preposition, or is the noun of the name before it.
func (s *Sentence) carries(all []Mention, i int) bool {
	m := &all[i]
	j := s.before(m.at)
	if (s.word(j) == "of" && s.word(j-1) == "instead") || (s.word(j) == "for" && s.word(j-1) == "replacement") {
		return false
	}
	if s.word(j) == "from" && s.saysBefore(j, moveWords) {
		return false
	}
	return prepositions[s.word(j)] || (i > 0 && s.isNounOf(m, &all[i-1]))
}

// isNounOf reports whether m only says what the quoted name before it is, as in "the `oak` LidPolicy".
func (s *Sentence) isNounOf(m, last *Mention) bool {
	isNext := m.at-last.at <= 2 && s.tokens[last.at].after == 0
	return isNext && last.Quoted && !m.Quoted && !isCue(s.word(m.at-1))
}
