package version

import "testing"

func TestATypedLetterIsPlacedAsAPatch(t *testing.T) {
	lettered := func(s string) V {
		v, _ := Read(s, Setting{Letters: true})
		return v
	}
	known := []V{lettered("3.2"), lettered("3.2a"), lettered("3.3")}
	for _, typed := range []string{"3.2a", "3.2b"} {
		span, ok := Place(typed, known)
		if !ok || Compare(span.Low, lettered(typed)) != 0 || Compare(span.Low, known[0]) <= 0 {
			t.Errorf("%s is placed at %+v", typed, span.Low)
		}
	}
}
