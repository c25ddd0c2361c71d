package samechange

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
	if !keysAllowRewording(a, b, shared) {
		return false
	}
	related := areRelated(a, b)
	tokensA, tokensB := textkey.Tokens(a.Text), textkey.Tokens(b.Text)
	onlyA, onlyB := ownWords(tokensA, a, b, shared), ownWords(tokensB, b, a, shared)
	onlyA, onlyB = dropRespelt(onlyA, onlyB, tokensB)
	onlyB, onlyA = dropRespelt(onlyB, onlyA, tokensA)
	if len(onlyA) > 0 && len(onlyB) > 0 {
		return false
	}
	// The order of the numbers keeps "from 1 to 2" apart from "from 2 to 1".
	if !slices.Equal(sharedNumbers(tokensA, b.key), sharedNumbers(tokensB, a.key)) {
		return false
	}
	// A long note is still the same with a whole sentence before or after it.
	extended := extends(tokensA, tokensB) || extends(tokensB, tokensA)
	if extended && related && shared >= 2*specificWords {
		return true
	}
	return harmless(slices.Concat(onlyA, onlyB), shared, related)
}

// areRelated reports whether more than their words ties two notes together.
func areRelated(a, b *note) bool {
	closeBy := a.pull > 0 && b.pull > 0 && pullGap(a, b) <= closeNumbers
	return closeBy || sameAuthor(a.Note, b.Note)
}

// harmless reports whether added words leave a note's meaning alone: none turns
// it or is a number, and they are few beside the shared ones.
func harmless(added []textkey.Token, shared int, related bool) bool {
	if slices.ContainsFunc(added, isPivot) || slices.ContainsFunc(added, isNumber) {
		return false
	}
	sharedPerAdded := 8
	if related {
		sharedPerAdded = 3
	}
	return len(added)*sharedPerAdded <= shared
}

// keysAllowRewording rules out most pairs by their keys alone, before their words are read again.
func keysAllowRewording(a, b *note, shared int) bool {
	short, long := a, b
	if len(a.key.Words) > len(b.key.Words) {
		short, long = b, a
	}
	onlyShort, onlyLong := len(short.key.Words)-shared, len(long.key.Words)-shared
	if shared < fewestUnaided || !fewEnoughUnshared(shared, onlyShort, onlyLong) {
		return false
	}
	related := areRelated(a, b)
	if muchLonger(shared, onlyLong) && !related {
		return false
	}
	// What only the shorter note has must be its line's name, or a slip of the same hand.
	maySlip := related && shared >= specificWords
	unexplained := func(w textkey.Word) bool {
		if w.Class() == textkey.Number {
			return !strings.Contains(short.Text, short.Release.Parsed.Line().String())
		}
		return !maySlip
	}
	return !slices.ContainsFunc(short.key.Only(long.key), unexplained)
}

// fewEnoughUnshared judges two notes by how many words both, only the shorter and only the longer have.
func fewEnoughUnshared(shared, onlyShort, onlyLong int) bool {
	if muchLonger(shared, onlyLong) {
		return onlyShort == 0 // it can only be the shorter one with a sentence added
	}
	return onlyShort <= mostUnshared
}

func muchLonger(shared, onlyLong int) bool { return onlyLong > shared/3+mostUnshared }

// ownWords returns the words that only n has, less those that name its release line.
func ownWords(tokens []textkey.Token, n, other *note, shared int) []textkey.Token {
	const mostCompared = 64
	var own []textkey.Token
	for _, t := range tokens {
		if other.key.Has(t.Word) || namesOwnLine(t, n.Release.Parsed, shared) {
			continue
		}
		repeated := slices.ContainsFunc(own, func(seen textkey.Token) bool { return seen.Word == t.Word })
		if !repeated && len(own) < mostCompared {
			own = append(own, t)
		}
	}
	return own
}

// namesOwnLine recognises "1.24" and "1.24.x" in a note of that line. An earlier
// full version of it, as in "a regression in 1.24.2", counts only in a long
// note, since a component may be numbered like the project.
func namesOwnLine(t textkey.Token, release version.V, shared int) bool {
	const longNote = 2*specificWords - 2
	v, ok := version.Parse(strings.TrimSuffix(t.Text, ".x"))
	if !ok || len(v.Numbers) < 2 || v.Line() != release.Line() {
		return false
	}
	return len(v.Numbers) == 2 || (shared >= longNote && version.Compare(v, release) < 0)
}

// dropRespelt removes each word of mine that the other note has with a typo, or
// as two words, and removes those spellings from theirs.
func dropRespelt(mine, theirs, allOfTheirs []textkey.Token) (restOfMine, restOfTheirs []textkey.Token) {
	for _, t := range mine {
		spelling := otherSpelling(t, theirs, allOfTheirs)
		if spelling == nil {
			restOfMine = append(restOfMine, t)
		}
		theirs = slices.DeleteFunc(theirs, func(other textkey.Token) bool { return slices.Contains(spelling, other.Word) })
	}
	return restOfMine, theirs
}

// otherSpelling returns the two neighbours in all that make up t, or its typo among unmatched, or nil.
func otherSpelling(t textkey.Token, unmatched, all []textkey.Token) []textkey.Word {
	if t.Word.Class() != textkey.Plain {
		return nil
	}
	for i := 1; i < len(all); i++ {
		first, second := all[i-1], all[i]
		if len(first.Text)+len(second.Text) == len(t.Text) && strings.EqualFold(first.Text+second.Text, t.Text) {
			return []textkey.Word{first.Word, second.Word}
		}
	}
	for _, other := range unmatched {
		if other.Word.Class() == textkey.Plain && isTypo(t.Text, other.Text) {
			return []textkey.Word{other.Word}
		}
	}
	return nil
}

// isTypo reports whether a long word is the other with one inner letter dropped
// or two swapped. A slip in the first or last letter may be another word.
func isTypo(a, b string) bool {
	const shortest = 6
	short, long := strings.ToLower(a), strings.ToLower(b)
	if len(short) > len(long) {
		short, long = long, short
	}
	common := 0
	for common < len(short) && short[common] == long[common] {
		common++
	}
	if len(short) < shortest || common == 0 || common == len(short) {
		return false
	}
	short, long = short[common:], long[common:]
	dropped := short == long[1:]
	swapped := len(short) > 1 && long == string([]byte{short[1], short[0]})+short[2:]
	return dropped || swapped
}

// sharedNumbers returns, in their order, the numbers among tokens that the other note has too.
func sharedNumbers(tokens []textkey.Token, other textkey.Key) []textkey.Word {
	const mostCompared = 16
	var numbers []textkey.Word
	for _, t := range tokens {
		shared := isNumber(t) && other.Has(t.Word)
		if shared && len(numbers) < mostCompared && !slices.Contains(numbers, t.Word) {
			numbers = append(numbers, t.Word)
		}
	}
	return numbers
}

// extends reports whether a note is another with more after it, or with more
// before it that does not turn it, as "Revert:" would.
func extends(whole, part []textkey.Token) bool {
	extra := len(whole) - len(part)
	if extra < 0 {
		return false
	}
	appended := sameWords(part, whole[:len(part)])
	prefixed := sameWords(part, whole[extra:]) && !slices.ContainsFunc(whole[:extra], isPivot)
	return appended || prefixed
}

func isPivot(t textkey.Token) bool  { return t.Word.Class() == textkey.Pivot }
func isNumber(t textkey.Token) bool { return t.Word.Class() == textkey.Number }

func sameWords(a, b []textkey.Token) bool {
	return slices.EqualFunc(a, b, func(x, y textkey.Token) bool { return x.Word == y.Word })
}
