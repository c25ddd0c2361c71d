package textkey

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/util"
)

// firstIdeograph is where the scripts of East Asia start. Chinese and Japanese
// have no spaces, so each character from here on is a word.
const firstIdeograph = 0x2E80

// Token is a word with its spelling.
type Token struct {
	Word Word
	Text string
}

// Tokens returns the words of text in their order.
func Tokens(text string) []Token {
	const bytesPerWord = 8
	tokens := make([]Token, 0, len(text)/bytesPerWord+1)
	for t, rest := cutToken(text); t.Text != ""; t, rest = cutToken(rest) {
		tokens = append(tokens, t)
	}
	return tokens
}

// cutToken returns the first word of text that is no stop word, if there is one, and what follows it.
func cutToken(text string) (first Token, rest string) {
	for spelling, rest := cutWord(text); spelling != ""; spelling, rest = cutWord(rest) {
		if w := hashWord(spelling); w != stopWord {
			return Token{Word: w, Text: spelling}, rest
		}
	}
	return Token{}, ""
}

// cutWord returns the first word of text, if there is one, and what follows it.
func cutWord(text string) (word, rest string) {
	text = strings.TrimPrefix(text, " ")
	if n := plainLength(text); n > 0 && n < len(text) && text[n] == ' ' {
		return text[:n], text[n:] // as most words are
	}
	for start, r := range text {
		if !isWordRune(r) {
			continue
		}
		end := start + utf8.RuneLen(r)
		if r < firstIdeograph {
			end = start + wordLength(text[start:])
		}
		return text[start:end], text[end:]
	}
	return "", ""
}

// isWordRune accepts the digits of ASCII and the letters of any script.
func isWordRune(r rune) bool { return ('0' <= r && r <= '9') || unicode.IsLetter(r) }

func isASCIILetter(c byte) bool { return lower(c)-'a' <= 'z'-'a' }

// plainLength counts the ASCII letters that s starts with.
func plainLength(s string) int {
	n := 0
	for n < len(s) && isASCIILetter(s[n]) {
		n++
	}
	return n
}

// wordLength measures the word that starts s.
func wordLength(s string) int {
	const goName = "go"
	if len(s) > len(goName) && util.IsNumeric(s[len(goName)]) && strings.EqualFold(s[:len(goName)], goName) {
		return len(goName) // "go1.19" is "Go 1.19"
	}
	for i, r := range s {
		switch {
		case util.IsAlphaNumeric(s[i]):
		case r == '.' && joinsNumbers(s, i):
		case r == ':' && strings.HasPrefix(s[i:], "://"):
			return addressLength(s)
		case r == '\'' && isContraction(s[i:]):
			return i + len("'s")
		case r >= firstIdeograph, !unicode.IsLetter(r):
			return i
		}
	}
	return len(s)
}

// joinsNumbers reports whether the dot at s[i] is inside "1.2" or "1.x".
func joinsNumbers(s string, i int) bool {
	if i+1 == len(s) {
		return false
	}
	return util.IsNumeric(s[i-1]) && (util.IsNumeric(s[i+1]) || s[i+1] == 'x')
}

// addressLength measures the address that starts s, without the punctuation of the sentence around it.
func addressLength(s string) int {
	if end := strings.IndexAny(s, " \n)]"); end >= 0 {
		s = s[:end]
	}
	return len(strings.TrimRight(s, ".,;"))
}

// isContraction reports whether s starts with the ending of "don't" or "mill's".
func isContraction(s string) bool {
	if !strings.HasPrefix(s, "'t") && !strings.HasPrefix(s, "'s") {
		return false
	}
	after := s[len("'s"):]
	return after == "" || !util.IsAlphaNumeric(after[0])
}
