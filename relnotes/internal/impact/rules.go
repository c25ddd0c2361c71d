package impact

import "strings"

// rule judges a sentence by its word at i.
type rule func(s *sentence, i int) verdict

// cues holds the rule that each word calls up.
var cues map[string]rule

func init() {
	cues = map[string]rule{}
	for words, r := range map[string]rule{
		"remove removes removed removing drop drops dropped dropping delete deleted retire retires retired " +
			"discontinue discontinued": removal,
		"removal": removalAsNoun,
		"gone":    gone,
		"deprecate deprecates deprecated deprecating deprecation obsoleted": deprecating,
		"rename renames renamed renaming":                                   renaming,
		"replace replaced moved extract extracted":                          replacement,
		"longer":                               noLonger,
		"anymore":                              notAnymore,
		"stop stops stopped":                   stopping,
		"default defaults":                     changedDefault,
		"minimum minimal min msrv":             minimum,
		"require requires required":            requirement,
		"must need needs":                      duty,
		"only":                                 narrowing,
		"rejects rejected disallow disallowed": refusal,
		"signature signatures behavior behaviour": changedContract,
		"incompatible": incompatibility,
		"private unexported unexport opaque immutable": hiding,
		"not":     asOf,
		"instead": otherResult,
	} {
		for w := range strings.FieldsSeq(words) {
			cues[w] = r
			cueStems[stemOf(w)] = true
		}
	}
}

// isOwnAffair reports whether a noun phrase names what no user relies on.
func (s *sentence) isOwnAffair(from, to int) bool {
	switch {
	case s.has(from, to, outgoing):
		// "Deprecated flags" are the users', but the "use of deprecated flags" and their warnings are not.
		return s.is(to-1, ownThings) && !s.has(from, to, surfaces) && s.at(to-1) != "code"
	case s.has(from, to, needless):
		// An unused flag is still refused once it is gone.
		return !s.hasWord(from, to, "flag") && !s.hasWord(from, to, "option")
	case s.find(from, to, isDocument) >= 0:
		return true
	}
	last := to - 1
	// The last noun is what the phrase is about: a "log flag" is a flag, and an "API test" a test.
	for last > from && !s.is(last, ownThings) && !s.is(last, surfaces) {
		last--
	}
	return s.is(last, ownThings) && s.at(last-1) != "environment" && s.at(last-1) != "env"
}

func isDocument(w word) bool { return strings.HasSuffix(w.text, ".md") }

// loss judges the going of what a noun phrase names.
func (s *sentence) loss(from, to int) verdict {
	isName := func(w word) bool { return w.code || w.capital }
	isFlag := func(w word) bool { return strings.HasPrefix(w.text, "--") }
	switch {
	case s.isOwnAffair(from, to):
		return nothing
	case s.has(from, to, outgoing), s.find(from, to, isFlag) >= 0:
		return sureBreak
	case s.has(from, to, surfaces), s.hasCode(from, to), s.find(max(from, s.start+1), to, isName) >= 0:
		return likelyBreak
	}
	return nothing
}

// subject returns the noun phrase that opens the clause of the verb at i.
func (s *sentence) subject(i int) (from, to int) {
	from = s.clauseStart(i)
	to = min(s.phraseEnd(from), i)
	// "The use of…" has said what it is, but "The v1 of the lid API" has not.
	if s.loss(from, to) == nothing && !s.isOwnAffair(from, to) {
		to = i
	}
	return from, to
}

// isRoutine reports whether the verb at i tells what the program does as it runs: "are removed when empty".
func (s *sentence) isRoutine(i int) bool {
	return s.is(i+1, circumstances) || s.is(i-1, circumstances)
}

// isForetold reports whether the participle at i is in the future: "will be removed".
func (s *sentence) isForetold(i int) bool {
	be := s.before(i)
	return s.at(be) == "be" && s.is(s.before(be), futures)
}

// isPassive reports whether the participle at i tells of what is done: "has been removed".
func (s *sentence) isPassive(i int) bool {
	be := s.before(i)
	if s.at(be) == "and" && s.at(be-1) == "deprecated" {
		be = s.before(be - 1) // "has been deprecated and removed"
	}
	return s.is(be, beVerbs) && !s.is(s.before(be), negations)
}

