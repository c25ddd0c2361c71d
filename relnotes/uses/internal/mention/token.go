package mention

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
)

// token is a word of a note, without the punctuation around it.
type token struct {
	text, lower string
	// quoted is set within backticks, or for a lone word in quotes. inPhrase is set if its backticks hold more.
	quoted, inPhrase bool
	// opens and closes are set on the first and the last word within backticks or quotes.
	opens, closes bool
	// after is the mark that follows it, such as a comma, or 0.
	after byte
	// bullet is set on the first word of an item of a list.
	bullet            bool
	isCall, isProgram bool
}

const (
	openingQuotes = `"'“‘`
	closingQuotes = `"'”’`
)

var (
	// aside matches what holds no names of the note's: a block of code, a link's target and an address.
	aside  = lazy.Regexp("(?s)```.*?(?:```|$)" + `|\]\([^)\s]*\)|https?://[^\s)` + "`]*")
	bullet = lazy.Regexp(`^\s*(?:[-*+]|\d+\.)\s`)
	spacer = strings.NewReplacer(
		`\n`, "\n", `\_`, "_", `\*`, "*", `\[`, "[", `\]`, "]", `\-`, "-", `\<`, "<", `\>`, ">",
		"->", " → ", "=>", " → ", "→", " → ", "/--", " or --", "`/`", "` or `", "`,`", "`, `", "**", "",
	)
)

// tokenize returns the sentences of a note. None is empty.
func tokenize(markdown string) [][]token {
	var t tokenizer
	for line := range strings.Lines(spacer.Replace(aside().ReplaceAllString(markdown, " "))) {
		mark := bullet().FindString(line)
		if mark != "" || strings.TrimSpace(line) == "" {
			t.endSentence()
			t.inCode, t.bullet = false, mark != ""
		}
		for field := range strings.FieldsSeq(line[len(mark):]) {
			t.add(field)
		}
	}
	t.endSentence()
	return t.sentences
}

type tokenizer struct {
	sentences      [][]token
	current        []token
	inCode, bullet bool
}

func (t *tokenizer) endSentence() {
	if len(t.current) > 0 {
		t.sentences = append(t.sentences, t.current)
		t.current = nil
	}
}

func (t *tokenizer) add(field string) {
	body := strings.TrimLeft(field, "([\"'“‘_*")
	if strings.HasPrefix(field, "(*") || (strings.HasPrefix(field, "_") && !strings.Contains(field, "`")) {
		body = field
	}
	opensQuote := strings.ContainsAny(field[:len(field)-len(body)], openingQuotes)
	opens := !t.inCode && strings.HasPrefix(body, "`")
	next := token{quoted: t.inCode || opens, inPhrase: t.inCode, bullet: t.bullet}
	text, tail, closes := strings.Cut(strings.TrimLeft(body, "`"), "`")
	if closes = closes || (t.inCode && strings.HasPrefix(body, "`")); closes {
		t.inCode = false
	} else {
		t.inCode = next.quoted
		next.inPhrase = next.quoted
		bare := strings.TrimRight(text, ")],;:.!?\"'”’*")
		text, tail = bare, text[len(bare):]
		next.quoted = next.quoted || (opensQuote && strings.ContainsAny(tail, closingQuotes))
	}
	text = strings.TrimSuffix(strings.TrimSuffix(strings.Trim(text, `"'`), "'s"), "’s")
	next.opens = opens || opensQuote
	next.closes = closes || strings.ContainsAny(tail, closingQuotes)
	next.isCall = strings.Contains(text, "(")
	next.text, next.lower = text, strings.ToLower(text)
	if at := strings.IndexAny(tail, ",;:)"); at >= 0 {
		next.after = tail[at]
	}
	if text != "" {
		t.current = append(t.current, next)
		t.bullet = false
	}
	if !t.inCode && strings.ContainsAny(tail, ".!?") && !abbreviations[next.lower] {
		t.endSentence()
	}
}
