// Package textkey reduces a note to the words that carry its meaning, so that
// two wordings of one change can be compared.
package textkey

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/util"
)

// Word is the hash of a stemmed word. Its low bits are its Class.
type Word uint64

// Class tells how much a word matters when only one of two notes has it.
type Class uint8

// The classes of word.
const (
	Plain Class = iota
	// Number holds a digit: a version, a CVE, an API group.
	Number
	// Pivot turns a note's meaning around, or names a stage: not, revert, beta.
	Pivot
	// Lead is a verb that often just opens a note: fix, add, update.
	Lead
)

const classBits = 3

// Class returns the word's class.
func (w Word) Class() Class { return Class(w & classBits) }

// Key is a note without its markup, case, stop words and endings.
type Key struct {
	// Sequence identifies the words in their order.
	Sequence uint64
	// Opening identifies the first few words, or is 0 in a shorter note.
	Opening uint64
	// Sketch has a bit for each word, so that most unlike keys are told apart at a glance.
	Sketch uint64
	// Words holds each word once, sorted.
	Words []Word
}

const (
	openingWords = 6
	offset       = 14695981039346656037
	prime        = 1099511628211
)

// New returns the key of a note's plain text.
func New(text string) Key { return new(Maker).make(text) }

// Maker makes many keys with few allocations, and makes that of a repeated text once.
type Maker struct {
	words []Word
	made  map[string]Key
}

// New returns the key of a note's plain text.
func (m *Maker) New(text string) Key {
	const chunk = 4096
	k, made := m.made[text]
	if !made {
		if m.made == nil {
			m.made = make(map[string]Key, chunk/4)
		}
		if cap(m.words) < len(text)/2 {
			m.words = make([]Word, 0, chunk)
		}
		k = m.make(text)
		m.made[text] = k
	}
	return k
}

func (m *Maker) make(text string) Key {
	k := Key{Sequence: offset}
	words := m.words
	for at := 0; at < len(text); {
		var w Word
		if w, _, at = nextWord(text, at); w == 0 {
			break
		}
		words, k.Sketch = append(words, w), k.Sketch|1<<(w>>26&63)
		if k.Sequence = (k.Sequence ^ uint64(w)) * prime; len(words) == openingWords {
			k.Opening = k.Sequence
		}
	}
	slices.Sort(words)
	words = slices.Compact(words)
	k.Words, m.words = slices.Clip(words), words[len(words):]
	return k
}

// Token is a word with its spelling.
type Token struct {
	Word Word
	Text string
}

// Tokens returns the words of text in their order.
func Tokens(text string) []Token {
	tokens := make([]Token, 0, len(text)/8+1)
	for w, start, end := nextWord(text, 0); w != 0; w, start, end = nextWord(text, end) {
		tokens = append(tokens, Token{w, text[start:end]})
	}
	return tokens
}

// Shared counts the words that both keys have.
func Shared(a, b Key) int {
	n := 0
	for i, j := 0, 0; i < len(a.Words) && j < len(b.Words); {
		switch x, y := a.Words[i], b.Words[j]; {
		case x < y:
			i++
		case x > y:
			j++
		default:
			n, i, j = n+1, i+1, j+1
		}
	}
	return n
}

// Similarity is the share of all words that both keys have (Dice), from 0 to 1.
func Similarity(a, b Key) float64 {
	if a.Sequence == b.Sequence {
		return 1
	}
	return 2 * float64(Shared(a, b)) / float64(len(a.Words)+len(b.Words))
}

// Overlap is the share of the shorter key's words that the longer one has.
func Overlap(a, b Key) float64 {
	if a.Sequence == b.Sequence {
		return 1
	}
	return float64(Shared(a, b)) / float64(max(1, min(len(a.Words), len(b.Words))))
}

// Has reports whether the key holds w.
func (k Key) Has(w Word) bool {
	_, found := slices.BinarySearch(k.Words, w)
	return found
}

// Only returns the words of k that other lacks.
func (k Key) Only(other Key) []Word {
	var words []Word
	for _, w := range k.Words {
		if !other.Has(w) {
			words = append(words, w)
		}
	}
	return words
}

// nextWord returns the first word from i on that is no stop word, or 0.
func nextWord(text string, i int) (w Word, start, end int) {
	for i < len(text) {
		start = i
		switch c := text[i]; {
		case isAlnum[c]:
			// Most words are only letters, with a space after them.
			for i < len(text) && text[i]|0x20-'a' < 26 {
				i++
			}
			if i == len(text) || text[i] == ' ' {
				if w = lookUp(text[start:i]); w != 0 {
					return w, start, i
				}
				continue
			}
			i = wordEnd(text, start)
		case c < utf8.RuneSelf:
			i++
			continue
		default:
			r, size := utf8.DecodeRuneInString(text[i:])
			if i += size; !unicode.IsLetter(r) {
				continue
			}
			// Chinese and Japanese have no spaces, so each character is a word.
			if r < 0x2E80 {
				i = wordEnd(text, start)
			}
		}
		if w = hashWord(text[start:i]); w != 0 {
			return w, start, i
		}
	}
	return 0, i, i
}

var isAlnum = func() (table [256]bool) {
	for c := range table {
		table[c] = '0' <= c && c <= '9' || c < 0x80 && 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	return table
}()

// wordEnd keeps dotted numbers and addresses whole, and cuts "go1.19" after "go".
func wordEnd(text string, start int) int {
	i := start
	for i < len(text) {
		c := text[i]
		switch {
		case isAlnum[c]:
			if i == start+2 && util.IsNumeric(c) && strings.EqualFold(text[start:i], "go") {
				return i
			}
			i++
		case c == '.' && util.IsNumeric(text[i-1]) && i+1 < len(text) && (util.IsNumeric(text[i+1]) || text[i+1] == 'x'):
			i++
		case c == ':' && strings.HasPrefix(text[i:], "://"):
			for i < len(text) && strings.IndexByte(" \n)]", text[i]) < 0 {
				i++
			}
			return start + len(strings.TrimRight(text[start:i], ".,;"))
		case c == '\'' && i+1 < len(text) && (text[i+1] == 't' || text[i+1] == 's') && (i+2 == len(text) || !isAlnum[text[i+2]]):
			return i + 2
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(text[i:])
			if !unicode.IsLetter(r) || r >= 0x2E80 {
				return i
			}
			i += size
		default:
			return i
		}
	}
	return i
}
