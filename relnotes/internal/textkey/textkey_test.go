package textkey

import (
	"reflect"
	"strings"
	"testing"
)

func TestTokens(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "",
		"Oil the wheel, and the gate":     "Oil wheel gate",
		"mill-race `--dry_run` — wheel":   "mill race dry run wheel",
		"v1.2.3, 1.4.x and 2.":            "v1.2.3 1.4.x 2",
		"mill.2 3.wheel":                  "mill 2 3 wheel",
		"Go1.19 gold2 k8s go":             "Go 1.19 gold2 k8s go",
		"(https://example.org/a-b) wheel": "https://example.org/a-b wheel",
		"see https://example.org/mill.":   "see https://example.org/mill",
		"mill:wheel":                      "mill wheel",
		"don't stop 'tis o'sluice mill's": "don't stop tis o sluice mill's",
		"wheel'":                          "wheel",
		"Mühle écluse→roue":               "Mühle écluse roue",
		"mill水车wheel":                     "mill 水 车 wheel",
		"mill\xffwheel":                   "mill wheel",
	} {
		var got []string
		for _, token := range Tokens(text) {
			got = append(got, token.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("Tokens(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestStem(t *testing.T) {
	for word, want := range map[string]string{
		"fixes": "fix", "fixed": "fix", "FIXING": "FIX", "mill's": "mil", "gate": "gat", "stopped": "stop",
		"retries": "retr", "retry": "retr", "bus": "bus", "ring": "ring", "shed": "shed", "use": "use",
		"dry": "dry", "add": "add", "it's": "it'", "wheel": "wheel",
	} {
		if got := stem(word); got != want {
			t.Errorf("stem(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestSameWording(t *testing.T) {
	for _, test := range []struct {
		a, b string
		same bool
	}{
		{"Fixed the leaks", "fix leak", true},
		{"Bump golang to v1.19", "Updated go1.19", true},
		{"doesn't turn", "never turns", true},
		{"V1.2", "1.2", true},
		{"v1", "1", false},
		{"r1.2", "1.2", false},
		{"vv1.2", "v1.2", false},
		{"k8s", "k8", false},
		{"enable sluice", "disable sluice", false},
		{"wheel drives stone", "stone drives wheel", false},
	} {
		if got := New(test.a).Sequence == New(test.b).Sequence; got != test.same {
			t.Errorf("%q and %q are the same: %v, want %v", test.a, test.b, got, test.same)
		}
	}
}

func TestClass(t *testing.T) {
	for class, text := range map[Class]string{
		Plain:  "wheel golang 水",
		Number: "7 v1beta1 1.2.x",
		Pivot:  "not won't without reverted disables enabling removed deprecated alpha beta GA again",
		Lead:   "Fixes resolved adding upgrade",
	} {
		for word := range strings.FieldsSeq(text) {
			words := New(word).Words
			if len(words) != 1 || words[0].Class() != class {
				t.Errorf("%q has the words %v, want one of class %d", word, words, class)
			}
		}
	}
}

// Stored ids depend on these numbers.
func TestHashesNeverChange(t *testing.T) {
	const text = "Fixed the Mühle's wheels: v1.2 doesn't retry grinding wheels"
	want := Key{
		Sequence: 0xf182a5beecc1cbe3, Opening: 0x891ba049b3f80b4b, Sketch: 0x8000801000080240,
		Words: []Word{
			0x215ad619258e9f4a, 0x3065bde04f30ede0, 0x374f828893a7023c, 0x457d3918182e196d,
			0x4cb9731fbfb71e78, 0xdc9e7e18fec93bbb, 0xeaae48294e3d58d4,
		},
	}
	if got := New(text); !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestOpening(t *testing.T) {
	const five = "wheel stone gate sluice flour"
	for text, want := range map[string]uint64{
		five:                0,
		five + " sack":      New(five + " sack").Sequence,
		five + " sack cart": New(five + " sack").Sequence,
	} {
		if got := New(text).Opening; got != want {
			t.Errorf("the opening of %q is %d, want %d", text, got, want)
		}
	}
}

func TestCompare(t *testing.T) {
	for _, test := range []struct {
		a, b                string
		shared              int
		similarity, overlap float64
		onlyA               string
	}{
		{"", "the", 0, 1, 1, ""},
		{"", "wheel", 0, 0, 0, ""},
		{"wheel wheel stone", "stone wheel", 2, 1, 1, ""},
		{"wheel stone gate", "stone", 1, 0.5, 1, "wheel gate"},
		{"wheel stone", "stone gate sack", 1, 0.4, 0.5, "wheel"},
	} {
		a, b := New(test.a), New(test.b)
		got := [...]float64{float64(Shared(a, b)), float64(Shared(b, a)), Similarity(a, b), Overlap(a, b)}
		want := [...]float64{float64(test.shared), float64(test.shared), test.similarity, test.overlap}
		if got != want {
			t.Errorf("%q and %q: shared both ways, similarity and overlap are %v, want %v", test.a, test.b, got, want)
		}
		if !reflect.DeepEqual(a.Only(b), New(test.onlyA).Words) {
			t.Errorf("the words of %q that %q lacks are not %q", test.a, test.b, test.onlyA)
		}
	}
}
