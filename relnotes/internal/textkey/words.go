package textkey

import (
	"strings"

	"github.com/yuin/goldmark/util"
)

// special maps the hash of a stem to the word that stands for it; a stop word maps to 0.
var special = func() *wordTable {
	t := new(wordTable)
	for _, w := range strings.Fields("a an the of to in on for with by at as is are was were be been being has have had will would " +
		"that which this these it its and or now when where from there also so than then pr do does did") {
		t.put(hashStem(w), 0)
	}
	for class, groups := range map[Class][]string{
		Pivot: {
			"not don't doesn't didn't isn't wasn't won't can't cannot no never", "without", "revert", "disable", "enable",
			"remove", "deprecate", "alpha", "beta", "ga", "stable", "again", "another", "more", "second", "remaining",
		},
		Lead: {"fix", "resolve", "add", "update upgrade bump"},
	} {
		for _, group := range groups {
			same := strings.Fields(group)
			for _, w := range same {
				t.put(hashStem(w), Word(hashStem(same[0]))&^classBits|Word(class))
			}
		}
	}
	t.put(hashStem("golang"), Word(hashStem("go"))&^classBits)
	return t
}()

// wordTable is a small open hash table: it is read for every word of every
// note, where a map would cost as much as the rest of the key.
type wordTable [1024]struct {
	hash uint64
	word Word
}

func (t *wordTable) slot(hash uint64) int {
	i := int(hash >> 40 % uint64(len(t)))
	for t[i].hash != 0 && t[i].hash != hash {
		i = (i + 1) % len(t)
	}
	return i
}

func (t *wordTable) put(hash uint64, w Word) {
	i := t.slot(hash)
	t[i].hash, t[i].word = hash, w
}

// hashWord returns 0 for a stop word.
func hashWord(s string) Word {
	for i := range len(s) {
		if util.IsNumeric(s[i]) {
			if i == 1 && s[0]|0x20 == 'v' && strings.Contains(s, ".") {
				s = s[1:]
			}
			return Word(hash(s))&^classBits | Word(Number)
		}
	}
	return lookUp(s)
}

func lookUp(s string) Word {
	h := hashStem(s)
	if known := &special[special.slot(h)]; known.hash == h {
		return known.word
	}
	return Word(h) &^ classBits
}

// hashStem drops the endings that rewording changes: fixes, fixed and fixing are all "fix".
func hashStem(s string) uint64 {
	const shortestStem = 3
	n := len(s)
	last := func(i int) byte { return s[n-i] | 0x20 }
	if n > shortestStem && last(1) == 's' {
		if n--; n > shortestStem && s[n-1] == '\'' {
			n--
		}
	}
	switch {
	case n > shortestStem+2 && last(1) == 'g' && last(2) == 'n' && last(3) == 'i':
		n -= 3
	case n > shortestStem+1 && last(1) == 'd' && last(2) == 'e':
		n -= 2
	case n > shortestStem && last(1) == 'e':
		n--
	}
	if n > shortestStem && (last(1) == 'i' || last(1) == 'y') {
		n--
	}
	for n > shortestStem && last(1) == last(2) {
		n--
	}
	return hash(s[:n])
}

// hash is FNV-1a over the bytes with their case bit set, without the allocation that hash/fnv needs.
func hash(s string) uint64 {
	h := uint64(offset)
	for i := range len(s) {
		h = (h ^ uint64(s[i]|0x20)) * prime
	}
	return h
}
