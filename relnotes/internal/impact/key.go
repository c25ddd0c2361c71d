package impact

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// KeySentence returns the sentence that makes a note matter, on one line: the
// one that carries its impact or asks for action, or else the first. It keeps
// the note's scope, and names the first items of a list that it introduces.
func KeySentence(text string) string {
	text = strings.TrimSpace(text)
	key, rest := nextSentence(fromKeySentence(text))
	earlier := strings.TrimSpace(text[:len(text)-len(rest)-len(key)])
	key, _ = cutBullet(key)
	if isLabel(key) {
		var next string
		next, rest = nextSentence(rest)
		next, _ = cutBullet(next)
		key += " " + next
	}
	key += cmp.Or(foldedList(key, rest), particulars(key, rest))
	if earlier != "" {
		key = leadIn(earlier, key) + key
	}
	return strings.Join(strings.Fields(key), " ")
}

// fromKeySentence returns a text from its key sentence on.
func fromKeySentence(text string) string {
	found, from := strongest(text, "")
	if found != nothing {
		return from
	}
	for rest := text; rest != ""; {
		one, after := nextSentence(rest)
		if wording.Urgent(one) {
			return rest
		}
		rest = after
	}
	return text
}

// isLabel reports whether a sentence only announces the next, as "ACTION REQUIRED." does.
func isLabel(sentence string) bool {
	const mostWords = 3
	return len(strings.Fields(sentence)) <= mostWords && wording.Urgent(sentence) &&
		!strings.Contains(strings.TrimRight(sentence, ":"), ":")
}

var vague = set("several some various many multiple few")

// particulars returns what to put after a sentence such as "Several APIs are
// removed", which names none: the first later one that names a few.
func particulars(key, rest string) string {
	s := readSentence(key, nil)
	if !s.has(0, reach, vague) || s.hasCode(0, reach) {
		return ""
	}
	for rest != "" {
		var next string
		next, rest = nextSentence(rest)
		next, _ = cutBullet(next)
		later := readSentence(next, nil)
		first := later.find(0, reach, func(w word) bool { return w.code })
		if first < 0 || !later.hasCode(first+1, first+reach) {
			continue
		}
		if !strings.HasSuffix(key, ".") { // a title
			return ". " + next
		}
		return " " + next
	}
	return ""
}

var (
	pronouns = set("it it's its they they're their this these those that both")
	// bareNouns after "the" point back to what an earlier sentence named.
	bareNouns = set("flag flags field fields option feature gate old former latter api metric annotation method")
)

// leadIn returns what a later sentence needs of the text before it: the whole
// first sentence if it points back, as "It will be removed" does, or else the scope.
func leadIn(earlier, key string) string {
	first, _ := nextSentence(earlier)
	s := readSentence(key, nil)
	pointsBack := s.is(0, pronouns) || (s.at(0) == "the" && s.is(1, bareNouns) && !s.hasCode(0, reach))
	if pointsBack {
		return first + " "
	}
	if s.at(0) == "removed" && s.at(1) == "in" { // its subject is that of the sentence before
		return lastSentence(earlier) + " "
	}
	scope, _, found := strings.Cut(first, ": ")
	if found && wording.Scope(scope, false) != "" && !strings.HasPrefix(key, scope+":") {
		return scope + ": "
	}
	if strings.HasPrefix(first, "[") && strings.Contains(first, "] ") {
		return first[:strings.Index(first, "] ")+len("] ")]
	}
	return ""
}

func lastSentence(text string) string {
	last, rest := nextSentence(text)
	for rest != "" {
		last, rest = nextSentence(rest)
	}
	last, _ = cutBullet(last)
	return last
}

// foldedList returns the first items of the list that a sentence introduces, to be put after it.
func foldedList(sentence, rest string) string {
	const mostItems = 5
	leadsOn := strings.HasSuffix(sentence, ":")
	if !leadsOn && !strings.Contains(sentence, "following") {
		return ""
	}
	var items []string
	for line := range strings.Lines(rest) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		item, isItem := cutBullet(line)
		if isItem || (leadsOn && len(items) == 0) {
			items = append(items, briefly(item))
		}
		if !isItem && line[0] != ' ' {
			break
		}
	}
	switch {
	case len(items) == 0:
		return ""
	case len(items) > mostItems:
		items = append(items[:mostItems], "and "+strconv.Itoa(len(items)-mostItems)+" more")
	}
	return " " + strings.Join(items, "; ")
}

// briefly returns the first words of an item's first sentence.
func briefly(item string) string {
	const mostWords = 16
	first, _ := nextSentence(item)
	words := strings.Fields(first)
	if len(words) > mostWords {
		return strings.Join(words[:mostWords], " ") + "…"
	}
	return strings.TrimRight(strings.Join(words, " "), ".,;")
}

// Carries reports whether the impact of one copy of a note holds for another.
// It does not if the copy is garbled or bundles several changes, so that the
// impact comes from a sentence about something else.
func Carries(from, to string) bool {
	if from == to {
		return true
	}
	first, rest := nextSentence(from)
	if strings.TrimSpace(rest) == "" {
		return true
	}
	found, keyOn := strongest(from, "")
	key, after := nextSentence(keyOn)
	if found == nothing || mostlyIn(key, to) {
		return true
	}
	// The copy may say more of the same change, in the paragraph that both start with.
	inFirstParagraph := !strings.Contains(strings.TrimSpace(from[:len(from)-len(after)]), "\n")
	return inFirstParagraph && mostlyIn(first, to)
}

// mostlyIn reports whether a text has two thirds of a sentence's words.
func mostlyIn(sentence, text string) bool {
	known := wordSet{}
	for _, w := range readSentence(text, nil).words {
		known[w.text] = true
	}
	words := readSentence(sentence, nil).words
	shared := 0
	for _, w := range words {
		if known[w.text] {
			shared++
		}
	}
	return 3*shared >= 2*len(words)
}
