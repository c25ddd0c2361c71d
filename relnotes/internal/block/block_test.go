package block

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"
)

// testOptions take "v1" for a release, and a bold line after a blank one for a label.
var testOptions = Options{
	MaxDepth:  3,
	IsRelease: func(title string) bool { return strings.HasPrefix(title, "v") },
	IsLabel:   func(line string, afterBlank bool) bool { return afterBlank && strings.HasPrefix(line, "**") },
}

func mustParse(t *testing.T, source string) *Document {
	t.Helper()
	doc, err := Parse(t.Context(), []byte(source), testOptions)
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	return doc
}

// outline writes a heading as its level and title, and any other block as its kind and number of lines.
func outline(blocks []Block) string {
	names := []string{"text", "heading", "list", "item", "code", "quote", "comment", "ignored"}
	var parts []string
	for _, b := range blocks {
		switch {
		case b.Kind == Heading:
			parts = append(parts, fmt.Sprintf("h%d:%s", b.Level, b.Title))
		case len(b.Children) > 0:
			parts = append(parts, names[b.Kind]+"("+outline(b.Children)+")")
		default:
			parts = append(parts, fmt.Sprint(names[b.Kind], b.End-b.Start))
		}
	}
	return strings.Join(parts, " ")
}

func TestBlocks(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"kinds", "# Mill\n\na\nb\n\n\n> c\n\n***\n\n    d\n\n<!-- e -->", "h1:Mill text2 quote1 ignored1 code1 comment1"},
		{"nested list", "- a\n  - b\n- c\n  d", "list(item(text1 list(item1)) item2)"},
		{"closing signs", "## a ##\n## C#", "h2:a h2:C#"},
		{"underlined", "a\n===\n\nb\nc\n---", "h1:a h2:b c"},
		{"underlined number", "#1\n---", "h2:#1"},
		// goldmark still sees these underlines, and makes a block of each; its line is blank in the document.
		{"release under a bullet", "- a\nv2\n===\n- b\nv1\n---", "list(item1) h1:v2 text1 list(item1) h2:v1 ignored1"},
		{"prose under a bullet", "- a\nb\n---", "list(item2) ignored1"},
		{"underline in an item", "- a\n  ---", "list(item(text1 ignored1))"},
		{"label", "**a**\nb\n**c**", "h7:**a** text2"},
		{"label in an item", "- a\n\n  **b**", "list(item(text1 text1))"},
		{"long label", "**" + strings.Repeat("a", 200), "text1"},
		{"contents", "- [a](#a)\n  - [b](#b)\n- [c](#c) (d)", "ignored2 list(item1)"},
		{"link to a section", "- see [a](#a)", "list(item1)"},
		{"empty quote", ">   \na", "quote1 text1"},
		{"HTML is text", "<div>\n- a", "text1 list(item1)"},
		{"repaired", "##v1\n• a", "h2:v1 list(item1)"},
	} {
		doc := mustParse(t, c.source)
		if got := outline(doc.Blocks); got != c.want || len(doc.Problems) > 0 {
			t.Errorf("%s: got %s and %v, want %s", c.name, got, doc.Problems, c.want)
		}
	}
}

func TestUnclosed(t *testing.T) {
	for _, c := range []struct {
		name, source, want string
		problems           int
	}{
		{"closed", "```\n- a\n```go\n```", "code4", 0},
		{"up to a bullet", "```\na\n- b", "code2 list(item1)", 1},
		{"up to a release", "```\nv1\n===", "code1 h1:v1", 1},
		{"shorter fence", "````\n```\n## a", "code2 h2:a", 1},
		{"quoted release", "```\n## v1\n```", "code3", 0},
		{"later bare block", "```\n## v1\n```\na\n```", "code1 h2:v1 code3", 1},
		{"later named block", "```\n## v1\n```go\na\n```", "code1 h2:v1 code3", 1},
		{"named fence is no end", "```\n```go", "code2", 1},
		{"many releases", "```\n# v3\n# v2\n# v1\n```", "code1 h1:v3 h1:v2 h1:v1 code1", 2},
		{"quoted Markdown", "```md\n# v3\n# v2\n# v1\n```", "code5", 0},
		{"comment", "<!-- a\n- b", "text1 list(item1)", 1},
		{"comment before another", "<!-- a\n- b\n\n<!-- c -->", "text1 list(item1) comment1", 1},
	} {
		doc := mustParse(t, "# Mill\n"+c.source)
		if got := outline(doc.Blocks[1:]); got != c.want || len(doc.Problems) != c.problems {
			t.Errorf("%s: got %s and %v, want %s and %d problems", c.name, got, doc.Problems, c.want, c.problems)
		}
	}
}

func TestLinkDefinitions(t *testing.T) {
	doc := mustParse(t, "[Lid]: </lid> 'a'\n[lid]: /again\n\n[^1]: /note\n[a]: word\n[b]: v1.2 is out\n[c] /d")
	if want := map[string]string{"lid": "/lid"}; !maps.Equal(doc.Links, want) {
		t.Errorf("got %v, want %v", doc.Links, want)
	}
	if got, want := outline(doc.Blocks), "ignored1 ignored1 text4"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestItemText(t *testing.T) {
	doc := mustParse(t, "10. 2 lids\n      fit\nnow")
	item := doc.Blocks[0].Children[0]
	if got, want := doc.ItemText(item, item.End), "2 lids\n  fit\nnow"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestParseStops(t *testing.T) {
	mustParse(t, "- > - a")
	_, err := Parse(t.Context(), []byte("a\n\n- > - > b"), testOptions)
	if deep, ok := errors.AsType[*DepthError](err); !ok || deep.Line != 2 {
		t.Errorf("deep nesting gives %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Parse(ctx, []byte("- a"), testOptions); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled context gives %v", err)
	}
}
