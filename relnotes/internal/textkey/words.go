package textkey

import (
	"strings"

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

// classMask selects the bits of a Word that hold its class.
const classMask = 0b11

// Class returns the word's class.
func (w Word) Class() Class { return Class(w & classMask) }

// newWord puts a class into the low bits of a hash.
func newWord(hash uint64, class Class) Word { return Word(hash)&^classMask | Word(class) }

// stopWord stands for every word that carries no meaning.
const stopWord Word = 0

const stopWords = `a an the of to in on for with by at as is are was were be been being has have had will would
	that which this these it its and or now when where from there also so than then pr do does did`

// synonyms lists groups of words by class. The first of a group stands for them all.
var synonyms = map[Class][]string{
	Plain: {"go golang"},
	Pivot: {
		"not don't doesn't didn't isn't wasn't won't can't cannot no never", "without", "revert", "disable", "enable",
		"remove", "deprecate", "alpha", "beta", "ga", "stable", "again", "another", "more", "second", "remaining",
	},
	Lead: {"fix", "resolve", "add", "update upgrade bump"},
}

// listed maps the hash of a stop word's or a synonym's stem to the word that stands for it.
var listed = func() map[uint64]Word {
	words := map[uint64]Word{}
	for w := range strings.FieldsSeq(stopWords) {
		words[hash(stem(w))] = stopWord
	}
	for class, groups := range synonyms {
		for _, group := range groups {
			same := strings.Fields(group)
			for _, w := range same {
				words[hash(stem(w))] = newWord(hash(stem(same[0])), class)
			}
		}
	}
	return words
}()

const sieveSize = 1 << 11

// mayBeListed marks the low bits of each hash in listed, which spares most words the map.
var mayBeListed = func() (sieve [sieveSize]bool) {
	for h := range listed {
		sieve[h%sieveSize] = true
	}
	return sieve
}()

// hashWord returns the Word for a spelling, which may be stopWord.
func hashWord(s string) Word {
	for i := range len(s) {
		if !util.IsNumeric(s[i]) {
			continue
		}
		// "v1.2" is the version 1.2, but "v1" is the name of an API.
		if i == 1 && lower(s[0]) == 'v' && strings.Contains(s, ".") {
			s = s[1:]
		}
		return newWord(hash(s), Number)
	}
	h := hash(stem(s))
	if !mayBeListed[h%sieveSize] {
		return newWord(h, Plain)
	}
	if w, ok := listed[h]; ok {
		return w
	}
	return newWord(h, Plain)
}

// shortestStem keeps short words apart: "bus" is not the plural of "bu".
const shortestStem = 3

// stem drops the endings that rewording changes: fixes, fixed and fixing are all "fix".
func stem(s string) string {
	if hasEnding(s, "s") {
		s = s[:len(s)-1]
		if len(s) > shortestStem {
			s = strings.TrimSuffix(s, "'")
		}
	}
	switch {
	case hasEnding(s, "ing"):
		s = s[:len(s)-len("ing")]
	case hasEnding(s, "ed"):
		s = s[:len(s)-len("ed")]
	case hasEnding(s, "e"):
		s = s[:len(s)-len("e")]
	}
	if hasEnding(s, "i") || hasEnding(s, "y") {
		s = s[:len(s)-1] // "retries" and "retry"
	}
	for len(s) > shortestStem && lower(s[len(s)-1]) == lower(s[len(s)-2]) {
		s = s[:len(s)-1] // "stopped" and "stop"
	}
	return s
}

// hasEnding reports whether s is a stem and then a lower-case ending, in either case.
func hasEnding(s, ending string) bool {
	start := len(s) - len(ending)
	if start < shortestStem {
		return false
	}
	for i := range len(ending) {
		if lower(s[start+i]) != ending[i] {
			return false
		}
	}
	return true
}

// lower sets the bit that tells ASCII's cases apart. It changes some other
// bytes too, which does no harm to a hash.
func lower(c byte) byte { return c | 0x20 }

// The parameters of 64-bit FNV.
const (
	fnvOffset = 14695981039346656037
	fnvPrime  = 1099511628211
)

// hash is FNV-1a over the lower-case bytes of s, of which hash/fnv would need a copy.
func hash(s string) uint64 {
	h := uint64(fnvOffset)
	for i := range len(s) {
		h = (h ^ uint64(lower(s[i]))) * fnvPrime
	}
	return h
}
