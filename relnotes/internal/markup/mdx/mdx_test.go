package mdx

import (
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/markuptest"
)

func TestDetect(t *testing.T) {
	markuptest.Detect(t, Detect, []markuptest.Detection{
		{File: "a.MDX", Text: "", Want: true},
		{Text: "<Update label=\"1\">", Want: true},
		{Text: "import A from 'a'", Want: true},
		{Text: "```\nimport A from 'a'\n```", Want: false},
		{Text: "We\nimport A from 'a'", Want: false},
		{Text: "import os", Want: false},
		{Text: "```\n<Update label=\"1\">\n```", Want: false},
		{Text: "```\n\nimport A from 'a'\n```", Want: false},
	})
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
	{
		Text: "export const A = <p>It's oiled</p>\n- a",
		Want: "\n- a",
	},
	{
		Text: "import A from 'a'",
		Want: "",
	},
	{
		Text: "<details>\n< 3 lids\n<Note a",
		Want: "<details>\n< 3 lids\n<Note a",
	},
	{
		Text: "<Note\na\na\na\nb",
		Want: "<Note\na\na\na\nb",
	},
	{
		Text:  "<Update label=\"2024-03-05\">\n1.1.0",
		Want:  "## 2024-03-05\n1.1.0",
		Facts: "2024-03-05 2024-03-05 continues",
	},
	{
		Text: "  <Note>\n  a\n  </Note>\n\n- b\n<Tip>\nc\n</Tip>",
		Want: "> [!NOTE]\n> a\n\n\n- b\n> [!TIP]\n> c\n",
	},
	{
		Text: "<Update label=\"1.2\">\n  - a\n  <Update label=\"1.1\">\n    - b\n</Update>\n  c",
		Want: "## 1.2\n- a\n## 1.1\n- b\n\n  c",
	},
	{
		Text: "<Note>\n<Update label=\"1.2\">",
		Want: "> [!NOTE]\n## 1.2",
	},
	{
		Text:  "<Update label=\"Lids\">",
		Want:  "## Lids",
		Facts: "problem 0",
	},
	{
		Text: "- a\n  <Card title=\"Lids\">b</Card>",
		Want: "- a\n  **Lids** b",
	},
	{
		Text: "```\n{/* a */}\n\nimport A from 'a'\n```\n<A />",
		Want: "```\n{/* a */}\n\nimport A from 'a'\n```\n",
	},
	{
		Text: "<Tab>\n    a\n  b\n</Tab>",
		Want: "\na\nb\n",
	},
	{
		Text: "<Update label=\"1.2\">\n<Note>\na\n<Update label=\"1.1\">\n- b",
		Want: "## 1.2\n> [!NOTE]\n> a\n## 1.1\n- b",
	},
}

func TestConvert(t *testing.T) { markuptest.Run(t, Convert, cases) }

func TestPlainTextIsNotCopied(t *testing.T) {
	if n := testing.AllocsPerRun(1, func() { dropInlineTags("Oil the `lid`") }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func FuzzConvert(f *testing.F) { markuptest.Fuzz(f, Detect, Convert, cases) }
