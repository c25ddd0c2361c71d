package formats_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/csv"
	"github.com/gorelnotes/go-relnotes/render/feed"
	"github.com/gorelnotes/go-relnotes/render/formats"
	"github.com/gorelnotes/go-relnotes/render/html"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
)

func ExampleRegistry() {
	ctx := context.Background()
	c, err := relnotes.Parse(ctx, strings.NewReader("## 1.2.0\n- Fix the lid"), nil)
	if err != nil {
		log.Fatal(err)
	}
	format, err := formats.Registry(nil).ByExtension("changes.json")
	if err != nil {
		log.Fatal(err)
	}
	var out strings.Builder
	err = format.Renderer.Render(ctx, &out, c)
	fmt.Println(format.MediaType, strings.Contains(out.String(), "Fix the lid"), err)
	// Output: application/json true <nil>
}

func TestWriteFiles(t *testing.T) {
	orchard := fixture.Orchard(t)
	nothing := fixture.Must(relnotes.Filter{Match: []string{"windmill"}}.Apply(orchard))(t)
	t.Chdir(t.TempDir())
	for _, tc := range []struct {
		path string
		c    *relnotes.Changelog
		opts *formats.Options
		want string
	}{
		{"a.JSON", orchard, nil, `{"schema_version":1`},
		{"a.md", orchard, nil, "## 2.5.1"},
		{"a.xlsx", orchard, nil, "xl/workbook.xml"},
		{"a.rss", orchard, nil, "<rss"},
		{"a.jsonfeed", orchard, nil, "jsonfeed.org"},
		{"plain", orchard, nil, "example/orchard 2.5.1"},
		{"a.csv", orchard, &formats.Options{CSV: csv.Renderer{Semicolon: true}}, "ID;"},
		{"a.html", orchard, &formats.Options{HTML: html.Renderer{Title: "Harvest"}}, "<title>Harvest"},
		{"empty.atom", nothing, &formats.Options{Whole: orchard}, "Changes in example/orchard</title>"},
		{"upgrade.atom", fixture.Upgrade(t), &formats.Options{Whole: orchard}, "2.3.2 → 2.5.0</title>"},
	} {
		fixture.Check(t, formats.WriteFiles(t.Context(), tc.c, tc.opts, tc.path))
		written := string(fixture.Must(os.ReadFile(tc.path))(t))
		if !strings.Contains(written, tc.want) {
			t.Errorf("%s lacks %q:\n%.300s", tc.path, tc.want, written)
		}
	}
}

func TestOneBadPathWritesNoFile(t *testing.T) {
	c := fixture.Parse(t, "## 1.0.0\n- Oil it")
	t.Chdir(t.TempDir())
	for path, want := range map[string]error{
		"a.pdf": relnotes.ErrInvalid, "-": relnotes.ErrInvalid, "": relnotes.ErrInvalid, "a.rss": feed.ErrNoLink,
	} {
		err := formats.WriteFiles(t.Context(), c, nil, "a.json", path)
		left := fixture.Must(os.ReadDir("."))(t)
		if !errors.Is(err, want) || len(left) > 0 {
			t.Errorf("%q: got %v, and left %v", path, err, left)
		}
	}
}

func TestWarnHearsTheWorkbookAndTheFeeds(t *testing.T) {
	c := fixture.Parse(t, "## 1.0.0\n- "+strings.Repeat("grain ", 6000))
	t.Chdir(t.TempDir())
	var heard []relnotes.Diagnostic
	opts := &formats.Options{
		Feed: feed.Renderer{Link: "https://example.org"},
		Warn: func(d relnotes.Diagnostic) { heard = append(heard, d) },
	}
	fixture.Check(t, formats.WriteFiles(t.Context(), c, opts, "a.xlsx", "a.atom"))
	if len(heard) != 2 || heard[0].Code != relnotes.CodeCut || heard[1].Code != relnotes.CodeUndated {
		t.Errorf("heard %v", heard)
	}
}
