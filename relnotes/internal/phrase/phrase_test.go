package phrase

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestSet(t *testing.T) {
	set := NewSet("oak lid", "oak barrel", "press", " ash")
	for _, c := range []struct {
		text, first string
		index       int
	}{
		{"", "", -1},
		{"oak", "", -1},
		{"ash", "", -1},
		{"an oak li", "", -1},
		{"\x00ash", "", -1},
		{"press", "press", 0},
		{"An OAK Barrel", "oak barrel", 3},
		{"über ash", " ash", 5},
		{"impress the oak lid", "oak lid", 2},
		{"the oak lid presses", "oak lid", 4},
	} {
		first, index, in := set.FirstIn(c.text), set.Index(c.text), set.In(c.text)
		if first != c.first || index != c.index || in != (c.index >= 0) {
			t.Errorf("%q: got %q, %d and %v, want %q and %d", c.text, first, index, in, c.first, c.index)
		}
	}
}

func TestSetAgreesWithStringsIndex(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // a test must repeat
	// So few letters make a match likely, and a near miss more so.
	draw := func(letters string, length int) string {
		text := make([]byte, length)
		for i := range text {
			text[i] = letters[random.IntN(len(letters))]
		}
		return string(text)
	}
	for range 5000 {
		phrases := []string{draw("ab ", 6), draw("ab ", 4), draw("ab ", 5)}
		text := draw("abAB \x00", random.IntN(60))
		first, index := "", -1
		for _, p := range phrases {
			at := strings.Index(strings.ToLower(text), p)
			if at >= 0 && first == "" {
				first = p
			}
			if at >= 0 && (index < 0 || at < index) {
				index = at
			}
		}
		set := NewSet(phrases...)
		if set.FirstIn(text) != first || set.Index(text) != index {
			t.Fatalf("%q in %q: got %q and %d, want %q and %d", phrases, text, set.FirstIn(text), set.Index(text), first, index)
		}
	}
}
