package inline

import "testing"

func TestSimpleBlocksTakesParagraphsAndFlatLists(t *testing.T) {
	const markdown = "Oil the `wheel`:\n  * the axle\n  * the [rim](rim.md)\n\nThen wait."
	const want = "Oil the wheel:\n- the axle\n- the rim\n\nThen wait."
	got, ok := simpleBlocks(markdown)
	if !ok || got != want {
		t.Errorf("got %q and %v, want %q", got, ok, want)
	}
}

func FuzzSimpleBlocksAgreeWithGoldmark(f *testing.F) {
	for _, seed := range []string{
		"a\n\nb `c`\nd", "a\n- b\n- c\n\nd", "a\n  * b\n  * [c](d)", "a\n- b\n  - c", "a\n- b\n* c", "a\n    - b",
		"a\n- b\nc", "a | b\n- | -", "a\n- ", "a\n\n\nb", "a\n- b\n\n- c", "a *\n- b *", "[a]\n\n(b)", "a\n- [](b)",
		"[](a)\n\nb", "a\n\n[ b](c) d", "a [b ](c)\n- d", "a\n- b\n\n  c",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, markdown string) {
		got, ok := simpleBlocks(markdown)
		if ok && plainBytes(markdown) && got != parsedText(markdown) {
			t.Errorf("%q gives %q, but goldmark %q", markdown, got, parsedText(markdown))
		}
	})
}
