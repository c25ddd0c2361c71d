package due

import (
	"slices"
	"strings"
)

// plan is what a sentence says will happen at a time.
type plan int

const (
	noPlan plan = iota
	announced
	postponed
)

// reach is how many words a verb may stand from its time, or from its "will". It also bounds the work.
const reach = 20

var (
	// endings take something away, or change what it does.
	endings = setOf(`remove removed removal removing drop dropped dropping delete deleted deletion retired retire
		discontinued disabled disallowed forbidden prohibited rejected reject ignored ignore unavailable unsupported
		stop stops cease end ends ending away disappear fail break raise throw panic error errors exception fatal
		invalid inert no-op change changed changes switch switched replaced renamed modified moved required require
		mandatory enforced abstract default flip flipped locked sunset
		activated apply`)
	// services go on, so that they end only under a negation or an "until".
	services = setOf(`served serve supported support work works working function available accepted accept allowed
		allow permitted recognized recognised honored honoured respected returned published provided included shipped
		maintained kept keep remain remains retained preserve preserved exist possible able enabled set used emitted
		read continue`)
	// others happen at a time that is no deadline: "deprecated in 1.21", "will be fixed in 1.16.1".
	others = setOf(`deprecated deprecate deprecation added add introduced fixed fix resolved addressed graduate
		graduated promoted released upgrade upgraded upgrading migrate warn warning improved stable implemented`)

	futures   = setOf("will would shall may might won't going scheduled slated targeted planned plan expected")
	pasts     = setOf("was were been had")
	negations = setOf("not never won't longer")
	delays    = setOf("postponed postpone postpones deferred delayed")
	// subclauses start a clause with a verb of its own, which an earlier "will" does not govern.
	subclauses = setOf("because since if when unless")
)

// planFor decides what the sentence announces for a time.
func planFor(words []word, t time) plan {
	if t.lastRelease {
		return announced
	}
	before := words[max(0, t.first-reach):t.first]
	switch words[t.first].text {
	case "before", "prior":
		if slices.ContainsFunc(words[max(0, t.first-2*reach):t.first], isMust) {
			return announced
		}
		return noPlan
	case "to", "until", "till":
		return planUpTo(words, t, before)
	case "of":
		if textAt(words, t.first-1) != "as" {
			return noPlan
		}
	case "from":
		if hasAny(before, delays) { // postponed from 1.25 to 1.27
			return noPlan
		}
	}
	if opensClause(words, t.first) && endsAfter(words, t.last) {
		return announced
	}
	for verb := t.first - 1; verb >= max(0, t.first-reach); verb-- {
		if !isVerb(words, verb) {
			continue
		}
		if ends(words, verb) {
			return announced
		}
		break
	}
	return noPlan
}

// planUpTo reads "is kept until 2.0", "will not be removed until 2.0" and "the removal is postponed to 2.0".
func planUpTo(words []word, t time, before []word) plan {
	if hasAny(before, delays) && hasAny(before, endings) {
		return postponed
	}
	if words[t.first].text == "to" || hasAny(before, pasts) {
		return noPlan
	}
	clause := before
	if opensClause(words, t.first) {
		clause = wordsAfter(words, t.last)
		clause = clause[:min(reach, len(clause))]
	}
	// What is "not available until 2.0" begins there.
	negated := hasAny(clause, negations)
	if (negated && hasAny(clause, endings)) || (!negated && hasAny(clause, services)) {
		return announced
	}
	return noPlan
}

// isMust marks the demand of "you must move to the new format before 2.0".
func isMust(w word) bool { return w.text == "must" }

func hasAny(words []word, set map[string]bool) bool {
	return slices.ContainsFunc(words, func(w word) bool { return set[w.text] })
}

// opensClause holds for the "in" of "In 2.0, …" and of "…, but starting in 2.0 …".
func opensClause(words []word, i int) bool {
	switch textAt(words, i-1) {
	case "starting", "beginning", "as":
		i--
	}
	switch textAt(words, i-1) {
	case "", "but", "and", "that":
		return true
	}
	return words[i-1].pause
}

// endsAfter reports whether the first verb of the future after an index ends something.
func endsAfter(words []word, i int) bool {
	future := false
	for verb := i + 1; verb < min(len(words), i+reach); verb++ {
		if future && isVerb(words, verb) {
			return ends(words, verb)
		}
		future = future || futures[words[verb].text]
	}
	return false
}

// isVerb tells the verbs that the rules know from nouns and adjectives of the same spelling.
func isVerb(words []word, i int) bool {
	text := words[i].text
	before := textAt(words, i-1)
	if text == "default" && before == "by" { // the verb of "served by default" is the one before
		return false
	}
	if others[text] {
		return before != "the" && before != "of"
	}
	return endings[text] || services[text]
}

// ends reports whether the verb at an index says that something will end.
func ends(words []word, verb int) bool {
	text := words[verb].text
	if others[text] {
		return false
	}
	t := tenseOf(words, verb)
	if !t.future {
		return false
	}
	if endings[text] {
		return !t.negated
	}
	// To turn a thing on by default changes it for those who did not ask.
	byDefault := text == "enabled" && textAt(words, verb+2) == "default"
	return t.negated || t.ended || byDefault
}

// tense is what the words before a verb say of it.
type tense struct {
	future, negated bool
	// ended is set if the verb follows an ending, as in "will stop working" and "will drop support".
	ended bool
}

// tenseOf reads back from a verb to the word that puts it in the future.
func tenseOf(words []word, verb int) tense {
	var t tense
	for i := verb; i >= max(0, verb-reach); i-- {
		text := words[i].text
		if pasts[text] || subclauses[text] {
			return tense{}
		}
		t.negated = t.negated || negations[text]
		t.ended = t.ended || endings[text] || text == "only"
		if futures[text] || impliesFuture(words, i) {
			t.future = !withdrawn(words, i)
			return t
		}
		if text == "and" || text == "but" {
			// In "will not be served and be removed", the negation stays in its own half.
			t.future = tenseOf(words[max(0, verb-reach):i], i-1-max(0, verb-reach)).future
			return t
		}
	}
	return tense{}
}

// impliesFuture holds for the phrases that need no "will": "for removal", "to be removed", "support ends".
func impliesFuture(words []word, i int) bool {
	before := textAt(words, i-1)
	switch words[i].text {
	case "removal", "deletion":
		return before == "" || words[i-1].pause || removalLeads[before]
	case "unavailable":
		return !pasts[before]
	case "ends":
		return before == "support"
	case "be":
		return before == "to"
	}
	return false
}

var removalLeads = setOf("for with pending planned scheduled expect before and its their")

// withdrawn holds for "is no longer planned", "was scheduled" and "we do not plan".
func withdrawn(words []word, future int) bool {
	for i := future; i >= max(0, future-4); i-- {
		text := words[i].text
		// A negation before a "will" belongs to another verb.
		if text == "will" || text == "won't" || text == "and" || (i < future && words[i].pause) {
			break
		}
		if negations[text] || text == "no" || text == "was" || text == "were" || text == "originally" {
			return true
		}
	}
	return slices.ContainsFunc(words[future:min(len(words), future+reach)], func(w word) bool {
		return strings.HasPrefix(w.text, "cancel") || w.text == "withdrawn"
	})
}
