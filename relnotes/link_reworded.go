package relnotes

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// mostUnshared is how many words the shorter of two rewordings may have that the longer lacks.
const mostUnshared = 3

// isRewording reports whether two notes on parallel lines differ only in ways
// that leave their subject alone: one names its own line, splits or mistypes a
// word, or adds a few. A word that replaces another is never harmless, since
// "External" for "Internal" looks just like that.
func isRewording(a, b *note) bool {
	shared := textkey.Shared(a.key, b.key)
	if shared < min(len(a.key.Words), len(b.key.Words))-mostUnshared {
		return false
	}
	gap := a.pull - b.pull
	related := sameAuthor(a.Entry, b.Entry) || a.pull > 0 && b.pull > 0 && max(gap, -gap) <= closeNumbers
	if !mayBeRewording(a, b, shared, related) {
		return false
	}
	tokensA, tokensB := textkey.Tokens(a.Entry.Text), textkey.Tokens(b.Entry.Text)
	onlyA, onlyB := ownWords(tokensA, a, b, shared), ownWords(tokensB, b, a, shared)
	onlyA, onlyB = dropRespelt(onlyA, onlyB, tokensB)
	onlyB, onlyA = dropRespelt(onlyB, onlyA, tokensA)
	if len(onlyA) > 0 && len(onlyB) > 0 || !slices.Equal(sharedNumbers(tokensA, b.key), sharedNumbers(tokensB, a.key)) {
		return false
	}
	added := slices.Concat(onlyA, onlyB)
	if len(added) == 0 {
		return shared >= fewestReworded
	}
	if shared >= 2*specificWords && related && (extends(tokensA, tokensB) || extends(tokensB, tokensA)) {
		return true
	}
	if slices.ContainsFunc(added, func(t textkey.Token) bool { return isPivot(t) || t.Word.Class() == textkey.Number }) {
		return false
	}
	return shared >= fewestReworded && (related && len(added)*3 <= shared || len(added)*8 <= shared)
}

// mayBeRewording rules out most pairs by their keys alone, before their words are read again.
func mayBeRewording(a, b *note, shared int, related bool) bool {
	fewer, more := len(a.key.Words)-shared, len(b.key.Words)-shared
	if fewer > more {
		a, b, fewer, more = b, a, more, fewer
	}
	if shared < fewestWords || more*3 > shared+3*mostUnshared && (fewer > 0 || !related) {
		return false
	}
	// What only the shorter note has must be its line's name, or a slip of the same hand.
	for _, w := range a.key.Words {
		switch {
		case fewer == 0 || b.key.Has(w):
		case w.Class() == textkey.Number && !strings.Contains(a.Entry.Text, a.release.line), w.Class() != textkey.Number && (!related || shared < specificWords):
			return false
		}
	}
	return true
}

// ownWords returns the words that only n has, less those that name its release line.
func ownWords(tokens []textkey.Token, n, other *note, shared int) []textkey.Token {
	const mostCompared = 64
	var own []textkey.Token
	for _, t := range tokens {
		repeated := slices.ContainsFunc(own, func(seen textkey.Token) bool { return seen.Word == t.Word })
		if len(own) < mostCompared && !repeated && !other.key.Has(t.Word) && !namesOwnLine(t, n.release.parsed, shared) {
			own = append(own, t)
		}
	}
	return own
}

// namesOwnLine recognises "1.24" and "1.24.x" in a note of that line. A full
// version counts only in a long note, since a component may be numbered like the project.
func namesOwnLine(t textkey.Token, release version.V, shared int) bool {
	if t.Word.Class() != textkey.Number {
		return false
	}
	v, ok := version.Parse(strings.TrimSuffix(t.Text, ".x"))
	if !ok || len(v.Numbers) < 2 || v.Line() != release.Line() {
		return false
	}
	return len(v.Numbers) == 2 || shared >= 2*specificWords-2 && version.Compare(v, release) < 0
}

// dropRespelt removes each word of mine that the other note has with a typo, or as two words.
func dropRespelt(mine, theirs, theirTokens []textkey.Token) (restOfMine, restOfTheirs []textkey.Token) {
	without := func(words ...textkey.Word) {
		theirs = slices.DeleteFunc(theirs, func(t textkey.Token) bool { return slices.Contains(words, t.Word) })
	}
	mine = slices.DeleteFunc(mine, func(t textkey.Token) bool {
		if t.Word.Class() != textkey.Plain {
			return false
		}
		for i := 1; i < len(theirTokens); i++ {
			if x, y := theirTokens[i-1], theirTokens[i]; len(x.Text)+len(y.Text) == len(t.Text) && strings.EqualFold(x.Text+y.Text, t.Text) {
				without(x.Word, y.Word)
				return true
			}
		}
		at := slices.IndexFunc(theirs, func(other textkey.Token) bool {
			return other.Word.Class() == textkey.Plain && isTypo(t.Text, other.Text)
		})
		if at >= 0 {
			without(theirs[at].Word)
		}
		return at >= 0
	})
	return mine, theirs
}

// isTypo reports whether a long word is the other with one inner letter dropped or two swapped.
func isTypo(a, b string) bool {
	const shortest = 6
	a, b = strings.ToLower(a), strings.ToLower(b)
	if len(a) > len(b) {
		a, b = b, a
	}
	i := 0
	for i < len(a) && a[i] == b[i] {
		i++
	}
	if len(a) < shortest || i == 0 || i == len(a) {
		return false
	}
	return a[i:] == b[i+1:] || len(a) == len(b) && i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
}

// sharedNumbers keeps "from 1 to 2" apart from "from 2 to 1".
func sharedNumbers(tokens []textkey.Token, other textkey.Key) []textkey.Word {
	const mostCompared = 16
	var numbers []textkey.Word
	for _, t := range tokens {
		if t.Word.Class() == textkey.Number && len(numbers) < mostCompared && other.Has(t.Word) && !slices.Contains(numbers, t.Word) {
			numbers = append(numbers, t.Word)
		}
	}
	return numbers
}

// extends reports whether a note is another with more before it or after it.
func extends(whole, part []textkey.Token) bool {
	extra := len(whole) - len(part)
	return extra >= 0 && (sameWords(part, whole[:len(part)]) || sameWords(part, whole[extra:]) && !slices.ContainsFunc(whole[:extra], isPivot))
}

func isPivot(t textkey.Token) bool { return t.Word.Class() == textkey.Pivot }

func sameWords(a, b []textkey.Token) bool {
	return slices.EqualFunc(a, b, func(x, y textkey.Token) bool { return x.Word == y.Word })
}
