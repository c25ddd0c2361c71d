package report

import (
	"slices"
	"strings"
)

// sentencesWith returns the sentences of a note that have the marks' names. Key is the one that tells the change,
// which is preferred, and which stands in if the note does not spell out any name.
func sentencesWith(note, key string, marks []Mark) string {
	const most = 3
	all := append([]string{OneLine(key)}, sentencesOf(note)...)
	var chosen, shown []string
	for _, m := range marks {
		sentence, at := bestSentence(slices.Concat(chosen, all), m.Name)
		if at >= 0 && len(chosen) < most && !slices.Contains(chosen, sentence) {
			chosen = append(chosen, sentence)
			shown = append(shown, shortenAround(sentence, at))
		}
	}
	if len(shown) == 0 {
		return shorten(all[0], longestSentence)
	}
	return strings.Join(shown, " … ")
}

// bestSentence returns the first that has the most words of a name, and where one of them stands, or -1.
func bestSentence(sentences []string, name string) (best string, at int) {
	at = -1
	mostFound := 0
	for _, sentence := range sentences {
		found, last := 0, -1
		for word := range strings.FieldsSeq(name) {
			if i := indexOfName(sentence, word); i >= 0 {
				found, last = found+1, i
			}
		}
		if found > mostFound {
			best, at, mostFound = sentence, last, found
		}
	}
	return best, at
}

// indexOfName finds a name where it is not a part of a longer one, as --lid is of --lid-size.
func indexOfName(text, name string) int {
	const nameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	inName := func(i int) bool { return i >= 0 && i < len(text) && strings.IndexByte(nameCharacters, text[i]) >= 0 }
	for from := 0; ; {
		i := strings.Index(text[from:], name)
		if i < 0 {
			return -1
		}
		at := from + i
		if !inName(at-1) && !inName(at+len(name)) {
			return at
		}
		from = at + 1
	}
}

// sentencesOf splits a note. An item of a list gets the words that lead to the list, since they say what happens.
func sentencesOf(note string) []string {
	var sentences []string
	leadIn := ""
	for line := range strings.SplitSeq(note, "\n") {
		line = OneLine(line)
		item, isItem := strings.CutPrefix(line, "- ")
		for _, sentence := range splitSentences(item) {
			if isItem {
				sentences = append(sentences, strings.TrimSpace(leadIn+" "+sentence))
				continue
			}
			sentences = append(sentences, sentence)
			leadIn = ""
			if strings.HasSuffix(sentence, ":") {
				leadIn = sentence
			}
		}
	}
	return sentences
}

func splitSentences(line string) []string {
	var sentences []string
	open := ""
	for part := range strings.SplitAfterSeq(line, ". ") {
		open += part
		if !strings.HasSuffix(part, "e.g. ") && !strings.HasSuffix(part, "i.e. ") && open != "" {
			sentences, open = append(sentences, strings.TrimSpace(open)), ""
		}
	}
	return sentences
}

// shortenAround bounds a sentence, and keeps its start and the words at an offset.
func shortenAround(sentence string, at int) string {
	const half = longestSentence / 2
	if len(sentence) <= longestSentence || at <= half {
		return shorten(sentence, longestSentence)
	}
	wordStart := strings.LastIndexByte(sentence[:at], ' ') + 1
	return strings.TrimSpace(shorten(sentence[:wordStart], half)) + " " + shorten(sentence[wordStart:], half)
}