// namesLaterTime reports whether the words after i name a release.
func (s *sentence) namesLaterTime(i int) bool {
	const near = 7
	return s.has(i+1, i+near, later) || (s.hasWord(i+1, i+near, "in") && s.hasVersion(i+1, i+near))
}

func removal(s *sentence, i int) verdict {
	verb := s.at(i)
	previous := s.before(i)
	// Programs drop packets and delete files all day, so these verbs need an object that says more.
	everyday := strings.HasPrefix(verb, "drop") || strings.HasPrefix(verb, "delete")
	switch {
	case s.isForetold(i):
		return s.foretoldLoss(i, everyday)
	case s.at(previous) == "will", s.at(previous) == "to" && s.is(previous-1, plans):
		if s.namesLaterTime(i) || s.loss(i+1, s.phraseEnd(i+1)) == sureBreak {
			return deprecation
		}
	case s.isPassive(i), strings.HasSuffix(verb, "ed") && i > s.start && s.endsClause(i):
		return s.passiveLoss(i, everyday)
	case s.leads(i):
		return s.activeLoss(i, everyday)
	case s.at(i+1) == "support" && s.at(previous) != "to":
		return sureBreak // "The mill drops support for oak"
	}
	return nothing
}

// endsClause reports whether nothing but a reason follows the word at i: "Oak lids removed".
func (s *sentence) endsClause(i int) bool {
	next := s.at(i + 1)
	return (next == "" || next == "," || next == ";" || next == "(") && s.at(i-1) != "be"
}

func (s *sentence) foretoldLoss(i int, everyday bool) verdict {
	from, to := s.subject(i)
	switch {
	case s.namesLaterTime(i):
		return deprecation
	case everyday, s.isRoutine(i), !s.has(from, to, surfaces):
		return nothing
	}
	return deprecation
}

func (s *sentence) passiveLoss(i int, everyday bool) verdict {
	from, to := s.subject(i)
	// "…, which was removed in 1.2" recalls another release.
	recalls := s.has(i-3, i, relatives)
	if recalls || s.isRoutine(i) {
		return nothing
	}
	v := s.loss(from, to)
	perfect := s.at(s.before(i)) == "been"
	switch {
	case everyday && v != sureBreak && !perfect:
		return nothing
	case v == likelyBreak && perfect:
		return sureBreak
	case v == nothing && perfect && !everyday && !s.isOwnAffair(from, to):
		return likelyBreak
	}
	return v
}

var relatives = set("that which who")

func (s *sentence) activeLoss(i int, everyday bool) verdict {
	from := i + 1
	if s.at(from) == ":" || s.at(from) == "of" {
		from++
	}
	to := s.objectEnd(from)
	if s.is(to, circumstances) {
		return nothing
	}
	v := s.loss(from, to)
	if everyday && v == likelyBreak && !s.has(from, to, surfaces) && !s.has(from, to, platforms) {
		return nothing
	}
	// What is taken "from the tests" was never the users'.
	if s.at(to) == "from" || s.at(to) == "in" {
		end := s.phraseEnd(to + 1)
		if s.has(to+1, end, ownScopes) || (s.is(end-1, ownThings) && s.at(end-1) != "code") {
			return nothing
		}
	}
	if v == likelyBreak && s.is(to-1, settings) {
		return sureBreak
	}
	return v
}

var belongings = set("its their all related associated")

// objectEnd returns where the object at i ends, without the chores that
// go with its removal: "the lid adapter and its tests", "the lid adapter and update the docs".
func (s *sentence) objectEnd(i int) int {
	end := s.phraseEnd(i)
	and := s.find(i+1, end, func(w word) bool { return w.text == "and" })
	if and >= 0 && (s.is(and+1, belongings) || s.is(and+1, otherWork)) {
		return and
	}
	return end
}

func removalAsNoun(s *sentence, i int) verdict {
	switch {
	case s.at(i-1) == "for" && s.has(i-3, i, plans), s.at(i+1) == "in" && s.hasVersion(i+2, i+4):
		return deprecation
	case i <= s.start+1 && s.at(i+1) == "of" && !s.has(i, i+reach, beVerbs):
		return s.activeLoss(i, false)
	}
	return nothing
}

func gone(s *sentence, i int) verdict {
	if !s.isPassive(i) {
		return nothing
	}
	return s.passiveLoss(i, false)
}
