package due

import (
	"iter"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/phrase"
)

// word is a word of a sentence, without the marks around it.
type word struct {
	// text is in lower case.
	text, written string
	// pause is set if a comma, a bracket or the like follows.
	pause bool
}

func wordsOf(sentence string) []word {
	words := make([]word, 0, strings.Count(sentence, " ")+1)
	for field := range strings.FieldsSeq(sentence) {
		bare := strings.TrimRight(field, `.,;:!?)]"'*`+"`")
		pause := strings.ContainsAny(field[len(bare):], ",;:)")
		bare = strings.TrimLeft(bare, `(["'*`+"`")
		words = append(words, word{text: strings.ToLower(bare), written: bare, pause: pause})
	}
	return words
}

// textAt returns the word at an index, or "" outside the sentence.
func textAt(words []word, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return words[i].text
}

func setOf(list string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(list) {
		set[name] = true
	}
	return set
}

// sentences yields each sentence of text with all that follows it. A line ends a sentence, since items lack full stops.
func sentences(text string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		start := 0
		for i := range len(text) {
			if !endsSentence(text, i) {
				continue
			}
			sentence := strings.TrimPrefix(strings.TrimSpace(text[start:i+1]), "- ")
			start = i + 1
			if sentence != "" && !yield(sentence, text[start:]) {
				return
			}
		}
	}
}

func endsSentence(text string, i int) bool {
	if text[i] == '\n' || i == len(text)-1 {
		return true
	}
	if text[i+1] != ' ' || (text[i] != '.' && text[i] != '!') {
		return false
	}
	before := text[:i]
	return !strings.HasSuffix(before, "e.g") && !strings.HasSuffix(before, "i.e") && !strings.HasSuffix(before, "..")
}

// listAt returns the items of the list that text starts with.
func listAt(text string) []string {
	var items []string
	for line := range strings.Lines(strings.TrimSpace(text)) {
		item, ok := strings.CutPrefix(strings.TrimSpace(line), "- ")
		if !ok {
			break
		}
		items = append(items, item)
	}
	return items
}

// planningWords holds a part of each word that can put a verb in the future.
var planningWords = phrase.NewSet(
	"will", "won't", "would", "shall", "may ", "might ", "must ", "expect", "plan", "going ",
	"be remov", "be drop", "be delet", "be dis", "val ", "val:", "deletion", "until ", "till ", "unavailable",
	"support end", "postpone", "ferred ", "delayed", " last ",
)

// mayNameTime looks for a number that starts a word, or a word with which releases are counted.
func mayNameTime(text string) bool {
	for i := 1; i < len(text); i++ {
		if isDigit(text[i]) && (text[i-1] == ' ' || text[i-1] == 'v' || text[i-1] == 'V') {
			return true
		}
	}
	return strings.Contains(text, "xt ") || strings.Contains(text, "release") || strings.Contains(text, "version")
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
