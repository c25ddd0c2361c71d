package block

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestGoldmarkSeesTheLastOfARunOfPlainBullets(t *testing.T) {
	r := run{doc: &Document{Lines: []string{"- a", "- `b`", "- [c]", "* D", "* e", "* > f", "* g"}}}
	var passedOver []int
	for at := range r.doc.Lines {
		if r.isPlainItem(at) {
			passedOver = append(passedOver, at)
		}
	}
	if diff := cmp.Diff([]int{0, 1, 3}, passedOver); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func FuzzPlainItemsAgreeWithGoldmark(f *testing.F) {
	for _, seed := range []string{
		"- a\n- b\n- c", "- a\n- b\nc\n- d\n- e\n  - f\n  - g", "- a\n* b\n* c\n+ d", "- a\n- b\n\n- c\n- d\n\ne",
		"a\n- b\n- c", "```\n- a\n- b\n```", "> - a\n- b\n- c", "1. a\n- b\n- c", "- a\n- v1\n---", "- a\n- - b\n- c\n- d",
		"- a\n- [b](#b)\n- c", "- a\n- [b]: /c\n- d", "- [a]: /b\n- c\n- d", "- a\n- ```\n- b\n- c", "- ```\n- a\n  ```\n- b",
		"- a\n- ```go\n- b\n  c", "- `a\n- ``b\n- c", "<!--\n- a\n- b\n-->", "-\n- a\n- b", "  - a\n- b\n- c",
		"- a\n- > b\n- c\n- d", "<details><summary>a</summary>\n\n- b\n- c\n</details>",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if strings.ContainsAny(source, "\r\f\v\x00") {
			return // decoding removes these
		}
		slow := testOptions
		slow.everyItem = true
		got, gotErr := Parse(t.Context(), []byte(source), testOptions)
		want, wantErr := Parse(t.Context(), []byte(source), slow)
		if (gotErr == nil) != (wantErr == nil) {
			t.Fatalf("%q gives %v, but goldmark %v", source, gotErr, wantErr)
		}
		if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(Document{}, Details{})); diff != "" {
			t.Errorf("%q (-goldmark +got):\n%s", source, diff)
		}
	})
}
