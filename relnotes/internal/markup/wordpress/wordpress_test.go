package wordpress

import (
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/markuptest"
)

func TestDetect(t *testing.T) {
	markuptest.Detect(t, Detect, []markuptest.Detection{
		{Text: "=== Mill ===\nStable tag: 1", Want: true},
		{Text: "=== Mill ===", Want: false},
		{Text: "== Change Log ==", Want: true},
		{Text: "= 1.2.0 =", Want: true},
		{Text: "= Fixes =", Want: false},
		{File: "a.adoc", Text: "== Changelog ==", Want: false},
		{Text: "== Changelog", Want: false},
		{Text: "## 1.0\n= 1.2.0 =", Want: false},
	})
}

var cases = []markuptest.Case{
	{
		Text:  "=== Mill ===\nTags: a\n== FAQ ==\n= 6.4 =\n== Changelog ==\n= 1.2.0 =\n= Works with Oak 6.4 =\n* a\n**1.1**\n* b\n== Upgrade Notice ==\nRead on.\n= 1.2 =\nBack up.\n== Thanks ==\n* c",
		Want:  "\n\n\n\n\n## 1.2.0\n### Works with Oak 6.4\n* a\n## 1.1\n* b\n\n\n## 1.2\nBack up.\n\n",
		Facts: "Mill; 1.1; 1.2 continues; 1.2.0 continues",
	},
	{
		Text:  "= Unreleased =\n= 1.2 =\n2024-03-05\nAdd a crank\nand a lid.\nOil it.\n= Earlier =\nSee the loft.",
		Want:  "## Unreleased\n## 1.2\n2024-03-05\n- Add a crank\nand a lid.\n- Oil it.\n### Earlier\nSee the loft.",
		Facts: "1.2; unreleased",
	},
	{
		Text:  "Mill\n## Changelog\n### 1.2\n* a\n## Thanks\nb",
		Want:  "\n\n## 1.2\n* a\n\n",
		Facts: "1.2",
	},
}

func TestConvert(t *testing.T) { markuptest.Run(t, Convert, cases) }

func TestWithoutVersionsTheReaderJudgesTheHeadings(t *testing.T) {
	doc := Convert([]string{"== Changelog ==", "= Spring =", "* a"})
	if doc.Releases != nil {
		t.Errorf("the releases are %#v, so no heading could start one", doc.Releases)
	}
}

func FuzzConvert(f *testing.F) { markuptest.Fuzz(f, Detect, Convert, cases) }
