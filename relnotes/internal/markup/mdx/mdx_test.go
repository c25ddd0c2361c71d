package mdx

import (
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/markuptest"
)

func TestDetect(t *testing.T) {
	for _, c := range []struct {
		file, text string
		want       bool
	}{
		{"a.MDX", "", true},
		{"", "<Update label=\"1\">", true},
		{"", "import A from 'a'", true},
		{"", "```\nimport A from 'a'\n```", false},
		{"", "We\nimport A from 'a'", false},
		{"", "import os", false},
	} {
		if got := Detect(c.file, strings.Split(c.text, "\n")); got != c.want {
			t.Errorf("%s %q: got %t", c.file, c.text, got)
		}
	}
}

var cases = []markuptest.Case{
	{
		Text:  "import A from './a.mdx'\nexport const m = {\n\nb: 1}\nText\n<A />\n<B />",
		Want:  "\n\n\n\nText\n\n",
		Facts: "problem 5",
	},
	{
		Text: "export const m = {\n## 1.0",
		Want: "\n## 1.0",
	},
	{
		Text: "a {/* b\nc */} d `{/* e */}`\n{/* f",
		Want: "a\n d `{/* e */}`\n{/* f",
	},
	{
		Text: "<Update\n label=\"2024-03-05\" t={[\"a>b\"]}\n description=\"v1.2\">\n    - a\n      ```\n      <B>\n      ```\n</Update>\nb",
		Want: "## v1.2 - 2024-03-05\n\n\n- a\n  ```\n  <B>\n  ```\n\nb",
	},
	{
		Text:  "<Update label=\"2024-03-05\">\n  ## 1.1.0\n</Update>\n<Update label=\"2024-01-16\">",
		Want:  "\n## 1.1.0 - 2024-03-05\n\n## 2024-01-16",
		Facts: "problem 3",
	},
	{
		Text:  "<Update label=\"2024-03-05\" description=\"Lids\">",
		Want:  "## 2024-03-05 - Lids",
		Facts: "2024-03-05 2024-03-05 continues",
	},
	{
		Text: "<Callout type=\"warn\" title=\"Mind\">\n  a\n\n  b</Callout>\nc\n<Note>d</Note>\ne",
		Want: "> [!WARNING] **Mind**\n> a\n>\n> b\nc\n> [!NOTE] d\ne",
	},
	{
		Text: "<Tabs><Tab title=\"Fixes\">\n  - a\n    <Tip>\n      b\n    </Tip>\n</Tab></Tabs>",
		Want: "#### Fixes\n- a\n  > [!TIP]\n  > b\n\n",
	},
	{
		Text: "<Badge>New</Badge> a <Icon /> `<B />`",
		Want: "New a  `<B />`",
	},
	{
		Text:  "<Update label=\"1.2\">a</Update>",
		Want:  "## 1.2",
		Facts: "problem 0",
	},
}

func TestConvert(t *testing.T) { markuptest.Run(t, Convert, cases) }

func FuzzConvert(f *testing.F) { markuptest.Fuzz(f, Detect, Convert, cases) }
